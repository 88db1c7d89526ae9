"""Running an encoder over windows, to get one vector a word."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from hcorefkit_baselines.learning.subwords import Window

#: Takes padded ids and their attention mask, both [windows, subwords]; gives [windows, subwords, ...].
Encode = Callable[[Tensor, Tensor], Tensor]

_GPU_BATCH_SUBWORDS = 32_768


def word_vectors(encode: Encode, windows: Sequence[Window], device: torch.device) -> Tensor:
    """[words, ...] for all the windows' words in order: the mean of each word's first and last piece."""
    by_window: dict[int, Tensor] = {}
    for numbers in _batches(windows, device):
        batch = [windows[number] for number in numbers]
        width = len(batch[0].ids)
        ids, mask = np.zeros((2, len(batch), width), dtype=np.int64)
        for row, window in enumerate(batch):
            ids[row, : len(window.ids)] = window.ids
            mask[row, : len(window.ids)] = 1
        edges = np.hstack([np.stack([w.first, w.last]) + row * width for row, w in enumerate(batch)])
        states = encode(torch.as_tensor(ids, device=device), torch.as_tensor(mask, device=device))
        words = states.flatten(0, 1)[torch.as_tensor(edges, device=device)].mean(0)
        by_window |= zip(numbers, words.split([len(window.first) for window in batch]), strict=True)
    return torch.cat([by_window[number] for number in range(len(windows))])


def _batches(windows: Sequence[Window], device: torch.device) -> Iterator[list[int]]:
    """A GPU gets windows of like length packed together, longest first. A CPU gains nothing from batches,
    and one window at a time keeps a document's result independent of its neighbours."""
    order = sorted(range(len(windows)), key=lambda number: -len(windows[number].ids))
    start = 0
    while start < len(order):
        size = 1 if device.type == "cpu" else _GPU_BATCH_SUBWORDS // len(windows[order[start]].ids)
        yield order[start : start + size]
        start += size
