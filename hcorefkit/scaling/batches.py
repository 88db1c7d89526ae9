"""Input files as batches of about equal work. They never depend on the number of workers."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, NamedTuple

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place
from hcorefkit.formats.boundaries import has_boundaries
from hcorefkit.formats.detection import PLAIN_TEXT, format_despite_bad_bytes, format_named, input_format
from hcorefkit.formats.pieces import Piece
from hcorefkit.formats.reading import NO_DOCUMENT, FolderCheck, opened
from hcorefkit.formats.source import Source, byte_blocks
from hcorefkit.scaling.findings import like
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.unread import with_rest_unread

#: Enough that handing a batch over costs little, and few enough that a small corpus keeps two cores busy.
BATCH_WORDS = 10_000
#: A larger file without boundaries is read as a stream, by the process that hands out the work.
WHOLE_FILE_BYTES = 1 << 22

#: Roughly, in Hindi. Text and JSON take 16.
_BYTES_A_WORD = {"conll2012": 64, "corefud": 128, "ssf": 256}


class Reading(NamedTuple):
    """What came of reading something: documents, an error for each bad one, and the damage."""

    entries: list[Document | InputError]
    diagnostics: Diagnostics


Batch = list[Piece | Reading]


def batches(arguments: list[list[str]], task: Task, words: int) -> Iterator[Batch]:
    """The files of each argument, in batches of about that many words."""
    batch: Batch = []
    size = 0
    for files in arguments:
        cutter = _Cutter(task, words)
        for item in chain.from_iterable(map(cutter.items, files)):
            batch.append(item)
            size += _size(item)
            if size >= words:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def single_documents(batch: Batch) -> Iterator[Batch]:
    for item in batch:
        if isinstance(item, Piece):
            for piece in item.divided():
                yield [piece]
        else:
            yield [item]


def place_of(batch: Batch) -> Place | None:
    first = batch[0]
    if isinstance(first, Piece):
        return first.start
    return first.entries[0].place if first.entries else None


def _size(item: Piece | Reading) -> int:
    """A guess at the words, and never 0."""
    if isinstance(item, Reading):
        return 1 + sum(len(entry.words) for entry in item.entries if isinstance(entry, Document))
    return 1 + len(item.data) // _BYTES_A_WORD.get(item.format, 16)


class _Cutter:
    """Cuts up the files of one argument."""

    def __init__(self, task: Task, words: int) -> None:
        self._task = task
        self._words = words
        self._folder = FolderCheck()

    def items(self, path: str) -> Iterator[Piece | Reading]:
        with opened(path) as (label, file):
            try:
                yield from self._file(label, file)
            except InputError as error:
                # Going on would leave out every annotated file for the sake of one stray text.
                if error.place and error.place.path != label:
                    raise
                failure = with_rest_unread(error) if self._task.keep_going else error
                yield Reading([failure], self._task.collector())

    def _file(self, path: str, file: IO[Any]) -> Iterator[Piece | Reading]:
        blocks, found = byte_blocks(file, path), self._task.collector()
        head: list[bytes] = []
        format = self._format(path, _copied_to(head, blocks), head, found)
        if format is None:
            found.damage(NO_DOCUMENT, Place(path))
        if found.notes or found.damage_counts:
            yield Reading([], found)
        if format is None:
            return
        self._folder.admit(path, format_named(format))
        start = Piece(path, format, b"".join(head))
        if has_boundaries(start.data, format):
            yield from self._pieces(start, blocks)
            return
        size = 0
        for block in blocks:
            head.append(block)
            size += len(block)
            if size > WHOLE_FILE_BYTES and format != PLAIN_TEXT:
                yield from self._streamed(format, Source(path, chain(head, blocks)))
                return
        yield start._replace(data=b"".join(head))

    def _format(
        self, path: str, blocks: Iterator[bytes], head: list[bytes], found: Diagnostics
    ) -> str | None:
        """The format's name, or `None` for a blank file."""
        named = self._task.input_format
        try:
            source = Source(path, blocks)
        except InputError:
            # A bad byte is the fault of its own document, not of those around it.
            if head and named:
                return named
            if head and (format := format_despite_bad_bytes(path, b"".join(head))):
                return format.name
            raise
        return (named or input_format(source, found).name) if source.head else None

    def _pieces(self, rest: Piece, blocks: Iterator[bytes]) -> Iterator[Piece]:
        waiting: list[bytes] = []
        size = 0
        failure = None
        try:
            for block in blocks:
                waiting.append(block)
                size += len(block)
                # Waiting until the text has grown a lot keeps a long document from being searched many times.
                if size > 4 * len(rest.data):
                    *whole, rest = rest._replace(data=b"".join([rest.data, *waiting])).divided()
                    yield from self._joined(whole)
                    waiting, size = [], 0
        except InputError as error:  # an overlong line must not take the documents above it along
            failure = error
        yield from self._joined(rest._replace(data=b"".join([rest.data, *waiting])).divided())
        if failure:
            raise failure

    def _joined(self, documents: Iterable[Piece]) -> Iterator[Piece]:
        """Neighbours as one piece, since starting a reader has its cost."""
        run: list[Piece] = []
        size = 0
        for piece in documents:
            run.append(piece)
            size += _size(piece)
            if size >= self._words // 4:
                yield _as_one(run)
                run, size = [], 0
        if run:
            yield _as_one(run)

    def _streamed(self, format: str, source: Source) -> Iterator[Reading]:
        found, document = self._task.collector(), None
        for document in format_named(format).read(source, self._task.options, found):
            yield Reading([document], _taken_from(found))
        if document is None:
            found.damage(NO_DOCUMENT, source.at())
        yield Reading([], found)


def _as_one(run: list[Piece]) -> Piece:
    return run[0]._replace(data=b"".join([piece.data for piece in run]))


def _copied_to(copies: list[bytes], blocks: Iterator[bytes]) -> Iterator[bytes]:
    for block in blocks:
        copies.append(block)
        yield block


def _taken_from(found: Diagnostics) -> Diagnostics:
    """What the collector holds, which leaves it empty."""
    taken = like(found)
    taken.__dict__, found.__dict__ = found.__dict__, taken.__dict__
    return taken
