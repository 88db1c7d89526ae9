"""All that decides a run's results, so that only the same run resumes it."""

import hashlib
import os
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.formats.reading import input_files
from hcorefkit.scaling.task import Task
from hcorefkit.systems.spec import is_folder, parse_spec


def identity(task: Task, files: Iterable[str], shard_words: int) -> dict[str, str]:
    """Each thing by the name that a message gives it. Cores and --keep-going change no finished shard."""
    system, options = task.system, task.options
    settings = {
        "the release of hcorefkit": version("hcorefkit"),
        "--system": system and system.spec,
        "--singletons": system and system.singletons,
        "--device": system and system.device,
        "--from": task.input_format,
        "--to": task.output_format,
        "--wx": options.wx,
        "--groups": options.groups,
        "--clusters": options.clusters,
        "--strict": task.strict,
        "--shard-words": shard_words,
        "the model's files": _digest(_model_files(system.spec) if system else []),
        "the input": _digest(files),
    }
    return {name: "not given" if value in (None, False) else str(value) for name, value in settings.items()}


def _model_files(spec: str) -> list[str]:
    folders = [name for target, options in parse_spec(spec) for name in (target, options.get("model", ""))]
    found = [str(Path(folder).expanduser()) for folder in folders if folder]
    return [file for folder in filter(is_folder, found) for file in input_files(folder, Diagnostics())]


def _digest(files: Iterable[str]) -> str:
    """Of contents and of names, which unnamed documents are called by. Files may move, or be copied."""
    total = hashlib.sha256()
    for name in files:
        path = Path(name)
        if name == "-" or not path.is_file():
            total.update(os.urandom(16))  # a pipe cannot be shown to hold what it held before
        else:
            with path.open("rb") as file:
                total.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
    return f"sha256:{total.hexdigest()}"
