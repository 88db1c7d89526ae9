"""A network with its vectors and settings, in memory and in a model folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

import torch

from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place
from hcorefkit.systems.model_folder import read_settings
from hcorefkit_baselines.learning.weights import WEIGHTS, load_weights, read_weights, save_weights
from hcorefkit_baselines.singleton_cnn.inputs import candidates_of, encode
from hcorefkit_baselines.singleton_cnn.network import CnnFcn
from hcorefkit_baselines.singleton_cnn.settings import NAME, CnnSettings
from hcorefkit_baselines.singleton_cnn.vectors import VectorTable

_NETWORK = "network."


class Model(NamedTuple):
    settings: CnnSettings
    table: VectorTable
    network: CnnFcn

    @classmethod
    def read(cls, folder: Path, device: torch.device) -> Self:
        settings = read_settings(folder, NAME, CnnSettings)
        rows = read_weights(folder).get("vectors")
        if rows is None:
            raise InputError(
                "the weights hold no vectors", "Train the model again.", Place(str(folder / WEIGHTS))
            )
        network = CnnFcn(settings, rows.shape[1])
        load_weights(network, folder, _NETWORK)
        return cls(settings, VectorTable.read(folder, rows), network.to(device).eval())

    def write_weights(self, folder: Path) -> None:
        save_weights({"vectors": self.table.rows, **self.network.state_dict(prefix=_NETWORK)}, folder)
        self.table.write_keys(folder)

    def probabilities(self, document: Document) -> list[float]:
        """For each candidate in reading order, the probability that it is a singleton."""
        inputs = encode([document], self.table, self.settings).to(self.network.classes.weight.device)
        return self.network.singleton_probabilities(inputs)


def without_singletons(document: Document, probabilities: Iterable[float], threshold: float) -> Document:
    candidates = zip(candidates_of(document), probabilities, strict=True)
    return document.with_mentions(mention for mention, probability in candidates if probability <= threshold)
