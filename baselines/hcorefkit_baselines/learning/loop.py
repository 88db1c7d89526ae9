"""The one training loop: seeded, with progress, weight averaging, early stopping and resuming."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from hcorefkit.errors import UsageError
from hcorefkit.systems.component import TrainingJob
from hcorefkit_baselines.learning.checkpoint import Checkpoint, Results

Batch = TypeVar("Batch")
Item = TypeVar("Item")


class Step(NamedTuple):
    """How far training has come: as a fraction of all epochs, and in updates."""

    done: float
    number: int


class Outcome(NamedTuple):
    """The dev results of the epoch that was kept, and of every epoch."""

    best: Results
    history: list[Results]


def shuffled_batches(items: Sequence[Item], size: int, rng: random.Random) -> list[list[Item]]:
    order = rng.sample(items, len(items))
    return [order[start : start + size] for start in range(0, len(order), size)]


def fit(
    model: nn.Module,
    job: TrainingJob,
    optimizer: torch.optim.Optimizer,
    *,
    batches: Callable[[int, random.Random], Sequence[Batch]],
    loss: Callable[[Batch, Step], Tensor],
    evaluate: Callable[[], Results],
    epochs: int,
    patience: int,
    rate: Callable[[Step], float] = lambda step: 1.0,
    clip: float = 5.0,
    average: float = 0.0,
) -> Outcome:
    """Train the optimizer's parameters, and leave them as they were at the best epoch.

    `batches` gives one epoch's batches. The first of `evaluate`'s results ranks epochs, higher being better;
    training stops `patience` epochs after the best. `rate` scales the learning rates. With `average`, the
    weights that are evaluated and kept are a moving average with that decay an update.
    """
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    rates = [group["lr"] for group in optimizer.param_groups]
    best, averaged = _copies(parameters), _copies(parameters) if average else []
    weights = {"current": parameters, "best": best, "averaged": averaged}
    checkpoint = Checkpoint(job.checkpoints / "epoch.safetensors", optimizer, weights)
    if checkpoint.path.exists() and not checkpoint.fits():
        job.log("starting afresh: the checkpoint is of another network")
    elif checkpoint.path.exists():
        checkpoint.restore()
        job.log(f"resuming after epoch {len(checkpoint.history)}")
    history = checkpoint.history

    while (epoch := len(history)) < epochs and not (history and epoch - _best_epoch(history) > patience):
        # Seeding by epoch makes a resumed run equal an unbroken one.
        rng = random.Random(f"{job.seed}/{epoch}")
        torch.manual_seed(rng.getrandbits(63))
        model.train()
        todo, losses = batches(epoch, rng), []
        updates = int(history[-1]["updates"]) if history else 0
        for index, batch in enumerate(todo):
            step = Step((epoch + index / len(todo)) / epochs, updates + index)
            for group, full_rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = full_rate * rate(step)
            losses.append(_update(loss(batch, step), optimizer, parameters, clip))
            if average:
                decay = min(average, step.number / (step.number + 9))  # forget the random start quickly
                get_ema_multi_avg_fn(decay)(averaged, parameters, step.number)
            job.progress(step.done, f"epoch {epoch + 1} of {epochs}")

        mean_loss = _finite_mean(losses)
        model.eval()
        _swap(parameters, averaged)
        with torch.no_grad():
            results = evaluate()
        history.append(results | {"loss": mean_loss, "updates": updates + len(todo)})
        if _best_epoch(history) == epoch:
            best[:] = _copies(parameters)
        _swap(parameters, averaged)
        checkpoint.save()
        shown = ", ".join(f"{name} {value:.4f}" for name, value in results.items())
        job.log(f"epoch {epoch + 1}: loss {mean_loss:.4f}, {shown}")

    _swap(parameters, best)
    model.eval()
    kept = history[_best_epoch(history)]
    return Outcome({name: kept[name] for name in kept if name not in ("loss", "updates")}, history)


def divergence() -> UsageError:
    return UsageError("training diverged", "Lower the learning rate.")


def _update(loss: Tensor, optimizer: torch.optim.Optimizer, parameters: list[Tensor], clip: float) -> Tensor:
    optimizer.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(parameters, clip)
    optimizer.step()
    return loss.detach()


def _finite_mean(losses: list[Tensor]) -> float:
    if not losses:
        raise UsageError(
            "the training data has nothing to learn from", "Give documents with words and chains."
        )
    mean = torch.stack(losses).mean()
    if not mean.isfinite():
        raise divergence()
    return mean.item()


def _best_epoch(history: list[Results]) -> int:
    # The latest among equals, so that a score stuck at zero in the first epochs does not end the run.
    return max(reversed(range(len(history))), key=lambda epoch: next(iter(history[epoch].values())))


def _copies(tensors: list[Tensor]) -> list[Tensor]:
    return [tensor.detach().clone() for tensor in tensors]


@torch.no_grad()
def _swap(parameters: list[Tensor], others: list[Tensor]) -> None:
    for parameter, other in zip(parameters, others, strict=False):
        held = parameter.clone()
        parameter.copy_(other)
        other.copy_(held)
