"""Output that appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from hcorefkit.errors import Place, UsageError

PathLike = str | os.PathLike[str]


@contextmanager
def staged_file(path: PathLike) -> Iterator[Path]:
    """A temporary path that replaces `path` when the block succeeds, and is removed when it fails."""
    target = Path(path).resolve()
    if target.is_dir():
        raise UsageError("the output is a folder", "Name a file.", Place(str(path)))
    target.parent.mkdir(parents=True, exist_ok=True)
    staged = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        yield staged
        if target.exists():
            shutil.copymode(target, staged)
        staged.replace(target)
    finally:
        staged.unlink(missing_ok=True)


@contextmanager
def text_output(path: PathLike) -> Iterator[TextIO]:
    """UTF-8 text to a staged file, or straight to a pipe, a device or (for `-`) standard output."""
    if path == "-":
        yield sys.stdout
        sys.stdout.flush()
    elif Path(path).is_fifo() or Path(path).is_char_device():
        with Path(path).open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
    else:
        with staged_file(path) as staged, staged.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream


def refuse_overwriting(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise when `output` is one of the input files, under any name."""
    if not Path(output).is_file():
        return
    for source in inputs:
        if Path(source).exists() and Path(source).samefile(output):
            raise UsageError("the output is also an input", "Write to another path.", Place(str(output)))
