"""The components `lite-mentions` and `lite`."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hcorefkit.document import Document, Mention
from hcorefkit.errors import UsageError
from hcorefkit.linking import link_mentions
from hcorefkit.systems.component import Component, TrainingJob
from hcorefkit_baselines.lite.settings import CANDIDATE_THRESHOLD, MENTION_THRESHOLD, SHIPPED
from hcorefkit_baselines.tagger.tasks import layers_of

if TYPE_CHECKING:
    from hcorefkit_baselines.lite.model import LiteModel
    from hcorefkit_baselines.lite.networks import SpanReader

_LAYER = "_lite"
#: More digits would show only how the matrix library rounds.
_DIGITS = 3
#: A score of exactly 1 is that of a mention given rather than detected.
_SUREST = 0.999


class _Shared(NamedTuple):
    """The detector's reading of a document, which a linker of the same model need not repeat."""

    folder: Path
    reader: "SpanReader"


class _Half(Component):
    def __init__(self, model: Path = SHIPPED) -> None:
        self.folder = Path(model)

    @cached_property
    def model(self) -> "LiteModel":
        from hcorefkit_baselines.lite.model import LiteModel

        return LiteModel.load(self.folder)


class LiteDetector(_Half):
    """Finds mentions in bare words, with a small network that needs only numpy."""

    kind = "detector"

    def __init__(self, model: Path = SHIPPED, threshold: str | float = MENTION_THRESHOLD) -> None:
        super().__init__(model)
        self.threshold = float(threshold)
        if not 0 <= self.threshold <= 1:
            raise UsageError(f"the threshold {threshold} is not a probability", "Give one from 0 to 1.")

    def process(self, document: Document) -> Document:
        reader = self.model.read(document)
        spans, probabilities = self.model.find_mentions(reader, self.threshold)
        scores = probabilities.astype(float).round(_DIGITS).clip(max=_SUREST).tolist()
        mentions = [Mention.of(*span, score=p) for span, p in zip(spans.listed(), scores, strict=True)]
        return document.with_mentions(mentions).with_layers(**{_LAYER: _Shared(self.folder, reader)})


class LiteLinker(_Half):
    """The default system: a fast mention ranker for bare words, with no download."""

    kind = "linker"
    gives = frozenset({"upos", "xpos", "feats"})
    usual_detector: str | Component | None = f"lite-mentions[threshold={CANDIDATE_THRESHOLD}]"

    def __init__(self, model: Path = SHIPPED) -> None:
        super().__init__(model)
        if self.folder != SHIPPED:
            self.usual_detector = LiteDetector(self.folder, CANDIDATE_THRESHOLD)

    def process(self, document: Document) -> Document:
        shared = document.layers.get(_LAYER)
        if isinstance(shared, _Shared) and shared.folder == self.folder:
            reader = shared.reader
        else:
            reader = self.model.read(document)
        mentions = document.mentions
        links = [
            (anaphor, antecedent, "lite", round(confidence, _DIGITS))
            for anaphor, antecedent, confidence in self.model.link_mentions(reader, mentions)
        ]
        # A span that its detector doubted, and that found no chain, was only ever a candidate.
        clusters = [
            cluster
            for cluster in link_mentions(mentions, links)
            if len(cluster) > 1 or cluster[0].score is None or cluster[0].score >= MENTION_THRESHOLD
        ]
        return document.with_clusters(clusters).with_layers(
            **layers_of(document, reader.features.text.labels)
        )

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        from hcorefkit_baselines.lite.training import train_lite

        train_lite(job)
