"""One input as a stream of text that is never rewound."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from hcorefkit.errors import InputError, Place

BLOCK_BYTES = 1 << 16
#: A JSONL document is one line; this leaves room for several million words.
MAX_LINE_BYTES = 1 << 28
STANDARD_INPUT = "<stdin>"

#: For a kind of record, the place of the first that has some property, and of the first that lacks it.
Precedents = dict[tuple[str, bool], Place]


class Before(NamedTuple):
    """How much of a file precedes the part being read, and its last `# global.Entity` line."""

    lines: int = 0
    documents: int = 0
    declaration: str = ""


def byte_blocks(stream: IO[Any], path: str) -> Iterator[bytes]:
    """Large blocks of whole lines, from a stream of UTF-8 bytes or of text."""
    lines = 0
    while start := stream.read(BLOCK_BYTES):
        rest = stream.readline(MAX_LINE_BYTES)
        data: bytes = (start + rest).encode() if isinstance(start, str) else start + rest
        if len(rest) == MAX_LINE_BYTES:
            place = Place(path, lines + data.count(b"\n", 0, -1) + 1)
            cause = f"a line is longer than {MAX_LINE_BYTES >> 20} MB"
            raise InputError(cause, "Put each document on a line of its own.", place)
        lines += data.count(b"\n")
        yield data


class Source:
    """Decoded text with "\\n" line ends and no byte-order mark. Iterate `blocks()` or `lines()` once.

    `content` is a stream, or its `byte_blocks`. A reader counts lines from 1, and `at` adds those `before`.
    `precedents` is shared by all the files of one input, so that a reader can hold a record to those before
    it. It is `None` where the reader may see only a part of the input, as in a worker.
    """

    def __init__(
        self,
        path: str,
        content: IO[Any] | Iterable[bytes],
        before: Before | None = None,
        precedents: Precedents | None = None,
    ) -> None:
        self.path = path
        self.precedents = precedents
        self.before = before or Before()
        self._blocks = (
            byte_blocks(cast(IO[Any], content), path) if hasattr(content, "read") else iter(content)
        )
        self._lines_read = 0
        blocks = [self._next_block()]
        while blocks[-1].isspace():
            blocks.append(self._next_block())
        self._first = "".join(blocks)

    @property
    def head(self) -> str:
        """The first lines, for telling the format."""
        return self._first.lstrip()

    @property
    def head_line(self) -> int:
        """The line on which `head` starts."""
        return self._first.count("\n") - self.head.count("\n") + 1

    @property
    def stem(self) -> str:
        """The id for a document that has none."""
        return "stdin" if self.path == STANDARD_INPUT else Path(self.path).stem

    def numbered(self, number: int) -> str:
        """The id for the `number`th document read, counted from 1, if it has none."""
        number += self.before.documents
        return self.stem if number == 1 else f"{self.stem}_{number}"

    def _next_block(self) -> str:
        # Bytes are decoded here, not by a text stream, whose errors cannot be traced to a line.
        data = next(self._blocks, b"")
        remedy = "Save it as UTF-8 text (not UTF-16, and not compressed)."
        try:
            block = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise self._error_at(error.object, error.start, "the file is not UTF-8", remedy) from None
        if b"\0" in data:
            raise self._error_at(data, data.index(b"\0"), "the file has a NUL byte", remedy)
        self._lines_read += data.count(b"\n")
        if b"\r" in data:
            block = block.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        # Files joined with `cat` keep their marks.
        return block.replace("\n\ufeff", "\n") if "\ufeff" in block else block

    def _error_at(self, data: bytes, offset: int, cause: str, remedy: str) -> InputError:
        return InputError(cause, remedy, self.at(self._lines_read + data.count(b"\n", 0, offset) + 1))

    def blocks(self) -> Iterator[str]:
        """The text in large pieces of whole lines. Only the last may lack its newline."""
        block = self._first
        while block:
            yield block
            block = self._next_block()

    def lines(self) -> Iterator[str]:
        """Each line without its newline."""
        for block in self.blocks():
            yield from block.removesuffix("\n").split("\n")

    def at(self, line: int | None = None) -> Place:
        return Place(self.path, line and line + self.before.lines)
