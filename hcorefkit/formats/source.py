"""One input as a stream of text that is never rewound."""

from collections.abc import Iterator
from typing import TextIO

from hcorefkit.errors import Place

BLOCK_CHARACTERS = 1 << 16


class Source:
    """Decoded text with "\\n" line ends and no byte-order mark. Iterate `blocks()` or `lines()` once."""

    def __init__(self, path: str, stream: TextIO) -> None:
        self.path = path
        self._stream = stream
        self._first = self._next_block()

    @property
    def head(self) -> str:
        """The first lines, for telling the format."""
        return self._first.lstrip()

    def _next_block(self) -> str:
        block = self._stream.read(BLOCK_CHARACTERS)
        return block if block.endswith("\n") else block + self._stream.readline()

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
