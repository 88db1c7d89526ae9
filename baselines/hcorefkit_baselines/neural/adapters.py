"""Low-rank adapters (LoRA) on an encoder's linear layers."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from hcorefkit.errors import UsageError
from hcorefkit_baselines.learning.encoders import load_encoder
from hcorefkit_baselines.neural.settings import Settings

#: The families whose layers are named alike, and which the int8 builder knows.
_FAMILIES = ("bert", "roberta", "xlm-roberta")
_SCALE = 2.0


class Adapter(nn.Module):
    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        bound = linear.in_features**-0.5
        self.down = nn.Parameter(torch.empty(linear.in_features, rank).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(rank, linear.out_features))

    def add_to_output(self, linear: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        narrow = inputs[0].flatten(0, -2) @ self.down
        return torch.addmm(output.flatten(0, -2), narrow, self.up, alpha=_SCALE).view_as(output)


class Adapters(nn.Module):
    """One for each linear layer above the frozen ones. `encoder` is no submodule: only adapters are saved."""

    def __init__(self, encoder: Any, settings: Settings) -> None:
        super().__init__()
        self._linears = linears_of(encoder.encoder.layer[settings.frozen_layers :])
        self.each = nn.ModuleList(Adapter(linear, settings.rank) for linear in self._linears)

    def _pairs(self) -> Iterator[tuple[nn.Linear, Any]]:
        return zip(self._linears, self.each, strict=True)

    def attach(self) -> None:
        """For training."""
        for linear, adapter in self._pairs():
            linear.register_forward_hook(adapter.add_to_output)

    @torch.no_grad()
    def merge(self) -> None:
        """For inference: the adapted encoder then costs no more than the plain one."""
        for linear, adapter in self._pairs():
            linear.weight = nn.Parameter(
                linear.weight + _SCALE * (adapter.down @ adapter.up).T, requires_grad=False
            )


def linears_of(module: nn.Module) -> list[nn.Linear]:
    return [part for part in module.modules() if isinstance(part, nn.Linear)]


def lower_layers(settings: Settings) -> Any:
    """The encoder, cut to `settings.layers` if that is not 0."""
    encoder = load_encoder(
        settings.encoder, hidden_dropout_prob=settings.encoder_dropout, attention_probs_dropout_prob=0.0
    )
    config = encoder.config
    if config.model_type not in _FAMILIES or config.hidden_act != "gelu":
        cause = f"neural cannot adapt {settings.encoder}, a model of type {config.model_type}"
        raise UsageError(cause, "Choose a BERT or XLM-R encoder, such as xlm-r, mbert or muril.")
    if settings.encoder_size not in (0, config.hidden_size) or settings.layers > config.num_hidden_layers:
        cause = f"{settings.encoder} is not of the size that the settings ask for"
        raise UsageError(
            cause, "Name a copy of the encoder that the model was trained with, or fewer layers."
        )
    encoder.encoder.layer = encoder.encoder.layer[: settings.layers or None]
    if settings.frozen_layers >= len(encoder.encoder.layer):
        raise UsageError("every layer of the encoder is frozen", "Set frozen_layers below layers.")
    encoder.pooler = None
    return encoder
