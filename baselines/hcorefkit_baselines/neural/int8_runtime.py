"""Running int8 graphs with ONNX Runtime."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from torch import Tensor

from hcorefkit_baselines.learning.encoding import word_vectors
from hcorefkit_baselines.learning.subwords import Window

#: With fewer windows a thread, too many threads would stand idle at the end.
_WINDOWS_A_THREAD = 4


def largest_weight() -> int:
    """Without VNNI, x86 adds pairs of products in 16 bits, which full-range weights would overflow."""
    features = torch.cpu.get_capabilities()
    overflows = "avx2" in features and not (features["avx512_vnni"] or features["avx_vnni"])
    return 63 if overflows else 127


def runner(graph: Path | bytes, threads: int, *, keep_memory: bool) -> Callable[[Tensor], Tensor]:
    """The graph as a function. With `keep_memory` it holds on to its working space between calls."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads that keep spinning would take the cores from torch, which runs next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The graph is fused already, and the runtime's own fusion of sum and norm is the slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it plans anew for each length of window, and keeps every plan
    options.enable_cpu_mem_arena = keep_memory
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    name = session.get_inputs()[0].name
    return lambda values: torch.from_numpy(session.run(None, {name: values.detach().numpy()})[0])


class Int8Encoder:
    """Few windows share all the threads, which answers soonest. Many get a thread each, which is quicker in
    all, since no thread waits for another after every operator."""

    def __init__(self, graph: Path, words: np.ndarray, positions: np.ndarray) -> None:
        self.words, self.positions, self.threads = words, positions, torch.get_num_threads()
        self.runners = {threads: runner(graph, threads, keep_memory=True) for threads in {1, self.threads}}

    def __call__(self, ids: Tensor, mask: Tensor, threads: int = 1) -> Tensor:
        """A CPU gets one window at a time, so nothing is padded."""
        embedded = self.words[ids.numpy()] + self.positions[: ids.shape[1]]
        return self.runners[threads](torch.from_numpy(embedded))

    def word_vectors(self, windows: Sequence[Window]) -> Tensor:
        if len(windows) >= _WINDOWS_A_THREAD * self.threads:
            return word_vectors(self, windows, torch.device("cpu"), workers=self.threads)
        return word_vectors(partial(self, threads=self.threads), windows, torch.device("cpu"))
