"""A trained `lite`: its parts on disk, and detecting and linking with them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self, TypeVar

import msgspec
import numpy as np

from hcorefkit.document import Document, Mention
from hcorefkit.systems.model_folder import read_settings
from hcorefkit_baselines.calibration import Calibration
from hcorefkit_baselines.lite.decoding import choose_links, outscored
from hcorefkit_baselines.lite.networks import PairInput, SpanReader, pair_scores, span_scores
from hcorefkit_baselines.lite.pairs import PairFeatures, Pairs
from hcorefkit_baselines.lite.settings import SHIPPED, Settings
from hcorefkit_baselines.lite.spans import SpanFeatures, Spans, standing_features
from hcorefkit_baselines.lite.text import Text
from hcorefkit_baselines.smallnet.graph import Array, Graph, Node, Weights, sigmoid, softmax
from hcorefkit_baselines.smallnet.storage import load_json, load_networks, numbered, save_json, save_networks
from hcorefkit_baselines.tagger.component import SHIPPED as SHIPPED_TAGGER
from hcorefkit_baselines.tagger.component import open_tagger
from hcorefkit_baselines.tagger.model import TaggerModel

Input = TypeVar("Input")
#: Long documents go through the networks in blocks of this many spans or anaphors.
_SPAN_BLOCK, _ANAPHOR_BLOCK = 1024, 160
#: Most spans score below this with the first detector, and the others need not look at them.
_HOPELESS = 0.02
TAGGER_FOLDER = "tagger"


class _Tables(msgspec.Struct, frozen=True):
    vocabulary: list[str]
    calibration: Calibration
    given_calibration: Calibration


class LiteModel:
    """`detectors` and `linkers` are ensembles, whose members' outputs are averaged."""

    def __init__(self, settings: Settings, tagger: TaggerModel, vocabulary: list[str]) -> None:
        self.settings = settings
        self.tagger = tagger
        self.vocabulary = vocabulary
        self.detectors: list[Weights] = []
        self.linkers: list[Weights] = []
        #: Links among given mentions are right more often, as neither end can be a false mention.
        self.calibration = self.given_calibration = Calibration()
        self._rows = numbered(vocabulary)

    @classmethod
    def load(cls, folder: Path) -> Self:
        settings = read_settings(folder, "lite", Settings)
        tables = load_json(folder / "tables.json", _Tables)
        model = cls(settings, open_tagger(tagger_folder(folder)), tables.vocabulary)
        model.detectors = load_networks(folder / "detectors.safetensors")
        model.linkers = load_networks(folder / "linkers.safetensors")
        model.calibration, model.given_calibration = tables.calibration, tables.given_calibration
        _keep_freed_memory()
        return model

    def save(self, folder: Path) -> None:
        """Write all but the tagger and the configuration."""
        save_json(folder / "tables.json", _Tables(self.vocabulary, self.calibration, self.given_calibration))
        save_networks(folder / "detectors.safetensors", self.detectors)
        save_networks(folder / "linkers.safetensors", self.linkers)

    def read(self, document: Document) -> SpanReader:
        return SpanReader(SpanFeatures(Text(document, self.tagger)), self._rows)

    def find_mentions(self, reader: SpanReader, threshold: float) -> tuple[Spans, Array]:
        candidates = reader.features.candidates
        probabilities = self.detect(reader, candidates)
        return candidates.select(probabilities >= threshold), probabilities[probabilities >= threshold]

    def detect(self, reader: SpanReader, spans: Spans) -> Array:
        """The probability that each span is in a chain."""
        found = np.empty(len(spans.starts), np.float32)
        for start in range(0, len(found), _SPAN_BLOCK):
            block = slice(start, start + _SPAN_BLOCK)
            inputs = reader.spans(spans.select(block))
            votes = sigmoid(_outputs(self.detectors[:1], span_scores, inputs)).repeat(len(self.detectors), 0)
            hopeful = votes[0] > _HOPELESS
            votes[1:, hopeful] = sigmoid(_outputs(self.detectors[1:], span_scores, inputs.select(hopeful)))
            found[block] = votes.mean(axis=0)
        return found

    def link_mentions(self, reader: SpanReader, mentions: Sequence[Mention]) -> list[tuple[int, int, float]]:
        """Anaphor, antecedent and confidence. A mention that has no score gets our own detector's."""
        spans = Spans.of([(mention.start, mention.end) for mention in mentions])
        probabilities = np.array([mention.score for mention in mentions], np.float32)
        unscored = np.isnan(probabilities)
        probabilities[unscored] = self.detect(reader, spans.select(unscored))
        text = reader.features.text
        usable = ~outscored(text, spans, probabilities)
        ranked = self._rank(reader, spans, probabilities, np.flatnonzero(usable))
        choices = choose_links(text, spans, usable, ranked, self.settings.link_threshold)
        calibrate = self.given_calibration if (probabilities == 1).all() else self.calibration
        return [(anaphor, antecedent, calibrate(mass)) for anaphor, antecedent, mass in choices]

    def _rank(
        self, reader: SpanReader, spans: Spans, probabilities: Array, anaphors: Array
    ) -> Iterator[tuple[Pairs, Array]]:
        """A block of `anaphors` at a time, the probability of each candidate antecedent."""
        for pairs, inputs in pair_inputs(reader, spans, probabilities, _ANAPHOR_BLOCK, anaphors):
            yield pairs, softmax(_outputs(self.linkers, pair_scores, inputs), pairs.starts).mean(axis=0)


def pair_inputs(
    reader: SpanReader, spans: Spans, probabilities: Array, block: int, anaphors: Array | None = None
) -> Iterator[tuple[Pairs, PairInput]]:
    """The pairs of the mentions numbered in `anaphors`, or else of all."""
    features = PairFeatures(reader.features, spans, probabilities)
    anaphors = np.arange(len(probabilities)) if anaphors is None else anaphors
    standing = standing_features(reader.features.text, spans, probabilities)
    for start in range(0, len(anaphors), block):
        pairs = features.pairs(anaphors[start : start + block])
        used = np.unique(pairs.antecedents)
        mentions = reader.mentions(spans.select(used), standing[used])
        rows = used.searchsorted(pairs.anaphors), used.searchsorted(pairs.antecedents)
        yield pairs, PairInput(mentions, *rows, features(pairs))


def tagger_folder(folder: Path) -> Path:
    """A trained folder holds its own tagger. The shipped one shares that of the `tagger` component."""
    return SHIPPED_TAGGER if folder.resolve() == SHIPPED.resolve() else folder / TAGGER_FOLDER


def _keep_freed_memory() -> None:
    """glibc hands freed memory back to the system beyond twice the largest block yet freed (see mallopt(3)),
    so each document would fault its pages in anew, for a tenth of the time. One untouched block ends that."""
    np.empty(16 << 20, np.uint8)


def _outputs(members: Sequence[Weights], network: Callable[[Graph, Input], Node], inputs: Input) -> Array:
    return np.array([network(Graph(weights), inputs).value[:, 0] for weights in members])
