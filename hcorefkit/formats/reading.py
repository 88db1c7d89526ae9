"""Documents from files, folders and standard input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.detection import PLAIN_TEXT, format_named, input_format
from hcorefkit.formats.source import STANDARD_INPUT, Source
from hcorefkit.output import PathLike

Paths = PathLike | Iterable[PathLike]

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
    if groups not in ("entity", "first"):
        raise UsageError(f"groups={groups!r} is unknown", "Choose 'entity' or 'first'.")
    if clusters not in (None, "gold", "predicted"):
        raise UsageError(f"clusters={clusters!r} is unknown", "Choose 'gold' or 'predicted'.")
    options = ReadOptions(wx, groups, clusters, thorough)
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    with collected_or_warned(diagnostics) as found:
        # Listed first, so that a mistyped last name does not wait for all the others.
        inputs = [input_files(name, found) for name in names]
        total = 0
        for files in inputs:
            for document in _read_files(files, format, options, found):
                total += 1
                yield document
        if not total:
            place = Place(", ".join(STANDARD_INPUT if name == "-" else name for name in names))
            raise InputError("the input is empty", "Give a file with at least one document.", place)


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


def input_files(path: PathLike, diagnostics: Diagnostics) -> list[str]:
    """The path itself, or the data files below a folder, in sorted order."""
    name = os.fspath(path)
    if name != "-" and not (name and Path(name).exists()):
        raise InputError("no such file or folder", "Check the path.", Place(name))
    if name == "-" or not Path(name).is_dir():
        return [name]
    files = []
    for entry in sorted(Path(name).iterdir()):
        if entry.name.startswith("."):
            continue
        if _NOT_DATA.fullmatch(entry.name):
            diagnostics.note(f"skipped {entry}, which is not data")
        elif entry.is_symlink() and entry.resolve() in (folder.resolve() for folder in entry.parents):
            diagnostics.note(f"skipped {entry}, which links to a folder above it")
        else:
            files += input_files(entry, diagnostics)
    return files


def _read_files(
    files: list[str], name: str | None, options: ReadOptions, diagnostics: Diagnostics
) -> Iterator[Document]:
    """The documents of one argument's files."""
    examples: dict[bool, str] = {}  # a file that is plain text, and one that is not
    for path in files:
        with _opened(path) as source:
            if not source.head:
                diagnostics.damage("file without a document", source.at())
                continue
            format = format_named(name) if name else input_format(source, diagnostics)
            examples[format.name == PLAIN_TEXT] = path
            if len(examples) == 2:
                raise InputError(
                    f"plain text lies in one folder with annotated files such as {examples[False]}",
                    "Move it away, or list the files that you want.",
                    Place(examples[True]),
                )
            document = None
            for document in format.read(source, options, diagnostics):
                yield document
            if document is None:
                diagnostics.damage("file without a document", source.at())


@contextmanager
def _opened(path: str) -> Iterator[Source]:
    if path == "-":
        yield Source(STANDARD_INPUT, getattr(sys.stdin, "buffer", sys.stdin))
    else:
        with Path(path).open("rb") as file:
            yield Source(path, file)
