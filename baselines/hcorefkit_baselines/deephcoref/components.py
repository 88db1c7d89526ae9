"""DeepHCoref's halves as pipeline components."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.systems.component import Component, TrainingJob
from hcorefkit.systems.model_folder import read_settings
from hcorefkit_baselines.deephcoref.settings import DetectorSettings, ResolverSettings

SHIPPED = Path(__file__).with_name("weights")
#: Where an annealed resolver's folder keeps its detector.
DETECTOR_FOLDER = "detector"


class _Half(Component):
    """A network with the encoder and vectors that it reads. `encoder` and `vectors` name other copies."""

    extra = "neural"

    def _load(self, build: Any, settings: DetectorSettings, folder: Path, device: str, **copies: str) -> None:
        from hcorefkit_baselines.deephcoref.words import InputMaker
        from hcorefkit_baselines.learning.devices import pick_device
        from hcorefkit_baselines.learning.weights import load_weights

        self.network = build(settings).requires_grad_(False).eval().to(pick_device(device))
        load_weights(self.network, folder)
        moved = {name: place for name, place in copies.items() if place}
        self.maker = InputMaker(replace(settings, **moved), pick_device(device))

    def _with_features(self, document: Document) -> tuple[Document, Any]:
        """The document carries its features on, so that the encoder runs once for both halves."""
        encoder = self.maker.encoder
        features: Any = encoder.features(document)
        return document.with_layers(**{encoder.layer_name: features}), self.maker(document, features)


class HindiMentionDetector(_Half):
    """DeepHCoref's separate biaffine detector: setting=recall (0.4 spans a word) or setting=f1."""

    kind = "detector"

    def __init__(
        self,
        model: Path = SHIPPED / DETECTOR_FOLDER,
        setting: str = "recall",
        encoder: str = "",
        vectors: str = "",
        device: str = "auto",
    ) -> None:
        from hcorefkit_baselines.deephcoref.detector import Detector

        if setting not in ("recall", "f1"):
            raise UsageError(f"hmd has no setting {setting!r}", "Choose recall or f1.")
        self.high_f1 = setting == "f1"
        settings = read_settings(model, "hmd", DetectorSettings)
        self._load(Detector, settings, model, device, encoder=encoder, vectors=vectors)

    def process(self, document: Document) -> Document:
        document, inputs = self._with_features(document)
        return document.with_mentions(self.network.detect(inputs, high_f1=self.high_f1))

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        from hcorefkit_baselines.deephcoref.training import train_detector

        train_detector(job)


class _ResolverHalf(_Half):
    def __init__(
        self, model: Path = SHIPPED, encoder: str = "", vectors: str = "", device: str = "auto"
    ) -> None:
        from hcorefkit_baselines.deephcoref.resolver import Resolver

        self.model = model
        self.options = {"encoder": encoder, "vectors": vectors, "device": device}
        self.settings = read_settings(model, "deephcoref", ResolverSettings)
        self._load(Resolver, self.settings, model, **self.options)


class JointPruner(_ResolverHalf):
    """The spans that DeepHCoref's resolver itself would keep: the detector of the paper's joint model."""

    kind = "detector"

    def process(self, document: Document) -> Document:
        document, inputs = self._with_features(document)
        return document.with_mentions(self.network.prune(self.network.words(inputs), inputs.layout))


class DeepHCoref(_ResolverHalf):
    """The span ranker of Lata et al. (2024): a Bi-GRU over frozen mBERT."""

    kind = "linker"

    @property
    def usual_detector(self) -> Component:  # type: ignore[override]
        """The detector that it was trained for, built only when a pipeline names no other."""
        if not self.settings.detector:
            return JointPruner(self.model, **self.options)
        folder = self.model / DETECTOR_FOLDER
        own = read_settings(folder, "hmd", DetectorSettings)
        # A copy of the resolver's encoder or vectors is no copy of the detector's, if those are others.
        return HindiMentionDetector(
            folder,
            encoder=self.options["encoder"] if own.encoder == self.settings.encoder else "",
            vectors=self.options["vectors"] if own.vectors == self.settings.vectors else "",
            device=self.options["device"],
        )

    def process(self, document: Document) -> Document:
        document, inputs = self._with_features(document)
        mentions = [mention for mention in document.mentions if mention.spans]
        return document.with_clusters(self.network.link(self.network.words(inputs), inputs.layout, mentions))

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        from hcorefkit_baselines.deephcoref.training import train_resolver

        train_resolver(job)
