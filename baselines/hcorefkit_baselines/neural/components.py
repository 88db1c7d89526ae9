"""The neural resolver's halves as pipeline components."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.systems.component import Component, TrainingJob

if TYPE_CHECKING:
    from hcorefkit_baselines.learning.layout import Layout
    from hcorefkit_baselines.neural.prediction import Readers

SHIPPED = Path(__file__).with_name("weights")


class _Half(Component):
    """`ensemble` lists further model folders, whose probabilities are averaged with those of `model`."""

    extra = "neural"

    def __init__(self, model: Path, ensemble: str, encoder: str, precision: str, device: str) -> None:
        from hcorefkit_baselines.neural.model import load_model

        folders = [model, *(Path(name).expanduser() for name in ensemble.split(",") if name)]
        self.members = [load_model(folder, encoder, device, precision) for folder in folders]
        self.settings = self.members[0].settings

    def _read(self, documents: Sequence[Document]) -> Iterator[tuple[Document, "Layout", "Readers"]]:
        """Each document carries its readings on, so that the encoder runs once for both halves."""
        from hcorefkit_baselines.learning.layout import Layout

        layouts = [Layout([document]) for document in documents]
        # A model may be named twice, to count double.
        once = {member: member.read(documents, layouts) for member in set(self.members)}
        by_member = [once[member] for member in self.members]
        for document, layout, readings in zip(documents, layouts, zip(*by_member, strict=True), strict=True):
            pairs = list(zip(self.members, readings, strict=True))
            carried = document.with_layers(**{member.layer_name: reading for member, reading in pairs})
            yield carried, layout, [(member.heads, reading) for member, reading in pairs]


class NeuralDetector(_Half):
    """The detector of `neural`: spans that are mentions with a probability above `threshold`."""

    kind = "detector"

    def __init__(
        self,
        model: Path = SHIPPED,
        threshold: str | float = 0.5,
        ensemble: str = "",
        encoder: str = "",
        precision: str = "auto",
        device: str = "auto",
    ) -> None:
        self.threshold = float(threshold)
        if not 0 <= self.threshold < 1:
            raise UsageError(
                f"the threshold {threshold} is not a probability", "Give a number from 0 up to 1."
            )
        super().__init__(model, ensemble, encoder, precision, device)

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        from hcorefkit_baselines.neural.prediction import detect

        return [
            document.with_mentions(detect(readers, layout, self.settings, self.threshold))
            for document, layout, readers in self._read(documents)
        ]


class NeuralLinker(_Half):
    """Our most accurate resolver: a span ranker over XLM-R that needs only words."""

    kind = "linker"

    def __init__(
        self,
        model: Path = SHIPPED,
        labels: str = "chains",
        ensemble: str = "",
        encoder: str = "",
        precision: str = "auto",
        device: str = "auto",
    ) -> None:
        from hcorefkit_baselines.neural.prediction import CANDIDATE_THRESHOLD

        if labels not in ("chains", "soft"):
            raise UsageError(f"neural has no labels {labels!r}", "Choose chains or soft.")
        self.soft = labels == "soft"
        super().__init__(model, ensemble, encoder, precision, device)
        self.usual_detector = NeuralDetector(model, CANDIDATE_THRESHOLD, ensemble, encoder, precision, device)

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        from hcorefkit_baselines.neural.prediction import link, soft_labels, weigh

        results = []
        for document, layout, readers in self._read(documents):
            mentions = [mention for mention in document.mentions if mention.spans]
            choices = weigh(readers, layout, self.settings, mentions)
            if self.soft:
                results.append(document.with_mentions(soft_labels(mentions, choices)))
            else:
                results.append(document.with_clusters(link(mentions, choices, self.settings)))
        return results

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        from hcorefkit_baselines.neural.training import train_neural

        train_neural(job)
