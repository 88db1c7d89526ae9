"""Words, sentences and empty nodes from a document's tokens."""

import unicodedata
from itertools import accumulate
from urllib.parse import unquote

from hcorefkit.document import EmptyNode, Span
from hcorefkit.hindi.wx import to_devanagari
from hcorefkit_converters.ssf.attributes import Report
from hcorefkit_converters.ssf.syntax import Block
from hcorefkit_converters.ssf.tags import misc_item, morphology, universal_relation, universal_tag
from hcorefkit_converters.ssf.tree import ROOT, Tree


class Columns:
    """A document's tokens, told apart into words and NULLs.

    `positions[i]` counts the words before token `i`, `word_tokens` gives each word's token, and `nulls` each
    NULL token's empty node. `parents`, `labels` and `moved` are those of every sentence's `Tree`.
    """

    def __init__(self, block: Block, wx: bool, report: Report) -> None:
        self.block = block
        self.wx = wx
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
        self.has_trees = False
        for sentence in block.sentences:
            tree = Tree(sentence, block.tokens, report)
            self.parents += tree.parents
            self.labels += tree.labels
            self.moved |= tree.moved
            self.has_trees |= tree.is_annotated
            start, end = self.positions[sentence.start], self.positions[sentence.end]
            if start == end:
                report("sentence without words", sentence.line, "")
                continue
            if end - start < sentence.end - sentence.start:
                run = 0
                for index in range(sentence.start, sentence.end):
                    if run := 0 if real[index] else run + 1:
                        self.nulls[index] = len(self.empty_nodes)
                        self.empty_nodes.append(self._empty_node(index, start, run))
            self.sentences.append((start, end))

    def word_parents(self) -> list[int]:
        parents = (self.parents[index] for index in self.word_tokens)
        return [ROOT if parent == ROOT else self.positions[parent] for parent in parents]

    def _spell(self, report: Report) -> tuple[str, ...]:
        tokens = [self.block.tokens[index] for index in self.word_tokens]
        words = [unquote(t.attributes["form"]) if "form" in t.attributes else t.form for t in tokens]
        for word, token in zip(words, tokens, strict=True):
            if not unicodedata.is_normalized("NFC", word):
                report("word that Unicode NFC would change", token.line, word)
        return tuple(words)

    def _empty_node(self, index: int, first_word: int, number: int) -> EmptyNode:
        token, label, parent = self.block.tokens[index], self.labels[index], self.parents[index]
        attributes = token.attributes

        def written(name: str, otherwise: str) -> str:
            return unquote(attributes.get(name, "")) or otherwise or "_"

        upos = universal_tag(token.tag, "")
        relation = universal_relation(label, upos) if label and index not in self.moved else "dep"
        governor = "0:root" if parent == ROOT else f"{self.positions[parent] - first_word + 1}:{relation}"
        lemma = attributes.get("troot", "")
        return EmptyNode(
            sentence=len(self.sentences),
            position=self.positions[index],
            id=f"{self.positions[index] - first_word}.{number}",
            form=written("nullform", "NULL"),
            lemma=written("lemma", to_devanagari(lemma) if self.wx else lemma),
            upos=written("upos", upos),
            xpos=written("xpos", token.tag),
            feats=written("feats", morphology(attributes.get("af", "")).feats),
            deps=written("deps", governor),
            misc=written("misc", label and misc_item("Karaka", label)),
        )
