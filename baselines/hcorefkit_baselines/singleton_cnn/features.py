"""The binary features of each candidate: the paper's three, and ours, which come from the sieves."""

from collections.abc import Sequence

from hcorefkit.document import Document, Mention
from hcorefkit.hindi.pronouns import pronoun
from hcorefkit_baselines.rules.tags import word_classes
from hcorefkit_baselines.sieve.component import SieveLinker
from hcorefkit_baselines.singleton_cnn.settings import Features

# Saved models have a weight for each of these, in this order, so the list must not follow new sieves.
_SIEVES = (
    "title", "abbreviation", "acronym", "same-name", "short-name", "category", "same-noun", "same-head",
    "predicate", "event", "time-clause", "reflexive", "relative", "first", "second", "locative", "temporal",
    "third",
)  # fmt: skip
_CHAIN_LENGTHS = (2, 3, 5)
FEATURE_COUNTS: dict[Features, int] = {
    "none": 0,
    "paper": 3,
    "extended": 3 + len(_SIEVES) + len(_CHAIN_LENGTHS),
}


def binary_features(document: Document, mentions: Sequence[Mention], features: Features) -> list[list[bool]]:
    if features == "none":
        return [[] for _ in mentions]
    classes = word_classes(document)
    rows = [_of_the_paper(document, classes, mention) for mention in mentions]
    if features == "paper":
        return rows
    return [paper + ours for paper, ours in zip(rows, _of_the_sieves(document, mentions), strict=True)]


def _of_the_paper(document: Document, classes: str, mention: Mention) -> list[bool]:
    """Pronoun, proper name, first person."""
    entry = pronoun(document.words[mention.start]) if mention.end - mention.start == 1 else None
    return [
        entry is not None,
        classes[mention.end - 1] in "Pp",
        entry is not None and entry.category == "first",
    ]


def _of_the_sieves(document: Document, mentions: Sequence[Mention]) -> list[list[bool]]:
    """Which sieves link each mention, as anaphor or as antecedent, and how long its chain becomes."""
    linked_by, lengths = set(), {}
    for entity in SieveLinker().process(document.with_mentions(mentions)).entities:
        for mention in entity.mentions:
            lengths[mention.spans] = len(entity.mentions)
            for link in mention.links:
                linked_by |= {(mention.spans, link.kind), (link.target, link.kind)}
    return [
        [(mention.spans, sieve) in linked_by for sieve in _SIEVES]
        + [lengths[mention.spans] >= length for length in _CHAIN_LENGTHS]
        for mention in mentions
    ]
