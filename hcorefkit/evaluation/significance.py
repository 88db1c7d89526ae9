"""How far a score could move with other documents: the bootstrap, which redraws whole documents."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hcorefkit.errors import MismatchError, UsageError
from hcorefkit.evaluation.results import Scores

MOST_SAMPLES = 1_000_000


class Interval(NamedTuple):
    low: float
    high: float


class Intervals(dict[str, Interval]):
    """The interval of each metric's F1, by name. `signature` names the settings of the bootstrap."""

    signature: str


class Difference(NamedTuple):
    """One system's F1 minus another's, its interval, and the two-sided p-value of there being none."""

    difference: float
    interval: Interval
    p_value: float


def bootstrap_intervals(
    scores: Scores, samples: int = 1000, confidence: float = 0.95, seed: int = 0
) -> Intervals:
    """Percentile intervals of every F1."""
    drawn = _resampled_f1(scores, samples, seed)
    intervals = Intervals({name: _interval(values, confidence) for name, values in drawn.items()})
    intervals.signature = f"bootstrap:{samples}|confidence:{confidence:g}|seed:{seed}"
    return intervals


def paired_bootstrap(
    system: Scores, baseline: Scores, *, samples: int = 1000, confidence: float = 0.95, seed: int = 0
) -> dict[str, Difference]:
    """`system` minus `baseline` by metric name, with the same documents drawn for both.

    The p-value is the share of draws whose difference lies at least as far from the observed one as that
    lies from 0, counting the observation itself as one such draw.
    """
    if system.settings.signature != baseline.settings.signature:
        cause = f"the scores have different settings: {system.signature} and {baseline.signature}"
        raise UsageError(cause, "Score both systems the same way.")
    if sorted(system.documents) != sorted(baseline.documents):
        raise MismatchError("the scores are for different documents", "Score both against the same gold.")
    first, second = (_resampled_f1(scores, samples, seed) for scores in (system, baseline))
    differences = {}
    for name in filter(second.__contains__, first):
        observed, drawn = system[name].f1 - baseline[name].f1, first[name] - second[name]
        extreme = np.count_nonzero(np.abs(drawn - observed) >= abs(observed) - 1e-12)
        # One document is redrawn as itself every time, which is evidence of nothing.
        p_value = (int(extreme) + 1) / (samples + 1) if len(system.documents) > 1 else 1.0
        differences[name] = Difference(observed, _interval(drawn, confidence), p_value)
    return differences


def _by_name(scores: Scores) -> list[int]:
    """An order of the documents that does not depend on their order in the response."""
    return sorted(range(len(scores.documents)), key=scores.documents.__getitem__)


def _resampled_f1(scores: Scores, samples: int, seed: int) -> dict[str, NDArray[np.float64]]:
    if not 1 <= samples <= MOST_SAMPLES or seed < 0:
        remedy = f"Ask for 1 to {MOST_SAMPLES:,} samples, with a seed of 0 or more."
        raise UsageError(f"cannot draw {samples} samples with seed {seed}", remedy)
    order = _by_name(scores)
    counts = {name: np.array(rows, dtype=np.float64)[order] for name, rows in scores.counts.items()}
    generator = np.random.default_rng(seed)
    drawn: dict[str, list[float]] = {}
    for _ in range(samples):
        times = np.bincount(generator.integers(len(order), size=len(order)), minlength=len(order)).astype(
            float
        )
        totals = {name: (times @ table).tolist() for name, table in counts.items()}
        for name, figures in scores.figures_for(totals).items():
            drawn.setdefault(name, []).append(figures.f1)
    return {name: np.array(values) for name, values in drawn.items()}


def _interval(values: NDArray[np.float64], confidence: float) -> Interval:
    if not 0 < confidence < 1:
        raise UsageError(f"the confidence cannot be {confidence}", "Give a fraction, such as 0.95.")
    return Interval(*np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist())
