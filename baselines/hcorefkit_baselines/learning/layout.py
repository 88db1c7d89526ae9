"""Documents laid end to end, so that one set of arrays serves a whole batch."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

import numpy as np

from hcorefkit.document import Document, Mention
from hcorefkit.hindi.spelling import folded
from hcorefkit_baselines.learning.subwords import Indexes


class Spans(NamedTuple):
    """Half-open word ranges."""

    starts: Indexes
    ends: Indexes

    @classmethod
    def of(cls, ranges: Sequence[tuple[int, int]]) -> Self:
        starts, ends = np.array(ranges, dtype=np.int64).reshape(-1, 2).T.copy()
        return cls(starts, ends)

    @classmethod
    def covering(cls, mentions: Sequence[Mention]) -> Self:
        return cls.of([(mention.start, mention.end) for mention in mentions])

    def ranges(self) -> list[tuple[int, int]]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))


class Layout:
    """For each word: its sentence, its document's first word, and the words left in its sentence.

    `forms` numbers the spellings, afresh in each document. `bounds` are the documents' word ranges.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        lengths = [len(document.words) for document in documents]
        edges = list(accumulate(lengths, initial=0))
        self.bounds = list(pairwise(edges))
        self.sentence_lengths = [end - start for document in documents for start, end in document.sentences]
        self.sentence = np.repeat(np.arange(len(self.sentence_lengths)), self.sentence_lengths)
        self.document_start = np.repeat(edges[:-1], lengths)
        self.room = np.cumsum(self.sentence_lengths)[self.sentence] - np.arange(edges[-1])
        numbers: dict[tuple[int, str], int] = {}
        keys = (
            (number, folded(word)) for number, document in enumerate(documents) for word in document.words
        )
        self.forms = np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)

    def fits(self, width: int) -> np.ndarray:
        """Enumerates spans: [word, k] is whether the span of k + 1 words from there stays in its sentence."""
        fitting: np.ndarray = np.arange(width) < self.room[:, None]
        return fitting
