"""CoNLL-U text as sentences, and their rows as columns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hcorefkit.errors import InputError, Place
from hcorefkit.formats.source import Source

COLUMNS = 10
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(COLUMNS)

_IDS = [str(number) for number in range(1, 1001)]
_COMMENTS = re.compile(r"(?:#.*(?:\n|\Z))*+")
_SPACE_ONLY = re.compile(r"\n[ \t]+(?=\n|\Z)")


class Sentence(NamedTuple):
    """Comment lines, each with its newline; rows, without the last one; and the first row's line."""

    comments: str
    rows: str
    line: int


class Nodes(NamedTuple):
    """A sentence's rows, checked and cleaned.

    `cells` has ten for each word. `others` has each empty node and multiword token: its row within the
    sentence, the number of words before it, and its cells.
    """

    rows: str
    cells: list[str]
    others: list[tuple[int, int, list[str]]]


def read_sentences(source: Source) -> Iterator[Sentence]:
    """Comments that stand alone go with the next sentence; those at the end make one without rows."""
    line, comments = 1, ""
    for paragraph in _paragraphs(source):
        text = paragraph.lstrip("\n")
        found = _COMMENTS.match(text)
        split = found.end() if found else 0
        comments += text[:split]
        if rows := text[split:].rstrip("\n"):
            yield Sentence(
                comments, rows, line + paragraph.count("\n", 0, len(paragraph) - len(text) + split)
            )
            comments = ""
        elif comments:
            comments = comments.rstrip("\n") + "\n"
        line += paragraph.count("\n") + 2
    if comments:
        yield Sentence(comments, "", line - 2)


def _paragraphs(source: Source) -> Iterator[str]:
    """The text split at each empty line, as `str.split` would split all of it."""
    pieces: list[str] = []
    carried = ""
    for block in source.blocks():
        first, *others = _SPACE_ONLY.sub("\n", "\n" + block)[1 - len(carried) :].split("\n\n")
        pieces.append(first)
        if others:
            yield "".join(pieces)
            yield from others[:-1]
            pieces = others[-1:]
        # A block's last newline may be half of a break.
        carried = "\n" if pieces[-1].endswith("\n") else ""
        pieces[-1] = pieces[-1].removesuffix("\n")
    yield "".join(pieces)


def split_rows(rows: str, place: Place) -> Nodes:
    """Most sentences have only words, and are split in one call."""
    cells = rows.replace("\n", "\t").split("\t")
    count = rows.count("\n") + 1
    padded = " \n" in rows or rows.endswith(" ")
    if len(cells) == COLUMNS * count and cells[::COLUMNS] == _IDS[:count] and not padded:
        return Nodes(rows, cells, [])
    cells, others, lines = [], [], []
    for offset, line in enumerate(rows.split("\n") if rows else ()):
        row = line.strip(" ").split("\t")
        while len(row) > COLUMNS and not row[-1].strip():
            row.pop()
        row[-1] = row[-1].rstrip(" ")
        words = len(cells) // COLUMNS
        if problem := _problem(row, words):
            raise InputError(*problem, Place(place.path, (place.line or 1) + offset))
        if row[ID].isdigit():
            cells += row
        else:
            others.append((offset, words, row))
        lines.append("\t".join(row))
    if rows and not cells:
        raise InputError("the sentence has no word", "Give it a row with the id 1.", place)
    return Nodes("\n".join(lines), cells, others)


def _problem(row: list[str], words: int) -> tuple[str, str] | None:
    if row[ID].startswith("#"):
        return "a comment among a sentence's rows", "Put an empty line between sentences."
    if len(row) != COLUMNS:
        return (
            f"the row has {len(row)} columns, not {COLUMNS}",
            "Separate them with tabs. Is the file cut off?",
        )
    if row[ID] != str(words + 1):
        before, mark, after = row[ID].partition("." if "." in row[ID] else "-")
        if not re.fullmatch("[0-9]{1,9}", after) or before != str(words + (mark == "-")):
            remedy = "Number each sentence's words from 1, with one empty line between sentences."
            return f"the id {row[ID]!r} stands where {words + 1} is due", remedy
    return None
