"""Sieves for pronouns. Each takes one pronoun and gives its antecedent, if it finds one."""

from itertools import islice

from hcorefkit_baselines.rules import lexicon
from hcorefkit_baselines.sieve.discourse import Discourse
from hcorefkit_baselines.sieve.nouns import refers
from hcorefkit_baselines.sieve.phrase import Phrase
from hcorefkit_baselines.sieve.salience import Series, most_salient

_AGENTS = {"person", "animate", "body", "name"}
_WHERE = lexicon.forms("जहाँ जिधर")
#: These mostly mean "meanwhile".
_CONNECTIVES = lexicon.forms("इधर उधर वहीं")


def reflexive(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """The subject of the nearest governing verb that has one."""
    syntax = discourse.syntax
    emphasised = discourse.starting_at.get(phrase.end)
    if emphasised and not syntax.postposition(phrase.head) and emphasised.traits & {"person", "name"}:
        return emphasised  # खुद मंत्री ने
    before = discourse.ending_at.get(phrase.start)
    if before and before.pronoun and before.pronoun.postposition in ("का", "की", "के"):
        return before  # उनका अपना घर
    for word in syntax.upwards(syntax.governor[phrase.head]):
        subject = discourse.argument(word, "k1", "k4a", "pk1")
        if not subject or subject.head in (phrase.head, syntax.governor[phrase.head]):
            continue
        if subject.start < phrase.start or _can_act(discourse, subject):
            return subject
    return most_salient(discourse, phrase, "un")


def relative(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """The noun that the relative clause modifies, or else the nearest noun that can be meant."""
    syntax = discourse.syntax
    where = discourse.word(phrase.head) in _WHERE
    for word in islice(syntax.upwards(phrase.head), 4):
        if syntax.role[word] == "nmod__relc" and (noun := discourse.headed_by(syntax.governor[word])):
            return noun
    if discourse.word(phrase.head) == "जिससे" or (where and discourse.classes[phrase.start - 1] not in "xVA"):
        return None  # "so that" and "whereas"
    nouns = filter(refers, discourse.before(phrase, 0))
    return next((noun for noun in nouns if not where or "place" in discourse.traits(noun)), None)


def first_person(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """The subject of the verb of speech; in a quotation that runs on, the same speaker as before."""
    for verb in discourse.syntax.reporting_verbs(phrase.head):
        speaker = discourse.argument(verb, "k1", "k4a")
        if speaker and speaker is not phrase and _can_act(discourse, speaker):
            return speaker
    return _last_of_class(discourse, phrase, "first") or _last_speaker(discourse, phrase)


def second_person(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """Whom the verb of speech addresses, or else the same hearer as before."""
    for verb in discourse.syntax.reporting_verbs(phrase.head):
        hearer = discourse.argument(verb, "k4")
        if hearer and hearer is not phrase:
            return hearer
    return _last_of_class(discourse, phrase, "second")


def locative(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """The most salient place."""
    if discourse.word(phrase.head) in _CONNECTIVES or discourse.word(phrase.end) == "तक":
        return None
    return most_salient(discourse, phrase, "place")


def temporal(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """For तब, the जब that it answers, or else the last year or date."""
    if discourse.word(phrase.head) == "जब":
        return None
    for earlier in discourse.before(phrase, 1):
        answers = earlier.sentence == phrase.sentence and discourse.word(earlier.head) == "जब"
        if answers or (
            earlier.form == "name" and "time" in earlier.traits and earlier.noun not in lexicon.WEEKDAYS
        ):
            return earlier
    return None


def third_person(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    """The most salient mention of the right kind."""
    return most_salient(discourse, phrase, _series_of(phrase))


def _series_of(phrase: Phrase) -> Series:
    assert phrase.pronoun
    if phrase.pronoun.plural:
        return "un"
    return "is" if phrase.pronoun.proximal else "us" if phrase.pronoun.oblique else "vah"


def _can_act(discourse: Discourse, phrase: Phrase) -> bool:
    if phrase.pronoun:
        return not phrase.pronoun.proximal
    return bool(discourse.traits(phrase) & _AGENTS)


def _last_of_class(discourse: Discourse, phrase: Phrase, category: str) -> Phrase | None:
    return next(
        (p for p in discourse.before(phrase, 3) if p.pronoun and p.pronoun.category == category), None
    )


def _last_speaker(discourse: Discourse, phrase: Phrase) -> Phrase | None:
    for earlier in discourse.before(phrase, 4):
        reported = discourse.syntax.is_reported(earlier.head)
        if earlier.role == "k1" and not reported and _can_act(discourse, earlier):
            return earlier
    return None
