"""The encoder during training: frozen weights in the device's quickest precision, with adapters beside."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from hcorefkit_baselines.learning.devices import has_bfloat16
from hcorefkit_baselines.learning.encoders import load_subwords
from hcorefkit_baselines.neural.adapters import linears_of, lower_layers
from hcorefkit_baselines.neural.int8_graph import linear_graphs, typical_inputs
from hcorefkit_baselines.neural.int8_runtime import runner
from hcorefkit_baselines.neural.settings import Settings

Function = Callable[[Tensor], Tensor]

#: Each linear layer has threads of its own, and one window does not keep more of them busy.
_MOST_THREADS = 4


class TrainableEncoder(nn.Module):
    def __init__(self, settings: Settings, device: torch.device) -> None:
        super().__init__()
        self.model = lower_layers(settings)
        self.subwords = load_subwords(settings.encoder)
        self.masking, self.frozen_layers = settings.masking, settings.frozen_layers
        # A CPU reads one window at a time, so the frozen layers see the same ones in every epoch.
        self.remembered: dict[bytes, Tensor] | None = (
            {} if device.type == "cpu" and not self.masking else None
        )
        if has_bfloat16(device):
            for linear in linears_of(self.model.encoder):
                linear.bfloat16()
        elif device.type == "cpu":
            run_in_int8(typical_inputs(self.model, self.subwords))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        if self.training and self.masking:
            hidden = torch.rand(ids.shape, device=ids.device) < self.masking
            ids = ids.masked_fill(hidden & (ids != self.subwords.opening), self.subwords.mask)
        visible = None if ids.is_cpu else mask[:, None, None, :].bool()
        if self.remembered is None:
            states = self._frozen_states(ids, visible)
        else:
            key = ids.numpy().tobytes()
            if key not in self.remembered:
                self.remembered[key] = self._frozen_states(ids, visible).half()
            states = self.remembered[key].float()
        for layer in self.model.encoder.layer[self.frozen_layers :]:
            states = layer(states, visible)
        return states

    def _frozen_states(self, ids: Tensor, visible: Tensor | None) -> Tensor:
        states: Tensor = self.model.embeddings.eval()(input_ids=ids)
        for layer in self.model.encoder.layer[: self.frozen_layers]:
            states = layer.eval()(states, visible)
        return states


def run_in_int8(typical: dict[Any, Tensor]) -> None:
    """Make the linear layers, given with their typical inputs, compute in int8, their gradients too."""
    threads = min(_MOST_THREADS, torch.get_num_threads())
    for linear, inputs in typical.items():
        passes = [runner(graph, threads, keep_memory=False) for graph in linear_graphs(linear, inputs)]
        linear.forward = partial(_Passes.apply, *passes)


class _Passes(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, forward: Function, backward: Function, inputs: Tensor) -> Tensor:
        context.backward_pass = backward
        return forward(inputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, context.backward_pass(gradients[0])
