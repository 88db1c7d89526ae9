"""Choosing candidate mentions from the scores of all spans."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil, inf

import numpy as np
from torch import Tensor

from hcorefkit.document import Mention, Span
from hcorefkit_baselines.learning.layout import Layout, Spans

#: A score of exactly 1 is reserved for mentions that are given rather than detected.
SUREST = 0.9999
#: A ratio leaves too few candidates in a text of a sentence or two, where most words can be mentions.
_FEWEST = 8


def best_spans(
    scores: Tensor, layout: Layout, ratio: float, floor: float = -inf, *, crossing: bool = False
) -> list[Span]:
    """Each document's best `ratio` spans a word that score above `floor`, in reading order.

    `scores` is [words, width], as `Layout.fits` orders spans. Unless `crossing`, a span that crosses a better
    one is skipped.
    """
    band = scores.detach().float().cpu().numpy()
    chosen: list[Span] = []
    for first, last in layout.bounds:
        starts, widths = np.nonzero(band[first:last] > floor)
        starts += first
        order = np.argsort(-band[starts, widths], kind="stable")
        ranked: Iterable[Span] = ((int(starts[n]), int(starts[n] + widths[n] + 1)) for n in order)
        count = max(_FEWEST, ceil(min(ratio, band.shape[1]) * (last - first)))
        chosen += islice(ranked if crossing else without_crossing(ranked), count)
    return in_reading_order(chosen)


def in_reading_order(spans: Iterable[Span]) -> list[Span]:
    return sorted(set(spans), key=lambda span: (span[0], -span[1]))


def without_crossing(ranked: Iterable[Span]) -> Iterator[Span]:
    """The spans that cross no earlier kept one. Nesting is not crossing."""
    furthest_end: dict[int, int] = {}
    earliest_start: dict[int, int] = {}
    for start, end in ranked:
        inner = range(start + 1, end)
        if not any(furthest_end.get(n, end) > end or earliest_start.get(n, start) < start for n in inner):
            furthest_end[start] = max(end, furthest_end.get(start, end))
            earliest_start[end] = min(start, earliest_start.get(end, start))
            yield start, end


def scored_mentions(scores: Tensor, chosen: list[Span]) -> list[Mention]:
    """The chosen spans of one document, each with the probability that its logit in `scores` stands for."""
    starts, ends = Spans.of(chosen)
    probabilities = scores.detach().float().cpu()[starts, ends - starts - 1].sigmoid().tolist()
    return [
        Mention.of(*span, score=min(SUREST, round(p, 4)))
        for span, p in zip(chosen, probabilities, strict=True)
    ]
