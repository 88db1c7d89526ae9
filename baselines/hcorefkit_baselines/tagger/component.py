"""The `tagger` component."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from hcorefkit.document import Document
from hcorefkit.systems.component import Component, TrainingJob
from hcorefkit.systems.model_folder import read_settings
from hcorefkit_baselines.tagger.tasks import LAYERS, layers_of

if TYPE_CHECKING:
    from hcorefkit_baselines.tagger.model import TaggerModel

SHIPPED = Path(__file__).with_name("weights")


class _NoSettings(msgspec.Struct):
    """How a tagger was trained has no bearing on how it runs."""


def open_tagger(folder: Path) -> "TaggerModel":
    from hcorefkit_baselines.tagger.model import TaggerModel

    read_settings(folder, "tagger", _NoSettings)
    return TaggerModel.load(folder)


class Tagger(Component):
    """Tags, chunks, agreement features, animacy and name types from bare words."""

    kind = "annotator"
    gives = frozenset(LAYERS)

    def __init__(self, model: Path = SHIPPED) -> None:
        self.folder = Path(model)

    @cached_property
    def model(self) -> "TaggerModel":
        return open_tagger(self.folder)

    def process(self, document: Document) -> Document:
        return document.with_layers(**layers_of(document, self.model.tag(document).labels))

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        from hcorefkit_baselines.tagger.training import train_tagger

        train_tagger(job)
