"""Shakti Standard Format: token-level or chunked, bare or in its XML wrapper."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.source import Source
from hcorefkit.layers import TEXT_LAYERS

# A sentence's tag and the start of a row, or a wrapper whose header may be long.
_LANDMARK = re.compile(
    r"^[ \t]*(<[^<>\n]*>[ \t]*)*<sentence\b[^<>\n]*>\s*(\d|<|$)|\A(<\?[^<>]*>\s*)?<document\s+id\s*=",
    re.IGNORECASE | re.MULTILINE,
)


class Ssf(Format):
    name = "ssf"
    extensions = (".ssf",)
    holds = frozenset(
        {"gaps", "cross_sentence", "empty_nodes", "heads", "links", "groups", "metadata", "misc"}
        | TEXT_LAYERS.keys() - {"offsets"}
    )

    def recognises(self, head: str) -> bool:
        return "<" in head and _LANDMARK.search(head) is not None

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        from hcorefkit_converters.ssf.reader import read_documents

        return read_documents(source, options, diagnostics)

    def write(self, documents: Iterable[Document], out: TextIO, diagnostics: Diagnostics) -> None:
        from hcorefkit_converters.ssf.writer import write_documents

        write_documents(documents, out, self.holds, diagnostics)
