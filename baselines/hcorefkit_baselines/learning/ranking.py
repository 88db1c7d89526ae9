"""Antecedent ranking: which earlier spans each span may choose from, and their scores as one table."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from hcorefkit_baselines.learning.layers import beside
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.subwords import Indexes

#: Fills the slots of an antecedent table that hold no span.
NOBODY = -1
_PAIRS_AT_ONCE = {"cpu": 2048}  # what stays in a CPU's cache; a GPU takes far more
_SAME_LAST_WORD, _SAME_FIRST_WORD = 8, 3


def antecedent_table(layout: Layout, spans: Spans, nearest: int) -> Indexes:
    """[spans, slots] of earlier spans: the `nearest`, then the latest beyond them that share an edge word.

    A fixed number of slots keeps time linear, and the shared words let a chain cross any distance.
    """
    count = len(spans.starts)
    own = np.arange(count)
    first_of_document = np.searchsorted(spans.starts, layout.document_start[spans.starts])
    reach = int((own - first_of_document).max(initial=0))
    near = own[:, None] - np.arange(1, max(1, min(nearest, reach)) + 1)
    near[near < first_of_document[:, None]] = NOBODY
    if reach <= nearest:
        return near
    by_last = _latest_alike(layout.forms[spans.ends - 1], own - nearest, _SAME_LAST_WORD)
    by_first = _latest_alike(layout.forms[spans.starts], own - nearest, _SAME_FIRST_WORD)
    by_first[(by_first[:, :, None] == by_last[:, None, :]).any(-1)] = NOBODY
    return np.hstack([near, by_last, by_first])


def _latest_alike(keys: Indexes, before: Indexes, slots: int) -> Indexes:
    """For each item, the latest items with its key whose index is less than `before`."""
    order = np.argsort(keys, kind="stable")
    places = np.searchsorted(keys[order] * len(keys) + order, keys * len(keys) + before.clip(0))
    places = places[:, None] - np.arange(1, slots + 1)
    found = order[places.clip(0)]
    return np.where((places >= 0) & (keys[found] == keys[:, None]), found, NOBODY)


def score_table(table: Indexes, score: Callable[[Indexes, Indexes], Tensor], like: Tensor) -> Tensor:
    """[spans, 1 + slots] from `score(anaphors, antecedents)`. Column 0, "no antecedent", scores zero."""
    anaphors, slots = np.nonzero(table != NOBODY)
    antecedents = table[anaphors, slots]
    size = _PAIRS_AT_ONCE.get(like.device.type, 1 << 18)
    blocks = [
        score(anaphors[n : n + size], antecedents[n : n + size]).float()
        for n in range(0, len(anaphors), size)
    ]
    scores = torch.full((len(table), 1 + table.shape[1]), -torch.inf, device=like.device)
    scores[:, 0] = 0
    if blocks:
        scores = scores.index_put((beside(like, anaphors), beside(like, slots + 1)), torch.cat(blocks))
    return scores
