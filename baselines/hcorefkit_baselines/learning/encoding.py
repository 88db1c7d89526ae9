"""Running an encoder over windows, to get one vector a word."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor

from hcorefkit_baselines.learning.subwords import Window

#: Takes padded ids and their attention mask, both [windows, subwords]; gives [windows, subwords, ...].
Encode = Callable[[Tensor, Tensor], Tensor]

_GPU_BATCH_SUBWORDS = 32_768
_ROUND_A_WORKER = 16


def word_vectors(encode: Encode, windows: Sequence[Window], device: torch.device, workers: int = 1) -> Tensor:
    """[words, ...] for all the windows' words in order: the mean of each word's first and last piece.

    Several `workers` call `encode` at once, each in a thread of its own.
    """

    def states_of(numbers: list[int]) -> Tensor:
        ids, mask = np.zeros((2, len(numbers), len(windows[numbers[0]].ids)), dtype=np.int64)
        for row, window in enumerate(windows[number] for number in numbers):
            ids[row, : len(window.ids)] = window.ids
            mask[row, : len(window.ids)] = 1
        return encode(torch.as_tensor(ids, device=device), torch.as_tensor(mask, device=device))

    by_window: dict[int, Tensor] = {}
    batches = list(_batches(windows, device))
    encoded = _in_threads(states_of, batches, workers) if workers > 1 else map(states_of, batches)
    for numbers, states in zip(batches, encoded, strict=True):
        batch, width = [windows[number] for number in numbers], states.shape[1]
        edges = np.hstack([np.stack([w.first, w.last]) + row * width for row, w in enumerate(batch)])
        words = states.flatten(0, 1)[torch.as_tensor(edges, device=device)].mean(0)
        by_window |= zip(numbers, words.split([len(window.first) for window in batch]), strict=True)
    return torch.cat([by_window[number] for number in range(len(windows))])


def _in_threads(
    work: Callable[[list[int]], Tensor], batches: list[list[int]], workers: int
) -> Iterator[Tensor]:
    """A whole round at a time: torch's threads, which use the results, would take the workers' cores."""
    size = _ROUND_A_WORKER * workers
    with ThreadPoolExecutor(workers) as pool:
        for start in range(0, len(batches), size):
            yield from list(pool.map(work, batches[start : start + size]))


def _batches(windows: Sequence[Window], device: torch.device) -> Iterator[list[int]]:
    """A GPU gets windows of like length packed together, longest first. A CPU gains nothing from batches,
    and one window at a time keeps a document's result independent of its neighbours."""
    order = sorted(range(len(windows)), key=lambda number: -len(windows[number].ids))
    start = 0
    while start < len(order):
        size = 1 if device.type == "cpu" else _GPU_BATCH_SUBWORDS // len(windows[order[start]].ids)
        yield order[start : start + size]
        start += size
