"""Reports with charts: of an analysis, and of a benchmark."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hcorefkit.analysis.report import breakdown_tables, example_tables, summary_table
from hcorefkit.tables import Table
from hcorefkit.views.charts import Bar, Chart
from hcorefkit.views.page import Page
from hcorefkit.views.templates import render

if TYPE_CHECKING:
    from hcorefkit.analysis.results import Analysis


def analysis_page(analysis: "Analysis", examples: int) -> Page:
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


def _page(title: str, key: str, charts: Sequence[Chart], tables: Sequence[Table]) -> Page:
    return Page(render("report.html", title=title, key=key, charts=charts, tables=tables), title, height=640)
