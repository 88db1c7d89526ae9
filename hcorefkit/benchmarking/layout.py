"""A comparison as tables."""

from collections.abc import Iterator

from hcorefkit.benchmarking.results import MARKS, Comparison, Figure, FilterFigures, Row
from hcorefkit.tables import Cell, Column, Table

_ABSENT = Figure()
#: The bootstrap has too little to redraw below about this many documents.
_FEW_DOCUMENTS = 20
_SPEED = Column("words/s", digits=0)


def reading_tables(result: Comparison) -> list[Table]:
    tables = (_f1_scores(result), _details(result), _detectors(result), _filters(result))
    shown = [table for table in tables if table.rows]
    shown[-1].notes.append(f"signature: {result.signature}")
    return shown


def _f1_scores(result: Comparison) -> Table:
    rows = [row for row in result.rows if row.metrics]
    cells: list[list[Cell]] = []
    for row in rows:
        figures = [row.metrics.get(name, _ABSENT) for name in result.labels]
        cells.append([row.label, *(figure.f1 for figure in figures)])
        if any(figure.f1_interval for figure in figures):
            cells.append(
                ["  95% interval", *(_range(figure.f1_interval, "{:.1f}–{:.1f}") for figure in figures)]
            )
    columns = ["system", *_percent(*result.labels.values())]
    notes = _legend(rows)
    if result.documents < _FEW_DOCUMENTS:
        notes.append(
            f"with under {_FEW_DOCUMENTS} documents, intervals are too narrow and p-values too small"
        )
    return Table(columns, cells, title=_title("F1", result), notes=notes)


def _details(result: Comparison) -> Table:
    rows = [row for row in result.rows if row.metrics and not row.reference]
    columns: list[Column | str] = ["system", *_percent("mention P", "mention R", "CoNLL difference")]
    columns += ["95% interval", Column("p", digits=3), _SPEED, "singletons out", "repeats out"]
    cells: list[list[Cell]] = []
    for row in rows:
        mentions, conll = (row.metrics.get(name, _ABSENT) for name in ("mentions", "conll"))
        test: list[Cell] = [
            conll.difference,
            _range(conll.difference_interval, "{:+.1f} to {:+.1f}"),
            _p(conll),
        ]
        removed = [row.removed.get("singletons"), row.removed.get("repeats")]
        cells.append([row.label, mentions.precision, mentions.recall, *test, row.words_per_second, *removed])
    notes = [f"differences are from {result.baseline}; p is that of a paired bootstrap"] * (len(rows) > 1)
    notes.append(
        "removed from gold, " + ", ".join(f"{k}: {n:,}" for k, n in result.removed_from_gold.items())
    )
    for note in dict.fromkeys(note for row in rows for note in row.notes):
        names = [row.name for row in rows if note in row.notes]
        notes.append(note if len(names) == len(rows) else f"{', '.join(names)}: {note}")
    return _without_empty_columns(columns, cells, "Mentions, significance and speed", notes)


def _detectors(result: Comparison) -> Table:
    cells: list[list[Cell]] = [
        [row.label, *_prf(row.detector.mentions), row.detector.spans_per_word, row.words_per_second]
        for row in result.rows
        if row.detector
    ]
    wanted = "all gold mentions" if result.settings.singletons == "keep" else "the gold mentions in chains"
    notes = [f"exact spans, against {wanted}", *_legend([row for row in result.rows if row.detector])]
    columns = ["system", *_percent("precision", "recall", "F1"), Column("spans a word", digits=3), _SPEED]
    return Table(columns, cells, title=_title("Mention detection", result), notes=notes)


def _filters(result: Comparison) -> Table:
    def line(label: str, figures: FilterFigures) -> list[Cell]:
        return [label, figures.accuracy, *_prf(figures.singleton), *_prf(figures.non_singleton)]

    cells = [
        line(label, figures)
        for row in result.rows
        for label, figures in ((row.label, row.filter), ("  majority class", row.majority))
        if figures
    ]
    headings = (f"{side} {figure}" for side in ("singleton", "other") for figure in ("P", "R", "F1"))
    notes = ["a candidate is a singleton when it is in no gold chain of two or more"]
    notes += _legend([row for row in result.rows if row.filter])
    columns = ["system", *_percent("accuracy", *headings)]
    return Table(columns, cells, title=_title("Singleton filtering", result), notes=notes)


def flat_table(result: Comparison) -> Table:
    """Every figure in a column of its own, for programs."""
    records = [{column: cell for column, cell in _fields(row) if cell is not None} for row in result.rows]
    columns = list(dict.fromkeys(column for record in records for column in record))
    return Table(columns, [[record.get(column) for column in columns] for record in records])


def _fields(row: Row) -> Iterator[tuple[Column, Cell]]:
    yield Column("system"), row.name
    yield Column("other_split"), int(row.reference is not None)
    yield Column("gold_syntax"), int(row.gold_syntax)
    yield Column("gold_mentions"), int(row.gold_mentions)
    figures = dict(row.metrics)
    if row.detector:
        figures["detector"] = row.detector.mentions
        yield Column("spans_per_word", digits=3), row.detector.spans_per_word
    for name, classifier in (("filter", row.filter), ("majority", row.majority)):
        if classifier:
            figures[f"{name}_singleton"] = classifier.singleton
            figures[f"{name}_non_singleton"] = classifier.non_singleton
            yield Column(f"{name}_accuracy", percent=True), classifier.accuracy
    for name, figure in figures.items():
        values = {"recall": figure.recall, "precision": figure.precision, "f1": figure.f1}
        values["f1_low"], values["f1_high"] = figure.f1_interval or (None, None)
        values["difference"] = figure.difference
        values["difference_low"], values["difference_high"] = figure.difference_interval or (None, None)
        yield from ((Column(f"{name}_{key}", percent=True), value) for key, value in values.items())
        yield Column(f"{name}_p_value", digits=6), figure.p_value
    yield Column("words_per_second", digits=0), row.words_per_second
    yield from ((Column(f"{kind}_removed", digits=0), count) for kind, count in row.removed.items())
    yield Column("signature"), row.signature
    yield Column("reference"), row.reference


def _without_empty_columns(
    columns: list[Column | str], cells: list[list[Cell]], title: str, notes: list[str]
) -> Table:
    filled = [index for index in range(len(columns)) if any(row[index] is not None for row in cells)]
    rows = [[row[index] for index in filled] for row in cells]
    return Table([columns[index] for index in filled], rows, title=title, notes=notes)


def _title(subject: str, result: Comparison) -> str:
    return f"{subject} on {result.data} (documents: {result.documents:,}, words: {result.words:,})"


def _legend(rows: list[Row]) -> list[str]:
    lines = [f"{mark} {meaning}" for mark, meaning in MARKS.items() if any(mark in row.marks for row in rows)]
    if sources := dict.fromkeys(row.reference for row in rows if row.reference):
        lines[-1] += f" (as given in {'; '.join(sources)})"
    return lines


def _percent(*headings: str) -> list[Column | str]:
    return [Column(heading, percent=True) for heading in headings]


def _prf(figure: Figure) -> list[Cell]:
    return [figure.precision, figure.recall, figure.f1]


def _p(figure: Figure) -> Cell:
    return "<0.001" if figure.p_value is not None and figure.p_value < 0.001 else figure.p_value


def _range(interval: tuple[float, float] | None, template: str) -> str | None:
    return template.format(*(100 * end for end in interval)) if interval else None
