"""Scores laid out for people and programs. Every layout names the settings and what was removed."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import json

from hcorefkit.evaluation.metric import Figures
from hcorefkit.tables import Cell, Column, Table

if TYPE_CHECKING:
    import pandas

    from hcorefkit.evaluation.results import Scores
    from hcorefkit.evaluation.significance import Intervals

_SIDES = ("gold", "response")


class Report(NamedTuple):
    scores: "Scores"
    per_document: bool = False
    intervals: "Intervals | None" = None

    @property
    def signature(self) -> str:
        return self.scores.signature + (f"|{self.intervals.signature}" if self.intervals else "")

    def render(self, style: str) -> str:
        if style == "json":
            return json.format(json.encode(self.to_dict())).decode()
        if style == "csv":
            return self._flat_table().to_csv()
        totals = Table(["metric", *self._figure_columns()], self._total_rows(), notes=self._notes())
        tables = [self._f1_by_document(), totals] if self.per_document else [totals]
        return "\n\n".join(table.render(style) for table in tables)

    def to_dict(self) -> dict[str, Any]:
        scores = self.scores
        report: dict[str, Any] = {
            "metrics": _as_dicts(scores),
            "signature": self.signature,
            "documents": len(scores.documents),
            "removed": {side: self._removed(side) for side in _SIDES},
            "notes": list(self._caveats()),
        }
        for name, bounds in (self.intervals or {}).items():
            report["metrics"][name]["f1_interval"] = list(bounds)
        if self.per_document:
            documents = scores.per_document()
            report["per_document"] = [
                {"document": name, "metrics": _as_dicts(own)} for name, own in documents
            ]
        return report

    def to_dataframe(self) -> "pandas.DataFrame":
        groups = self.scores.per_document() if self.per_document else [("", dict(self.scores))]
        rows = [[document, name, *_cells(name, own[name])] for document, own in groups for name in own]
        frame = Table(["document", "metric", *Figures._fields], rows).to_dataframe()
        frame = frame.set_index(["document", "metric"])
        frame = frame if self.per_document else frame.droplevel("document")
        frame.attrs["signature"] = self.signature
        return frame

    def _figure_columns(self) -> list[Column]:
        headings = ["recall", "precision", "F1", *(["F1 low", "F1 high"] if self.intervals else [])]
        return [Column(heading, percent=True) for heading in headings]

    def _total_rows(self) -> Iterator[list[Cell]]:
        for name, figures in self.scores.items():
            bounds = self.intervals[name] if self.intervals else ()
            yield [self.scores.label(name), *_cells(name, figures), *bounds]

    def _f1_by_document(self) -> Table:
        scores = self.scores
        columns = [Column(scores.label(name), percent=True) for name in scores]
        rows: list[list[Cell]] = [
            [document, *(own[name].f1 for name in scores)] for document, own in scores.per_document()
        ]
        return Table(["document", *columns], rows, title="F1 by document")

    def _flat_table(self) -> Table:
        """For CSV, which holds one table and no notes. The totals are the rows with no document."""
        columns: list[Column | str] = ["metric", *self._figure_columns()]
        rows = list(self._total_rows())
        if self.per_document:
            no_bounds = [None, None] if self.intervals else []
            columns.insert(0, "document")
            rows = [[None, *row] for row in rows] + [
                [document, self.scores.label(name), *_cells(name, figures), *no_bounds]
                for document, own in self.scores.per_document()
                for name, figures in own.items()
            ]
        notes: dict[str, Cell] = {"signature": self.signature}
        for side in _SIDES:
            notes |= {f"{side} {kind} removed": count for kind, count in self._removed(side).items()}
        return Table([*columns, *notes], ([*row, *notes.values()] for row in rows))

    def _removed(self, side: str) -> dict[str, int]:
        return {kind: self.scores.removed[side, kind] for kind in ("singletons", "repeats")}

    def _caveats(self) -> Iterator[str]:
        yield from self.scores.adjustments.values()
        if "mentions" in self.scores and not self.scores.totals["mentions"][1]:
            yield "gold has no mention to score"
        elif "mentions" in self.scores and not self.scores.totals["mentions"][3]:
            yield "the response has no mention to score"
        if self.intervals and len(self.scores.documents) == 1:
            yield "the intervals say nothing, since there is only one document to redraw"

    def _notes(self) -> Iterator[str]:
        yield f"documents: {len(self.scores.documents):,}"
        for side in _SIDES:
            counts = (f"{n:,} {kind[:-1] if n == 1 else kind}" for kind, n in self._removed(side).items())
            yield f"removed from {side}: {', '.join(counts)}"
        yield from self._caveats()
        yield f"signature: {self.signature}"


def _cells(name: str, figures: Figures) -> list[Cell]:
    # The CoNLL score is reported as an F1 alone.
    return [None, None, figures.f1] if name == "conll" else list(figures)


def _as_dicts(figures: Mapping[str, Figures]) -> dict[str, dict[str, float]]:
    return {name: {"f1": one.f1} if name == "conll" else one._asdict() for name, one in figures.items()}
