"""Documents from files, folders and standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal

from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.detection import PLAIN_TEXT, format_named, input_format
from hcorefkit.formats.source import STANDARD_INPUT, Precedents, Source
from hcorefkit.output import PathLike

Paths = PathLike | Iterable[PathLike]

#: A file of this name marks a folder of shards that lacks some.
UNFINISHED = ".unfinished"
NO_DOCUMENT = "file without a document"

_NOT_DATA = re.compile(
    r"(readme|licen[cs]e|copying|changelog|notice|sources)(\.(md|txt|rst|html|pdf))?"
    r"|thumbs\.db|desktop\.ini|__macosx|__pycache__|.*(~|\.bak)",
    re.IGNORECASE,
)


def stream(
    paths: Paths,
    *,
    format: str | None = None,
    wx: bool = False,
    groups: Literal["entity", "first"] = "entity",
    clusters: Literal["gold", "predicted"] | None = None,
    thorough: bool = False,
    diagnostics: Diagnostics | None = None,
) -> Iterator[Document]:
    """Yield the documents of files, folders (in sorted order) or `-`, one at a time.

    Each file's format is told by its content, unless `format` names one. The other options are those of
    `ReadOptions`. Damage goes to `diagnostics`, or becomes one `DataWarning` at the end.
    """
    options = ReadOptions(wx, groups, clusters, thorough)
    names = path_names(paths)
    with collected_or_warned(diagnostics) as found:
        # Listed first, so that a mistyped last name does not wait for all the others.
        inputs = [input_files(name, found) for name in names]
        total = 0
        precedents: Precedents = {}
        for files in inputs:
            for document in _read_files(files, format, options, precedents, found):
                total += 1
                yield document
        if not total:
            raise empty_input(names)


def read(
    paths: Paths,
    *,
    format: str | None = None,
    wx: bool = False,
    groups: Literal["entity", "first"] = "entity",
    clusters: Literal["gold", "predicted"] | None = None,
    thorough: bool = False,
    diagnostics: Diagnostics | None = None,
) -> list[Document]:
    """All the documents of `stream`, as a list."""
    with collected_or_warned(diagnostics) as found:
        documents = stream(
            paths,
            format=format,
            wx=wx,
            groups=groups,
            clusters=clusters,
            thorough=thorough,
            diagnostics=found,
        )
        return list(documents)


def path_names(paths: Paths) -> list[str]:
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def empty_input(names: list[str]) -> InputError:
    place = Place(", ".join(STANDARD_INPUT if name == "-" else name for name in names))
    return InputError("the input is empty", "Give a file with at least one document.", place)


def input_files(path: PathLike, diagnostics: Diagnostics, without: Path | None = None) -> list[str]:
    """The path itself, or the data files below a folder, in sorted order, but for the folder `without`."""
    name = os.fspath(path)
    if name != "-" and not (name and Path(name).exists()):
        raise InputError("no such file or folder", "Check the path.", Place(name))
    if name == "-" or not Path(name).is_dir():
        return [name]
    files = []
    for entry in sorted(Path(name).iterdir()):
        if entry.name == UNFINISHED:
            diagnostics.damage("shards of a run that has not finished", Place(name))
        if entry.name.startswith(".") or (without and entry.is_dir() and entry.resolve() == without):
            continue
        if _NOT_DATA.fullmatch(entry.name):
            diagnostics.note(f"skipped {entry}, which is not data")
        elif entry.is_symlink() and entry.resolve() in (folder.resolve() for folder in entry.parents):
            diagnostics.note(f"skipped {entry}, which links to a folder above it")
        else:
            files += input_files(entry, diagnostics, without)
    return files


class FolderCheck:
    """Among annotated files, plain text is a stray note or a damaged file, and must not pass for data."""

    def __init__(self) -> None:
        self._examples: dict[bool, str] = {}  # a file that is plain text, and one that is not

    def admit(self, path: str, format: Format) -> None:
        is_text = format.name == PLAIN_TEXT
        if (other := self._examples.get(not is_text)) is not None:
            text, annotated = (path, other) if is_text else (other, path)
            raise InputError(
                f"plain text lies in one folder with annotated files such as {annotated}",
                "Move it away, or list the files that you want.",
                Place(text),
            )
        self._examples[is_text] = path


def _read_files(
    files: list[str],
    name: str | None,
    options: ReadOptions,
    precedents: Precedents,
    diagnostics: Diagnostics,
) -> Iterator[Document]:
    """The documents of one argument's files."""
    folder = FolderCheck()
    for path in files:
        with opened(path) as (label, file):
            source, document = Source(label, file, precedents=precedents), None
            if source.head:
                format = format_named(name) if name else input_format(source, diagnostics)
                folder.admit(path, format)
                for document in format.read(source, options, diagnostics):
                    yield document
            if document is None:
                diagnostics.damage(NO_DOCUMENT, source.at())


@contextmanager
def opened(path: str) -> Iterator[tuple[str, IO[Any]]]:
    """What messages call a file or `-`, and its stream."""
    if path == "-":
        yield STANDARD_INPUT, getattr(sys.stdin, "buffer", sys.stdin)
    else:
        with Path(path).open("rb") as file:
            yield path, file
