"""Shakti Standard Format: token-level or chunked, bare or in its XML wrapper."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.source import Source

_START = re.compile(r"\s*<\??[a-z!]", re.IGNORECASE)
_LANDMARK = re.compile(r"^\s*<(sentence|document)\b", re.IGNORECASE | re.MULTILINE)


class Ssf(Format):
    name = "ssf"
    extensions = (".ssf",)

    def recognises(self, head: str) -> bool:
        return bool(_START.match(head) and _LANDMARK.search(head))

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        from hcorefkit_converters.ssf.reader import read_documents

        return read_documents(source, options, diagnostics)
