"""A saved benchmark: `results.json`, and each row's file in `predictions/`."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from hcorefkit.benchmarking.results import FORMAT_VERSION, Comparison
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place
from hcorefkit.formats.writing import write
from hcorefkit.output import PathLike
from hcorefkit.systems.folders import OutputFolder

RESULTS = "results.json"
PREDICTIONS = "predictions"


class _Versioned(msgspec.Struct):
    format_version: int


def load_results(path: PathLike) -> Comparison:
    """The comparison in a saved folder, or in a JSON report."""
    file = Path(path) / RESULTS if Path(path).is_dir() else Path(path)
    try:
        text = file.read_text(encoding="utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).format_version) > FORMAT_VERSION:
            raise InputError(f"results format {version} is too new", "Upgrade hcorefkit.", Place(str(file)))
        result = msgspec.json.decode(text, type=Comparison)
        if not any(row.metrics or row.detector for row in result.rows):
            raise ValueError("there are no figures")
    except (OSError, ValueError, msgspec.DecodeError) as error:
        remedy = "Name a folder that `hcorefkit benchmark --save` wrote."
        raise InputError(f"not a saved benchmark: {error}", remedy, Place(str(file))) from None
    return result


class Store:
    """The folder that a benchmark fills while it runs. Each prediction gets a numbered file in it."""

    def __init__(self, folder: Path, destination: OutputFolder | None) -> None:
        self.folder = folder
        self._destination = destination
        self._count = 0
        (folder / PREDICTIONS).mkdir(parents=True)

    def write(self, name: str, documents: Sequence[Document], *, extension: str) -> Path:
        path = self._path(name, extension)
        write(documents, path, diagnostics=Diagnostics())
        return path

    def adopt(self, name: str, source: Path) -> str | None:
        """The saved name of a file or folder of predictions, which is copied in unless it is here."""
        if self._destination is None:
            return None
        if source.is_relative_to(self.folder):
            return source.name
        path = self._path(name, source.suffix)
        if source.is_dir():
            # Readers skip hidden files, and this very store may be among them.
            shutil.copytree(source, path, ignore=shutil.ignore_patterns(".*"))
        else:
            shutil.copyfile(source, path)
        return path.name

    def finish(self, result: Comparison) -> None:
        if self._destination is not None:
            (self.folder / RESULTS).write_text(result.render("json") + "\n", encoding="utf-8")
            self._destination.publish(self.folder)

    def _path(self, name: str, suffix: str) -> Path:
        self._count += 1
        safe = re.sub(r"[^A-Za-z0-9+-]+", "_", name)[:60].strip("_")
        return self.folder / PREDICTIONS / f"{self._count:02}-{safe}{suffix}"


@contextmanager
def open_store(save: PathLike | None, force: bool, gold: Sequence[Document]) -> Iterator[Store]:
    """A temporary store, which `finish` moves to `save` if that is given."""
    destination = None if save is None else OutputFolder(save, "a saved benchmark", load_results, force)
    if destination is not None:
        destination.refuse_holding(gold)
        destination.path.parent.mkdir(parents=True, exist_ok=True)
    beside = destination.path.parent if destination else None
    with TemporaryDirectory(prefix=".hcorefkit-", suffix=".partial", dir=beside) as scratch:
        yield Store(Path(scratch) / "results", destination)
