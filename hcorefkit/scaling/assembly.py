"""Outcomes, in input order, into files: the part of a run that has to know what came before."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from msgspec import Struct, field
from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.errors import InputError
from hcorefkit.formats.detection import format_named
from hcorefkit.formats.writing import DocumentNames
from hcorefkit.scaling.findings import add
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.worker import Finished, Outcome

_BY_PRODUCTS = ("mention heads", "mention scores", "links and their types", "links' confidences")


class Tally(Struct):
    """What went into one file. `ids` has each document's id and part as they were read, for shards alone."""

    diagnostics: Diagnostics
    ids: list[tuple[str, int | None]] | None = None
    batches: int = 0
    documents: int = 0
    words: int = 0
    failures: list[InputError] = field(default_factory=list)
    lacks_mentions: bool = True


class Assembler:
    """Writes the files of one run, among which no document's name repeats."""

    def __init__(self, task: Task) -> None:
        self.names = DocumentNames()
        self._task = task
        self._format = format_named(task.output_format)
        self._made_layers: set[str] = set()

    def accepted(self, outcomes: Iterable[Outcome], tally: Tally) -> Iterator[Finished] | None:
        """The good documents under their final names, or `None` if there is none to write."""
        documents = self._accepted(outcomes, tally)
        first = next(documents, None)
        return first and chain([first], documents)

    def _accepted(self, outcomes: Iterable[Outcome], tally: Tally) -> Iterator[Finished]:
        for outcome in outcomes:
            tally.batches += 1
            tally.lacks_mentions &= outcome.lacks_mentions
            self._made_layers |= outcome.made_layers
            add(tally.diagnostics, outcome.diagnostics)
            for entry in outcome.entries:
                result = self._named(entry, tally) if isinstance(entry, Finished) else entry
                if isinstance(result, Finished):
                    tally.documents += 1
                    tally.words += result.words
                    yield result
                elif self._task.keep_going:
                    tally.failures.append(result)
                else:
                    raise result

    def _named(self, finished: Finished, tally: Tally) -> Finished | InputError:
        label = finished.label
        if tally.ids is not None:
            tally.ids.append((label.id, label.part))
        try:
            id = self.names.apart(label, tally.diagnostics).id
        except InputError as error:
            return error
        if id == label.id:
            return finished
        document = replace(finished.document(), id=id)
        # The worker has counted the losses already.
        text = None if finished.text is None else self._format.render(document, Diagnostics())
        return finished._replace(text=text, content=document)

    def write(self, documents: Iterator[Finished], out: TextIO, tally: Tally) -> None:
        if self._format.renders:
            self._format.join((finished.text or "" for finished in documents), out, tally.diagnostics)
        else:
            self._format.write((finished.document() for finished in documents), out, tally.diagnostics)
        if self._task.system:
            self._forget_by_products(tally.diagnostics)

    def _forget_by_products(self, diagnostics: Diagnostics) -> None:
        """What the system worked out on the way was never the user's, so leaving it out is no loss."""
        layers = (f"values of the {layer} layer" for layer in (*self._made_layers, "offsets"))
        for kind in (*_BY_PRODUCTS, *layers):
            del diagnostics.losses[kind]
