"""What the CoNLL and JSON readers keep, so that a file converted to its own format loses nothing."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from hcorefkit.document import Document, Entity


class Verbatim(Struct, frozen=True):
    """A document as its file had it, beside what was read from it, to tell later whether it still holds."""

    content: Any
    id: str
    words: Sequence[str]
    entities: tuple[Entity, ...] | None

    def has_entities_of(self, document: Document) -> bool:
        return not (document.origin and document.origin.edited) and self.entities == document.entities


def verbatim(document: Document, format: str) -> Verbatim | None:
    """What `format` kept of this document, if it read it and the words are the same."""
    origin = document.origin
    if origin is None or origin.format != format or not isinstance(origin.native, Verbatim):
        return None
    return origin.native if origin.native.words == document.words else None


def key_of(document: Document) -> str:
    """The id in a format without parts. A later part is `ID_PART`, as in e2e-coref."""
    return f"{document.id}_{document.part}" if document.part else document.id


def id_of(key: str, part: int | None) -> str:
    """The reverse of `key_of`."""
    return key.removesuffix(f"_{part}") if part else key


def has_words(words: tuple[str, ...]) -> bool:
    return not words or words[0] != "_" or words.count("_") < len(words)
