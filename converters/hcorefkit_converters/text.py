"""Plain text: one document a file."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Origin
from hcorefkit.errors import InputError
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.flatten import flatten
from hcorefkit.formats.source import Source


class Text(Format):
    """Running text, which is tokenised on reading."""

    name = "text"
    extensions = (".txt",)
    holds = frozenset({"offsets"})

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        from hcorefkit.hindi.tokenizer import tokenize

        document = tokenize("".join(source.blocks()), source.stem)
        yield replace(document, origin=Origin(self.name, source.at(), named=False))

    def render(self, document: Document, diagnostics: Diagnostics) -> str:
        text = printable(document).text or ""
        diagnostics.loss("mentions", sum(len(entity.mentions) for entity in document.entities))
        flatten(document.with_entities(()), self.holds, diagnostics)
        return text

    def join(self, texts: Iterable[str], out: TextIO, diagnostics: Diagnostics) -> None:
        write_texts(texts, out, diagnostics)


def printable(document: Document) -> Document:
    """The document with its text, which takes words."""
    from hcorefkit.hindi.detokenizer import with_text

    if not document.has_words:
        cause = f"document {document.name} has no words"
        raise InputError(cause, "Use a file that holds the text.", document.place)
    return with_text(document)


def write_texts(texts: Iterable[str], out: TextIO, diagnostics: Diagnostics) -> None:
    """End each text with a newline, and part it from the next with a blank line."""
    for number, text in enumerate(texts):
        if number:
            diagnostics.loss("document boundaries (a blank line is written)")
            out.write("\n")
        out.write(text if text.endswith("\n") else text + "\n")
