"""Words, empty nodes and layers from a document's tokens."""

import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from hcorefkit.document import EmptyNode, Span
from hcorefkit.hindi.wx import to_devanagari
from hcorefkit.layers import Column
from hcorefkit_converters.ssf.attributes import Report
from hcorefkit_converters.ssf.syntax import Block, Token
from hcorefkit_converters.ssf.tags import morphology, universal_relation, universal_tag
from hcorefkit_converters.ssf.tree import ROOT, Tree

#: Layers that SSF has no place for. The writer gives each an attribute of its name, where it must.
EXTRA_LAYERS = ("lemma", "upos", "feats", "deprel", "speaker")
_ATTRIBUTE_LAYERS = {"animacy": "semprop", "ner": "enamex_type"}
#: Lemmas that stand for a character which `af` cannot hold.
_NAMED_ROOTS = {"COMMA": ",", "SINGLE_QUOTE": "'", "DOUBLE_QUOTE": '"'}


class Draft(NamedTuple):
    """What the layers are made from, one value a word: far smaller than the tokens' attributes."""

    words: tuple[str, ...]
    wx: bool
    analyses: list[str]
    moved: set[int]
    layers: dict[str, Column]
    written: dict[str, list[str | None]]


class Columns:
    """`positions[i]` counts the words before token `i`; `nulls` maps a NULL token to its empty node."""

    def __init__(self, block: Block, wx: bool, report: Report) -> None:
        self._block = block
        self._wx = wx
        real = [token.form != "NULL" or not token.is_null for token in block.tokens]
        self.positions = list(accumulate(real, initial=0))
        self._indexes = [index for index, is_word in enumerate(real) if is_word]
        self._tokens = [block.tokens[index] for index in self._indexes]
        self.words = self._spell(report)
        self.sentences: list[Span] = []
        self.empty_nodes: list[EmptyNode] = []
        self.nulls: dict[int, int] = {}
        self._parents: list[int] = []
        self._labels: list[str] = []
        self._moved: set[int] = set()
        for sentence in block.sentences:
            tree = Tree(sentence, block.tokens, report)
            self._parents += tree.parents
            self._labels += tree.labels
            self._moved |= tree.moved
            start, end = self.positions[sentence.start], self.positions[sentence.end]
            if start == end:
                report("sentence without words", sentence.line, "")
                continue
            if end - start < sentence.end - sentence.start:
                self._add_empty_nodes([i for i in range(sentence.start, sentence.end) if not real[i]], start)
            self.sentences.append((start, end))

    def _spell(self, report: Report) -> tuple[str, ...]:
        words = [unquote(t.attributes["form"]) if "form" in t.attributes else t.form for t in self._tokens]
        if self._wx:
            return tuple(map(to_devanagari, words))
        for word, token in zip(words, self._tokens, strict=True):
            if not unicodedata.is_normalized("NFC", word):
                report("word that Unicode NFC would change", token.line, word)
        return tuple(words)

    def _add_empty_nodes(self, indexes: list[int], first_word: int) -> None:
        for index in indexes:
            token, position, parent = self._block.tokens[index], self.positions[index], self._parents[index]
            number = (
                index - self._indexes[position - 1] if position > first_word else indexes.index(index) + 1
            )
            label, attributes = self._labels[index], token.attributes
            upos = universal_tag(token.tag, "")
            relation = universal_relation(label, upos) if label and index not in self._moved else "dep"
            governor = "0:root" if parent == ROOT else f"{self.positions[parent] - first_word + 1}:{relation}"
            lemma = attributes.get("troot", "")
            self.nulls[index] = len(self.empty_nodes)
            self.empty_nodes.append(
                EmptyNode(
                    sentence=len(self.sentences),
                    position=position,
                    id=f"{position - first_word}.{number}",
                    form="NULL",
                    lemma=(to_devanagari(lemma) if self._wx else lemma) or "_",
                    upos=upos or "_",
                    xpos=token.tag or "_",
                    feats=morphology(attributes.get("af", ""))[1] or "_",
                    deps=governor,
                    misc=f"Karaka={label}" if label else "_",
                )
            )

    def draft(self) -> Draft:
        attributes = [token.attributes for token in self._tokens]
        keys = set().union(*attributes)
        layers: dict[str, Column] = {
            "xpos": [token.tag for token in self._tokens],
            "karaka": [self._labels[index] for index in self._indexes],
            "chunk": [tag for start, end in self.sentences for tag in _bio_chunks(self._tokens[start:end])],
        }
        for layer, key in _ATTRIBUTE_LAYERS.items():
            if key in keys:
                layers[layer] = [each.get(key, "") for each in attributes]
        if any(self._labels) or not keys.isdisjoint(("drel", "deprel")):
            parents = [self._parents[index] for index in self._indexes]
            layers["head"] = [ROOT if parent == ROOT else self.positions[parent] for parent in parents]
        moved = {self.positions[index] for index in self._moved if not self._block.tokens[index].is_null}
        written = {key: [each.get(key) for each in attributes] for key in EXTRA_LAYERS if key in keys}
        return Draft(
            self.words, self._wx, [each.get("af", "") for each in attributes], moved, layers, written
        )


def _bio_chunks(tokens: list[Token]) -> Iterator[str]:
    previous: object = None
    for token in tokens:
        current: object
        if chunk := token.chunk:
            while chunk.parent:
                chunk = chunk.parent
            current, tag = chunk.line, chunk.tag
        else:
            current = tag = token.attributes.get("chunktype", "").partition(":")[2]
        prefix = "I-" if current == previous else "B-"
        yield tag and prefix + tag.removeprefix("NULL__").rstrip("0123456789")
        previous = current


def decode_layers(draft: Draft) -> dict[str, Column]:
    layers = dict(draft.layers)
    analyses = list(map(morphology, draft.analyses))
    roots = [_NAMED_ROOTS.get(root, root) for root, _ in analyses]
    layers["lemma"] = list(map(to_devanagari, roots)) if draft.wx else roots
    layers["feats"] = [features for _, features in analyses]
    layers["upos"] = list(map(universal_tag, layers["xpos"], draft.words))
    if "head" in layers:
        layers["deprel"] = relations = list(map(universal_relation, layers["karaka"], layers["upos"]))
        for word in draft.moved:
            relations[word] = universal_relation("dep", layers["upos"][word])
        for word, parent in enumerate(layers["head"]):
            if parent == ROOT:
                relations[word] = "root"
    for name, values in draft.written.items():
        derived = layers.get(name) or [""] * len(values)
        layers[name] = [
            old if new is None else unquote(new) for old, new in zip(derived, values, strict=True)
        ]
    return {name: tuple(column) for name, column in layers.items() if name == "head" or any(column)}
