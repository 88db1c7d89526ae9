"""Text with its pronouns replaced by what they refer to. It can only be written."""

from collections.abc import Iterable
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format
from hcorefkit_converters.text import printable, write_texts


class Resolved(Format):
    """Running text with pronouns replaced."""

    name = "resolved"

    def render(self, document: Document, diagnostics: Diagnostics) -> str:
        from hcorefkit.resolution.rewriting import resolved_text

        if not document.entities and document.origin and not document.origin.edited:
            diagnostics.note("a document without chains is unchanged: `hcorefkit resolve` finds chains")
        return resolved_text(printable(document))

    def join(self, texts: Iterable[str], out: TextIO, diagnostics: Diagnostics) -> None:
        write_texts(texts, out, diagnostics)
