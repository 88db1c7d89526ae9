"""A BERT-style encoder, or one of its linear layers, as an ONNX graph with int8 matrix products.

XLM-R has a few channels, and a few subwords, whose values dwarf the rest. One scale for a whole tensor, as
ONNX Runtime's own quantizer gives, would round the rest away, so channels and subwords get their own.
"""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from hcorefkit.formats.reading import read
from hcorefkit.samples import sample_path
from hcorefkit_baselines.learning.subwords import Subwords
from hcorefkit_baselines.neural.adapters import linears_of
from hcorefkit_baselines.neural.int8_runtime import largest_weight

_RUNTIME = "com.microsoft"
_LOWEST_GELU = 0.17
#: Which of the 256 levels stands for zero. Hardly anything that GELU gives is negative.
_SIGNED, _AFTER_GELU = 128, 15
#: Every subword attends to the opening one, whose few huge channels therefore stay in floating point.
_EXACT_CHANNELS = 8


@torch.no_grad()
def encoder_graph(encoder: Any, subwords: Subwords) -> bytes:
    """From one window's summed embeddings to its last states."""
    typical, graph = typical_inputs(encoder, subwords), _Graph()
    states = graph.normalized(graph.input, encoder.embeddings.LayerNorm)
    for layer in encoder.encoder.layer:
        heads, closing = layer.attention.self, layer.attention.output
        levels = graph.centred(states, typical[heads.query], exact=_EXACT_CHANNELS)
        projected = [graph.linear(levels, linear) for linear in (heads.query, heads.key, heads.value)]
        mixed = graph.node(
            "MultiHeadAttention",
            *(product for product, _ in projected),
            torch.cat([bias for _, bias in projected]),
            num_heads=encoder.config.num_attention_heads,
            domain=_RUNTIME,
        )
        states = graph.residual(graph.centred(mixed, typical[closing.dense]), closing, states)
        widen = layer.intermediate.dense
        wide = graph.linear(graph.centred(states, typical[widen]), widen)
        activated = graph.node("BiasGelu", *wide, domain=_RUNTIME)
        states = graph.residual(graph.after_gelu(activated), layer.output, states)
    return graph.serialized(states)


@torch.no_grad()
def linear_graphs(linear: nn.Linear, typical: Tensor) -> tuple[bytes, bytes]:
    """One layer for training: from its input to its output, and from the output's gradient to the input's."""
    forward, backward = _Graph(), _Graph()
    if typical.min() >= -_LOWEST_GELU:
        levels = forward.after_gelu(forward.input)
    else:
        levels = forward.centred(forward.input, typical, exact=_EXACT_CHANNELS)
    output = forward.node("Add", *forward.linear(levels, linear))
    gradient = backward.product(backward.signed(backward.input), linear.weight.T)
    return forward.serialized(output), backward.serialized(gradient)


@torch.no_grad()
def typical_inputs(encoder: Any, subwords: Subwords) -> dict[nn.Module, Tensor]:
    """What each linear layer reads, [subwords, channels], when the encoder reads the shipped sample."""
    seen: dict[nn.Module, Tensor] = {}

    def note(linear: nn.Module, inputs: Sequence[Tensor]) -> None:
        seen[linear] = inputs[0][0]

    words = [word for document in read(sample_path()) for word in document.words]
    pieces = list(chain.from_iterable(subwords.pieces(words)))[: subwords.limit - 2]
    hooks = [linear.register_forward_pre_hook(note) for linear in linears_of(encoder.encoder)]
    encoder(input_ids=torch.tensor([[subwords.opening, *pieces, subwords.closing]]))
    for hook in hooks:
        hook.remove()
    return seen


class _Levels(NamedTuple):
    """Values in the graph, standing for `(levels - zero) * step * stretch + shift` plus any `exact` part."""

    levels: str
    zero: int
    step: str  # one for each subword
    stretch: Tensor | float = 1.0  # one for each channel, like `shift`
    shift: Tensor | float = 0.0
    exact: tuple[str, Tensor] | None = None  # the values of some channels, and their numbers


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.names = map("v{}".format, count())
        self.input = next(self.names)

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Inputs are the names that earlier calls returned, or constants."""
        named = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.nodes.append(helper.make_node(operator, named, [output := next(self.names)], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), name := next(self.names)))
        return name

    def centred(self, values: str, typical: Tensor, exact: int = 0) -> _Levels:
        """Wide channels pass half their width on to the weights, as in SmoothQuant (Xiao et al. 2023)."""
        mean, spread = typical[1:-1].mean(0), typical[1:-1].std(0)
        largest = (typical - mean).abs().amax(0).topk(exact).indices
        stretch = spread.clamp(min=max(spread.median().item(), 1e-6)).sqrt().index_fill(0, largest, 0)
        shifted = self.node("Sub", values, mean)
        even = self.node("Mul", shifted, (1 / stretch).index_fill(0, largest, 0))
        apart = (self.node("Gather", shifted, largest, axis=-1), largest) if exact else None
        return self.signed(even)._replace(stretch=stretch, shift=mean, exact=apart)

    def signed(self, values: str) -> _Levels:
        return self._levels(values, self.node("Abs", values), 1e-20, _SIGNED)

    def after_gelu(self, values: str) -> _Levels:
        return self._levels(values, values, _LOWEST_GELU / _AFTER_GELU, _AFTER_GELU)

    def _levels(self, values: str, sizes: str, least_step: float, zero: int) -> _Levels:
        largest = self.node("ReduceMax", sizes, axes=[-1])
        step = self.node("Max", self.node("Div", largest, np.float32(255 - zero)), np.float32(least_step))
        steps = self.node("Div", values, step)
        return _Levels(self.node("QuantizeLinear", steps, np.float32(1), np.uint8(zero)), zero, step)

    def product(self, values: _Levels, weight: Tensor) -> str:
        """`weight` is [outputs, channels]. The shift is left out."""
        stretched = weight * values.stretch
        weight_steps = stretched.abs().amax(1).clamp(min=1e-12) / largest_weight()
        rounded = (stretched / weight_steps[:, None]).round().to(torch.int8).T
        inputs = values.levels, rounded, np.float32(1), weight_steps, np.uint8(values.zero)
        product = self.node("Mul", self.node("MatMulIntegerToFloat", *inputs, domain=_RUNTIME), values.step)
        if not values.exact:
            return product
        apart, channels = values.exact
        return self.node("Add", product, self.node("MatMul", apart, weight[:, channels].T))

    def linear(self, values: _Levels, layer: nn.Linear) -> tuple[str, Tensor]:
        """The layer's output without its bias, and the bias, which the next operator adds."""
        return self.product(values, layer.weight), layer.bias + (layer.weight * values.shift).sum(1)

    def residual(self, values: _Levels, block: Any, skipped: str) -> str:
        output = self.node("Add", *self.linear(values, block.dense))
        return self.normalized(self.node("Add", output, skipped), block.LayerNorm)

    def normalized(self, values: str, norm: nn.LayerNorm) -> str:
        return self.node("LayerNormalization", values, norm.weight, norm.bias, epsilon=norm.eps)

    def serialized(self, output: str) -> bytes:
        inputs, outputs = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "subwords", None])]
            for name in (self.input, output)
        )
        graph = helper.make_graph(self.nodes, "encoder", inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())
