"""Aligning words with an encoder's subwords, in windows that fit it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hcorefkit.document import Document
from hcorefkit.hindi.spelling import canonical

Indexes = NDArray[np.int64]

#: A longer "word" is a URL or noise; its start says enough, and it must fit a window.
MOST_PIECES = 12
_MOST_CHARACTERS = 100


class Window(NamedTuple):
    """Subword ids, and where in them each of the window's own words has its first and last piece."""

    ids: Indexes
    first: Indexes
    last: Indexes


@dataclass
class Subwords:
    """A `tokenizers.Tokenizer` with the ids of its special pieces and the encoder's length limit."""

    tokenizer: Any
    opening: int
    closing: int
    unknown: int
    mask: int
    limit: int

    def __post_init__(self) -> None:
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a "</s>" in the user's text is just text

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        known = {word: self._split(word) for word in set(words)}
        return [known[word] for word in words]

    def _split(self, word: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(
            canonical(word)[:_MOST_CHARACTERS], add_special_tokens=False
        ).ids
        return ids[:MOST_PIECES] or [self.unknown]

    def windows(self, document: Document, context: int = 0) -> list[Window]:
        """Windows that together hold every word once. Each also sees up to `context` earlier subwords."""
        pieces = self.pieces(document.words)
        offsets = list(accumulate(map(len, pieces), initial=0))
        flat = list(chain.from_iterable(pieces))
        room = self.limit - 2
        context = min(context, room // 2)
        windows = []
        for start, end in _cuts(offsets, [end for _, end in document.sentences], room, context):
            seen = offsets[bisect_left(offsets, offsets[start] - context)]
            ids = np.array([self.opening, *flat[seen : offsets[end]], self.closing], dtype=np.int64)
            edges = np.array(offsets[start : end + 1], dtype=np.int64) - seen + 1
            windows.append(Window(ids, edges[:-1], edges[1:] - 1))
        return windows


def _cuts(offsets: list[int], sentence_ends: list[int], room: int, context: int) -> Iterator[tuple[int, int]]:
    """Word ranges of about equal length that end with a sentence, unless one sentence overfills a window."""
    start, words = 0, len(offsets) - 1
    sentence_offsets = [offsets[end] for end in sentence_ends]
    while start < words:
        left, capacity = offsets[-1] - offsets[start], room - min(context, offsets[start])
        even_share = ceil(left / ceil(left / capacity))
        past_share = bisect_left(sentence_offsets, offsets[start] + even_share)
        last_fitting = bisect_right(sentence_offsets, offsets[start] + capacity) - 1
        sentence = min(past_share, last_fitting)
        end = sentence_ends[sentence] if sentence >= 0 else start
        if end <= start:
            end = bisect_right(offsets, offsets[start] + capacity) - 1
        yield start, end
        start = end
