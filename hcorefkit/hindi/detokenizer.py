"""Running text for a document that has only words."""

from msgspec.structs import replace

from hcorefkit.document import Document, Span
from hcorefkit.hindi.sentences import CLOSING, OPENING, STOPS, STRAIGHT_QUOTES
from hcorefkit.hindi.spelling import ELLIPSIS, canonical

_JOINERS = frozenset(("-", "/"))
_NO_SPACE_BEFORE = STOPS | _JOINERS | {",", ";", ":", "%", ELLIPSIS}
_NO_SPACE_AFTER = _JOINERS | {"₹", "$", "£", "€"}


def with_text(document: Document) -> Document:
    """The document with `text` and the `offsets` layer: its own, or else its words spaced as in print."""
    if document.text is not None and ("offsets" in document.layers or not document.words):
        return document if document.words else document.with_layers(offsets=())
    pieces: list[str] = []
    offsets: list[Span] = []
    position = 0
    gap = ""
    for start, end in document.sentences:
        words = ["-" if word == "-JOIN" else word for word in document.words[start:end]]
        for word, spaced in zip(words, _spaces_before(words), strict=True):
            gap = gap or " " * spaced
            pieces += (gap, word)
            offsets.append((position + len(gap), position := position + len(gap) + len(word)))
            gap = ""
        # Without a stop, only a blank line shows that the sentence has ended.
        gap = "\n\n" if STOPS.isdisjoint(map(canonical, words[-2:])) else " "
    return replace(document, text="".join(pieces)).with_layers(offsets=tuple(offsets))


def _spaces_before(words: list[str]) -> list[bool]:
    spaces = []
    open_quotes: set[str] = set()
    attached = True
    for index, word in enumerate(words):
        opens, closes = word in OPENING, word in CLOSING
        if word in STRAIGHT_QUOTES:
            closes = word in open_quotes or index == len(words) - 1
            opens = not closes
            open_quotes ^= {word}
        spaces.append(not (attached or closes or canonical(word) in _NO_SPACE_BEFORE))
        attached = opens or canonical(word) in _NO_SPACE_AFTER
    return spaces
