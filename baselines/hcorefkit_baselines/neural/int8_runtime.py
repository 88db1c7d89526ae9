"""Running int8 graphs with ONNX Runtime."""

from collections.abc import Callable
from pathlib import Path

import onnxruntime
import torch
from torch import Tensor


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
