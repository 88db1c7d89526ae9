"""The three branches and the layers that join them, as in the paper's pseudo-code."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from hcorefkit_baselines.singleton_cnn.features import FEATURE_COUNTS
from hcorefkit_baselines.singleton_cnn.inputs import Inputs
from hcorefkit_baselines.singleton_cnn.settings import CnnSettings

_WIDTHS = (2, 3, 4)
_FILTERS = 64
_BRANCH_SIZE = 16
_ROWS_AT_ONCE = 512


class WordCnn(nn.Module):
    """Filters over 2, 3 and 4 words, the maximum of each over all windows, and a dense layer.

    Neighbouring candidates share most of their words, so each distinct word is multiplied by the filters once
    and the windows are summed from those products. That equals a convolution, at a fraction of its cost.
    """

    def __init__(self, dimensions: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.filters = nn.ModuleList(nn.Conv1d(dimensions, _FILTERS, width) for width in _WIDTHS)
        self.dense = nn.Linear(len(_WIDTHS) * _FILTERS, _BRANCH_SIZE)

    def forward(self, vectors: Tensor, words: Tensor) -> Tensor:
        # Every row ends in a whole window of padding, so its result does not depend on the other rows.
        longest = int(words.any(dim=0).sum())
        distinct, places = functional.pad(words[:, :longest], (0, max(_WIDTHS))).unique(return_inverse=True)
        embedded = self.dropout(vectors[distinct])
        pooled = []
        for width, convolution in zip(_WIDTHS, self.filters, strict=True):
            assert isinstance(convolution, nn.Conv1d) and convolution.bias is not None
            # [distinct words × places in a window, filters]
            products = (embedded @ convolution.weight.permute(1, 2, 0).flatten(1)).view(-1, _FILTERS)
            windows = places.unfold(1, width, 1)[:, : longest + 1] * width + torch.arange(
                width, device=words.device
            )
            sums = functional.embedding_bag(windows.flatten(0, 1), products, mode="sum")
            pooled.append(sums.view(len(words), -1, _FILTERS).max(dim=1).values + convolution.bias)
        return functional.relu(self.dense(functional.relu(torch.cat(pooled, dim=1))))


class CnnFcn(nn.Module):
    def __init__(self, settings: CnnSettings, dimensions: int) -> None:
        super().__init__()
        feature_count = FEATURE_COUNTS[settings.features]
        self.words = WordCnn(dimensions, settings.vector_dropout)
        self.context = WordCnn(dimensions, settings.vector_dropout) if settings.context else None
        self.features = _dense((feature_count, 32, _BRANCH_SIZE), settings.dropout) if feature_count else None
        branches = 1 + bool(settings.context) + bool(feature_count)
        self.joined = _dense((branches * _BRANCH_SIZE, 32, 8), settings.dropout)
        self.classes = nn.Linear(8, 2)

    def forward(self, inputs: Inputs) -> Tensor:
        """[candidates, 2]: the logits of non-singleton and singleton."""
        branches = [self.words(inputs.vectors, inputs.words)]
        if self.context is not None:
            branches.append(self.context(inputs.vectors, inputs.context))
        if self.features is not None:
            branches.append(self.features(inputs.features))
        logits: Tensor = self.classes(self.joined(torch.cat(branches, dim=1)))
        return logits

    @torch.no_grad()
    def singleton_probabilities(self, inputs: Inputs) -> list[float]:
        found: list[float] = []
        for start in range(0, len(inputs.words), _ROWS_AT_ONCE):
            found += self(inputs.select(slice(start, start + _ROWS_AT_ONCE))).softmax(dim=1)[:, 1].tolist()
        return found


def _dense(sizes: tuple[int, ...], dropout: float) -> nn.Sequential:
    layers = ((nn.Linear(*shape), nn.ReLU(), nn.Dropout(dropout)) for shape in pairwise(sizes))
    return nn.Sequential(*(module for layer in layers for module in layer))
