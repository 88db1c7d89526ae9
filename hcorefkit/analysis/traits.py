"""What sort of mention something is: the properties that errors are broken down by."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from hcorefkit.analysis.spans import content_head
from hcorefkit.document import Document, Mention, Span
from hcorefkit.hindi.pronouns import pronoun

PRONOUN = "pronoun"
ZERO = "zero"
#: Not a pronoun, in a gold file that has no tags to tell a name from a common noun.
UNTAGGED = "noun (no tags)"
NO_LINK = "no link"
NOT_IN_GOLD = "not in gold"
FIRST_MENTION = "first mention"

_DISTANCES = {0: "same sentence", 1: "1 sentence", 2: "2 sentences", 5: "3-5 sentences", 10: "6-10 sentences"}
DISTANCES = (*_DISTANCES.values(), "over 10 sentences", FIRST_MENTION)
_LENGTHS = {1: "1", 2: "2", 4: "3-4", 9: "5-9", 19: "10-19"}
CHAIN_LENGTHS = (*_LENGTHS.values(), "20 or more")

# Universal tags, the treebank's own (with C for part of a compound), Penn's and the BIS set's.
_TYPE_OF_TAG = {
    **dict.fromkeys(("PROPN", "NNP", "NNPC", "NNPS", "N_NNP"), "name"),
    **dict.fromkeys(("NOUN", "NN", "NNC", "NNS", "NST", "N_NN", "N_NST"), "common noun"),
    **dict.fromkeys(("PRON", "PRP", "PRP$", "PR_PRP"), PRONOUN),
}
_NO_TAG = ("", "_", "-", "X")

_LINK_TYPES = {
    "Coreference": "Identity Noun-Noun NounComplement Apposition Abbreviation InferedRelation PartOf RPartOf",
    "Anaphora": "C E T RC RE RT ?",
}


class Traits(NamedTuple):
    """`distance` is in sentences, back to the chain's previous mention; a first mention has none."""

    mention_type: str
    pronoun_class: str | None
    link_type: str | None
    distance: int | None
    chain_length: int


class MentionTypes:
    """Tells the type and pronoun class of a document's mentions, once for a mention that both sides have."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._tags = [document.layers[layer] for layer in ("upos", "xpos") if layer in document.layers]
        self._known: dict[tuple[tuple[Span, ...], int | None], tuple[str, str | None]] = {}

    def of(self, mention: Mention) -> tuple[str, str | None]:
        if not mention.spans or mention.empty_head is not None:
            return ZERO, None
        key = mention.spans, mention.head
        if key not in self._known:
            self._known[key] = self._of_word(content_head(self._document, mention))
        return self._known[key]

    def _of_word(self, word: int) -> tuple[str, str | None]:
        tags = [column[word] for column in self._tags if column[word] not in _NO_TAG]
        tagged = next(filter(None, map(_TYPE_OF_TAG.get, tags)), "other") if tags else UNTAGGED
        # A name may be spelt like a pronoun, as the party आप is.
        if tagged != "name" and (entry := pronoun(self._document.words[word])):
            return PRONOUN, entry.category
        return tagged, "other" if tagged == PRONOUN else None


def link_type(mention: Mention) -> str | None:
    """The kind of the mention's first link, in one spelling where it is one of the corpus's."""
    for link in mention.links:
        if link.kind:
            return _standard_spelling(link.kind)
    return None


def _letters(kind: str) -> str:
    """Blind to case, separators and doubled letters."""
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[-_\s]", "", kind.casefold()))


_STANDARD = {
    _letters(family + name): f"{family}-{name}"
    for family, names in _LINK_TYPES.items()
    for name in names.split()
} | {_letters("Coreference-Bracketed/Abbraviation"): "Coreference-Abbreviation"}


@lru_cache(maxsize=1024)
def _standard_spelling(kind: str) -> str:
    return _STANDARD.get(_letters(kind), kind)


def distance_group(distance: int | None) -> str:
    return FIRST_MENTION if distance is None else DISTANCES[bisect_left(tuple(_DISTANCES), distance)]


def length_group(length: int) -> str:
    return CHAIN_LENGTHS[bisect_left(tuple(_LENGTHS), length)]
