"""One input as a stream of text that is never rewound."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from hcorefkit.errors import InputError, Place

BLOCK_BYTES = 1 << 16
#: A JSONL document is one line; this leaves room for several million words.
MAX_LINE_BYTES = 1 << 28
STANDARD_INPUT = "<stdin>"


class Source:
    """Decoded text with "\\n" line ends and no byte-order mark. Iterate `blocks()` or `lines()` once.

    `stream` gives UTF-8 bytes, or text.
    """

    def __init__(self, path: str, stream: IO[Any]) -> None:
        self.path = path
        self._stream = stream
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

    def _next_block(self) -> str:
        # Bytes are decoded here, not by a text stream, whose errors cannot be traced to a line.
        start = self._stream.read(BLOCK_BYTES)
        rest = self._stream.readline(MAX_LINE_BYTES)
        data: bytes = (start + rest).encode() if isinstance(start, str) else start + rest
        if len(rest) == MAX_LINE_BYTES:
            cause = f"a line is longer than {MAX_LINE_BYTES >> 20} MB"
            raise self._error_at(data, len(data) - 1, cause, "Put each document on a line of its own.")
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
        return Place(self.path, line)
