"""An analysis as tables."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from hcorefkit.analysis.breakdowns import BREAKDOWNS
from hcorefkit.analysis.kinds import KINDS
from hcorefkit.analysis.records import COLUMNS, CoreferenceError
from hcorefkit.analysis.traits import NO_LINK, NOT_IN_GOLD
from hcorefkit.tables import Cell, Column, Table

if TYPE_CHECKING:
    from hcorefkit.analysis.results import Analysis

_BREAKDOWN_KEY = (
    "found: the share of gold mentions that the response has",
    "linked: the share of anaphors that it has and chains to an earlier mention of the right entity",
    "S to ME: errors of each kind, by their leading mention",
)


def render(analysis: "Analysis", style: str, examples: int) -> str:
    if style == "csv":
        return Table(COLUMNS, map(attrgetter(*COLUMNS), analysis.errors)).to_csv()
    parts = [table.render(style) for table in (summary_table(analysis), *breakdown_tables(analysis))]
    for table in example_tables(analysis, examples):
        parts.append(_as_paragraphs(table) if style == "text" else table.render(style))
    return "\n\n".join(parts)


def summary_table(analysis: "Analysis") -> Table:
    before, after = analysis.scores.conll, analysis.conll_after()
    rows: list[list[Cell]] = [
        [kind, details.code, analysis.counts[kind], analysis.gains[kind], details.meaning]
        for kind, details in KINDS.items()
    ]
    rows.append(["all together", None, len(analysis.errors), after - before, None])
    return Table(
        ["kind", "code", "errors", Column("points regained", percent=True), "meaning"],
        rows,
        title=f"CoNLL {100 * before:.2f}, and {100 * after:.2f} with every error repaired",
        notes=[
            "each kind is repaired alone, so the points do not add up",
            *analysis.notes,
            f"documents: {len(analysis.comparisons):,}",
            f"signature: {analysis.scores.signature}",
        ],
    )


def breakdown_tables(analysis: "Analysis") -> Iterator[Table]:
    """Each breakdown that has something to show. The first explains the columns."""
    found, linked = Column("found", 1, percent=True), Column("linked", 1, percent=True)
    codes = [kind.code for kind in KINDS.values()]
    notes: Sequence[str] = _BREAKDOWN_KEY
    for by in BREAKDOWNS:
        groups = analysis.breakdown(by)
        if all(group.name in (NO_LINK, NOT_IN_GOLD) for group in groups):
            continue
        rows = [
            [
                group.name,
                group.mentions,
                group.found / group.mentions if group.mentions else None,
                group.anaphors,
                group.linked / group.anaphors if group.anaphors else None,
                *group.errors.values(),
            ]
            for group in groups
        ]
        name = by.replace("_", " ")
        yield Table(
            [name, "mentions", found, "anaphors", linked, *codes], rows, title=f"By {name}", notes=notes
        )
        notes = ()


def example_tables(analysis: "Analysis", examples: int) -> Iterator[Table]:
    by_kind = analysis.errors.group_by("kind")
    for kind in KINDS:
        if shown := _spread(by_kind.get(kind, ()), examples):
            yield Table(
                ["in context", "what is wrong", "where"],
                ([e.context, e.explanation, f"{e.document}, sentence {e.sentence}"] for e in shown),
                title=f"{kind.capitalize()}: {len(shown):,} of {len(by_kind[kind]):,}",
            )


def _spread(errors: Sequence[CoreferenceError], count: int) -> list[CoreferenceError]:
    """Evenly spaced, so that the examples do not all come from the first document."""
    count = min(count, len(errors))
    return [errors[step * len(errors) // count] for step in range(count)]


def _as_paragraphs(table: Table) -> str:
    """Sentences are too wide for a terminal's columns."""
    rows = (map(Column.show, table.columns, row) for row in table.rows)
    return "\n".join(
        [table.title, *(f"  {context}\n      {wrong}; {where}" for context, wrong, where in rows)]
    )
