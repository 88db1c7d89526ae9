"""One run, from the names of the inputs to a file or a folder of shards."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct, field

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.extras import require_extra
from hcorefkit.formats.detection import format_named
from hcorefkit.formats.reading import empty_input, input_files
from hcorefkit.output import PathLike, refuse_overwriting, text_output
from hcorefkit.scaling.assembly import Assembler, Tally
from hcorefkit.scaling.batches import BATCH_WORDS, Batch, batches
from hcorefkit.scaling.findings import add, stored
from hcorefkit.scaling.shards import Record, ShardFolder
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.worker import Outcome, Worker


class Run(Struct):
    """What was written, by this call and those it resumed, and an error for each document left out."""

    documents: int = 0
    words: int = 0
    failures: list[InputError] = field(default_factory=list)
    shards: list[Path] = field(default_factory=list)
    #: How many of the documents were there already.
    resumed: int = 0

    @property
    def ok(self) -> bool:
        return not self.failures


class _NothingToWriteError(Exception):
    """Keeps an old output from being replaced by an empty one."""


class Runner:
    """`jobs` and `ray` say where the batches go. With neither they stay in this process."""

    def __init__(
        self, task: Task, names: list[str], jobs: int | None, ray: bool | str, diagnostics: Diagnostics
    ) -> None:
        self._task = task
        self._names = names
        self._jobs = jobs
        self._ray = ray
        self._diagnostics = diagnostics
        self._assembler = Assembler(task)

    def to_file(self, path: PathLike) -> Run:
        arguments = [input_files(name, self._diagnostics) for name in self._names]
        refuse_overwriting(path, chain.from_iterable(arguments))
        tally = Tally(self._task.collector())
        outcomes = self._outcomes(batches(arguments, self._task, BATCH_WORDS))
        with suppress(_NothingToWriteError), text_output(path) as out, closing(outcomes):
            if not (documents := self._assembler.accepted(outcomes, tally)):
                raise _NothingToWriteError
            self._assembler.write(documents, out, tally)
            _require_mentions(tally.lacks_mentions)
        add(self._diagnostics, tally.diagnostics)
        return self._unless_empty(Run(tally.documents, tally.words, tally.failures))

    def to_shards(self, path: Path, shard_words: int) -> Run:
        from hcorefkit.scaling.identity import identity

        whole = path.resolve()
        if any(name != "-" and Path(name).resolve().is_relative_to(whole) for name in self._names):
            cause = "the output folder is or holds an input"
            raise UsageError(cause, "Name a new or empty folder.", Place(os.fspath(path)))
        arguments = [input_files(name, self._diagnostics, without=whole) for name in self._names]
        format = format_named(self._task.output_format)
        run, lacks_mentions = Run(), True
        with ShardFolder(path, (*format.extensions, f".{format.name}")[0]) as folder:
            done = list(self._resumed(folder, identity(self._task, chain(*arguments), shard_words)))
            todo = batches(arguments, self._task, min(BATCH_WORDS, shard_words))
            run.resumed = sum(record.documents for record in done)
            with closing(self._outcomes(islice(todo, sum(r.batches for r in done), None))) as outcomes:
                for record in chain(done, self._written(folder, outcomes, shard_words)):
                    run.documents += record.documents
                    run.words += record.words
                    run.failures += [InputError(*failure) for failure in record.failures]
                    run.shards += [path / record.shard] if record.shard else []
                    lacks_mentions &= record.lacks_mentions
                    add(self._diagnostics, record.findings)
            _require_mentions(lacks_mentions and bool(run.documents))
            folder.finish()
        return self._unless_empty(run)

    def _resumed(self, folder: ShardFolder, identity: dict[str, str]) -> Iterator[Record]:
        for record in folder.resume(identity):
            for id, part in record.ids:
                self._assembler.names.claim(id, part)
            record.ids = []
            yield record

    def _written(self, folder: ShardFolder, outcomes: Iterator[Outcome], words: int) -> Iterator[Record]:
        for first in outcomes:
            tally, shard = Tally(self._task.collector(), ids=[]), folder.shard_path()
            if documents := self._assembler.accepted(_until(words, tally, first, outcomes), tally):
                with folder.writing(shard) as out:
                    self._assembler.write(documents, out, tally)
            record = Record(
                shard=shard.name if documents else None,
                size=shard.stat().st_size if documents else 0,
                batches=tally.batches,
                documents=tally.documents,
                words=tally.words,
                ids=tally.ids or [],
                failures=[(error.cause, error.remedy, error.place) for error in tally.failures],
                findings=stored(tally.diagnostics),
                lacks_mentions=tally.lacks_mentions,
            )
            folder.commit(record)
            yield record

    def _outcomes(self, todo: Iterable[Batch]) -> Generator[Outcome, None, None]:
        remaining = iter(todo)
        if (first := next(remaining, None)) is None:
            return
        todo = chain([first], remaining)
        if self._ray:
            require_extra("ray", "--ray")
            from hcorefkit.scaling import ray_data

            address = None if self._ray is True or self._ray == "local" else self._ray
            yield from ray_data.outcomes(self._task, todo, address, self._jobs)
        elif self._jobs:
            from hcorefkit.scaling import pool

            yield from pool.outcomes(self._task, todo, self._jobs)
        else:
            yield from map(Worker(self._task), todo)

    def _unless_empty(self, run: Run) -> Run:
        if not run.documents and run.ok:
            raise empty_input(self._names)
        return run


def _until(words: int, tally: Tally, first: Outcome, others: Iterator[Outcome]) -> Iterator[Outcome]:
    """The outcomes of one shard, which ends with the batch that fills it."""
    yield first
    while tally.words < words and (outcome := next(others, None)):
        yield outcome


def _require_mentions(lacks_mentions: bool) -> None:
    if lacks_mentions:
        raise InputError("the input has no mentions for `gold` to take", "Name another detector, or none.")
