"""The result of `benchmark` and `compare`. As JSON it is what users store: add fields, and rename none."""

from typing import TYPE_CHECKING

from msgspec import Struct, json
from msgspec.structs import replace

from hcorefkit.evaluation.settings import Settings
from hcorefkit.tables import Table

if TYPE_CHECKING:
    import pandas

    from hcorefkit.views.page import Page

FORMAT_VERSION = 1


class Figure(Struct, frozen=True, omit_defaults=True):
    """One metric of one row, as fractions. A paper may give only some of them.

    `difference` is this F1 minus the baseline's, and `p_value` that of the paired bootstrap test.
    """

    recall: float | None = None
    precision: float | None = None
    f1: float | None = None
    f1_interval: tuple[float, float] | None = None
    difference: float | None = None
    difference_interval: tuple[float, float] | None = None
    p_value: float | None = None


class DetectorFigures(Struct, frozen=True, omit_defaults=True):
    mentions: Figure
    spans_per_word: float | None = None


class FilterFigures(Struct, frozen=True):
    accuracy: float
    singleton: Figure
    non_singleton: Figure


class Row(Struct, frozen=True, kw_only=True):
    """A system that was run, a prediction file, or a paper's figures (which have a `reference`).

    `metrics` is empty for a system without a linker, which has `detector` figures instead, and `filter`
    and `majority` figures if it has a filter. `spec` is the system as named and `parts` what that came to.
    `predictions` names its file in the saved folder, and `notes` say what was done to score it.
    """

    name: str
    metrics: dict[str, Figure] = {}
    detector: DetectorFigures | None = None
    filter: FilterFigures | None = None
    majority: FilterFigures | None = None
    words_per_second: float | None = None
    gold_syntax: bool = False
    gold_mentions: bool = False
    reference: str | None = None
    spec: str | None = None
    parts: str | None = None
    predictions: str | None = None
    signature: str | None = None
    removed: dict[str, int] = {}
    notes: tuple[str, ...] = ()

    @property
    def marks(self) -> str:
        """The signs that `MARKS` explains."""
        applies = (self.gold_syntax, self.gold_mentions, self.reference is not None)
        return "".join(mark for mark, shown in zip(MARKS, applies, strict=True) if shown)

    @property
    def label(self) -> str:
        return f"{self.name} {self.marks}".rstrip()


MARKS = {
    "†": "uses the input's gold tags or syntax",
    "‡": "uses gold mentions",
    "*": "a paper's figure, from another split and so not comparable",
}


class Comparison(Struct, frozen=True, kw_only=True):
    """Systems side by side: `result["sieve"].metrics["conll"].f1`.

    `labels` maps each metric's name to its heading, and `baseline` names the row that the others are
    tested against. Intervals hold 95% of `samples` redrawings of the documents.
    """

    format_version: int = FORMAT_VERSION
    hcorefkit_version: str
    data: str
    documents: int
    words: int
    settings: Settings
    samples: int
    seed: int
    device: str | None
    labels: dict[str, str]
    baseline: str | None
    removed_from_gold: dict[str, int]
    rows: tuple[Row, ...]

    def __getitem__(self, name: str) -> Row:
        return {row.name: row for row in self.rows}[name]

    @property
    def signature(self) -> str:
        return f"{self.settings.signature}|bootstrap:{self.samples}|seed:{self.seed}"

    def without_references(self) -> "Comparison":
        return replace(self, rows=tuple(row for row in self.rows if row.reference is None))

    def to_tables(self) -> list[Table]:
        """The tables for reading: F1 scores, details and tests, detectors, filters; those that have rows."""
        from hcorefkit.benchmarking.layout import reading_tables

        return reading_tables(self)

    def to_dataframe(self) -> "pandas.DataFrame":
        """Every figure as a fraction, with a row a system."""
        from hcorefkit.benchmarking.layout import flat_table

        frame = flat_table(self).to_dataframe().set_index("system")
        frame.attrs["signature"] = self.signature
        return frame

    def render(self, style: str = "text") -> str:
        """The report as "text", "markdown", "latex", "csv", "html" or "json"."""
        from hcorefkit.benchmarking.layout import flat_table

        if style == "json":
            return json.format(json.encode(self)).decode()
        if style == "html":
            return self._page().html
        tables = [flat_table(self)] if style == "csv" else self.to_tables()
        return "\n\n".join(table.render(style) for table in tables)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return self._page()._repr_html_()

    def _page(self) -> "Page":
        from hcorefkit.views.report import benchmark_page

        return benchmark_page(self)
