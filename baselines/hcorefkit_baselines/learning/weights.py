"""Weights in a model folder: half precision, in safetensors."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn

from hcorefkit.errors import InputError, Place

WEIGHTS = "weights.safetensors"
_REMEDY = "Copy the model folder again, whole, or train it again."


def save_weights(tensors: Mapping[str, Tensor], folder: Path) -> None:
    halved = {name: t.half() if t.is_floating_point() else t for name, t in tensors.items()}
    (folder / WEIGHTS).write_bytes(save({name: t.detach().cpu().contiguous() for name, t in halved.items()}))


def read_weights(folder: Path) -> dict[str, Tensor]:
    with _readable(folder) as path:
        return load(path.read_bytes())


def weights_digest(folder: Path) -> str:
    with _readable(folder) as path:
        return hashlib.sha256(path.read_bytes()).hexdigest()


def load_weights(module: nn.Module, folder: Path, prefix: str = "") -> None:
    """Fill every parameter of `module` from the tensors whose names start with `prefix`."""
    tensors = {
        name.removeprefix(prefix): t for name, t in read_weights(folder).items() if name.startswith(prefix)
    }
    try:
        module.load_state_dict(tensors)
    except RuntimeError as error:
        cause = f"the weights do not fit the settings: {str(error).splitlines()[1].strip()[:200]}"
        raise InputError(cause, _REMEDY, Place(str(folder / WEIGHTS))) from None


@contextmanager
def _readable(folder: Path) -> Iterator[Path]:
    try:
        yield folder / WEIGHTS
    except (OSError, SafetensorError) as error:
        raise InputError(f"cannot read the weights: {error}", _REMEDY, Place(str(folder / WEIGHTS))) from None
