"""Fitting the network on a detector's candidates, and tuning its threshold for a linker."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import torch
from msgspec.structs import replace
from torch import Tensor

from hcorefkit.benchmarking.parts import FilterScores, mention_spans
from hcorefkit.document import Document
from hcorefkit.errors import InputError, UsageError
from hcorefkit.evaluation.scoring import score
from hcorefkit.systems.component import TrainingJob
from hcorefkit.systems.model_folder import save_model
from hcorefkit.systems.pipeline import load
from hcorefkit_baselines.learning.devices import pick_device
from hcorefkit_baselines.learning.loop import Outcome, Step, fit, shuffled_batches
from hcorefkit_baselines.singleton_cnn.inputs import Inputs, candidates_of, encode
from hcorefkit_baselines.singleton_cnn.model import Model, without_singletons
from hcorefkit_baselines.singleton_cnn.network import CnnFcn
from hcorefkit_baselines.singleton_cnn.settings import NAME, CnnSettings, chosen_settings
from hcorefkit_baselines.singleton_cnn.vectors import VectorTable

#: At 1 nothing is removed, so the tuned filter never harms its linker on dev.
_THRESHOLDS = (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0)
_UPDATES_PER_DECAY = 100
_OPTIMIZERS = {
    "adam": torch.optim.Adam,
    "rmsprop": torch.optim.RMSprop,
    "adagrad": torch.optim.Adagrad,
    "adadelta": torch.optim.Adadelta,
}
_FIXED_BY_WEIGHTS = ("context", "features", "vectors", "vocabulary", "encoder", "dimensions")


class Candidates(NamedTuple):
    """Documents with a detector's mentions, and for each mention whether it is in no gold chain."""

    documents: list[Document]
    singleton: list[bool]

    @classmethod
    def detect(cls, gold: Sequence[Document], detector: str) -> Self:
        documents = list(load(detector).run(gold))
        singleton: list[bool] = []
        for key, document in zip(gold, documents, strict=True):
            if document.words and "upos" not in document.layers:
                cause = f"document {key.name} has no part-of-speech tags"
                raise InputError(cause, f"Use --set detector=tagger+{detector}.", key.place)
            chained = mention_spans(key, chained=True)
            singleton += [mention.spans not in chained for mention in candidates_of(document)]
        if not singleton:
            raise InputError(f"{detector} finds no mentions in the data", "Check the files and their tags.")
        return cls(documents, singleton)

    def scores(self, probabilities: Sequence[float], threshold: float = 0.5) -> FilterScores:
        return FilterScores.of(zip(self.singleton, (p > threshold for p in probabilities), strict=True))


def train(job: TrainingJob) -> None:
    device = pick_device(job.device)
    base = Model.read(job.start_from, device) if job.start_from else None
    settings = chosen_settings(
        replace(base.settings, threshold=None) if base else CnnSettings(), job.settings
    )
    if base and (
        changed := [n for n in _FIXED_BY_WEIGHTS if getattr(settings, n) != getattr(base.settings, n)]
    ):
        raise UsageError(f"fine-tuning cannot change {changed[0]!r}", "Leave it out, or train afresh.")
    if settings.threshold is None:
        load(settings.linker)  # a misspelt name should not cost a run
    examples = Candidates.detect([*job.train, *job.extra], settings.detector)
    dev = Candidates.detect(job.dev, settings.detector)
    table = base.table if base else vector_table(settings, [*job.train, *job.extra, *job.dev])
    torch.manual_seed(job.seed)
    network = base.network if base else CnnFcn(settings, table.rows.shape[1]).to(device)
    model = Model(settings, table, network)
    results = dict(fit_network(model, job, examples, dev).best)
    if settings.threshold is None:
        probabilities = [model.probabilities(document) for document in dev.documents]
        by_threshold = _conll_by_threshold(job.dev, dev.documents, probabilities, settings.linker)
        tuned = best_threshold(by_threshold)
        results |= {
            "CoNLL without the filter": by_threshold[1.0],
            "CoNLL with the filter": by_threshold[tuned],
        }
        settings = replace(settings, threshold=tuned)
        job.log(f"threshold {tuned} is best for {settings.linker}")
    model.write_weights(job.folder)
    save_model(job, NAME, settings, _about(settings), results)


def vector_table(settings: CnnSettings, documents: Sequence[Document]) -> VectorTable:
    if not settings.vectors:
        return VectorTable.from_encoder(settings.encoder, settings.dimensions)
    words = (word for document in documents for word in document.words)
    return VectorTable.from_file(Path(settings.vectors), words, settings.vocabulary)


def fit_network(model: Model, job: TrainingJob, examples: Candidates, dev: Candidates) -> Outcome:
    """Train `model.network` in place, keeping the epoch with the best accuracy on dev."""
    settings, table, network = model
    device = network.classes.weight.device
    inputs, dev_inputs = (encode(part.documents, table, settings).to(device) for part in (examples, dev))
    labels = torch.tensor(examples.singleton, dtype=torch.long, device=device)

    def batches(epoch: int, rng: random.Random) -> list[Tensor]:
        rows = shuffled_batches(range(len(labels)), settings.batch_size, rng)
        return [torch.tensor(batch, device=device) for batch in rows]

    def loss(rows: Tensor, step: Step) -> Tensor:
        return torch.nn.functional.cross_entropy(network(inputs.select(rows)), labels[rows])

    return fit(
        network,
        job,
        _OPTIMIZERS[settings.optimizer](network.parameters(), lr=settings.learning_rate),
        batches=batches,
        loss=loss,
        evaluate=lambda: _evaluate(network, dev_inputs, dev),
        epochs=settings.epochs,
        patience=settings.patience,
        average=settings.average,
        rate=lambda step: settings.decay ** (step.number // _UPDATES_PER_DECAY),
    )


def _conll_by_threshold(
    gold: Sequence[Document],
    detected: Sequence[Document],
    probabilities: Sequence[Sequence[float]],
    linker: str,
) -> dict[float, float]:
    """The score of `linker` on what each threshold leaves of the detected mentions."""
    pipeline = load(linker).with_given_mentions()
    found = {}
    for threshold in _THRESHOLDS:
        kept = [without_singletons(*pair, threshold) for pair in zip(detected, probabilities, strict=True)]
        found[threshold] = score(gold, list(pipeline.run(kept))).conll
    return found


def best_threshold(by_threshold: dict[float, float]) -> float:
    """Among equals, the one that removes least."""
    return max(by_threshold, key=lambda threshold: (by_threshold[threshold], threshold))


def _evaluate(network: CnnFcn, inputs: Inputs, dev: Candidates) -> dict[str, float]:
    scores = dev.scores(network.singleton_probabilities(inputs))
    return {
        "accuracy": scores.accuracy,
        "singleton F1": scores.singleton.f1,
        "non-singleton F1": scores.non_singleton.f1,
    }


def _about(settings: CnnSettings) -> str:
    source = (
        Path(settings.vectors).name if settings.vectors else f"the embedding table of `{settings.encoder}`"
    )
    return (
        f"A CNN-FCN that removes singletons from the candidates of `{settings.detector}`: those whose "
        f"probability is above {settings.threshold}. Accuracy and F1 below are at 0.5. "
        f"Its word vectors come from {source}, and keep that source's terms."
    )
