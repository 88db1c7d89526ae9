"""The training loop: AdamW, a running average of the weights, early stopping and a checkpoint a stage."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from hcorefkit.systems.component import TrainingJob
from hcorefkit_baselines.smallnet.graph import Graph, Weights
from hcorefkit_baselines.smallnet.storage import load_networks, save_networks


class Sized(Protocol):
    @property
    def words(self) -> int: ...


Example = TypeVar("Example", bound=Sized)
_BATCH_WORDS = 800
_FEWEST_STEPS = 20


@dataclass(frozen=True)
class Stage:
    """One network's training. It fills the part of the job's progress from `begins` to `ends`."""

    job: TrainingJob
    name: str
    begins: float
    ends: float
    epochs: int
    rate: float
    patience: int
    decay: float = 0.1


def fit(
    stage: Stage,
    weights: Weights,
    examples: Sequence[Example],
    held_out: Sequence[Example],
    loss: Callable[[Graph, Example], float],
) -> Weights:
    """Train `weights` (empty, for a new network), and return those of the epoch best on `held_out`.

    `loss` runs the network, calls `backward` when the graph is training, and returns the summed loss.
    A stage that has finished before is read back from its checkpoint.
    """
    checkpoint = stage.job.checkpoints / f"{stage.name}.safetensors"
    if checkpoint.exists():
        stage.job.log(f"{stage.name}: resumed from its checkpoint")
        return load_networks(checkpoint)[0]
    rng = np.random.default_rng([abs(stage.job.seed), zlib.crc32(stage.name.encode())])
    optimiser = _AveragedAdam(weights, stage.decay)
    best, lowest, waited = weights, np.inf, 0
    for epoch in range(stage.epochs):
        batches = list(_batches(examples, rng))
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / stage.epochs
            stage.job.progress(stage.begins + done * (stage.ends - stage.begins), stage.name)
            graph = Graph(weights, rng)
            for example in batch:
                loss(graph, example)
            optimiser.step(graph.gradients, stage.rate * (1 - 0.9 * done), horizon=len(batches))
        trained = Graph(optimiser.average)
        total = sum(loss(trained, example) for example in held_out)
        total /= max(1, sum(example.words for example in held_out))
        stage.job.log(f"{stage.name}: epoch {epoch + 1}, dev loss {total:.4f} a word")
        if total <= lowest:  # with nothing held out, the last epoch wins
            best, lowest, waited = {name: array.copy() for name, array in trained.weights.items()}, total, 0
        elif (waited := waited + 1) >= stage.patience:
            break
    save_networks(checkpoint, [best])
    # Read back in half precision, so that a resumed run goes on exactly as this one does.
    return load_networks(checkpoint)[0]


def _batches(examples: Sequence[Example], rng: np.random.Generator) -> Iterator[list[Example]]:
    size = min(_BATCH_WORDS, sum(example.words for example in examples) // _FEWEST_STEPS)
    batch, words = [], 0
    for index in rng.permutation(len(examples)):
        batch.append(examples[index])
        words += examples[index].words
        if words >= size:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


class _AveragedAdam:
    def __init__(self, weights: Weights, decay: float) -> None:
        self.weights = weights
        self.decay = decay
        self.average: Weights = {}
        self._moments: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        self._steps = 0

    def step(self, gradients: Weights, rate: float, horizon: int) -> None:
        """Update in place, using up `gradients`. The average forgets over about `horizon` steps."""
        self._steps += 1
        rate *= min(1, self._steps / _FEWEST_STEPS)
        corrected = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            weight = self.weights[name]
            if name not in self._moments:
                self._moments[name] = np.zeros_like(weight), np.zeros_like(weight)
                self.average[name] = weight.copy()
            mean, square = self._moments[name]
            gradient += 1e-12  # keeps the moments of unused rows from decaying into slow subnormal numbers
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (np.square(gradient, out=gradient) - square)
            weight *= 1 - rate * self.decay
            weight -= corrected * mean / (np.sqrt(square) + 1e-3)
            self.average[name] += (weight - self.average[name]) / min(horizon, self._steps)
