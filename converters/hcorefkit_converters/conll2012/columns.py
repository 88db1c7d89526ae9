"""The rows and columns of a CoNLL-2012 document's body."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hcorefkit.errors import InputError, Place
from hcorefkit.layers import Column

NOTHING = ("-", "_", "")
_LAYERS = {"xpos": 4, "parse": 5, "lemma": 6, "frameset": 7, "sense": 8, "speaker": 9}
_NAMED_ENTITIES = 10
_PLAIN_CELL = re.compile(r"[-_]|[(|]*[0-9][0-9()|]*[()][0-9()|]*|\([0-9]+")


class Table(NamedTuple):
    """What scoring needs of a body. `words` is `_` throughout when the rows have none."""

    words: list[str]
    cells: list[str]
    sentence_lengths: list[int]


def read_table(body: str, header: Place) -> Table:
    """Split each sentence in one call where its rows are even, and else go through the body row by row."""
    table = Table([], [], [])
    layouts = set()
    for sentence in body.strip("\n").split("\n\n"):
        rows = sentence.count("\n") + 1
        tabbed = "\t" in sentence
        cells = sentence.replace("\n", "\t").split("\t") if tabbed else sentence.split()
        width, spare = divmod(len(cells), rows)
        # The document's name down the first column shows that the rows are of one width.
        even = not spare and width > 1 and cells[::width].count(cells[0]) == rows
        layouts.add(_word_column(cells[:width]) if even else None)
        if not even or len(layouts) > 1 or cells[0][:1] in "#" or (tabbed and " " in sentence):
            return _read_rows(body, header)
        last = cells[width - 1 :: width]
        if not any(last):  # no mention, or a tab at the end of each row
            return _read_rows(body, header)
        column = _word_column(cells[:width])
        table.words.extend(["_"] * rows if column is None else cells[column::width])
        table.cells.extend(last)
        table.sentence_lengths.append(rows)
    return table


def _read_rows(body: str, header: Place) -> Table:
    table = Table([], [], [])
    first = None
    for sentence in sentences(body):
        for offset, cells in sentence:
            first = first or cells
            column = _word_column(cells)
            if len(cells) < 2 or column != _word_column(first):
                cause = f"the row has {len(cells)} columns, but the document's first has {len(first)}"
                raise InputError(
                    cause if len(cells) != len(first) else "the row does not have the columns of CoNLL-2012",
                    "Give each row its word in the fourth column and its coreference in the last.",
                    Place(header.path, (header.line or 0) + 1 + offset),
                )
            table.words.append("_" if column is None else cells[column])
            table.cells.append(cells[-1])
        table.sentence_lengths.append(len(sentence))
    return table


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
