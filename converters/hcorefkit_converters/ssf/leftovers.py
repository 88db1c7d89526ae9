"""What an SSF file says that its document does not hold, so that a writer can count it as lost."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import repeat

from hcorefkit_converters.ssf.attributes import COREFERENCE_KEYS, USUAL_CASE
from hcorefkit_converters.ssf.header import without_header
from hcorefkit_converters.ssf.syntax import Block

#: They tie a file's nodes together, and no other format has a place for them.
BOOKKEEPING = ("name", "head", "posn", "chunkid")
_READ_AS_CHAINS = {"cref", "crefhead", "creftype", "crefchainhead", "acrefmod", "ref"}
_MARKUP = re.compile(r"<!--[^\n]*|<\?[^<>]*>|</?([\w:-]*+)([^<>]*)>|[^<\s][^<\n]*")
_MARKUP_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*=\s*(?:'([^']*)'|"([^"]*)"|([^\s/]+))""")
_READ_IN_MARKUP = {("sentence", "id"), ("document", "id"), ("document", "part")}


class Leftovers:
    """Counts by kind of loss. Those in `of_chains` are lost in SSF too, when its chains are written anew."""

    def __init__(self) -> None:
        self.of_chains: Counter[str] = Counter()
        self.others: Counter[str] = Counter()

    def attribute(self, key: str, count: int = 1) -> None:
        if key in BOOKKEEPING:
            self.others["SSF node names and positions (name, head, posn, chunkId)"] += count
        else:
            counts = self.of_chains if COREFERENCE_KEYS.fullmatch(key) else self.others
            counts[f"values of the SSF attribute {USUAL_CASE.get(key, key)}"] += count

    def attributes(self, attributes: Mapping[str, str]) -> None:
        """All those of a node that the document has no trace of."""
        for key, value in attributes.items():
            self.attribute(key, bool(value))


def count_values(nodes: Iterable[dict[str, str]], key: str) -> int:
    return len(list(filter(None, map(dict.get, nodes, repeat(key)))))


def count_unread(nodes: list[dict[str, str]], keys: set[str], leftovers: Leftovers) -> None:
    """The attributes that are never read, on any token or chunk. `keys` are all that the nodes have."""
    for key in sorted(keys):
        if key == "refmod":
            leftovers.attribute(key, count_values((node for node in nodes if "ref" not in node), key))
        elif key in BOOKKEEPING or (key not in _READ_AS_CHAINS and COREFERENCE_KEYS.fullmatch(key)):
            leftovers.attribute(key, count_values(nodes, key))


def count_structure(block: Block, leftovers: Leftovers) -> None:
    for attributes in block.stray_attributes:
        leftovers.attributes(attributes)
    numbered = enumerate(block.sentences, 1)
    renumbered = sum(sentence.id not in ("", str(number)) for number, sentence in numbered)
    leftovers.others["SSF sentence ids that are not the sentence's number"] += renumbered
    # The chunk layer has the outermost chunks that hold a word.
    leftovers.others["SSF chunks that are nested or have no word"] += sum(
        chunk.parent is not None
        or chunk.start == chunk.end
        or (
            block.tokens[chunk.start].is_null
            and all(t.is_null for t in block.tokens[chunk.start : chunk.end])
        )
        for sentence in block.sentences
        for chunk in sentence.chunks
    )


def markup_losses(markup: str) -> Counter[str]:
    """What stands around the rows, other than the header and the ids."""
    losses: Counter[str] = Counter()
    for item in _MARKUP.finditer(without_header(markup)):
        if item[1] is None:
            losses["SSF comments and lines of text between sentences"] += not item[0].startswith("<?")
            continue
        for key, *value in _MARKUP_ATTRIBUTE.findall(item[2]):
            if any(value) and (item[1].lower(), key.lower()) not in _READ_IN_MARKUP:
                losses["attributes of SSF tags such as <Sentence> and <tb>"] += 1
    return losses
