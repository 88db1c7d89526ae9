"""Reports with charts: of an analysis, and of a benchmark."""

from collections.abc import Iterable, Sequence

from hcorefkit.analysis.report import breakdown_tables, example_tables, summary_table
from hcorefkit.analysis.results import Analysis
from hcorefkit.benchmarking.results import MARKS, Comparison, Figure, Row
from hcorefkit.tables import Table
from hcorefkit.views.charts import Bar, Chart
from hcorefkit.views.page import Page
from hcorefkit.views.templates import render


def analysis_page(analysis: Analysis, examples: int) -> Page:
    gains = [Bar(kind, 100 * gain) for kind, gain in analysis.gains.items()]
    counts = [Bar(kind, count) for kind, count in analysis.counts.items()]
    return _page(
        "Error analysis",
        "The seven error kinds of Kummerfeld and Klein (2013).",
        [
            Chart("CoNLL points regained by each repair alone", gains),
            Chart("Errors", counts, top=5, digits=0),
        ],
        [summary_table(analysis), *breakdown_tables(analysis), *example_tables(analysis, examples)],
    )


def benchmark_page(result: Comparison) -> Page:
    """The result of `benchmark` or `compare`: charts, then its tables."""
    rows = result.rows
    # CoNLL leads, as the figure that systems are ranked by.
    names = sorted(result.labels, key=lambda name: (name != "conll", name == "mentions"))
    charts = [_f1_chart(f"{result.labels[n]} F1", ((row, row.metrics.get(n)) for row in rows)) for n in names]
    differences = [
        _bar(row, conll.difference, conll.difference_interval)
        for row in rows
        if (conll := row.metrics.get("conll")) and conll.difference is not None
    ]
    speeds = [Bar(row.label, row.words_per_second) for row in rows if row.words_per_second]
    charts[1:1] = [
        Chart(f"CoNLL points above {result.baseline}", differences),
        Chart("Words a second", speeds, top=5, digits=0),
    ]
    charts += [
        _f1_chart("Detectors: mention F1", ((row, row.detector.mentions) for row in rows if row.detector)),
        _f1_chart("Filters: singleton F1", ((row, row.filter.singleton) for row in rows if row.filter)),
    ]
    key = [
        f"Lines are 95% intervals from {result.samples:,} redrawings of the documents.",
        *(f"{mark} {meaning}." for mark, meaning in MARKS.items() if any(mark in row.marks for row in rows)),
    ]
    return _page(f"Systems on {result.data}", " ".join(key), charts, result.to_tables())


def _f1_chart(title: str, figures: Iterable[tuple[Row, Figure | None]]) -> Chart:
    bars = [
        _bar(row, figure.f1, figure.f1_interval)
        for row, figure in figures
        if figure and figure.f1 is not None
    ]
    return Chart(title, bars, top=100)


def _bar(row: Row, fraction: float, interval: tuple[float, float] | None) -> Bar:
    bounds = interval and (100 * interval[0], 100 * interval[1])
    return Bar(row.label, 100 * fraction, bounds, hollow=row.reference is not None)


def _page(title: str, key: str, charts: Sequence[Chart], tables: Sequence[Table]) -> Page:
    return Page(render("report.html", title=title, key=key, charts=charts, tables=tables), title, height=640)
