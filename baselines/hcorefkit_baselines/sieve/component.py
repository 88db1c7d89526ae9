"""The component `sieve`."""

from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.linking import link_mentions
from hcorefkit.systems.component import Component
from hcorefkit_baselines.sieve import clauses, names, nouns, pronouns
from hcorefkit_baselines.sieve.discourse import Discourse

#: Each passes over the whole document, the surest first.
_PASSES = {
    "title": names.title,
    "abbreviation": names.abbreviation,
    "acronym": names.acronym,
    "same-name": names.same_name,
    "short-name": names.short_name,
    "category": nouns.category,
    "same-noun": nouns.same_noun,
    "same-head": nouns.same_head,
    "predicate": nouns.predicate,
    "event": clauses.event,
    "time-clause": clauses.time_clause,
}
#: By pronoun class. They share one pass in reading order, since a resolved pronoun keeps its entity salient.
_PRONOUN_SIEVES = {
    "reflexive": pronouns.reflexive,
    "relative": pronouns.relative,
    "first": pronouns.first_person,
    "second": pronouns.second_person,
    "locative": pronouns.locative,
    "temporal": pronouns.temporal,
    "third": pronouns.third_person,
}
SIEVES = (*_PASSES, *_PRONOUN_SIEVES)


class SieveLinker(Component):
    """Links mentions by rules over dependencies, morphology and word lists.

    `off` names the sieves to skip, separated by commas.
    """

    kind = "linker"
    needs = frozenset({"upos"})
    uses = frozenset({"xpos", "feats", "head", "deprel", "karaka", "animacy"})
    usual_detector = "rules"

    def __init__(self, off: str = "") -> None:
        self._off = {name.strip() for name in off.split(",") if name.strip()}
        if unknown := sorted(self._off.difference(SIEVES)):
            raise UsageError(f"unknown sieve {unknown[0]!r}", f"Choose from: {', '.join(SIEVES)}.")

    def process(self, document: Document) -> Document:
        mentions = [mention for mention in document.mentions if mention.spans]
        discourse = Discourse(document, mentions)
        for name, sieve in _PASSES.items():
            if name not in self._off:
                for anaphor, antecedent in sieve(discourse):
                    discourse.link(anaphor, antecedent, name)
        for phrase in discourse.phrases:
            if not phrase.pronoun or phrase.pronoun.category in self._off or discourse.is_linked(phrase):
                continue
            if found := _PRONOUN_SIEVES[phrase.pronoun.category](discourse, phrase):
                discourse.link(phrase, found, phrase.pronoun.category)
        return document.with_clusters(link_mentions(mentions, discourse.links))
