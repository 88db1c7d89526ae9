"""A trained model, ready to read text."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import torch
from msgspec.structs import replace
from torch import Tensor

from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.systems.model_folder import read_settings
from hcorefkit_baselines.learning.devices import pick_device
from hcorefkit_baselines.learning.encoders import full_name, load_subwords
from hcorefkit_baselines.learning.encoding import word_vectors
from hcorefkit_baselines.learning.layout import Layout
from hcorefkit_baselines.learning.subwords import Subwords, Window
from hcorefkit_baselines.learning.weights import load_weights, weights_digest
from hcorefkit_baselines.neural.adapters import Adapters, lower_layers
from hcorefkit_baselines.neural.heads import Heads, Reading
from hcorefkit_baselines.neural.settings import Settings

Embed = Callable[[Sequence[Window]], Tensor]

_PRECISIONS = {"cpu": ("int8", "float32"), "gpu": ("float16", "float32")}
_loaded: WeakValueDictionary[str, "Model"] = WeakValueDictionary()


class Model:
    def __init__(
        self, folder: Path, settings: Settings, device: torch.device, precision: str, key: str
    ) -> None:
        self.folder, self.settings, self.device = folder, settings, device
        self.layer_name = f"_neural {key}"
        self.heads = Heads(settings).requires_grad_(False).eval()
        load_weights(self.heads, folder, "heads.")
        self.heads.to(device)
        self.subwords, self.embed = self._int8(key) if precision == "int8" else self._torch(precision)

    def adapted_encoder(self) -> Any:
        encoder = lower_layers(self.settings)
        adapters = Adapters(encoder, self.settings)
        load_weights(adapters, self.folder, "adapters.")
        adapters.merge()
        return encoder

    def _torch(self, precision: str) -> tuple[Subwords, Embed]:
        encoder = self.adapted_encoder().to(self.device, getattr(torch, precision))

        def encode(ids: Tensor, mask: Tensor) -> Tensor:
            states: Tensor = encoder(input_ids=ids, attention_mask=mask).last_hidden_state
            return states

        return load_subwords(self.settings.encoder), partial(word_vectors, encode, device=self.device)

    def _int8(self, key: str) -> tuple[Subwords, Embed]:
        from hcorefkit_baselines.neural.int8_cache import int8_encoder

        subwords, encoder = int8_encoder(
            key, lambda: (load_subwords(self.settings.encoder), self.adapted_encoder())
        )
        return subwords, encoder.word_vectors

    def read(self, documents: Sequence[Document], layouts: Sequence[Layout]) -> list[Reading]:
        """Each document's reading, taken from it when the other half has left one there."""
        known: list[Any] = [document.layers.get(self.layer_name) for document in documents]
        if all(known):
            return known
        windows = [
            w for document in documents for w in self.subwords.windows(document, self.settings.context)
        ]
        each = self.embed(windows).split([len(d.words) for d in documents])
        return [self.heads.read(words, layout) for words, layout in zip(each, layouts, strict=True)]


def load_model(folder: Path, encoder: str, device_name: str, precision: str) -> Model:
    """One copy for all the components that are using it. `encoder` names another copy of the encoder."""
    device = pick_device(device_name)
    offered = _PRECISIONS["cpu" if device.type == "cpu" else "gpu"]
    precision = offered[0] if precision == "auto" else precision
    if precision not in offered:
        raise UsageError(
            f"neural has no precision {precision!r} on {device}", f"Choose {' or '.join(offered)}."
        )
    settings = read_settings(folder, "neural", Settings)
    settings = replace(settings, encoder=full_name(encoder or settings.encoder))
    identity = weights_digest(folder), settings, _stamps(Path(settings.encoder)), device, precision
    key = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
    return _loaded.get(key) or _loaded.setdefault(key, Model(folder, settings, device, precision, key))


def _stamps(encoder: Path) -> list[tuple[str, int, int]]:
    """An encoder in a folder can change under its name. A hub name matches no file."""
    statuses = {path.name: path.stat() for path in sorted(encoder.glob("*")) if path.is_file()}
    return [(name, status.st_size, status.st_mtime_ns) for name, status in statuses.items()]
