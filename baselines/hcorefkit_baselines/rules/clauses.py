"""Clauses that a pronoun points to: यह … कि CLAUSE, जब CLAUSE, and CLAUSE इसलिए."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hcorefkit.document import Document, Span
from hcorefkit.hindi.spelling import folded
from hcorefkit_baselines.rules import lexicon

#: The furthest that कि may stand from its यह, and the longest clause, in words.
_GAP = 8
_LONGEST = 60
_SEQUELS = lexicon.forms("बाद पश्चात चलते बावजूद")
_ANTICIPATING = lexicon.forms("यह यही ऐसा")
_THEREFORE = lexicon.forms("इसलिए इसीलिए")
_OF_THAT = lexicon.forms("इसके उसके")
_CUES = _ANTICIPATING | _THEREFORE | _OF_THAT | {"जब"}


class ClauseReference(NamedTuple):
    kind: Literal["time", "event"]
    pronoun: int
    clause: Span


def clause_references(document: Document, classes: str) -> Iterator[ClauseReference]:
    words = [folded(word) for word in document.words]
    previous = 0
    for start, end in document.sentences:
        for index in range(start, end):
            word = words[index]
            if word not in _CUES or classes[index] == "D":
                continue
            ahead = words[index + 1 : min(end, index + _GAP)] or [""]
            if word in _ANTICIPATING and "कि" in ahead:
                closers = ("तो", ",") if ahead[0] in ("पूछे", "पूछने") else ("लेकिन",)
                if clause := _clause_from(words, classes, index + 2 + ahead.index("कि"), end, closers):
                    yield ClauseReference("event", index, clause)
            elif word == "जब" and ahead[0] not in ("तक", "भी"):
                if clause := _clause_from(words, classes, index + 1, end, ("तो", "तब", ",", "और")):
                    yield ClauseReference("time", index, clause)
            elif word in _THEREFORE or (word in _OF_THAT and ahead[0] in _SEQUELS):
                limit = start if index > start + 1 else previous
                if clause := _clause_before(words, classes, limit, index):
                    yield ClauseReference("event", index, clause)
        previous = start


def _clause_from(
    words: list[str], classes: str, start: int, limit: int, closers: tuple[str, ...]
) -> Span | None:
    """From `start` to the first verb that one of `closers` follows, or else to the last verb."""
    end = None
    for index in range(start, min(limit, start + _LONGEST)):
        if classes[index] in "VA":
            end = index + 1
            following = words[end : end + 1 + (words[end : end + 1] == [","])]
            if any(word in closers for word in following):
                break
    return (start, end) if end else None


def _clause_before(words: list[str], classes: str, limit: int, position: int) -> Span | None:
    """The clause that ends just before `position`, back to its कि or to `limit`."""
    ends = range(position, max(limit, position - 4), -1)
    end = next((end for end in ends if classes[end - 1] in "VA"), None)
    if end is None or end - limit > _LONGEST:
        return None
    start = next((i + 1 for i in range(end - 2, limit - 1, -1) if words[i] in ("कि", "चूंकि")), limit)
    return start + (classes[start] == "C"), end
