"""Training the detector, and the resolver jointly or annealed to the detector's spans."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import torch
from msgspec.structs import replace
from torch import Tensor

from hcorefkit.benchmarking.parts import score_detector
from hcorefkit.document import Document, Mention
from hcorefkit.errors import UnavailableError
from hcorefkit.systems.component import TrainingJob
from hcorefkit.systems.model_folder import read_config, read_settings, save_model, write_config
from hcorefkit_baselines.deephcoref.components import DETECTOR_FOLDER, SHIPPED, HindiMentionDetector
from hcorefkit_baselines.deephcoref.detector import Detector
from hcorefkit_baselines.deephcoref.features import frozen_encoder
from hcorefkit_baselines.deephcoref.resolver import Resolver
from hcorefkit_baselines.deephcoref.settings import DetectorSettings, ResolverSettings
from hcorefkit_baselines.deephcoref.words import InputMaker, WordInputs
from hcorefkit_baselines.learning.checkpoint import Results
from hcorefkit_baselines.learning.devices import mixed_precision, pick_device
from hcorefkit_baselines.learning.encoders import full_name
from hcorefkit_baselines.learning.examples import chain_results, learnable
from hcorefkit_baselines.learning.layout import Spans
from hcorefkit_baselines.learning.loop import Step, divergence, fit
from hcorefkit_baselines.learning.losses import Targets, antecedent_loss, mention_loss
from hcorefkit_baselines.learning.starting import chosen_settings
from hcorefkit_baselines.learning.weights import load_weights, save_weights

Settings = TypeVar("Settings", bound=DetectorSettings)
_DECAY_EVERY = 100  # updates, as in Lee et al. (2018)
_SHAPE = (
    "character_size",
    "filter_widths",
    "filters",
    "gru_size",
    "gru_layers",
    "highway",
    "stand_in_size",
    "ffnn_size",
    "ffnn_layers",
    "width_size",
)


class Example(NamedTuple):
    document: Document
    inputs: WordInputs
    targets: Targets


class Run(Generic[Settings]):
    """What training either network involves."""

    def __init__(self, job: TrainingJob, component: str, schema: type[Settings]) -> None:
        self.job, self.component, self.device = job, component, pick_device(job.device)
        defaults = read_settings(job.start_from, component, schema) if job.start_from else schema()
        settings = chosen_settings(job, defaults, _SHAPE)
        self.maker = InputMaker(settings, self.device)
        vectors = settings.vectors and str(Path(settings.vectors).resolve())
        self.settings = replace(
            settings, encoder=full_name(settings.encoder), vectors=vectors, **self.maker.sizes
        )
        self.train, self.dev = self._examples([*job.train, *job.extra]), self._examples(job.dev)
        torch.manual_seed(job.seed)

    def _examples(self, documents: Sequence[Document]) -> list[Example]:
        examples = []
        for number, document in enumerate(learnable(documents), 1):
            self.job.progress(0.0, f"encoding document {number} of {len(documents)}")
            inputs = self.maker(document, self.maker.encoder.stored_features(document))
            examples.append(Example(document, inputs, Targets([document], inputs.layout)))
        return examples

    def fit(
        self,
        network: Detector | Resolver,
        loss: Callable[[int, Step], Tensor],
        evaluate: Callable[[], Results],
        about: str,
    ) -> None:
        """`loss` takes the index of a training example."""
        job, settings = self.job, self.settings
        if job.start_from:
            load_weights(network, job.start_from)
        network.to(self.device)
        outcome = fit(
            network,
            job,
            torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True),
            batches=lambda epoch, rng: rng.sample(range(len(self.train)), len(self.train)),
            loss=loss,
            evaluate=evaluate,
            epochs=settings.epochs,
            patience=settings.patience,
            rate=lambda step: settings.decay_rate ** (step.number // _DECAY_EVERY),
            average=settings.average,
        )
        save_weights(network.state_dict(), job.folder)
        save_model(
            job, self.component, settings, f"{about} It needs the encoder {settings.encoder}.", outcome.best
        )


def train_detector(job: TrainingJob) -> None:
    run = Run(job, "hmd", DetectorSettings)
    detector = Detector(run.settings)

    def loss(index: int, step: Step) -> Tensor:
        return mention_loss(detector(run.train[index].inputs), run.train[index].targets)

    def evaluate() -> Results:
        gold = [example.document for example in run.dev]
        high_f1, high_recall = (
            score_detector(
                gold,
                [
                    document.with_mentions(detector.detect(inputs, high_f1=mode))
                    for document, inputs, _ in run.dev
                ],
                keep_singletons=True,
            )
            for mode in (True, False)
        )
        return {"F1, high-F1 setting": high_f1.f1, "recall, high-recall setting": high_recall.recall}

    run.fit(detector, loss, evaluate, "The biaffine mention detector of DeepHCoref (Lata et al. 2024).")


def train_resolver(job: TrainingJob) -> None:
    run = Run(job, "deephcoref", ResolverSettings)
    detected = _detected_mentions(run)
    resolver = Resolver(run.settings)

    def loss(index: int, step: Step) -> Tensor:
        _, inputs, targets = run.train[index]
        words = resolver.words(inputs)
        # Annealing: the detector's spans replace the resolver's own more often as training goes on.
        piped = detected and torch.rand(()).item() < step.done
        with mixed_precision(run.device):
            spans = Spans.covering(detected[index] if piped else resolver.prune(words, inputs.layout))
            if not len(spans.starts):  # no span's score is a number
                raise divergence()
            table, scores = resolver.rank(words, inputs.layout, spans)
        return antecedent_loss(scores, table, spans, targets)

    def evaluate() -> Results:
        predicted = []
        for index, (document, inputs, _) in enumerate(run.dev, len(run.train)):
            words = resolver.words(inputs)
            mentions = detected[index] if detected else resolver.prune(words, inputs.layout)
            predicted.append(document.with_clusters(resolver.link(words, inputs.layout, mentions)))
        return chain_results([example.document for example in run.dev], predicted)

    how = f"annealed to the spans of the detector in `{DETECTOR_FOLDER}/`" if detected else "the joint model"
    run.fit(resolver, loss, evaluate, f"DeepHCoref (Lata et al. 2024), {how}.")


@torch.no_grad()
def _detected_mentions(run: Run[ResolverSettings]) -> list[list[Mention]]:
    """The separate detector's spans in train, then dev. It is copied in, so that the model stands alone."""
    named = run.settings.detector
    if not named:
        return []
    job, copy = run.job, run.job.folder / DETECTOR_FOLDER
    if job.start_from and "detector" not in job.settings:
        folder = job.start_from / DETECTOR_FOLDER
    else:
        folder = SHIPPED / DETECTOR_FOLDER if named == "hmd" else Path(named)
    moved = {}
    if run.settings.detector_encoder:
        moved["encoder"] = full_name(run.settings.detector_encoder)
    if run.settings.detector_vectors:
        moved["vectors"] = str(Path(run.settings.detector_vectors).resolve())
    trained_with = read_settings(folder, "hmd", DetectorSettings).encoder
    try:
        encoder = frozen_encoder(moved.get("encoder", trained_with), run.device)
    except UnavailableError as error:
        remedy = "Run once with a network, or name a copy of it with --set detector_encoder=FOLDER."
        raise UnavailableError(f"the detector {error.cause}", remedy) from None
    try:
        detector = HindiMentionDetector(folder, device=str(run.device), **moved)
    except FileNotFoundError as error:
        remedy = "Name a copy of it with --set detector_vectors=FILE."
        raise UnavailableError(f"the detector's vector file {error.filename} is missing", remedy) from None
    copy.mkdir(exist_ok=True)
    for path in filter(Path.is_file, folder.iterdir()):
        shutil.copyfile(path, copy / path.name)  # without modes: the original may be read-only
    if moved:
        config = read_config(copy)
        write_config(copy, replace(config, settings=config.settings | moved))
    run.settings = replace(run.settings, detector=DETECTOR_FOLDER, detector_encoder="", detector_vectors="")
    documents = [example.document for example in run.train + run.dev]
    return [detector.network.detect(detector.maker(d, encoder.stored_features(d))) for d in documents]
