"""Whatever a caller passes to `resolve`, as a document with text and offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise, zip_longest
from operator import index, itemgetter
from typing import Any

from hcorefkit.document import Document, Mention, Span
from hcorefkit.errors import InputError
from hcorefkit.hindi.detokenizer import with_text
from hcorefkit.hindi.sentences import sentence_ends
from hcorefkit.hindi.tokenizer import tokenize

Input = str | Sequence[str] | Sequence[Sequence[str]] | Document

_ACCEPTED = "Pass a string, a list of words, a list of sentences of words, or a Document."
_MISSING: Any = object()


def as_documents(texts: Iterable[Input], mentions: Iterable[Iterable[Span]] | None) -> Iterator[Document]:
    """Each text as a document, whose entities are the caller's mentions if there are any."""
    if mentions is None:
        yield from map(_as_document, texts)
        return
    for text, spans in zip_longest(texts, mentions, fillvalue=_MISSING):
        if text is _MISSING or spans is _MISSING:
            raise InputError("texts and mentions differ in number", "Give a list of mentions for each text.")
        document = _as_document(text)
        to_words = _words_at if isinstance(text, str) else _within_words
        ranges = {to_words(document, span) for span in _pairs(spans)}
        yield document.with_mentions(Mention.of(*span) for span in ranges)


def _as_document(text: Input) -> Document:
    if isinstance(text, str):
        return tokenize(text)
    if isinstance(text, Document):
        return with_text(text)
    items = _items(text)
    if not all(isinstance(item, str) for item in items):
        sentences = [_checked_words(_items(item)) for item in items]
    elif spaced := next((item for item in items if len(item.split(maxsplit=1)) > 1), None):
        raise InputError(
            f"a list of strings is the words of one text, but {spaced[:40]!r} has spaces in it",
            "For several texts use `resolve_many`; for such words, give a list of sentences.",
        )
    else:
        words = _checked_words(items)
        all_apart = [(2 * position, 2 * position + 1) for position in range(len(words))]
        sentences = [words[start:end] for start, end in pairwise([0, *sentence_ends(words, all_apart)])]
    return with_text(Document.from_sentences(sentences, id="text"))


def _items(value: object) -> list[Any]:
    if isinstance(value, str):
        raise InputError("the list mixes words with sentences", _ACCEPTED)
    if isinstance(value, bytes | bytearray | Mapping | Set) or not isinstance(value, Iterable):
        raise InputError(f"cannot resolve a value of type {type(value).__name__}", _ACCEPTED)
    return list(value)


def _checked_words(words: list[Any]) -> list[str]:
    for word in words:
        if not isinstance(word, str) or not word.strip():
            raise InputError(f"{word!r:.40} is not a word", "Give each word as a string that is not blank.")
    return words


def _pairs(spans: Iterable[Span]) -> list[Span]:
    try:
        return [(index(start), index(end)) for start, end in spans]
    except (TypeError, ValueError):
        raise InputError("mentions are not pairs of integers", "Give a list of (start, end).") from None


def _check_range(span: Span, size: int, unit: str) -> None:
    if not 0 <= span[0] < span[1] <= size:
        raise InputError(
            f"mention {span} is not a range within the {size} {unit} of the text",
            f"Count {unit} from 0 over the whole text, with the end excluded.",
        )


def _within_words(document: Document, span: Span) -> Span:
    _check_range(span, len(document.words), "words")
    return span


def _words_at(document: Document, span: Span) -> Span:
    """The words that a range of characters covers."""
    _check_range(span, len(document.text or ""), "characters")
    offsets = document.layers["offsets"]
    start = bisect_right(offsets, span[0], key=itemgetter(1))
    end = bisect_left(offsets, span[1], key=itemgetter(0))
    if start >= end:
        raise InputError(f"mention {span} holds no word", "Count characters from 0, with the end excluded.")
    for word in (start, end - 1):
        if offsets[word][0] < span[0] or offsets[word][1] > span[1]:
            raise InputError(
                f"mention {span} cuts the word {document.words[word]!r} at {offsets[word]}",
                "Count characters from 0 with the end excluded, or pass your own words.",
            )
    return start, end
