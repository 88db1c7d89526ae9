"""Fitting the tagger to whatever layers each document has."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from hcorefkit.document import Document
from hcorefkit.errors import InputError
from hcorefkit.systems.component import TrainingJob, override
from hcorefkit.systems.model_folder import save_model
from hcorefkit_baselines.smallnet.excerpts import pieces
from hcorefkit_baselines.smallnet.fitting import Stage, fit
from hcorefkit_baselines.smallnet.graph import Array, Graph, softmax
from hcorefkit_baselines.smallnet.storage import common_items, with_rows
from hcorefkit_baselines.tagger.component import open_tagger
from hcorefkit_baselines.tagger.model import Inventory, TaggerModel, sentence_numbers, word_features
from hcorefkit_baselines.tagger.stories import stories
from hcorefkit_baselines.tagger.tasks import labels_of

Labels = Mapping[str, Sequence[str | None]]
_ABOUT = (
    "A convolutional tagger over word and affix vectors. It gives parts of speech, chunks, agreement "
    "features, animacy and name types, and also trained on short generated stories."
)


class Settings(msgspec.Struct, frozen=True):
    """`stories` is the number of generated stories for each thousand words of data."""

    epochs: Annotated[int, msgspec.Meta(ge=1)] = 18
    rate: Annotated[float, msgspec.Meta(gt=0, le=0.1)] = 0.004
    patience: Annotated[int, msgspec.Meta(ge=1)] = 4
    stories: Annotated[int, msgspec.Meta(ge=0)] = 12


class _Example(NamedTuple):
    """`targets` has an output column for each word and task, or -1 where the label is unknown."""

    words: int
    ids: Array
    sentences: Array
    targets: Array


def has_tags(documents: Sequence[Document]) -> bool:
    return any("xpos" in document.layers or "upos" in document.layers for document in documents)


def train_tagger(job: TrainingJob) -> None:
    settings = override(Settings(), job.settings)
    if not has_tags(job.train):
        raise InputError("the train data has no part-of-speech tags", "Train on SSF or CoNLL-U files.")
    model = _fit(job, settings, open_tagger(job.start_from) if job.start_from else None)
    model.save(job.folder)
    results = {f"{task} accuracy": value for task, value in accuracies(model, job.dev).items()}
    save_model(job, "tagger", settings, _ABOUT, results)


def _fit(job: TrainingJob, settings: Settings, start: TaggerModel | None) -> TaggerModel:
    """A tagger for the job's data. One that goes on from `start` keeps its tasks and labels."""
    documents = [document for document in pieces([*job.train, *job.extra]) if labels_of(document)]
    labels: list[Labels] = [labels_of(document) for document in documents]
    if start:
        # Its own labels stand in for the layers that the data lacks, so that it does not forget those.
        labels = [{**start.tag(d).labels, **labels_of(d)} for d in documents]
    names = start.inventory.labels if start else _label_sets(labels)
    generated = stories(settings.stories * sum(len(d.words) for d in documents) // 1000, job.seed)
    documents += generated
    labels += map(labels_of, generated)

    seen = ((name for word in set(d.words) for name in word_features(word)) for d in documents)
    features = common_items(seen, 3, start.inventory.features if start else ())
    weights = with_rows(start.weights, "features", len(features) + 1) if start else {}
    model = TaggerModel(Inventory(features, names), weights)

    def loss(graph: Graph, example: _Example) -> float:
        scores = model.scores(graph, model.states(graph, example.ids, example.sentences))
        probabilities, known = softmax(scores.value, model.starts), example.targets >= 0
        right = known.nonzero()[0], example.targets[known]
        total = -float(np.log(probabilities[right]).sum())
        if graph.rng:
            probabilities[right] -= 1
            graph.backward(scores, probabilities * known.repeat(list(map(len, names.values())), axis=1))
        return total

    examples = [_example(model, *pair) for pair in zip(documents, labels, strict=True)]
    held_out = [_example(model, document, labels_of(document)) for document in pieces(job.dev)]
    rate = settings.rate / 4 if start else settings.rate
    stage = Stage(job, "tagger", 0, 1, settings.epochs, rate, settings.patience)
    return TaggerModel(model.inventory, fit(stage, weights, examples, held_out, loss))


def accuracies(model: TaggerModel, documents: Sequence[Document]) -> dict[str, float]:
    """The share of words labelled right, for each task that both the model and the documents have."""
    hits: dict[str, list[bool]] = {}
    for document in pieces(documents):
        predicted = model.tag(document).labels
        for task, labels in labels_of(document).items():
            if task in predicted:
                hits.setdefault(task, []).extend(a == b for a, b in zip(labels, predicted[task], strict=True))
    return {task: sum(right) / len(right) for task, right in hits.items()}


def _label_sets(labelled: Sequence[Labels]) -> dict[str, list[str]]:
    found: dict[str, set[str]] = {}
    for labels in labelled:
        for task, column in labels.items():
            found.setdefault(task, set()).update(label for label in column if label is not None)
    return {task: sorted(found[task]) for task in sorted(found)}


def _example(model: TaggerModel, document: Document, labels: Labels) -> _Example:
    unknown = [None] * len(document.words)
    targets = [
        [-1 if label is None else columns.get(label, -1) for label in labels.get(task, unknown)]
        for task, columns in model.columns.items()
    ]
    ids = model.feature_ids(document.words)
    return _Example(len(ids), ids, sentence_numbers(document), np.array(targets).T)
