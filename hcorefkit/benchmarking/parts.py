"""Detectors and filters, scored by themselves on exact spans."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from hcorefkit.document import Document, Span


class Retrieval(Struct, frozen=True):
    """How many things of one class were `right`, of those `answered` and those `wanted`."""

    right: int
    answered: int
    wanted: int

    @property
    def precision(self) -> float:
        return _ratio(self.right, self.answered)

    @property
    def recall(self) -> float:
        return _ratio(self.right, self.wanted)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.right, self.answered + self.wanted)


class DetectorScores(Retrieval, frozen=True):
    """Found mentions against gold mentions, in documents of so many `words`."""

    words: int

    @property
    def spans_per_word(self) -> float:
        return _ratio(self.answered, self.words)


class FilterScores(Struct, frozen=True):
    """A filter as a classifier of candidates: those that it removes are its answers "singleton"."""

    singleton: Retrieval
    non_singleton: Retrieval

    @classmethod
    def of(cls, decisions: Iterable[tuple[bool, bool]]) -> Self:
        """From one `(is a singleton, was called one)` pair for each candidate."""
        counts = Counter((bool(truth), bool(answer)) for truth, answer in decisions)

        def of_class(label: bool) -> Retrieval:
            right = counts[label, label]
            return Retrieval(right, right + counts[not label, label], right + counts[label, not label])

        return cls(of_class(True), of_class(False))

    @property
    def candidates(self) -> int:
        return self.singleton.wanted + self.non_singleton.wanted

    @property
    def accuracy(self) -> float:
        return _ratio(self.singleton.right + self.non_singleton.right, self.candidates)

    @property
    def majority(self) -> "FilterScores":
        """The scores of always answering with the larger class."""
        singletons, others = self.singleton.wanted, self.non_singleton.wanted
        if singletons >= others:
            return FilterScores(Retrieval(singletons, self.candidates, singletons), Retrieval(0, 0, others))
        return FilterScores(Retrieval(0, 0, singletons), Retrieval(others, self.candidates, others))


def mention_spans(document: Document, *, chained: bool = False) -> set[tuple[Span, ...]]:
    """The `spans` of the document's mentions; with `chained`, only of those in a chain of two or more."""
    found = set()
    for entity in document.entities:
        if not chained or len({(m.spans, m.empty_nodes) for m in entity.mentions}) > 1:
            found |= {mention.spans for mention in entity.mentions if mention.spans}
    return found


def score_detector(
    gold: Iterable[Document], found: Iterable[Document], *, keep_singletons: bool = False
) -> DetectorScores:
    """Every mention of `found` against the gold mentions in chains, or against all with `keep_singletons`.

    Both sides hold the same documents in the same order.
    """
    right = answered = wanted = words = 0
    for key, response in zip(gold, found, strict=True):
        truth, answers = mention_spans(key, chained=not keep_singletons), mention_spans(response)
        right += len(truth & answers)
        answered += len(answers)
        wanted += len(truth)
        words += len(key.words)
    return DetectorScores(right, answered, wanted, words)


def score_filter(
    gold: Iterable[Document], candidates: Iterable[Document], kept: Iterable[Document]
) -> FilterScores:
    """A filter's input and output against gold. A candidate in no gold chain of two or more is a singleton.

    All three hold the same documents in the same order.
    """
    decisions = []
    for key, before, after in zip(gold, candidates, kept, strict=True):
        chained, survivors = mention_spans(key, chained=True), mention_spans(after)
        decisions += [(spans not in chained, spans not in survivors) for spans in mention_spans(before)]
    return FilterScores.of(decisions)


def _ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
