"""What a metric plugin provides."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from hcorefkit.evaluation.overlap import Overlap
from hcorefkit.evaluation.settings import Settings

Counts = Sequence[float]


class Figures(NamedTuple):
    """Recall, precision and F1, as fractions."""

    recall: float
    precision: float
    f1: float

    @classmethod
    def from_counts(cls, recalled: float, gold: float, precise: float, response: float) -> "Figures":
        """From recall's numerator and denominator, then precision's. Anything divided by 0 is 0."""
        recall = recalled / gold if gold else 0.0
        precision = precise / response if response else 0.0
        f1 = 2 * recall * precision / (recall + precision) if recall + precision else 0.0
        return cls(recall, precision, f1)


class Metric:
    """Subclass this and name the subclass in the `hcorefkit.metrics` entry points.

    Totals, per-document scores and the bootstrap all add up the results of `count` and pass the sums to
    `figures`.
    """

    #: The name shown in tables.
    label: ClassVar[str]

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def count(self, overlap: Overlap) -> Counts:
        """One document's counts: by default recall's numerator and denominator, then precision's."""
        raise NotImplementedError

    def figures(self, counts: Counts) -> Figures:
        """The score for counts summed over any documents. Override it if `count` returns something else."""
        return Figures.from_counts(*counts)
