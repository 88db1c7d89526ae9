"""Training adapters and heads on gold documents, and on model-labelled ones beside them."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor, nn

from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.systems.component import TrainingJob
from hcorefkit.systems.model_folder import read_settings, save_model
from hcorefkit_baselines.calibration import Calibration, judge_links
from hcorefkit_baselines.learning.devices import mixed_precision, pick_device
from hcorefkit_baselines.learning.encoders import full_name
from hcorefkit_baselines.learning.encoding import word_vectors
from hcorefkit_baselines.learning.examples import chain_results, learnable
from hcorefkit_baselines.learning.layers import beside
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.loop import Step, fit, shuffled_batches
from hcorefkit_baselines.learning.losses import Targets, antecedent_loss, mention_loss
from hcorefkit_baselines.learning.pruning import best_spans, in_reading_order
from hcorefkit_baselines.learning.ranking import antecedent_table
from hcorefkit_baselines.learning.starting import chosen_settings
from hcorefkit_baselines.learning.subwords import Window
from hcorefkit_baselines.learning.weights import load_weights, save_weights
from hcorefkit_baselines.neural.adapters import Adapters
from hcorefkit_baselines.neural.heads import Heads
from hcorefkit_baselines.neural.pair_features import PairFeatures
from hcorefkit_baselines.neural.prediction import CANDIDATE_THRESHOLD, detect, link, weigh
from hcorefkit_baselines.neural.settings import Settings
from hcorefkit_baselines.neural.trainable_encoder import TrainableEncoder

Example = tuple[Document, list[Window]]

_WARM_UP = 0.06
_UNTAGGED = -100
#: Fine-tuning starts near a good model, so it takes fewer and smaller steps.
_FINE_TUNING = {"epochs": 8, "learning_rate": 2e-4, "head_learning_rate": 2e-4}
_SHAPE = ("layers", "frozen_layers", "rank", "hidden", "span_size")


class Learner(nn.Module):
    """The model in training, with a part-of-speech head that only shapes the encoder and is not saved."""

    def __init__(self, settings: Settings, tags: Sequence[str], device: torch.device) -> None:
        super().__init__()
        self.encoder = TrainableEncoder(settings, device)
        self.settings = settings = replace(
            settings,
            encoder=full_name(settings.encoder),
            layers=len(self.encoder.model.encoder.layer),
            encoder_size=self.encoder.model.config.hidden_size,
            calibration=tuple(Calibration()),
        )
        self.adapters, self.heads = Adapters(self.encoder.model, settings), Heads(settings)
        self.saved = nn.ModuleDict({"adapters": self.adapters, "heads": self.heads})
        self.adapters.attach()
        self.tags = {tag: number for number, tag in enumerate(tags)}
        self.tagger = nn.Linear(settings.encoder_size, max(1, len(tags)))
        self.device = device
        self.to(device)

    def examples(self, documents: Sequence[Document]) -> list[Example]:
        return [(d, self.encoder.subwords.windows(d, self.settings.context)) for d in learnable(documents)]

    def words(self, examples: Sequence[Example]) -> Tensor:
        windows = [window for _, own in examples for window in own]
        with mixed_precision(self.device):
            return word_vectors(self.encoder, windows, self.device)

    def loss(self, batch: Sequence[Example], step: Step) -> Tensor:
        documents = [document for document, _ in batch]
        layout = Layout(documents)
        targets = Targets(documents, layout)
        reading = self.heads.read(self.words(batch), layout)
        scores = self.heads.mention_scores(reading, layout)
        found = best_spans(scores, layout, self.settings.mention_ratio, crossing=True)
        spans = Spans.of(in_reading_order([*found, *targets.probability]))
        table = antecedent_table(layout, spans, self.settings.nearest)
        antecedents = self.heads.antecedent_scores(reading, PairFeatures(layout, spans), table)
        total = mention_loss(scores, targets) + antecedent_loss(antecedents, table, spans, targets)
        return (total + self.settings.tag_weight * self._tag_loss(reading.words, documents)) / len(
            reading.words
        )

    def _tag_loss(self, words: Tensor, documents: Sequence[Document]) -> Tensor:
        tags = [self.tags.get(tag, _UNTAGGED) for document in documents for tag in _tags_of(document)]
        return nn.functional.cross_entropy(
            self.tagger(words), beside(words, np.array(tags)), ignore_index=_UNTAGGED, reduction="sum"
        )

    @torch.no_grad()
    def predict(self, examples: Sequence[Example]) -> list[Document]:
        predicted = []
        each = self.words(examples).split([len(document.words) for document, _ in examples])
        for (document, _), words in zip(examples, each, strict=True):
            layout = Layout([document])
            readers = [(self.heads, self.heads.read(words, layout))]
            mentions = detect(readers, layout, self.settings, CANDIDATE_THRESHOLD)
            choices = weigh(readers, layout, self.settings, mentions)
            predicted.append(document.with_clusters(link(mentions, choices, self.settings)))
        return predicted

    def optimizer(self) -> torch.optim.Optimizer:
        groups = [
            {"params": list(self.adapters.parameters()), "lr": self.settings.learning_rate},
            {
                "params": [*self.heads.parameters(), *self.tagger.parameters()],
                "lr": self.settings.head_learning_rate,
            },
        ]
        return torch.optim.AdamW(groups, fused=True)


def train_neural(job: TrainingJob) -> None:
    defaults = Settings()
    if job.start_from:
        defaults = replace(read_settings(job.start_from, "neural", Settings), **_FINE_TUNING)
    torch.manual_seed(job.seed)
    tags = sorted({tag for document in job.train for tag in _tags_of(document)} - {""})
    learner = Learner(chosen_settings(job, defaults, _SHAPE), tags, pick_device(job.device))
    settings = learner.settings
    if job.start_from:
        load_weights(learner.saved, job.start_from)
    gold, extra, dev = map(learner.examples, (job.train, job.extra, job.dev))
    if extra and settings.gold_epochs >= settings.epochs:
        raise UsageError("no epoch would see the extra data", "Set epochs above gold_epochs.")
    dev_gold = [document for document, _ in dev]

    def batches(epoch: int, rng: random.Random) -> list[list[Example]]:
        gold_alone = epoch >= settings.epochs - settings.gold_epochs
        return shuffled_batches(gold if gold_alone else gold + extra, settings.batch_documents, rng)

    outcome = fit(
        learner,
        job,
        learner.optimizer(),
        batches=batches,
        loss=learner.loss,
        evaluate=lambda: chain_results(dev_gold, learner.predict(dev)),
        epochs=settings.epochs,
        patience=settings.patience,
        rate=lambda step: min(step.done / _WARM_UP + 0.01, (1 - step.done) / (1 - _WARM_UP)),
        clip=1.0,
        average=settings.average,
    )
    calibration = Calibration.fit(judge_links(dev_gold, learner.predict(dev)))
    save_weights(learner.saved.state_dict(), job.folder)
    about = (
        f"Adapters and span-ranking heads over {settings.layers} layers of the encoder {settings.encoder}."
    )
    save_model(job, "neural", replace(settings, calibration=tuple(calibration)), about, outcome.best)


def _tags_of(document: Document) -> Sequence[str]:
    return document.layers.get("xpos") or document.layers.get("upos") or [""] * len(document.words)
