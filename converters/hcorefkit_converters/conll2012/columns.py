"""The rows and columns of a CoNLL-2012 document's body."""

import re
from collections.abc import Iterator
from itertools import compress, count, groupby, pairwise
from typing import NamedTuple

from hcorefkit.document import Span, sentence_ranges
from hcorefkit.errors import InputError, Place
from hcorefkit.layers import Column

_LAYERS = {"xpos": 4, "parse": 5, "lemma": 6, "frameset": 7, "sense": 8, "speaker": 9}
_NAMED_ENTITIES = 10
_PLAIN_CELL = re.compile(r"[-_]|[(|]*[0-9][0-9()|]*[()][0-9()|]*|\([0-9]+")


# A row with words: its word, and its last cell unless that says nothing.
_TABBED_ROW = re.compile(r"\n[^\t\n#][^\t]*+\t[^\t]*+\t[^\t]*+\t([^\t]++).*\t(?:[-_](?=\n)|(.*+))")
_SPACED_ROW = re.compile(r"\n[^ \n#][^ ]*+ ++[^ ]++ ++[^ ]++ ++([^ ]++).* (?:[-_](?=\n)|([^ \n]++)(?=\n))")
_TAB_AFTER_BRACKET = re.compile(r"\t\n(?<=[0-9)|\t]\t\n)")


class Table(NamedTuple):
    """What scoring needs. Without a word column each word is `_`. A cell that says nothing is falsy."""

    words: list[str]
    cells: list[str]
    sentences: tuple[Span, ...]


def read_table(body: str, header: Place) -> Table:
    """One pattern splits a clean body. Anything else is read row by row, which also finds the errors."""
    tabbed = "\t" in body
    if not (tabbed and " " in body):
        pieces = (_TABBED_ROW if tabbed else _SPACED_ROW).split(f"\n{body}\n")
        gaps, words, cells = pieces[::3], pieces[1::3], pieces[2::3]
        between = "".join(gaps)
        # Each line is one row or is empty, and no tab hides a last cell.
        clean = not between.strip("\n") and len(between) + len(words) == body.count("\n") + 2
        if clean and not ("" in cells and _TAB_AFTER_BRACKET.search(f"{body}\n")):
            breaks = dict.fromkeys([0, *compress(count(), gaps)])
            return Table(words, cells, tuple(pairwise(breaks)))
    return _read_rows(body, header)


def _read_rows(body: str, header: Place) -> Table:
    words, last_cells, lengths = [], [], []
    first: list[str] = []
    for sentence in sentences(body):
        first = first or sentence[0][1]
        column = _word_column(first)
        for offset, cells in sentence:
            if len(cells) < 2 or _word_column(cells) != column:
                cause = f"the row has {len(cells)} columns, but the document's first has {len(first)}"
                raise InputError(
                    cause if len(cells) != len(first) else "the row does not have the columns of CoNLL-2012",
                    "Give each row its word in the fourth column and its coreference in the last.",
                    Place(header.path, (header.line or 0) + 1 + offset),
                )
            words.append("_" if column is None else cells[column])
            last_cells.append("" if cells[-1] in ("-", "_") else cells[-1])
        lengths.append(len(sentence))
    return Table(words, last_cells, sentence_ranges(lengths))


def _word_column(cells: list[str]) -> int | None:
    if len(cells) >= 5:
        return 3
    return 1 if len(cells) == 3 and cells[0].isdigit() else None


def sentences(body: str) -> Iterator[list[tuple[int, list[str]]]]:
    """Each sentence's rows, as their line within the body (from 0) and their cells."""
    lines = (item for item in enumerate(body.split("\n")) if not item[1].lstrip().startswith("#"))
    for is_row, run in groupby(lines, key=lambda item: bool(item[1].strip())):
        if is_row:
            rows = [(offset, line, _cells(line)) for offset, line in run]
            width = max(len(cells) for _, _, cells in rows)
            for _, line, cells in rows:
                # A tab at the end is an empty last cell, unless the row is complete without it.
                if line.rstrip(" ").endswith("\t") and (len(cells) < width or not _is_cell(cells)):
                    cells.append("")
            yield [(offset, cells) for offset, _, cells in rows]


def _is_cell(cells: list[str]) -> bool:
    """Whether the last of `cells` is a coreference cell."""
    if len(cells) == 3:
        return True
    return len(cells) != 4 and _PLAIN_CELL.fullmatch(cells[-1]) is not None


def _cells(line: str) -> list[str]:
    """Tabs separate the cells, so a word may hold a space, unless spaces separate the first three too."""
    if " " not in line and "\t\t" not in line:
        return line.strip("\t").split("\t")
    spaced = line.split()
    if "\t" not in line:
        return spaced
    tabbed = [cell.strip(" ") for cell in line.strip(" \t").split("\t")]
    numbered = len(spaced) > 4 and spaced[1].isdigit() and spaced[2].isdigit()
    return spaced if numbered and (len(tabbed) < 5 or tabbed[2] != spaced[2] or not tabbed[3]) else tabbed


def decode_layers(body: str) -> dict[str, Column]:
    rows = [cells[:-1] for sentence in sentences(body) for _, cells in sentence]

    def column(index: int) -> list[str]:
        return [row[index] if len(row) > index and row[index] not in ("-", "_", "*") else "" for row in rows]

    layers = {name: column(index) for name, index in _LAYERS.items()}
    layers["ner"] = _labels(column(_NAMED_ENTITIES))
    layers["arguments"] = [" ".join(row[_NAMED_ENTITIES + 1 :]).strip("*-_ ") for row in rows]
    return {name: values for name, values in layers.items() if any(values)}


def _labels(brackets: list[str]) -> list[str]:
    """`(PERSON*`, `*)` as a label on each word."""
    labels, label = [], ""
    for cell in brackets:
        label = cell.strip("(*)") if cell.startswith("(") else label
        labels.append(label)
        label = "" if cell.endswith(")") else label
    return labels
