"""JSON lines, in four dialects. One reader tells each record's dialect by its keys."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar, TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.source import Source


class _Json(Format):
    #: A pattern for the keys that show this dialect.
    keys: ClassVar[str]

    def recognises(self, head: str) -> bool:
        return head.startswith(("{", "[")) and re.search(rf'"(?:{self.keys})"\s*:', head) is not None

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        from hcorefkit_converters.jsonl.reader import read_documents

        return read_documents(source, options, diagnostics)

    def render(self, document: Document, diagnostics: Diagnostics) -> str:
        from hcorefkit_converters.jsonl.writer import record_line

        return record_line(self, document, diagnostics)


class Jsonl(_Json):
    """The dialect of e2e-coref and DeepHCoref, and records of raw text."""

    name = "jsonl"
    extensions = (".jsonl", ".jsonlines", ".json", ".ndjson")
    holds = frozenset({"cross_sentence", "links", "scores", "speaker", "offsets"})
    keys = "doc_key|sentences|text"


class WlCoref(_Json):
    name = "wl-coref"
    holds = frozenset({"cross_sentence", "speaker"})
    keys = "cased_words"


class Fastcoref(_Json):
    name = "fastcoref"
    holds = frozenset({"cross_sentence", "speaker"})
    keys = "tokens"


class Scorch(_Json):
    name = "scorch"
    holds = frozenset({"cross_sentence"})
    keys = "clusters|mentions"

    def join(self, texts: Iterable[str], out: TextIO, diagnostics: Diagnostics) -> None:
        for number, text in enumerate(texts):
            if number == 1:
                diagnostics.note("scorch reads one document a file: give each line of the output a file")
            out.write(text)
