"""Words, sentences and empty nodes from a document's tokens."""

import unicodedata
from itertools import accumulate
from urllib.parse import unquote

from hcorefkit.document import EmptyNode, Span
from hcorefkit.hindi.wx import to_devanagari
from hcorefkit_converters.ssf.attributes import COREFERENCE_KEYS, Report
from hcorefkit_converters.ssf.leftovers import BOOKKEEPING, Leftovers, count_unread, count_values
from hcorefkit_converters.ssf.syntax import Block, Chunk
from hcorefkit_converters.ssf.tags import misc_item, misc_key, morphology, universal_relation, universal_tag
from hcorefkit_converters.ssf.tree import ROOT, Tree, chunk_head

_RELATION_KEYS = ("drel", "dmrel")
#: No attribute with one of these names goes to MISC.
NOT_MISC = {"af", "form", *_RELATION_KEYS, *BOOKKEEPING}
_NULL_COLUMNS = {"nullform", "troot", "lemma", "upos", "xpos", "feats", "deps", "misc"}
_NULL_MISC_KEYS = {"semprop": "Animacy", "enamex_type": "NER"}


class Columns:
    """A document's tokens, told apart into words and NULLs.

    `positions[i]` counts the words before token `i`, `word_tokens` gives each word's token, and `nulls` each
    NULL token's empty node. `parents`, `labels` and `moved` are those of every sentence's `Tree`.
    `attributes` has each token's, and a chunk's head also has those of its chunk. `keys` are all their names.
    """

    def __init__(self, block: Block, wx: bool, report: Report) -> None:
        self.block = block
        self.wx = wx
        self.leftovers = Leftovers()
        self._chunks = [chunk for sentence in block.sentences for chunk in sentence.chunks]
        real = [token.form != "NULL" or not token.is_null for token in block.tokens]
        self.positions = list(accumulate(real, initial=0))
        self.word_tokens = [index for index, is_word in enumerate(real) if is_word]
        self.words = self._spell(report)
        self.sentences: list[Span] = []
        self.empty_nodes: list[EmptyNode] = []
        self.nulls: dict[int, int] = {}
        self.parents: list[int] = []
        self.labels: list[str] = []
        self.moved: set[int] = set()
        self.attributes = [token.attributes for token in block.tokens]
        self._relations = 0
        for sentence in block.sentences:
            tree = Tree(sentence, block.tokens, report)
            self.parents += tree.parents
            self.labels += tree.labels
            self.moved |= tree.moved
            self._relations += tree.relations
            for chunk in reversed(sentence.chunks):
                self._hand_to_head(chunk)
            start, end = self.positions[sentence.start], self.positions[sentence.end]
            if start == end:
                report("sentence without words", sentence.line, "")
                self.leftovers.others["NULLs of sentences without words"] += sentence.end - sentence.start
                continue
            if end - start < sentence.end - sentence.start:
                run = 0
                for index in range(sentence.start, sentence.end):
                    if run := 0 if real[index] else run + 1:
                        self.nulls[index] = len(self.empty_nodes)
                        self.empty_nodes.append(self._empty_node(index, start, run))
            self.sentences.append((start, end))

    @property
    def has_trees(self) -> bool:
        return self._relations > 0

    def count_leftovers(self, word_keys: set[str]) -> None:
        """Count what is left of every node's attributes. `word_keys` are the names of those on words."""
        nodes = [token.attributes for token in self.block.tokens]
        others = [chunk.attributes for chunk in self._chunks]
        nulls = (nodes[index] for index in self.nulls)
        keys = word_keys.union(*others, *nulls)
        nodes += others
        count_unread(nodes, keys, self.leftovers)
        written = sum(count_values(nodes, key) for key in _RELATION_KEYS if key in keys)
        replaced = sum(bool(self.labels[index]) for index in self.moved)
        kind = "SSF dependencies' parents (a NULL, a second one, or damaged)"
        self.leftovers.others[kind] += max(written - self._relations, 0) + replaced

    def word_parents(self) -> list[int]:
        parents = (self.parents[index] for index in self.word_tokens)
        return [ROOT if parent == ROOT else self.positions[parent] for parent in parents]

    def _hand_to_head(self, chunk: Chunk) -> None:
        """The head's own attributes, and those of inner chunks, come first."""
        given = chunk.attributes
        if chunk.end > chunk.start:
            head = chunk_head(chunk, self.block.tokens)
            own = self.attributes[head]
            self.attributes[head] = given | own
            shared = given.keys() & own.keys()
            if len(shared) <= ("name" in shared) and "form" not in given:
                return
            given = {
                key: value for key, value in given.items() if key == "form" or own.get(key, value) != value
            }
        for key, value in given.items():
            # `count_leftovers` and the chains' readers see to the others.
            if key not in (*BOOKKEEPING, *_RELATION_KEYS) and not COREFERENCE_KEYS.fullmatch(key):
                self.leftovers.attribute(key, bool(value))

    def _spell(self, report: Report) -> tuple[str, ...]:
        tokens = [self.block.tokens[index] for index in self.word_tokens]
        words = [unquote(t.attributes["form"]) if "form" in t.attributes else t.form for t in tokens]
        for word, token in zip(words, tokens, strict=True):
            if not unicodedata.is_normalized("NFC", word):
                report("word that Unicode NFC would change", token.line, word)
        return tuple(words)

    def _empty_node(self, index: int, first_word: int, number: int) -> EmptyNode:
        token, label, parent = self.block.tokens[index], self.labels[index], self.parents[index]
        attributes = self.attributes[index]

        def written(name: str, otherwise: str) -> str:
            return unquote(attributes.get(name, "")) or otherwise or "_"

        upos = universal_tag(token.tag, "")
        relation = universal_relation(label, upos) if label and index not in self.moved else "dep"
        governor = "0:root" if parent == ROOT else f"{self.positions[parent] - first_word + 1}:{relation}"
        lemma, af = attributes.get("troot", ""), attributes.get("af", "")
        misc = [unquote(attributes.get("misc", "")) or (label and misc_item("Karaka", label))]
        misc += [misc_item("Af", af)] if af.strip(",") else []
        misc += [
            misc_item(_NULL_MISC_KEYS.get(key) or misc_key(key), value)
            for key, value in sorted(attributes.items())
            if value
            and key not in NOT_MISC
            and key not in _NULL_COLUMNS
            and not COREFERENCE_KEYS.fullmatch(key)
        ]
        return EmptyNode(
            sentence=len(self.sentences),
            position=self.positions[index],
            id=f"{self.positions[index] - first_word}.{number}",
            form=written("nullform", "NULL"),
            lemma=written("lemma", to_devanagari(lemma) if self.wx else lemma),
            upos=written("upos", upos),
            xpos=written("xpos", token.tag),
            feats=written("feats", morphology(af).feats),
            deps=written("deps", governor),
            misc="|".join(item for item in misc if item not in ("", "_")) or "_",
        )
