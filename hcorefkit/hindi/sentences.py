"""Where the sentences of a tokenised paragraph end."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hcorefkit.document import Span
from hcorefkit.hindi.function_words import AUXILIARIES, CLAUSE_ENDS, CONJUNCTIONS, PARTICLES, POSTPOSITIONS
from hcorefkit.hindi.spelling import DANDA, ELLIPSIS, folded, lexicon

STOPS = frozenset((DANDA, "?", "!"))
OPENING = frozenset(("(", "[", "{", "“", "‘", "‘‘", "«"))
CLOSING = frozenset((")", "]", "}", "”", "’", "’’", "»"))
STRAIGHT_QUOTES = frozenset(("'", '"', "''"))

_BULLETS = frozenset("-*•●▪◦·#>")
_NEVER_FIRST = (POSTPOSITIONS - {"पर"}) | AUXILIARIES | (PARTICLES - {"तो"}) | lexicon(", ; कि कहकर कहते नामक")
_NEVER_LAST = POSTPOSITIONS | CONJUNCTIONS | lexicon(", कि (")
#: Nobody wraps text wider than this many characters.
_WIDEST_WRAP = 140
#: A wrapped line, with the word that did not fit, is at least this share of its neighbours' width.
_FULL_LINE = 0.7


def sentence_ends(
    words: Sequence[str], offsets: Sequence[Span], line_starts: Sequence[int] = ()
) -> list[int]:
    """The index after each sentence. `line_starts` holds the index of each line's first word."""
    keys = list(map(folded, words))
    ends = {len(words), *_ends_at_stops(words, keys, offsets)}
    if len(line_starts) > 1:
        ends.update(_ends_at_line_breaks(words, keys, offsets, line_starts))
    ranges = pairwise(sorted({0, *ends}))
    return [end for start, end in ranges if not _is_list_number(keys, start, end)]


def _is_list_number(keys: Sequence[str], start: int, end: int) -> bool:
    return end == start + 2 < len(keys) and _starts_item(keys, start)


def _starts_item(keys: Sequence[str], index: int) -> bool:
    number = keys[index]
    return number.isdecimal() and len(number) <= 2 and keys[index + 1 : index + 2] in ([DANDA], [")"])


def _ends_at_stops(words: Sequence[str], keys: Sequence[str], offsets: Sequence[Span]) -> Iterator[int]:
    open_quotes: set[str] = set()
    ending = False  # a stop has been seen, and only closing marks since
    for index, key in enumerate(keys):
        closes = words[index] in CLOSING
        if words[index] in STRAIGHT_QUOTES:
            closes = _quote_closes(offsets, index, words[index] in open_quotes, ending)
            (open_quotes.discard if closes else open_quotes.add)(words[index])
        if key in STOPS or (key == ELLIPSIS and index and keys[index - 1] in CLAUSE_ENDS):
            ending = True
        elif ending and not closes and key != ELLIPSIS:
            ending = False
            # A quoted title or a question can sit inside a sentence; a bare full stop is always believed.
            if keys[index - 1] == DANDA or key not in _NEVER_FIRST:
                yield index


def _quote_closes(offsets: Sequence[Span], index: int, is_open: bool, after_stop: bool) -> bool:
    touches_left = index > 0 and offsets[index - 1][1] == offsets[index][0]
    touches_right = index + 1 < len(offsets) and offsets[index][1] == offsets[index + 1][0]
    if touches_left != touches_right:
        return touches_left
    return is_open or (after_stop and index + 1 == len(offsets))


def _ends_at_line_breaks(
    words: Sequence[str], keys: Sequence[str], offsets: Sequence[Span], line_starts: Sequence[int]
) -> Iterator[int]:
    """The breaks after headlines, list items and unpunctuated lines, but not those of hard wrapping."""
    punctuated = not STOPS.isdisjoint(keys)
    # Widths are of folded words, so that they do not depend on the encoding.
    widths = [
        sum(len(keys[i]) + (i > start and offsets[i - 1][1] < offsets[i][0]) for i in range(start, end))
        for start, end in pairwise([*line_starts, len(keys)])
    ]
    for line, start in enumerate(line_starts[1:]):
        last, first = keys[start - 1], keys[start]
        width = max(widths[max(line - 1, 0) : line + 2])
        if first in STOPS or words[start] in CLOSING or first in _NEVER_FIRST:
            continue
        is_short = not punctuated or widths[line] + 1 + len(first) < _FULL_LINE * width
        is_numbered = _starts_item(keys, line_starts[line]) and _starts_item(keys, start)
        if width > _WIDEST_WRAP or first in _BULLETS or is_numbered or (is_short and last not in _NEVER_LAST):
            yield start
