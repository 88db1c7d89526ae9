"""Network parts that the span models share."""

import numpy as np
import torch
from torch import Tensor, nn

from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.subwords import Indexes

_BUCKET_EDGES = np.array([1, 2, 3, 4, 5, 8, 16, 32, 64])
BUCKETS = len(_BUCKET_EDGES) + 1


def bucket(distances: Indexes) -> Indexes:
    """0, 1, 2, 3, 4, 5-7, 8-15, 16-31, 32-63 and 64 or more, as in Lee et al. (2017)."""
    return np.searchsorted(_BUCKET_EDGES, distances, side="right")


def beside(tensor: Tensor, array: np.ndarray) -> Tensor:
    """`array` on the device of `tensor`."""
    return torch.as_tensor(array).to(tensor.device, non_blocking=True)


def rows(tensor: Tensor, indexes: Indexes) -> Tensor:
    # Unlike tensor[indexes], this has a quick and deterministic backward pass on a CPU.
    return tensor.index_select(0, beside(tensor, indexes))


def feed_forward(size: int, hidden: int, layers: int, dropout: float) -> nn.Sequential:
    """`layers` hidden layers, then one score."""
    network = nn.Sequential()
    for inputs in [size, *[hidden] * (layers - 1)][:layers]:
        network.extend([nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(dropout)])
    return network.append(nn.Linear(hidden if layers else size, 1))


class Biaffine(nn.Module):
    """Scores a span from a vector for its first word and one for its last."""

    def __init__(self, size: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.start = nn.Sequential(nn.Linear(size, hidden), nn.GELU(), nn.Dropout(dropout))
        self.end = nn.Sequential(nn.Linear(size, hidden), nn.GELU(), nn.Dropout(dropout))
        self.form = nn.Parameter(torch.zeros(hidden + 1, hidden + 1))
        # Few spans are mentions: starting there spares the first epoch.
        self.width = nn.Parameter(-2.5 - 0.6 * torch.arange(BUCKETS))

    def forward(self, starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
        """Two [words, hidden + 1] factors: a span's score is the product of its first and last word's."""
        left = nn.functional.pad(self.start(starts), (0, 1), value=1.0) @ self.form
        return left, nn.functional.pad(self.end(ends), (0, 1), value=1.0)

    def of(self, factors: tuple[Tensor, Tensor], spans: Spans) -> Tensor:
        left, right = factors
        products = (rows(left, spans.starts) * rows(right, spans.ends - 1)).sum(-1)
        return products + rows(self.width, bucket(spans.ends - spans.starts - 1))

    def of_all(self, factors: tuple[Tensor, Tensor], layout: Layout, width: int) -> Tensor:
        """[words, width] scores as `Layout.fits` orders them; -inf where a span leaves its sentence."""
        left, right = factors
        words = len(left)
        # Each block of `width` starts meets only the next 2 * width ends: linear, and a plain matrix product.
        left = nn.functional.pad(left, (0, 0, 0, -words % width)).unflatten(0, (-1, width))
        right = nn.functional.pad(right, (0, 0, 0, -words % width + width)).unfold(0, 2 * width, width)
        band = beside(left, np.arange(width)[:, None] + np.arange(width)).expand(len(left), -1, -1)
        scores: Tensor = (left @ right).gather(2, band).flatten(0, 1)[:words] + rows(
            self.width, bucket(np.arange(width))
        )
        return scores.masked_fill(beside(scores, ~layout.fits(width)), -torch.inf)


class SpanVectors(nn.Module):
    """A span as its first word, its last, an attention-weighted mean of its words, and its width."""

    def __init__(self, size: int, width_size: int) -> None:
        super().__init__()
        self.attention = nn.Linear(size, 1)
        self.width = nn.Embedding(BUCKETS, width_size)
        self.size = 3 * size + width_size

    def forward(self, words: Tensor, spans: Spans) -> Tensor:
        widths = spans.ends - spans.starts
        offsets = np.cumsum(widths) - widths
        owner = np.repeat(np.arange(len(widths)), widths)
        inside = np.arange(len(owner)) + (spans.starts - offsets)[owner]
        weights = rows(self.attention(words).squeeze(-1).float().clamp(-20, 20).exp(), inside)
        weights = weights / rows(
            weights.new_zeros(len(widths)).index_add(0, beside(words, owner), weights), owner
        )
        head = nn.functional.embedding_bag(
            beside(words, inside), words, beside(words, offsets), mode="sum", per_sample_weights=weights
        )
        width = self.width(beside(words, bucket(widths - 1)))
        return torch.cat([rows(words, spans.starts), rows(words, spans.ends - 1), head, width], dim=-1)


class PairScorer(nn.Module):
    """A feed-forward network over anaphor, antecedent, their product and embedded categorical features.

    Its first layer is applied to each part alone, so a span's own share is computed once, not once a pair.
    """

    def __init__(self, size: int, categories: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.roles = nn.Linear(size, 2 * hidden)
        self.product = nn.Linear(size, hidden, bias=False)
        self.features = nn.EmbeddingBag(categories, hidden, mode="sum")
        nn.init.normal_(self.features.weight, std=0.1)
        self.rest = nn.Sequential(
            nn.ReLU(), nn.Dropout(dropout), feed_forward(hidden, hidden, layers - 1, dropout)
        )

    def forward(
        self, spans: Tensor, roles: Tensor, anaphors: Indexes, antecedents: Indexes, features: Indexes
    ) -> Tensor:
        """`roles` is `self.roles(spans)`; `features` is [pairs, features], numbered across all features."""
        as_anaphor, as_antecedent = roles.chunk(2, dim=-1)
        hidden = self.product(rows(spans, anaphors) * rows(spans, antecedents))
        hidden = hidden + rows(as_anaphor, anaphors) + rows(as_antecedent, antecedents)
        scores: Tensor = self.rest(hidden + self.features(beside(spans, features)))
        return scores.squeeze(-1)
