"""A folder of shards, and the bookkeeping that lets a run resume.

A shard is on the disk before its record is, and a shard without a record is made again, with the same bytes.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

import msgspec
from msgspec import Struct

from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.formats.reading import UNFINISHED
from hcorefkit.output import naming_the_disk
from hcorefkit.scaling.findings import Findings

FORMAT_VERSION = 1
#: Hidden, and so not read as data.
BOOKS = ".hcorefkit"

_AFRESH = "Write to another folder, or delete this one to start afresh."
Stored = TypeVar("Stored")


class _Version(Struct):
    format_version: int


class _Manifest(_Version):
    run: dict[str, str]


class Record(Struct, kw_only=True):
    """A finished stretch of the input. It has no `shard` if none of its documents was good."""

    shard: str | None
    size: int
    batches: int
    documents: int
    words: int
    ids: list[tuple[str, int | None]]
    failures: list[tuple[str, str, Place | None]]
    findings: Findings
    lacks_mentions: bool


class ShardFolder:
    """Use as a context manager, which keeps other runs out."""

    def __init__(self, path: Path, extension: str) -> None:
        self.path = path
        self._extension = extension
        self._books = path / BOOKS
        self._count = 0

    def __enter__(self) -> "ShardFolder":
        if not self._books.is_dir() and self.path.exists() and any(self.path.iterdir()):
            cause = "the output folder holds other files"
            raise UsageError(cause, "Name a new or empty folder.", Place(str(self.path)))
        self._books.mkdir(parents=True, exist_ok=True)
        self._lock = (self._books / "lock").open("w")
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._lock.close()
                cause = "another run is writing to this folder"
                raise UsageError(cause, "Wait for it to end.", Place(str(self.path))) from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def resume(self, run: dict[str, str]) -> Iterator[Record]:
        """The records of what is done. A folder in which nothing was finished is free for any run."""
        manifest = self._books / "run.json"
        if manifest.exists() and (found := _load(manifest, _Version).format_version) > FORMAT_VERSION:
            cause = f"these shards have format version {found}, which is newer than this hcorefkit"
            raise InputError(cause, "Upgrade it.", Place(str(self.path)))
        if any(self.path.glob("part-*")) or self._record_path().exists():
            self._require_same(_load(manifest, _Manifest).run, run)
        else:
            self._store(manifest, _Manifest(FORMAT_VERSION, run))
        for path in self._books.glob("[0-9]*.json"):
            record = _load(path, Record)
            shard = self.path / (record.shard or "")
            if shard.is_file() and shard.stat().st_size != record.size:
                cause, remedy = "the shard was changed", "Move it away, and it will be made again."
                raise UsageError(cause, remedy, Place(str(shard)))
        while self._record_path().exists():
            record = _load(self._record_path(), Record)
            if record.shard and not self.shard_path().exists():
                break
            self._count += 1
            yield record
        (self.path / UNFINISHED).touch()

    def _require_same(self, before: dict[str, str], now: dict[str, str]) -> None:
        changes = [
            f"{name} changed"
            if value.startswith("sha256:")
            else f"{name} was {before.get(name)}, and is {value}"
            for name, value in now.items()
            if before.get(name) != value
        ]
        if changes:
            cause = f"these shards are of another run: {'; '.join(changes)}"
            raise UsageError(cause, _AFRESH, Place(str(self.path)))

    def shard_path(self) -> Path:
        """Of the shard that comes next."""
        return self.path / f"part-{self._count:06}{self._extension}"

    def _record_path(self) -> Path:
        return self._books / f"{self._count:06}.json"

    @contextmanager
    def writing(self, path: Path) -> Iterator[TextIO]:
        """A file that appears whole, even after a power cut. What a killed run left is written over."""
        staged = self._books / "partial"
        try:
            with naming_the_disk(path), staged.open("w", encoding="utf-8", newline="\n") as out:
                yield out
                out.flush()
                os.fsync(out.fileno())
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)

    def _store(self, path: Path, value: Struct) -> None:
        # Unlike msgspec, the standard encoder takes file names that are not UTF-8.
        with self.writing(path) as out:
            out.write(json.dumps(msgspec.to_builtins(value)))

    def commit(self, record: Record) -> None:
        self._store(self._record_path(), record)
        self._count += 1

    def finish(self) -> None:
        (self.path / UNFINISHED).unlink()


def _load(path: Path, type: type[Stored]) -> Stored:
    try:
        return msgspec.convert(json.loads(path.read_bytes()), type)
    except (ValueError, msgspec.ValidationError, FileNotFoundError) as error:
        raise InputError(f"the shards' bookkeeping is damaged: {error}", _AFRESH, Place(str(path))) from None
