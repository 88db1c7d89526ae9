"""CoNLL-U rows that the validator accepts, from whatever layers a document has."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from unicodedata import is_normalized, normalize

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, EmptyNode
from hcorefkit_converters.corefud.notation import COREFERENCE_KEYS, MISC_LAYERS, WRITTEN, escape_misc

_UPOS = re.compile("ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X")
_RELATION = re.compile(
    "(acl|advcl|advmod|amod|appos|aux|case|cc|ccomp|clf|compound|conj|cop|csubj|dep|det|discourse|dislocated"
    "|expl|fixed|flat|goeswith|iobj|list|mark|nmod|nsubj|nummod|obj|obl|orphan|parataxis|punct|reparandum"
    "|root|vocative|xcomp)(:[a-z]+)?"
)
_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*")


def placeholders(document: Document) -> list[str]:
    """The columns that must be filled although the document has nothing for them."""
    return [name for name in ("upos", "head", "deprel") if name not in document.layers]


def clean(text: str) -> str:
    """`text` as a cell or a comment may hold it."""
    return normalize("NFC", " ".join(text.split())) or "_"


@lru_cache(maxsize=1 << 10)
def _upos(tag: str) -> str:
    return tag if _UPOS.fullmatch(tag) else "X"


@lru_cache(maxsize=1 << 10)
def _xpos(tag: str) -> str:
    return clean(tag).replace(" ", "_")


@lru_cache(maxsize=1 << 10)
def _relation(label: str) -> str:
    return label if _RELATION.fullmatch(label) else "dep"


@lru_cache(maxsize=1 << 12)
def _features(text: str) -> str:
    valid = dict(item.split("=") for item in text.split("|") if _FEATURE.fullmatch(item))
    items = (
        f"{key}={','.join(sorted(set(values.split(',')), key=str.lower))}" for key, values in valid.items()
    )
    return "|".join(sorted(items, key=str.lower)) or "_"


def build_sentences(
    document: Document, coreference: dict[int, list[str]], enhanced: bool, diagnostics: Diagnostics
) -> Iterator[tuple[str, str]]:
    """Each sentence's text and rows. `coreference` has the MISC items by node; `enhanced` fills DEPS."""

    def column(name: str, valid: Callable[[str], str], loss: str) -> list[str]:
        values = document.layers.get(name) or [""] * len(document.words)
        cells = list(map(valid, values))
        changed = (pair for pair in zip(values, cells, strict=True) if pair[0] != pair[1] and pair[0])
        diagnostics.loss(loss, sum(set(old.split("|")) != set(new.split("|")) for old, new in changed))
        return cells

    forms = list(map(clean, document.words))
    lemmas = column("lemma", clean, "lemmas' exact spellings (CoNLL-U wants NFC)")
    upos = column("upos", _upos, "part-of-speech tags that are not universal")
    xpos = column("xpos", _xpos, "tags' spaces")
    feats = column("feats", _features, "words' features that CoNLL-U forbids")
    relations = column("deprel", _relation, "relations that are not universal")
    miscs, glued = _miscs(document, forms, diagnostics)
    parents = document.layers.get("head")
    empty_nodes: dict[int, list[EmptyNode]] = {}
    for empty in document.empty_nodes:
        empty_nodes.setdefault(empty.sentence, []).append(empty)
    node = 0
    for number, (start, end) in enumerate(document.sentences):
        heads = _tree(parents, start, end, diagnostics)
        rows = []
        for word, head in enumerate(heads, start):
            relation = "root" if not head else "dep" if relations[word] == "root" else relations[word]
            tags = f"{forms[word]}\t{lemmas[word]}\t{upos[word]}\t{xpos[word]}\t{feats[word]}"
            deps = f"{head}:{relation}" if enhanced else "_"
            cells = f"{word - start + 1}\t{tags}\t{head}\t{relation}\t{deps}"
            rows.append((cells, miscs[word]))
        for before, row in reversed(_empty_rows(empty_nodes.get(number, []), start, heads)):
            rows.insert(before, row)
        lines = (
            f"{cells}\t{'|'.join(coreference[at] + misc if at in coreference else misc) or '_'}"
            for at, (cells, misc) in enumerate(rows, node)
        )
        text = "".join([forms[word] if word in glued else f"{forms[word]} " for word in range(start, end)])
        yield text.rstrip(), "\n".join(lines)
        node += len(rows)


def _miscs(
    document: Document, forms: list[str], diagnostics: Diagnostics
) -> tuple[list[list[str]], set[int]]:
    """Each word's MISC items, and the words with no space after them."""
    miscs: list[list[str]] = [[] for _ in forms]
    for key, name in MISC_LAYERS.items():
        for misc, value in zip(miscs, document.layers.get(name, ()), strict=False):
            if value:
                misc.append(f"{key}={escape_misc(value)}")
    for misc, written, form in zip(miscs, document.words, forms, strict=True):
        if written != form:
            misc.append(f"{WRITTEN}={escape_misc(written)}")
            diagnostics.note(
                f"some forms were normalised, as CoNLL-U demands; {WRITTEN}= in MISC restores them"
            )
    touching: set[int] = set()
    for word, cell in enumerate(document.layers.get("misc", ())):
        if cell:
            items = without_coreference(clean(cell))
            miscs[word] += [item for item in items if not item.startswith("SpaceAfter=")]
            touching.update([word] if "SpaceAfter=No" in items else [])
    offsets = document.layers.get("offsets", ())
    touching.update(word for word, (one, other) in enumerate(pairwise(offsets)) if one[1] == other[0])
    touching.difference_update(end - 1 for _, end in document.sentences)
    glued = {word for word in touching if is_normalized("NFC", forms[word] + forms[word + 1])}
    for word in glued:
        miscs[word].append("SpaceAfter=No")
    return miscs, glued


def _tree(parents: Sequence[int] | None, start: int, end: int, diagnostics: Diagnostics) -> list[int]:
    """The HEAD column with one root and no cycle. Words that break that are attached to the root."""
    size = end - start
    if parents is None:
        return [size] * (size - 1) + [0]
    heads = [parent - start + 1 if start <= parent < end else 0 for parent in parents[start:end]]
    reached_from = [0] * (size + 1)
    for first in range(1, size + 1):
        word = first
        while word and not reached_from[word]:
            reached_from[word], word = first, heads[word - 1]
        if word and reached_from[word] == first:
            heads[word - 1] = 0
    if (extra := heads.count(0) - 1) > 0:
        diagnostics.loss("extra roots and cycles (attached to the last root)", extra)
        root = size - heads[::-1].index(0)
        heads = [head or (0 if word == root else root) for word, head in enumerate(heads, 1)]
    return heads


def _empty_rows(
    nodes: list[EmptyNode], start: int, heads: list[int]
) -> list[tuple[int, tuple[str, list[str]]]]:
    """Each empty node's row, after the number of words before it."""
    rows = []
    ids: list[str] = []
    for node in nodes:
        before = f"{node.position - start}."
        ids.append(f"{before}{sum(id.startswith(before) for id in ids) + 1}")
    # Edges come from words, the root or earlier empty nodes, so the graph stays connected.
    reachable = {str(word): str(word) for word in range(len(heads) + 1)} if nodes else {}
    for node, id in zip(nodes, ids, strict=True):
        edges = (edge.partition(":") for edge in node.deps.split("|"))
        valid = {(reachable[parent], _relation(label)) for parent, _, label in edges if parent in reachable}
        ordered = sorted(valid, key=lambda edge: ([*map(int, edge[0].split("."))], edge[1]))
        deps = "|".join(map(":".join, ordered)) or f"{heads.index(0) + 1}:dep"
        tags = ("_" if node.upos == "_" else _upos(node.upos), _xpos(node.xpos), _features(node.feats))
        cells = "\t".join([id, clean(node.form), clean(node.lemma), *tags, "_", "_", deps])
        rows.append((node.position - start, (cells, without_coreference(clean(node.misc)))))
        reachable[node.id] = id
    return rows


def without_coreference(misc: str) -> list[str]:
    return [item for item in misc.split("|") if item != "_" and not item.startswith(COREFERENCE_KEYS)]
