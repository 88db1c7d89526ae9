"""Parts of a file that can be read by themselves: in another process, or after an earlier part's error."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hcorefkit.errors import Place
from hcorefkit.formats.boundaries import later_starts
from hcorefkit.formats.source import Before, Source

_DECLARATION = re.compile(rb"#[ \t]*global\.Entity.*\n")
_NAME = re.compile(
    rb'"(?:doc_key|document_id|doc_id|id)"\s*:\s*"([^"\n]+)"|#\s*begin document \(?([^)\r\n]+)'
    rb"""|#\s*newdoc id\s*=\s*(\S+)|<document\s+id\s*=\s*['"]([^'"\n]+)"""
)


class Piece(NamedTuple):
    """The bytes of whole documents, and what their reader must know of the file before them."""

    path: str
    format: str
    data: bytes
    before: Before = Before()

    @property
    def start(self) -> Place:
        return Place(self.path, self.before.lines + 1)

    def source(self) -> Source:
        return Source(self.path, io.BytesIO(self.data), self.before)

    def divided(self) -> Iterator["Piece"]:
        """A piece for each document, as far as the format shows where they start."""
        lines, documents, declaration = self.before
        for start, end in pairwise([0, *later_starts(self.data, self.format), len(self.data)]):
            data = self.data[start:end]
            yield Piece(self.path, self.format, data, Before(lines, documents, declaration))
            lines, documents = lines + data.count(b"\n"), documents + 1
            if self.format == "corefud" and (declared := _DECLARATION.findall(data)):
                declaration = declared[-1].decode(errors="replace")

    def apparent_id(self) -> str | None:
        """The first document's id, for a message when it cannot be read."""
        found = _NAME.search(self.data)
        id = b"".join(found.groups(b"")).decode(errors="replace")[:100] if found else ""
        return id if id and id.isprintable() else None
