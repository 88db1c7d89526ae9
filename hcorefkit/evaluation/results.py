"""The result of scoring: counts by document, and every figure and report made from them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING, Any

from msgspec import json

from hcorefkit.evaluation.metric import Counts, Figures, Metric
from hcorefkit.evaluation.settings import CONLL_METRICS, Settings
from hcorefkit.tables import Cell, Column, Table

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
        report: dict[str, Any] = {
            "metrics": _as_dicts(self._figures),
            "signature": self._signed(intervals),
            "documents": len(self.documents),
            "removed": {
                side: {kind: self.removed[side, kind] for kind in ("singletons", "repeats")}
                for side in ("gold", "response")
            },
            "notes": list(self.adjustments.values()),
        }
        for name, bounds in (intervals or {}).items():
            report["metrics"][name]["f1_interval"] = list(bounds)
        if per_document:
            report["per_document"] = [
                {"document": document, "metrics": _as_dicts(figures)}
                for document, figures in self.per_document()
            ]
        return report

    def to_table(self, *, per_document: bool = False, intervals: "Intervals | None" = None) -> Table:
        """A row a metric or, with `per_document`, a row of F1 scores a document."""
        if per_document:
            return self._by_document(intervals)
        headings = ["recall", "precision", "F1", *(["F1 low", "F1 high"] if intervals else [])]
        rows = [[self._label(name), *_cells(name, figures)] for name, figures in self._figures.items()]
        if intervals:
            rows = [[*row, *intervals[name]] for row, name in zip(rows, self._figures, strict=True)]
        return Table(["metric", *_percent(headings)], rows, notes=self._notes(intervals))

    def render(
        self, style: str = "text", *, per_document: bool = False, intervals: "Intervals | None" = None
    ) -> str:
        """The report as "text", "markdown", "latex", "csv", "html" or "json"."""
        if style == "json":
            report = self.to_dict(per_document=per_document, intervals=intervals)
            return json.format(json.encode(report)).decode()
        table = self.to_table(per_document=per_document, intervals=intervals)
        if style == "csv":  # it has no place for notes but columns
            extra: dict[str, Cell] = {"signature": self._signed(intervals)}
            extra |= {f"{side} {kind} removed": count for (side, kind), count in self.removed.items()}
            table = Table([*table.columns, *extra], ([*row, *extra.values()] for row in table.rows))
        return table.render(style)

    def to_dataframe(self, *, per_document: bool = False) -> "pandas.DataFrame":
        """Fractions indexed by metric name or, with `per_document`, by document and metric name."""
        groups = self.per_document() if per_document else [("", self._figures)]
        rows = [
            [document, name, *_cells(name, figures[name])] for document, figures in groups for name in figures
        ]
        frame = Table(["document", "metric", *Figures._fields], rows).to_dataframe()
        frame = frame.set_index(["document", "metric"])
        frame = frame if per_document else frame.droplevel("document")
        frame.attrs["signature"] = self.signature
        return frame

    def __repr__(self) -> str:
        return self.to_table().to_text()

    def _repr_html_(self) -> str:
        return self.to_table().to_html()

    def _by_document(self, intervals: "Intervals | None") -> Table:
        names = list(self._figures)
        groups = [*self.per_document(), ("all documents", self._figures)]
        rows: list[list[Cell]] = [[group, *(figures[name].f1 for name in names)] for group, figures in groups]
        if intervals:
            rows += [
                [row, *(intervals[name][end] for name in names)] for end, row in enumerate(("low", "high"))
            ]
        headings = [f"{self._label(name)} F1" for name in names]
        return Table(["document", *_percent(headings)], rows, notes=self._notes(intervals))

    def _label(self, name: str) -> str:
        return "CoNLL" if name == "conll" else getattr(self.metrics[name], "label", name)

    def _signed(self, intervals: "Intervals | None") -> str:
        return f"{self.signature}|{intervals.signature}" if intervals else self.signature

    def _notes(self, intervals: "Intervals | None") -> list[str]:
        removed = "; ".join(
            f"from {side}, singletons: {self.removed[side, 'singletons']:,}, "
            f"repeats: {self.removed[side, 'repeats']:,}"
            for side in ("gold", "response")
        )
        return [
            f"documents: {len(self.documents):,}",
            f"removed {removed}",
            *self.adjustments.values(),
            f"signature: {self._signed(intervals)}",
        ]


def _percent(headings: list[str]) -> list[Column]:
    return [Column(heading, percent=True) for heading in headings]


def _cells(name: str, figures: Figures) -> list[Cell]:
    # The CoNLL score is reported as an F1 alone.
    return [None, None, figures.f1] if name == "conll" else list(figures)


def _as_dicts(figures: Mapping[str, Figures]) -> dict[str, dict[str, float]]:
    return {name: {"f1": one.f1} if name == "conll" else one._asdict() for name, one in figures.items()}
