"""The state of a training run between two epochs."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

from hcorefkit.output import staged_file

Results = dict[str, float]


@dataclass
class Checkpoint:
    """`weights` holds named lists of tensors, each parallel to the trained parameters."""

    path: Path
    optimizer: torch.optim.Optimizer
    weights: dict[str, list[Tensor]]
    history: list[Results] = field(default_factory=list)

    def save(self) -> None:
        tensors = self._named_weights()
        for number, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer.{number}.{name}": value for name, value in state.items()}
        with staged_file(self.path) as staged:
            # Recurrent layers on a GPU share one buffer, which safetensors refuses.
            separate = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
            save_file(separate, staged, metadata={"history": json.dumps(self.history)})

    def fits(self) -> bool:
        """Whether the stored weights are this network's: a later release may have other defaults."""
        with safe_open(self.path, framework="pt") as stored:
            names = (name for name in stored.keys() if not name.startswith("optimizer."))  # noqa: SIM118
            shapes = {name: stored.get_slice(name).get_shape() for name in names}
        return shapes == {name: list(tensor.shape) for name, tensor in self._named_weights().items()}

    def _named_weights(self) -> dict[str, Tensor]:
        return {f"{role}.{n}": t.detach() for role, ts in self.weights.items() for n, t in enumerate(ts)}

    @torch.no_grad()
    def restore(self) -> None:
        states: dict[int, dict[str, Tensor]] = {}
        with safe_open(self.path, framework="pt") as stored:
            self.history = json.loads(stored.metadata()["history"])
            for key in stored.keys():  # noqa: SIM118 (not a dict)
                role, number, *name = key.split(".")
                if name:
                    states.setdefault(int(number), {})[name[0]] = stored.get_tensor(key)
                else:
                    self.weights[role][int(number)].copy_(stored.get_tensor(key))
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": states})
