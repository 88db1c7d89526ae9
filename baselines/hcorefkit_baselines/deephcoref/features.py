"""The frozen encoder's features of a document's words."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, chain
from weakref import WeakValueDictionary

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn

from hcorefkit.cache import cache_folder
from hcorefkit.document import Document
from hcorefkit.output import staged_file
from hcorefkit_baselines.learning.encoders import full_name, load_encoder, load_subwords
from hcorefkit_baselines.learning.encoding import word_vectors
from hcorefkit_baselines.learning.subwords import Window

#: Every second layer from the top, four in all: 12, 10, 8 and 6 of a base model.
_MIXED_LAYERS = slice(-1, -9, -2)
_CONTEXT = 64
_loaded: WeakValueDictionary[tuple[str, torch.device], "FrozenEncoder"] = WeakValueDictionary()


class FrozenEncoder:
    """Gives [words, layers, size] features in half precision."""

    def __init__(self, name: str, device: torch.device) -> None:
        self.subwords = load_subwords(name)
        self.model = load_encoder(name).to(device)
        self.device = device
        self.layer_name = f"_features {name}"
        self.layers = len(range(self.model.config.num_hidden_layers + 1)[_MIXED_LAYERS])
        self.size: int = self.model.config.hidden_size
        self.embeddings: Tensor = self.model.get_input_embeddings().weight

    def features(self, document: Document) -> Tensor:
        """Taken from the document when an earlier component has left them there."""
        known = document.layers.get(self.layer_name)
        return (
            known if isinstance(known, Tensor) else self._compute(self.subwords.windows(document, _CONTEXT))
        )

    def static_vectors(self, words: Sequence[str], size: int) -> Tensor:
        """A stand-in for fastText, likewise a mean over subwords: their embeddings' first dimensions."""
        pieces = self.subwords.pieces(words)
        ids, offsets = (
            torch.tensor(list(numbers), device=self.device)
            for numbers in (chain.from_iterable(pieces), accumulate(map(len, pieces[:-1]), initial=0))
        )
        means = nn.functional.embedding_bag(ids, self.embeddings, offsets, mode="mean")
        return nn.functional.layer_norm(means[:, :size], (size,))

    def stored_features(self, document: Document) -> Tensor:
        """For training: kept in the cache folder, so that all runs on a corpus compute them once."""
        windows = self.subwords.windows(document, _CONTEXT)
        digest = hashlib.sha256(self._fingerprint)
        for window in windows:
            digest.update(b"/".join(array.tobytes() for array in window))
        path = cache_folder() / "features" / f"{digest.hexdigest()}.safetensors"
        # A cache that is damaged, full or read-only costs time but no result.
        with suppress(OSError, SafetensorError):
            return load(path.read_bytes())["features"]
        features = self._compute(windows).cpu()
        with suppress(OSError), staged_file(path) as staged:
            staged.write_bytes(save({"features": features}))
        return features

    @cached_property
    def _fingerprint(self) -> bytes:
        # A name is not enough: a folder's weights, or an unpinned hub model's, can change under it.
        # The pooler is unused, and random in checkpoints that lack it.
        used = (tensor for name, tensor in self.model.named_parameters() if "pooler" not in name)
        return b"".join(tensor.flatten()[-256:].cpu().numpy().tobytes() for tensor in used)

    @torch.no_grad()
    def _compute(self, windows: list[Window]) -> Tensor:
        def encode(ids: Tensor, mask: Tensor) -> Tensor:
            states = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
            return torch.stack(states[_MIXED_LAYERS], dim=2).half()

        return word_vectors(encode, windows, self.device)


def frozen_encoder(encoder: str, device: torch.device) -> FrozenEncoder:
    """One copy for all the components that are using it."""
    key = full_name(encoder), device
    return _loaded.get(key) or _loaded.setdefault(key, FrozenEncoder(*key))
