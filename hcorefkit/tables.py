"""One table of results, for the terminal, Markdown, LaTeX, CSV, HTML and pandas.

Cells may hold users' text, such as document names. It stays text in every output.
"""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import category, east_asian_width

from hcorefkit.errors import UsageError

if TYPE_CHECKING:
    import pandas

Cell = str | int | float | None

#: What `Table.render` accepts.
STYLES = ("text", "markdown", "latex", "csv", "html")
_EXTENSIONS = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".html": "html", ".json": "json"}

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$#]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # Braces keep a row's first character from being read as an argument of the line break before it.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"³": r"\textsuperscript{3}", "φ": r"$\phi$", "–": "--", "†": r"\dag{}", "‡": r"\ddag{}"}
)


def style_of(path: str) -> str:
    """The style that an output's extension asks for, "json" among them."""
    return _EXTENSIONS.get(PurePath(path).suffix.lower(), "text")


class Column(NamedTuple):
    """A heading, and how its floats are shown. With `percent`, cells are fractions shown out of 100."""

    name: str
    digits: int = 2
    percent: bool = False

    def show(self, cell: Cell, thousands: str = ",") -> str:
        if cell is None:
            return ""
        if isinstance(cell, str):
            return printable(cell)
        if self.percent:
            return f"{100 * cell:.{self.digits}f}"
        return f"{cell:{thousands}.{self.digits if isinstance(cell, float) else 0}f}"


class Table:
    """Rows under headings, with notes below. `None` is an empty cell, and numbers align to the right."""

    def __init__(
        self,
        columns: Iterable[Column | str],
        rows: Iterable[Sequence[Cell]],
        *,
        title: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        self.columns = [Column(column) if isinstance(column, str) else column for column in columns]
        self.rows = list(rows)
        self.title = printable(title)
        self.notes = [printable(note) for note in notes]

    def render(self, style: str = "text") -> str:
        """The table in one of `STYLES`, without a final newline."""
        if style not in STYLES:
            raise UsageError(f"unknown table style {style!r}", f"Choose from: {', '.join(STYLES)}.")
        rendered: str = getattr(self, f"to_{style}")()
        return rendered

    def to_text(self) -> str:
        grid = self._grid(str)
        widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
        grid.insert(1, ["-" * width for width in widths])
        numeric = self._numeric()
        lines = ["  ".join(map(_padded, row, widths, numeric)).rstrip() for row in grid]
        return _paragraphs(self.title, "\n".join(lines), "\n".join(self.notes))

    def to_markdown(self) -> str:
        grid = self._grid(_markdown)
        grid.insert(1, ["---:" if right else "---" for right in self._numeric()])
        body = "\n".join(f"| {' | '.join(row)} |" for row in grid)
        title = self.title and f"**{_markdown(self.title)}**"
        return _paragraphs(title, body, *map(_markdown, self.notes))

    def to_latex(self) -> str:
        """A `tabular` with the rules of the booktabs package. The title and notes are comments."""
        heading, *rows = (" & ".join(row) + r" \\" for row in self._grid(lambda text: text.translate(_LATEX)))
        layout = "".join("r" if right else "l" for right in self._numeric())
        # TeX reads ^^M as a line end, even in some comments.
        comments = [f"% {text.replace('^', '^ ')}" for text in (self.title, *self.notes) if text]
        body = [r"\toprule", heading, r"\midrule", *rows, r"\bottomrule"]
        return "\n".join([*comments, rf"\begin{{tabular}}{{{layout}}}", *body, r"\end{tabular}"])

    def to_csv(self) -> str:
        """Headings and rows only. Text that a spreadsheet would run as a formula gets a leading quote."""
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerows(self._grid(_no_formula, thousands=""))
        return out.getvalue().removesuffix("\n")

    def to_html(self) -> str:
        sides = ["right" if right else "left" for right in self._numeric()]

        def row(tag: str, texts: list[str]) -> str:
            cells = zip(sides, texts, strict=True)
            return "".join(f'<{tag} style="text-align:{side}">{text}</{tag}>' for side, text in cells)

        heading, *rows = self._grid(html.escape)
        caption = self.title and f"<caption>{html.escape(self.title)}</caption>"
        body = "".join(f"<tr>{row('td', texts)}</tr>\n" for texts in rows)
        notes = "".join(f"\n<p>{html.escape(note)}</p>" for note in self.notes)
        head = f"<thead><tr>{row('th', heading)}</tr></thead>"
        return f"<table>{caption}\n{head}\n<tbody>\n{body}</tbody></table>{notes}"

    def to_dataframe(self) -> "pandas.DataFrame":
        """The cells as given: unrounded, and fractions where the table shows percentages."""
        import pandas

        return pandas.DataFrame(self.rows, columns=[column.name for column in self.columns])

    __str__ = __repr__ = to_text
    _repr_html_ = to_html

    def _grid(self, escape: Callable[[str], str], thousands: str = ",") -> list[list[str]]:
        """The headings and the rows as strings, with `escape` applied to all but the numbers."""

        def shown(column: Column, cell: Cell) -> str:
            text = column.show(cell, thousands)
            return escape(text) if isinstance(cell, str) else text

        rows = [[column.name for column in self.columns], *self.rows]
        return [[shown(*pair) for pair in zip(self.columns, row, strict=True)] for row in rows]

    def _numeric(self) -> list[bool]:
        indexes = range(len(self.columns))
        return [any(isinstance(row[index], int | float) for row in self.rows) for index in indexes]


def printable(text: str) -> str:
    """Spell out the characters that would end a line, steer a terminal or reverse the writing direction."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _width(text: str) -> int:
    """Terminal cells: none for a combining mark or a joiner, two for a wide character."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in visible)


def _padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
