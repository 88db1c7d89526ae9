"""Every fault of a file, with its line."""

import re
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from hcorefkit.corpus.cycles import cycle_entries
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.detection import PLAIN_TEXT, format_despite_bad_bytes, format_named, input_format
from hcorefkit.formats.pieces import Piece
from hcorefkit.formats.reading import Paths, input_files, path_names
from hcorefkit.formats.source import STANDARD_INPUT, Source

_WORD_ROW = re.compile(rb"(?!\d+[-.]\d+\t)[ \t]*[^#\s]")
_FORMATS_WITH_A_ROW_A_WORD = ("conll2012", "corefud")


class Finding(NamedTuple):
    """A fault. Readers survive `damage`, and stop at an `error`."""

    place: Place
    severity: Literal["damage", "error"]
    kind: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.kind}" + (f" ({self.detail})" if self.detail else "")


class Validation(Struct):
    """The faults in order of file and line, and how many files and documents could be read."""

    faults: list[Finding] = field(default_factory=list)
    files: int = 0
    documents: int = 0

    @property
    def ok(self) -> bool:
        return not self.faults

    def counts(self) -> Counter[str]:
        return Counter(fault.kind for fault in self.faults)

    def to_dict(self) -> dict[str, Any]:
        faults = [
            {"file": place.path, "line": place.line, "severity": severity, "kind": kind, "detail": detail}
            for place, severity, kind, detail in self.faults
        ]
        return {"ok": self.ok, "files": self.files, "documents": self.documents, "faults": faults}


def validate(paths: Paths, *, format: str | None = None, wx: bool = False) -> Validation:
    """Read files, folders or `-` in any format, and list their faults. An error does not end the search."""
    names = path_names(paths)
    files = [file for name in names for file in input_files(name, Diagnostics())]
    if not files:
        raise InputError("there is no file to validate", "Check the path.", Place(", ".join(names)))
    result = Validation(files=len(files))
    first_places: dict[str, Place] = {}
    for path in files:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        check = _FileCheck(STANDARD_INPUT if path == "-" else path, format, wx)
        check.run(data)
        for name, place in check.names:
            if first_places.setdefault(name, place) is not place:
                detail = f"{name}, first at {first_places[name]}"
                check.faults.append(Finding(place, "damage", "document id used before", detail))
        result.faults += sorted(check.faults, key=lambda fault: fault.place.line or 0)
        result.documents += check.documents
    return result


class _FileCheck:
    def __init__(self, path: str, format: str | None, wx: bool) -> None:
        self._path = path
        self._format: Format | None = format_named(format) if format else None
        self._options = ReadOptions(wx=wx, clusters="gold", thorough=True)
        self.faults: list[Finding] = []
        self.names: list[tuple[str, Place]] = []
        self.documents = 0

    def run(self, data: bytes) -> None:
        """A reader stops at an error, so a file that has one is read again, each document by itself."""
        if self._read(Piece(self._path, "", data)):
            if not self.documents:
                self.faults.append(Finding(Place(self._path, 1), "error", "file without a document"))
            return
        self._format = self._format or format_despite_bad_bytes(self._path, data)
        if self._format is None:
            return
        error = self.faults[-1]
        self.faults, self.names, self.documents = [], [], 0
        results = [self._read(piece) for piece in Piece(self._path, self._format.name, data).divided()]
        if all(results):
            self.faults.append(error)

    def _read(self, piece: Piece) -> bool:
        """Check a piece of the file, and say whether it could all be read."""
        diagnostics = Diagnostics(examples=None)
        rows = _Rows(piece)
        failure = None

        def located(place: Place | None) -> Place:
            return Place(self._path, (place and place.line) or piece.before.lines + 1)

        try:
            for document in self._documents(piece.source(), diagnostics):
                self.documents += 1
                if document.origin and document.origin.named:
                    self.names.append((document.name, located(document.place)))
                _check_mentions(document, rows, diagnostics)
                _check_trees(document, rows, diagnostics)
        except InputError as error:
            failure = Finding(located(error.place), "error", error.cause, error.remedy)
        for faults in diagnostics.faults.values():
            self.faults += [Finding(located(f.place), "damage", f.kind, f.detail) for f in faults]
        self.faults += [failure] if failure else []
        return failure is None

    def _documents(self, source: Source, diagnostics: Diagnostics) -> Iterator[Document]:
        if not source.head:
            return iter(())
        if self._format is None:
            format = input_format(source, diagnostics)
            if format.name == PLAIN_TEXT:
                remedy = "If it is meant to be plain text, say so with --from text."
                raise InputError("the file is in no annotated format", remedy, source.at(source.head_line))
            self._format = format
        return self._format.read(source, self._options, diagnostics)


class _Rows:
    """Finds a word's line, in the formats that give each word one."""

    def __init__(self, piece: Piece) -> None:
        self._data = piece.data
        self._first_line = piece.before.lines + 1
        self._lines: list[int] | None = None

    def place(self, document: Document, word: int | None) -> Place:
        origin = document.origin
        if origin is None or origin.format not in _FORMATS_WITH_A_ROW_A_WORD or word is None:
            return document.place or Place("")
        if self._lines is None:
            lines = enumerate(self._data.removeprefix(b"\xef\xbb\xbf").splitlines(), self._first_line)
            self._lines = [number for number, line in lines if _WORD_ROW.match(line)]
        row = bisect_left(self._lines, origin.place.line or 0) + word
        return origin.place._replace(line=self._lines[row]) if row < len(self._lines) else origin.place


def _check_mentions(document: Document, rows: _Rows, diagnostics: Diagnostics) -> None:
    owners: dict[object, str] = {}
    for entity in document.entities:
        for mention in entity.mentions:
            span = mention.spans, mention.empty_nodes
            if span in owners:
                kind = "span repeated in its chain" if owners[span] == entity.id else "span in two chains"
                detail = document.string(mention) if document.words else ""
                diagnostics.damage(
                    kind, rows.place(document, mention.start if mention.spans else None), detail
                )
            owners.setdefault(span, entity.id)


def _check_trees(document: Document, rows: _Rows, diagnostics: Diagnostics) -> None:
    parents = document.layers.get("head", ())
    for start, end in document.sentences:
        inside = parents[start:end]
        for word in cycle_entries(inside, start):
            diagnostics.damage("dependency cycle", rows.place(document, word), document.words[word])
        roots = [word for word, parent in enumerate(inside, start) if parent < 0]
        if 1 < len(roots) < end - start:  # a sentence without a parse has nothing but roots
            place = rows.place(document, roots[1])
            diagnostics.damage("sentence with several roots", place, f"{len(roots)} roots")
