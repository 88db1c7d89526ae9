"""Training `lite`: the tagger, the detectors, the linkers, then the calibration."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

from hcorefkit.document import Document
from hcorefkit.errors import InputError
from hcorefkit.evaluation.scoring import score
from hcorefkit.hindi.spelling import folded
from hcorefkit.systems.component import TrainingJob, override
from hcorefkit.systems.model_folder import save_model
from hcorefkit.systems.pipeline import load
from hcorefkit_baselines.calibration import Calibration, judge_links
from hcorefkit_baselines.lite.examples import (
    Annotated,
    PairExample,
    pair_examples,
    pair_loss,
    short_excerpts,
    span_example,
    span_loss,
)
from hcorefkit_baselines.lite.model import TAGGER_FOLDER, LiteModel, tagger_folder
from hcorefkit_baselines.lite.networks import span_scores
from hcorefkit_baselines.lite.settings import CANDIDATE_THRESHOLD, Settings
from hcorefkit_baselines.smallnet.excerpts import pieces
from hcorefkit_baselines.smallnet.fitting import Stage, fit
from hcorefkit_baselines.smallnet.graph import Array, Graph, Weights, sigmoid
from hcorefkit_baselines.smallnet.storage import common_items, with_rows
from hcorefkit_baselines.tagger.component import SHIPPED as SHIPPED_TAGGER
from hcorefkit_baselines.tagger.component import open_tagger
from hcorefkit_baselines.tagger.stories import stories
from hcorefkit_baselines.tagger.training import has_tags, train_tagger

_ABOUT = (
    "A span detector and a mention ranker over a small tagger, in numpy alone. It reads bare words, and "
    "also trained on short generated stories."
)
#: Where the progress bar stands when the tagger, and then the detectors, are done.
_TAGGED, _DETECTED = 0.1, 0.4


def train_lite(job: TrainingJob) -> None:
    start = LiteModel.load(job.start_from) if job.start_from else None
    defaults = Settings()
    if start:
        defaults = replace(defaults, link_threshold=start.settings.link_threshold, rate=defaults.rate / 3)
    settings = override(defaults, job.settings)
    _check_chains(job)
    _provide_tagger(job, settings.tagger)
    trainer = _Trainer(job, settings, start)
    trainer.fit_linkers(trainer.fit_detectors())
    model = trainer.model

    # The tagger is in the folder now, and its source may be a private path.
    saved = settings if settings.tagger in ("auto", "keep") else replace(settings, tagger="given")
    model.save(job.folder)
    save_model(job, "lite", saved, _ABOUT, {})
    system = load(job.folder)
    predicted = list(system.run(job.dev))
    model.calibration = Calibration.fit(judge_links(job.dev, predicted))
    model.given_calibration = Calibration.fit(judge_links(job.dev, system.with_given_mentions().run(job.dev)))
    model.save(job.folder)
    conll = score(job.dev, predicted, match="exact", singletons="drop").conll
    save_model(job, "lite", saved, _ABOUT, {"CoNLL": conll})


def _check_chains(job: TrainingJob) -> None:
    """Whatever is in no chain teaches that it should be in none, so the chains must all be there."""

    def density(documents: Sequence[Document]) -> float:
        linked = sum(len(chain) for document in documents for chain in document.clusters if len(chain) > 1)
        return linked / max(1, sum(len(document.words) for document in documents))

    if job.extra and density(job.extra) < density(job.train) * 0.4:
        raise InputError(
            "the extra data has far fewer chains than the train data, and lite would learn to miss them",
            "Label it with `hcorefkit resolve --system neural`, and pass the result as --extra.",
        )


def _provide_tagger(job: TrainingJob, choice: str) -> None:
    """Put a tagger in the model's folder: the one named, or the starting one, tuned if the data has tags."""
    folder, source = job.folder / TAGGER_FOLDER, Path(choice).expanduser()
    if choice in ("auto", "keep"):
        source = tagger_folder(job.start_from) if job.start_from else SHIPPED_TAGGER
    open_tagger(source)
    folder.mkdir()
    if choice == "auto" and has_tags(job.train):
        tuning = replace(job, folder=folder, start_from=source, settings={"epochs": 4})
        train_tagger(replace(tuning, progress=lambda done, status: job.progress(done * _TAGGED, status)))
    else:
        for path in filter(Path.is_file, source.iterdir()):
            shutil.copyfile(path, folder / path.name)


class _Trainer:
    def __init__(self, job: TrainingJob, settings: Settings, start: LiteModel | None) -> None:
        self.job, self.settings, self.start = job, settings, start
        self.random = Random(job.seed)
        given = list(pieces([*job.train, *job.extra]))
        generated = stories(settings.stories * sum(len(d.words) for d in given) // 1000, job.seed + 1)
        # Stories add nothing to the vocabulary, so their names and nouns stand for any unknown word.
        vocabulary = common_items(
            (map(folded, document.words) for document in given), 8, start.vocabulary if start else ()
        )
        self.model = LiteModel(settings, open_tagger(job.folder / TAGGER_FOLDER), vocabulary)
        # An excerpt is in the fold of its document.
        groups = [[d, *short_excerpts(d, settings.excerpts, self.random)] for d in given]
        groups += [[story] for story in generated]
        self.folds = [n % settings.detectors for n, group in enumerate(groups) for _ in group]
        self.train = self._read([document for group in groups for document in group])
        self.dev = self._read(list(pieces(job.dev)))

    def _read(self, documents: Sequence[Document]) -> list[Annotated]:
        return [Annotated(document, self.model.read(document)) for document in documents]

    def fit_detectors(self) -> list[Array]:
        """Each detector leaves out a fold, and so can score that fold's spans as it would new text."""
        examples, held_out = list(map(span_example, self.train)), list(map(span_example, self.dev))
        count = self.settings.detectors
        for member in range(count):
            stage = self._stage("detector", member, count, _TAGGED, _DETECTED, self.settings.detector_epochs)
            others = [example for example, fold in zip(examples, self.folds, strict=True) if fold != member]
            weights = self._initial(self.start.detectors if self.start else [], member)
            self.model.detectors.append(fit(stage, weights, others or examples, held_out, span_loss))
        return [
            sigmoid(span_scores(Graph(self.model.detectors[fold]), example.inputs).value[:, 0])
            for example, fold in zip(examples, self.folds, strict=True)
        ]

    def fit_linkers(self, detected: Sequence[Array]) -> None:
        """Linkers learn from detected spans, and from a share of documents with their true mentions too."""
        on_detected = [e for pair in zip(self.train, detected, strict=True) for e in _detected(*pair)]
        held_out = [e for d in self.dev for e in _detected(d, self.model.detect(d.reader, d.candidates))]
        count = self.settings.linkers
        for member in range(count):
            stage = self._stage("linker", member, count, _DETECTED, 1, self.settings.linker_epochs)
            sample = self.random.sample(self.train, len(self.train) // 2)
            examples = on_detected + [example for document in sample for example in _true(document)]
            examples = examples or [example for document in self.train for example in _true(document)]
            weights = self._initial(self.start.linkers if self.start else [], member)
            self.model.linkers.append(fit(stage, weights, examples, held_out, pair_loss))

    def _stage(self, kind: str, member: int, count: int, begins: float, ends: float, epochs: int) -> Stage:
        share = (ends - begins) / count
        begins += member * share
        rate, patience = self.settings.rate, self.settings.patience
        return Stage(self.job, f"{kind}-{member + 1}", begins, begins + share, epochs, rate, patience, 0.3)

    def _initial(self, trained: Sequence[Weights], member: int) -> Weights:
        rows = len(self.model.vocabulary) + 1
        return with_rows(trained[member % len(trained)], "words", rows) if trained else {}


def _detected(document: Annotated, probabilities: Array) -> Sequence[PairExample]:
    kept = probabilities >= CANDIDATE_THRESHOLD
    return pair_examples(document, document.candidates.select(kept), probabilities[kept])


def _true(document: Annotated) -> Sequence[PairExample]:
    return pair_examples(document, document.mentions, np.ones(len(document.chain_of), np.float32))
