"""What the encoder cannot see across windows: distances, and the words that two spans share."""

import numpy as np

from hcorefkit_baselines.learning.layers import BUCKETS, bucket
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.subwords import Indexes

_COMPARED_WORDS = 4
# Three distances; apart, nested or crossing; four kinds of sameness; how much of each the other holds.
_SIZES = (BUCKETS, BUCKETS, BUCKETS, 3, 2**4, 3 * 3)
_OFFSETS = np.cumsum([0, *_SIZES[:-1]])
CATEGORIES = sum(_SIZES)


class PairFeatures:
    def __init__(self, layout: Layout, spans: Spans) -> None:
        self.spans = spans
        self.sentence = layout.sentence[spans.starts]
        forms, numbers = layout.forms.tolist(), dict[tuple[int, ...], int]()
        strings = [numbers.setdefault(tuple(forms[start:end]), len(numbers)) for start, end in spans.ranges()]
        edges = layout.forms[spans.starts], layout.forms[spans.ends - 1]
        self.keys = np.stack([np.array(strings), *edges, spans.ends - spans.starts], axis=1)
        # A short span repeats its first word, which changes neither "any" nor "all".
        last_words = spans.ends[:, None] - np.arange(1, _COMPARED_WORDS + 1)
        self.words = layout.forms[np.maximum(last_words, spans.starts[:, None])]

    def __call__(self, anaphors: Indexes, antecedents: Indexes) -> Indexes:
        """[pairs, features], each a number below `CATEGORIES`."""
        starts, ends = self.spans
        gap = starts[anaphors] - ends[antecedents]
        shared = self.words[anaphors][:, :, None] == self.words[antecedents][:, None, :]
        features = (
            bucket(anaphors - antecedents),
            bucket(self.sentence[anaphors] - self.sentence[antecedents]),
            bucket(gap),
            (gap < 0) * (1 + (ends[anaphors] > ends[antecedents])),
            (self.keys[anaphors] == self.keys[antecedents]) @ np.array([1, 2, 4, 8]),
            3 * _none_some_all(shared.any(2)) + _none_some_all(shared.any(1)),
        )
        return np.asarray(np.stack(features, axis=1) + _OFFSETS)


def _none_some_all(found: np.ndarray) -> Indexes:
    return np.asarray(found.any(1), np.int64) + found.all(1)
