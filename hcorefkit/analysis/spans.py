"""Which response mentions are a gold mention with the wrong boundaries."""

from collections.abc import Callable, Hashable, Mapping

from hcorefkit.document import Document, Mention
from hcorefkit.hindi.function_words import PARTICLES, POSTPOSITIONS
from hcorefkit.hindi.spelling import folded, lexicon

_TRAILING = POSTPOSITIONS | PARTICLES | lexicon("लिए लिये")


def core_words(document: Document, mention: Mention) -> list[int]:
    """The mention without punctuation at its edges, or postpositions and particles at its end."""
    inside = mention.word_indexes
    if len(inside) < 2 or not document.has_words:
        return inside
    words = document.words
    first, last = 0, len(inside) - 1
    while first < last and _trails(words[inside[last]]):
        last -= 1
    while first < last and _is_punctuation(words[inside[first]]):
        first += 1
    return inside[first : last + 1]


def content_head(document: Document, mention: Mention) -> int:
    """The mention's head, or the last word of its core when that head is a postposition or punctuation."""
    core, head = core_words(document, mention), document.head_of(mention)
    return head if core[0] <= head <= core[-1] else core[-1]


def near_misses(
    document: Document, gold: Mapping[int, Mention], response: Mapping[int, Mention]
) -> dict[int, int]:
    """Pair the mentions that scoring left unmatched, as response number to gold number.

    The same core is the best evidence, then the same last word of it (Hindi is head-final), then the same
    head. Among several candidates, the one closest in length wins.
    """
    tests: list[Callable[[Mention], Hashable]] = [
        lambda mention: tuple(core_words(document, mention)),
        lambda mention: core_words(document, mention)[-1],
        lambda mention: content_head(document, mention),
    ]
    pairs: dict[int, int] = {}
    missed = {number: mention for number, mention in gold.items() if mention.spans}
    for key in tests:
        candidates: dict[Hashable, dict[int, int]] = {}
        for number, mention in response.items():
            if mention.spans and number not in pairs:
                candidates.setdefault(key(mention), {})[number] = mention.end - mention.start
        for number, mention in list(missed.items()):
            if lengths := candidates.get(key(mention)):
                _, best = min((abs(mention.end - mention.start - size), n) for n, size in lengths.items())
                pairs[best] = number
                del lengths[best], missed[number]
    return pairs


def _trails(word: str) -> bool:
    return folded(word) in _TRAILING or _is_punctuation(word)


def _is_punctuation(word: str) -> bool:
    return not any(map(str.isalnum, folded(word)))
