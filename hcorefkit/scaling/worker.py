"""The work on one batch: reading, resolving and rendering. It is the same code in every kind of run."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Origin
from hcorefkit.errors import HcorefkitError, InputError
from hcorefkit.formats.detection import PLAIN_TEXT, format_named
from hcorefkit.formats.pieces import Piece
from hcorefkit.formats.reading import NO_DOCUMENT
from hcorefkit.formats.writing import require_writable
from hcorefkit.scaling.batches import Batch, Reading
from hcorefkit.scaling.findings import add
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.unread import may_hold_several, with_rest_unread

Entry = Document | InputError


class Finished(NamedTuple):
    """A document that is ready to be written.

    `label` is the document without its content. `text` is there if the format renders. `content` is pickled
    when it comes from another process, as it is needed only where there is no text or the name must change.
    """

    label: Document
    words: int
    text: str | None
    content: Document | bytes

    def document(self) -> Document:
        if isinstance(self.content, Document):
            return self.content
        import pickle

        document: Document = pickle.loads(self.content)
        return document


class Outcome(Struct):
    """A batch's results in input order, with an error in place of each bad document."""

    diagnostics: Diagnostics
    entries: list[Finished | InputError] = field(default_factory=list)
    #: The layers that the system makes, and whether it has found none of the gold mentions that it takes.
    made_layers: frozenset[str] = frozenset()
    lacks_mentions: bool = False


class Worker:
    """Loads the system once, and is then called with one batch after another."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._format = format_named(task.output_format)
        self._pipeline = None
        if task.system:
            from hcorefkit.systems.pipeline import load

            self._pipeline = load(task.system.spec, device=task.system.device)

    def __call__(self, batch: Batch) -> Outcome:
        outcome = Outcome(self._task.collector())
        entries: list[Entry] = []
        for item in batch:
            for reading in self._read(item) if isinstance(item, Piece) else [item]:
                entries += reading.entries
                add(outcome.diagnostics, reading.diagnostics)
        documents = [entry for entry in entries if isinstance(entry, Document)]
        if pipeline := self._pipeline:
            outcome.made_layers = frozenset().union(*(stage.component.gives for stage in pipeline.stages))
            outcome.lacks_mentions = pipeline.uses_gold_mentions and not any(d.entities for d in documents)
        results = iter(self._resolved(documents))
        for entry in entries:
            result = next(results) if isinstance(entry, Document) else entry
            outcome.entries.append(
                self._finished(result, outcome.diagnostics) if isinstance(result, Document) else result
            )
        return outcome

    def _read(self, piece: Piece) -> Iterator[Reading]:
        """A reader stops at an error, so a piece that has one is read again, each document by itself."""
        reading = self._reading(piece)
        if all(isinstance(entry, Document) for entry in reading.entries):
            yield reading
        else:
            yield from map(self._reading, piece.divided())

    def _reading(self, piece: Piece) -> Reading:
        entries: list[Entry] = []
        found = self._task.collector()
        try:
            source = piece.source()
            for document in format_named(piece.format).read(source, self._task.options, found):
                entries.append(document)
            if not entries and not piece.before.documents:
                found.damage(NO_DOCUMENT, source.at())
        except InputError as error:
            entries.append(self._explained(error, piece, is_first=not entries))
        return Reading(entries, found)

    def _explained(self, error: InputError, piece: Piece, is_first: bool) -> InputError:
        error = InputError(error.cause, error.remedy, error.place or piece.start)
        if piece.format == PLAIN_TEXT:
            return error
        if not is_first or may_hold_several(piece):
            return with_rest_unread(error, piece) if self._task.keep_going else error
        if (id := piece.apparent_id()) and f"document {id}" not in error.cause:
            return InputError(f"{error.cause}, in document {id}", error.remedy, error.place)
        return error

    def _resolved(self, documents: list[Document]) -> list[Entry]:
        if not (self._pipeline and self._task.system):
            return list(documents)
        try:
            return list(self._pipeline.run(documents, singletons=self._task.system.singletons))
        except Exception as error:  # a component can fail in any way
            if not _may_be_the_fault_of(documents, error):
                raise
            if len(documents) == 1:
                return [_blamed_on(documents[0], error)]
        results: list[Entry] = []
        for document in documents:
            results += self._resolved([document])
        return results

    def _finished(self, document: Document, diagnostics: Diagnostics) -> Finished | InputError:
        try:
            require_writable(document, self._format.name)
            text = self._format.render(document, diagnostics) if self._format.renders else None
        except InputError as error:
            return error
        origin = document.origin and Origin(
            document.origin.format, document.origin.place, document.origin.named
        )
        label = Document(document.id, (), (), part=document.part, origin=origin)
        return Finished(label, len(document.words), text, document)


def _may_be_the_fault_of(documents: list[Document], error: Exception) -> bool:
    """A missing model or a full disk would make every document look bad."""
    if isinstance(error, InputError):
        return error.place is None or any(error.place == document.place for document in documents)
    return not isinstance(error, HcorefkitError | OSError | ImportError)


def _blamed_on(document: Document, error: Exception) -> InputError:
    if isinstance(error, InputError):
        naming = "" if f"document {document.name}" in error.cause else f", in document {document.name}"
        return InputError(error.cause + naming, error.remedy, document.place)
    cause = f"the system failed on document {document.name}: {type(error).__name__}: {error}"
    blamed = InputError(cause, " ".join(getattr(error, "__notes__", ())), document.place)
    blamed.__cause__ = error
    return blamed
