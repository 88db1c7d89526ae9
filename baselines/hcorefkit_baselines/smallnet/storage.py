"""Weights and vocabularies on disk."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from hcorefkit.errors import InputError, Place
from hcorefkit.output import staged_file
from hcorefkit_baselines.smallnet.graph import Weights

Content = TypeVar("Content")
_REMEDY = "Copy the whole model folder again, or train it again."


def save_networks(path: Path, networks: Sequence[Weights]) -> None:
    """Write the members of an ensemble in half precision."""
    tensors = {
        f"{member}/{name}": array.astype(np.float16)
        for member, weights in enumerate(networks)
        for name, array in weights.items()
    }
    with staged_file(path) as staged:
        staged.write_bytes(save(tensors))


def load_networks(path: Path) -> list[Weights]:
    try:
        tensors = load(path.read_bytes())
    except (OSError, SafetensorError) as error:
        raise InputError(f"cannot read the weights: {error}", _REMEDY, Place(str(path))) from None
    networks: dict[str, Weights] = {}
    for key in sorted(tensors):
        member, _, name = key.partition("/")
        networks.setdefault(member, {})[name] = tensors[key].astype(np.float32)
    return list(networks.values())


def save_json(path: Path, content: object) -> None:
    with staged_file(path) as staged:
        staged.write_bytes(msgspec.json.encode(content) + b"\n")


def load_json(path: Path, schema: type[Content]) -> Content:
    try:
        return msgspec.json.decode(path.read_bytes(), type=schema)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise InputError(f"cannot read this part of the model: {error}", _REMEDY, Place(str(path))) from None


def common_items(documents: Iterable[Iterable[str]], minimum: int, known: Sequence[str] = ()) -> list[str]:
    """`known`, then the other items that occur in at least `minimum` documents."""
    counts = Counter(item for document in documents for item in set(document))
    return [*known, *sorted({item for item, count in counts.items() if count >= minimum} - set(known))]


def numbered(items: Sequence[str]) -> Mapping[str, int]:
    """Each item's row in an embedding table, whose row 0 is for unknown items."""
    return {item: row for row, item in enumerate(items, 1)}


def with_rows(weights: Weights, name: str, rows: int) -> Weights:
    """A copy to fine-tune, whose table `name` has grown to `rows`: new items begin as the unknown one."""
    table = weights[name]
    grown = np.concatenate([table, table[:1].repeat(rows - len(table), axis=0)])
    return {key: array.copy() for key, array in weights.items()} | {name: grown}
