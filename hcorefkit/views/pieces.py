"""A document's text as the page draws it: pieces that a mention may begin and end between."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

import regex

from hcorefkit.document import Document, Mention, Span

ZERO = "∅"
#: Longer sentences are drawn as several rows, which keeps the two sides level and the layout quick.
ROW_WORDS = 150
_CLUSTER = regex.compile(r"\X")


class Pieces:
    """The words, the spaces before them, and a `∅` for each mention that has no word.

    `spaces` holds only what differs from one space. `mentions` gives each such mention with its document.
    """

    def __init__(self, document: Document, mentions: Iterable[tuple[Document, Mention]]) -> None:
        self._zeros = sorted(
            {_zero_place(owner, mention) for owner, mention in mentions if not mention.spans}
        )
        self._zero_positions = [position for position, _ in self._zeros]
        self.words, spaces = _words_and_spaces(document)
        self.spaces = {self._index(word): space for word, space in spaces.items()}
        for position in reversed(self._zero_positions):
            self.words.insert(position, ZERO)
        starts = [
            start + bisect_left(self._zeros, (start, number))
            for number, (start, _) in enumerate(document.sentences)
        ]
        #: `(sentence number, start, end)`, with the number 0 where a sentence goes on.
        self.rows = [
            (number if first == start else 0, first, min(first + ROW_WORDS, end))
            for number, (start, end) in enumerate(pairwise([*starts, len(self.words)]), 1)
            for first in range(start, end, ROW_WORDS)
        ]

    def _index(self, word: int) -> int:
        return word + bisect_right(self._zero_positions, word)

    def spans(self, owner: Document, mention: Mention) -> tuple[Span, ...]:
        if not self._zeros:
            return mention.spans
        if mention.spans:
            return tuple((self._index(start), self._index(end - 1) + 1) for start, end in mention.spans)
        place = _zero_place(owner, mention)
        index = place[0] + bisect_left(self._zeros, place)
        return ((index, index + 1),)


def _zero_place(document: Document, mention: Mention) -> tuple[int, int]:
    node = document.empty_nodes[mention.empty_nodes[0]]
    return node.position, node.sentence


def _words_and_spaces(document: Document) -> tuple[list[str], dict[int, str]]:
    text = document.text
    if text is None or (offsets := document.layers.get("offsets")) is None:
        return list(document.words), {}
    words = [text[start:end] for start, end in offsets]
    spaces = {}
    for index, ((_, end), (start, _)) in enumerate(pairwise(offsets), 1):
        if (space := text[end:start]) != " ":
            spaces[index] = space
        if not space:
            _keep_cluster_whole(words, index)
    return words, spaces


def _keep_cluster_whole(words: list[str], index: int) -> None:
    """Move a vowel sign, or the rest of a conjunct, back to the piece that holds its consonant.

    An element's edge inside a cluster would break its shape.
    """
    previous = index - 1
    while previous and not words[previous]:
        previous -= 1
    cut, joined = len(words[previous]), words[previous] + words[index]
    cut = next((cluster.end() for cluster in _CLUSTER.finditer(joined) if cluster.end() >= cut > 0), cut)
    words[previous], words[index] = joined[:cut], joined[cut:]
