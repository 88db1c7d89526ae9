"""Text with its pronouns replaced by what they refer to. It can only be written."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format
from hcorefkit_converters.text import printable, write_texts


class Resolved(Format):
    """Running text with pronouns replaced."""

    name = "resolved"

    def write(self, documents: Iterable[Document], out: TextIO, diagnostics: Diagnostics) -> None:
        write_texts(self._texts(documents, diagnostics), out, diagnostics)

    def _texts(self, documents: Iterable[Document], diagnostics: Diagnostics) -> Iterator[str]:
        from hcorefkit.resolution.rewriting import resolved_text

        for document in documents:
            if not document.entities and document.origin and not document.origin.edited:
                diagnostics.note("a document without chains is unchanged: `hcorefkit resolve` finds chains")
            yield resolved_text(printable(document))
