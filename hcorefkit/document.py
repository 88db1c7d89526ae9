"""The immutable document that every format reads into and every system works on."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from operator import itemgetter
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from hcorefkit.errors import InputError, Place
from hcorefkit.layers import Column, Layers

#: A half-open range of word indexes, counted over the whole document.
Span = tuple[int, int]
Attributes = tuple[tuple[str, str], ...]


class Link(Struct, frozen=True, gc=False):
    """Why a mention is in its entity: a pointer to another mention, by that mention's `spans`.

    `kind` is the corpus's link type or the name of the rule that made the link. An unresolved link has no
    `target`.
    """

    target: tuple[Span, ...]
    kind: str = ""
    confidence: float | None = None


class Mention(Struct, frozen=True, gc=False):
    """Sorted, separate word ranges, and any empty nodes (as indexes into `Document.empty_nodes`).

    `head` is a word index, or `None` when the source gave none or the head is `empty_head`. A mention of
    empty nodes alone has no `spans`. `score` is a detector's probability that this is a mention.
    """

    spans: tuple[Span, ...]
    head: int | None = None
    empty_nodes: tuple[int, ...] = ()
    empty_head: int | None = None
    links: tuple[Link, ...] = ()
    score: float | None = None
    attributes: Attributes = ()

    @classmethod
    def of(cls, start: int, end: int, head: int | None = None, score: float | None = None) -> Self:
        """The continuous mention of the words from `start` up to, but without, `end`."""
        return cls(((start, end),), head, score=score)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def word_indexes(self) -> list[int]:
        return [index for start, end in self.spans for index in range(start, end)]


class Entity(Struct, frozen=True, gc=False):
    """Mentions of one referent. A group lists its members' entity ids in `split_antecedents`."""

    id: str
    mentions: tuple[Mention, ...]
    split_antecedents: tuple[str, ...] = ()
    attributes: Attributes = ()


class EmptyNode(Struct, frozen=True, gc=False):
    """An elided word. `position` counts the document's words before it; the rest is as in CoNLL-U."""

    sentence: int
    position: int
    id: str
    form: str = "_"
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    deps: str = "_"
    misc: str = "_"


class Origin(Struct, frozen=True):
    """Where a document was read, and what its own format needs to write it back whole.

    `named` is false when the file gave no id and the reader made one up. `native` is the format's own
    business, and `edited` tells it that its coreference annotation no longer holds.
    """

    format: str
    place: Place
    named: bool = True
    native: Any = None
    edited: bool = False


class Document(Struct, frozen=True):
    """Words, sentence ranges, entities and optional per-word layers.

    `part` is the CoNLL-2012 part, where the source has one. `text` is the raw string that the `offsets`
    layer points into. A file that has rows but no words gives `_` for each, with `has_words` false.
    """

    id: str
    words: Sequence[str]
    sentences: Sequence[Span]
    entities: tuple[Entity, ...] = ()
    layers: Layers = field(default_factory=Layers)
    empty_nodes: tuple[EmptyNode, ...] = ()
    part: int | None = None
    text: str | None = None
    has_words: bool = True
    metadata: Attributes = ()
    origin: Origin | None = None

    @classmethod
    def from_sentences(
        cls,
        sentences: Iterable[Sequence[str]],
        clusters: Iterable[Iterable[Span]] = (),
        *,
        id: str = "document",
        **layers: Column,
    ) -> Self:
        """Build a document from lists of words and clusters of half-open `(start, end)` word ranges."""
        rows = [sentence for sentence in sentences if sentence]
        if any(isinstance(row, str) for row in rows):
            raise InputError("a sentence is a string", "Give each sentence as a list of words.")
        words = tuple(chain.from_iterable(rows))
        for name, column in layers.items():
            if len(column) != len(words):
                cause = f"the layer {name!r} has {len(column)} values for {len(words)} words"
                raise InputError(cause, "Give one flat list, with a value for each word of the document.")
        entities = number_entities([Mention.of(*span) for span in cluster] for cluster in clusters)
        for mention in chain.from_iterable(entity.mentions for entity in entities):
            if not 0 <= mention.start < mention.end <= len(words):
                raise InputError(
                    f"span {mention.spans[0]} of document {id} is not within its {len(words)} words",
                    "Count words from 0 over the whole document, with the end excluded.",
                )
        return cls(id, words, sentence_ranges(map(len, rows)), entities, Layers(layers))

    @property
    def name(self) -> str:
        """The id, with the part when it is not the first."""
        return f"{self.id} part {self.part}" if self.part else self.id

    @property
    def place(self) -> Place | None:
        return self.origin.place if self.origin else None

    @property
    def mentions(self) -> list[Mention]:
        """Every entity's mentions, in reading order."""
        return sorted((m for entity in self.entities for m in entity.mentions), key=self.reading_order)

    @property
    def clusters(self) -> list[list[Span]]:
        """Each entity as the half-open ranges that cover its mentions, leaving out those with no word."""
        covered = ([(m.start, m.end) for m in entity.mentions if m.spans] for entity in self.entities)
        return [cluster for cluster in covered if cluster]

    def reading_order(self, mention: Mention) -> tuple[int, int]:
        """The one sort key for mentions: earlier start first, then longer."""
        if mention.spans:
            return _word_order(mention)
        position = self.empty_nodes[mention.empty_nodes[0]].position
        return position - 1, mention.empty_nodes[0]

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentences, word, key=itemgetter(0)) - 1

    def string(self, mention: Mention) -> str:
        """The mention's words, joined by spaces."""
        return " ".join(self.words[index] for index in mention.word_indexes)

    def head_of(self, mention: Mention) -> int:
        """The head as given, else the word nearest the root, else the last word (Hindi is head-final)."""
        if mention.head is not None:
            return mention.head
        inside = mention.word_indexes
        if len(inside) == 1 or (parents := self.layers.get("head")) is None:
            return inside[-1]
        members = set(inside)
        tops = [word for word in inside if parents[word] not in members] or inside
        return tops[0] if len(tops) == 1 else min(reversed(tops), key=lambda word: _depth(parents, word))

    def with_entities(self, entities: Iterable[Entity]) -> Self:
        origin = self.origin and replace(self.origin, edited=True)
        return replace(self, entities=tuple(entities), origin=origin)

    def with_clusters(self, clusters: Iterable[Iterable[Mention]]) -> Self:
        """A linker's result: each cluster becomes an entity."""
        return self.with_entities(number_entities(clusters))

    def with_mentions(self, mentions: Iterable[Mention]) -> Self:
        """A detector's or filter's result: each mention is an entity of its own."""
        return self.with_clusters([mention] for mention in mentions)

    def with_layers(self, **layers: Column) -> Self:
        return replace(self, layers=Layers({**self.layers, **layers}))

    def _repr_html_(self) -> str:
        from hcorefkit.views.viewing import view

        return view(self)._repr_html_()


def sentence_ranges(lengths: Iterable[int]) -> tuple[Span, ...]:
    return tuple(pairwise(accumulate(lengths, initial=0)))


def number_entities(clusters: Iterable[Iterable[Mention]]) -> tuple[Entity, ...]:
    """Entities e1, e2, … in order of first mention, for clusters whose mentions all have words."""
    chains = [mentions for cluster in clusters if (mentions := tuple(sorted(cluster, key=_word_order)))]
    chains.sort(key=lambda mentions: _word_order(mentions[0]))
    return tuple(Entity(f"e{number}", mentions) for number, mentions in enumerate(chains, 1))


def _word_order(mention: Mention) -> tuple[int, int]:
    spans = mention.spans  # twice as quick as the properties, in the commonest sort of all
    return spans[0][0], -spans[-1][1]


def _depth(parents: Column, word: int) -> int:
    seen = set()  # a damaged tree may have a cycle
    while word >= 0 and word not in seen:
        seen.add(word)
        word = parents[word]
    return len(seen)
