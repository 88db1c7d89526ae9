"""Output that appears whole or not at all."""

import errno
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from hcorefkit.errors import Place, UsageError

PathLike = str | os.PathLike[str]


@contextmanager
def staged_file(path: PathLike) -> Iterator[Path]:
    """A temporary path that replaces `path` when the block succeeds, and is removed when it fails."""
    refuse_folder(path)
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    staged = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        yield staged
        if target.exists():
            shutil.copymode(target, staged)
        staged.replace(target)
    except OSError as error:
        if error.filename == str(staged):  # the user has never heard of it
            error.filename = os.fspath(path)
        raise
    finally:
        staged.unlink(missing_ok=True)


def refuse_folder(path: PathLike, remedy: str = "Name a file.") -> None:
    if Path(path).resolve().is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise UsageError("the output is a folder", remedy, Place(str(path)))


def is_stream(path: PathLike) -> bool:
    """Whether `path` is `-`, a pipe, a device or an open descriptor: to be written to, never replaced."""
    return _descriptor(path) is not None or Path(path).is_fifo() or Path(path).is_char_device()


def _descriptor(path: PathLike) -> int | None:
    """The number of the open file that a name such as /dev/stdout stands for."""
    name = os.fspath(path)
    if numbered := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", name):
        return int(numbered[1])
    return 1 if path == "-" else {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}.get(name)


@contextmanager
def text_output(path: PathLike) -> Iterator[TextIO]:
    """UTF-8 text to a staged file, or straight to a pipe, a device or (for `-`) standard output."""
    descriptor = _descriptor(path)
    if descriptor == 1:
        with naming_the_disk("<stdout>"), _standard_output() as stream:
            yield stream
    elif is_stream(path):
        target = path if descriptor is None else os.dup(descriptor)
        with naming_the_disk(path), open(target, "w", encoding="utf-8", newline="\n") as stream:  # noqa: PTH123
            yield stream
    else:
        with (
            naming_the_disk(path),
            staged_file(path) as staged,
            staged.open("w", encoding="utf-8", newline="\n") as stream,
        ):
            yield stream


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    try:
        yield sys.stdout
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # What is left in the buffer would fail once more, and loudly, when Python exits.
            with suppress(OSError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), sys.stdout.fileno())
            raise


@contextmanager
def naming_the_disk(path: PathLike) -> Iterator[None]:
    """A failed write does not say which file found no room."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            error.filename = os.fspath(path)
        raise


def refuse_overwriting(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise when `output` is one of the input files, under any name. `-` may be redirected to a file too."""
    written = _regular_file(output, sys.stdout)
    if written and any(_regular_file(source, sys.stdin) == written for source in inputs):
        name = "<stdout>" if output == "-" else str(output)
        raise UsageError("the output is also an input", "Write to another path.", Place(name))


def _regular_file(path: PathLike, standard: TextIO) -> tuple[int, int] | None:
    """What identifies the file at `path`, if there is one."""
    try:
        status = os.fstat(standard.fileno()) if path == "-" else Path(path).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
