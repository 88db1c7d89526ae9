"""`convert` and `resolve_files`: what the commands `convert` and `resolve` do."""

import os
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.errors import Place, UsageError
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.detection import DEFAULT_OUTPUT, PLAIN_TEXT, format_named, output_format
from hcorefkit.formats.reading import Paths, path_names
from hcorefkit.output import PathLike
from hcorefkit.scaling.running import Run, Runner
from hcorefkit.scaling.task import System, Task

SHARD_WORDS = 100_000


class RunOptions(TypedDict, total=False):
    """`format`, `wx`, `groups`, `clusters` and `diagnostics` are those of `stream`."""

    format: str | None
    wx: bool
    groups: Literal["entity", "first"]
    clusters: Literal["gold", "predicted"] | None
    diagnostics: Diagnostics | None
    #: The output's format, where its extension is not to decide.
    to: str | None
    #: Cores in all, each with a worker process. Without it the work is done in this process.
    jobs: int | None
    #: True starts a local Ray. A string is a cluster's address.
    ray: bool | str
    #: List bad documents in `Run.failures` and write the others, rather than raise at the first.
    keep_going: bool
    #: The words after which a shard ends.
    shard_words: int | None


def convert(inputs: Paths, output: PathLike, **options: Unpack[RunOptions]) -> Run:
    """Write the documents of files, folders or `-` to `output`, in input order.

    An `output` that is a folder, or a string that ends in a slash, gets shards, and the same call resumes an
    interrupted run.
    """
    with collected_or_warned(options.get("diagnostics")) as found:
        return _run(inputs, output, None, options, found)


def resolve_files(
    inputs: Paths,
    output: PathLike,
    *,
    system: PathLike = "lite",
    singletons: Literal["keep", "drop"] | None = None,
    device: str | None = None,
    **options: Unpack[RunOptions],
) -> Run:
    """`convert`, with the chains that `system` predicts: a SPEC or a model folder."""
    if not isinstance(system, str | os.PathLike):
        remedy = "For a Pipeline or a function, use write(pipeline.run(stream(inputs)), output)."
        raise UsageError("the system must be a SPEC or a model folder", remedy)
    with collected_or_warned(options.get("diagnostics")) as found:
        return _run(inputs, output, System(os.fspath(system), singletons, device), options, found)


def _run(
    inputs: Paths, output: PathLike, system: System | None, options: RunOptions, found: Diagnostics
) -> Run:
    if unknown := sorted(options.keys() - RunOptions.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    jobs, shard_words, to = options.get("jobs"), options.get("shard_words"), options.get("to")
    for name, number in (("jobs", jobs), ("shard_words", shard_words)):
        if number is not None and number < 1:
            raise UsageError(f"{name}={number} is too few", "Give 1 or more.")
    is_folder = output != "-" and (Path(output).is_dir() or os.fspath(output).endswith(("/", os.sep)))
    if shard_words and not is_folder:
        raise UsageError("--shard-words needs a folder as the output", "End the output's name with /.")
    format = format_named(to or DEFAULT_OUTPUT) if is_folder else output_format(output, to)
    if system and format.name == PLAIN_TEXT:
        raise UsageError(
            "plain text cannot hold the chains, so the result would be thrown away",
            "Use --to resolved for text with pronouns replaced, or another extension, such as .jsonl.",
            None if to else Place(os.fspath(output)),
        )
    task = Task(
        input_format=options.get("format"),
        options=ReadOptions(
            options.get("wx", False), options.get("groups", "entity"), options.get("clusters")
        ),
        system=system,
        output_format=format.name,
        keep_going=options.get("keep_going", False),
        strict=found.strict,
        examples=found.examples,
    )
    runner = Runner(task, path_names(inputs), jobs, options.get("ray", False), found)
    return runner.to_shards(Path(output), shard_words or SHARD_WORDS) if is_folder else runner.to_file(output)
