"""The result of scoring: counts by document, and the figures made from them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING, Any

from hcorefkit.evaluation.metric import Counts, Figures, Metric
from hcorefkit.evaluation.report import Report
from hcorefkit.evaluation.settings import CONLL_METRICS, Settings

if TYPE_CHECKING:
    import pandas

    from hcorefkit.evaluation.significance import Intervals


class Scores(Mapping[str, Figures]):
    """Recall, precision and F1 by metric name, as fractions: `scores["muc"].f1`, `scores.conll`.

    `counts` holds each metric's counts for each of `documents`. `removed` counts the "singletons" and
    "repeats" taken from "gold" and "response". `adjustments` maps a word for the signature to a sentence,
    for whatever else was done to make the sides comparable.
    """

    def __init__(
        self,
        settings: Settings,
        metrics: Mapping[str, Metric],
        documents: Sequence[str],
        counts: Mapping[str, Sequence[Counts]],
        removed: Counter[tuple[str, str]],
        adjustments: Mapping[str, str],
    ) -> None:
        self.settings = settings
        self.metrics = metrics
        self.documents = documents
        self.counts = counts
        self.removed = removed
        self.adjustments = adjustments

    def __getitem__(self, name: str) -> Figures:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    @cached_property
    def totals(self) -> dict[str, Counts]:
        """Each metric's counts, summed over the documents."""
        return {name: list(map(fsum, zip(*rows, strict=True))) for name, rows in self.counts.items()}

    @cached_property
    def _figures(self) -> dict[str, Figures]:
        return self.figures_for(self.totals)

    def figures_for(self, totals: Mapping[str, Counts]) -> dict[str, Figures]:
        """Each metric's figures for other sums of counts. "conll" is the mean of MUC, B³ and CEAFφ4."""
        figures = {name: metric.figures(totals[name]) for name, metric in self.metrics.items()}
        if all(name in figures for name in CONLL_METRICS):
            parts = zip(*(figures[name] for name in CONLL_METRICS), strict=True)
            figures["conll"] = Figures(*(fsum(part) / len(part) for part in parts))
        return figures

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAFφ4."""
        return self["conll"].f1

    @property
    def signature(self) -> str:
        """One line that names everything on which the figures depend."""
        return "|".join([self.settings.signature, *sorted(self.adjustments)])

    def per_document(self) -> list[tuple[str, dict[str, Figures]]]:
        """Each document's name and its own figures."""
        return [
            (document, self.figures_for({name: rows[index] for name, rows in self.counts.items()}))
            for index, document in enumerate(self.documents)
        ]

    def intervals(self, samples: int = 1000, *, confidence: float = 0.95, seed: int = 0) -> "Intervals":
        """Bootstrap intervals over documents: `scores.intervals()["conll"]` is the F1's low and high."""
        from hcorefkit.evaluation.significance import bootstrap_intervals

        return bootstrap_intervals(self, samples, confidence, seed)

    def to_dict(self, *, per_document: bool = False, intervals: "Intervals | None" = None) -> dict[str, Any]:
        """What `hcorefkit score --json` prints."""
        return Report(self, per_document, intervals).to_dict()

    def render(
        self, style: str = "text", *, per_document: bool = False, intervals: "Intervals | None" = None
    ) -> str:
        """The report as "text", "markdown", "latex", "csv", "html" or "json"."""
        return Report(self, per_document, intervals).render(style)

    def to_dataframe(self, *, per_document: bool = False) -> "pandas.DataFrame":
        """Fractions indexed by metric name or, with `per_document`, by document and metric name."""
        return Report(self, per_document).to_dataframe()

    def label(self, name: str) -> str:
        """A metric's name as tables show it."""
        return "CoNLL" if name == "conll" else getattr(self.metrics[name], "label", name)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return self.render("html")
