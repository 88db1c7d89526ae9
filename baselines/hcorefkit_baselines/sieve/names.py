"""Sieves for names: the titles beside them, their abbreviations, their repeats and their short forms."""

from collections import defaultdict, deque

from hcorefkit_baselines.rules import lexicon
from hcorefkit_baselines.sieve.discourse import Discourse, Links
from hcorefkit_baselines.sieve.phrase import Phrase

_AND = ("और", "व", "एवं", "तथा")
_ALIAS = ("(", "यानी", "यानि", "उर्फ")
#: How many earlier names that share a word are compared.
_NAMESAKES = 8


def title(discourse: Discourse) -> Links:
    """मुख्यमंत्री | सीमा वर्मा; both titles of विधायक और मंत्री | सीमा वर्मा; and an apposition after a comma."""
    for name in discourse.starting_at.values():
        if name.form != "name" or "time" in name.traits:
            continue
        before = discourse.ending_at.get(name.start)
        if not before and name.role == "rs" and discourse.word(name.start - 1) == ",":
            before = discourse.ending_at.get(name.start - 1)
        if not before or before.sentence != name.sentence or not _describes(discourse, before, name):
            continue
        yield name, before
        other = discourse.ending_at.get(before.start - 1)
        if other and other.noun in lexicon.TITLES and discourse.word(other.end) in _AND:
            yield before, other


def _describes(discourse: Discourse, phrase: Phrase, name: Phrase) -> bool:
    if phrase.form != "noun" or phrase.traits & {"plural", "time"}:
        return False
    governor = discourse.syntax.governor
    attached = governor[phrase.head] == name.head or governor[name.head] == phrase.head
    return attached or (phrase.noun in lexicon.TITLES and not name.traits & {"body", "place"})


def abbreviation(discourse: Discourse) -> Links:
    """नगर विकास परिषद ( नविप ), and a name after यानी or उर्फ."""
    for phrase in discourse.starting_at.values():
        marker = discourse.word(phrase.start - 1)
        full = discourse.ending_at.get(phrase.start - 1)
        if phrase.form != "name" or marker not in _ALIAS or not full:
            continue
        if marker != "(" or (discourse.word(phrase.end) == ")" and len(full.stems) > 1):
            yield phrase, full


def acronym(discourse: Discourse) -> Links:
    """लोजपा for लोक जनशक्ति पार्टी: one syllable from the start of each word."""
    by_initials: dict[str, Phrase] = {}
    for phrase in discourse.phrases:
        if phrase.form == "name" and len(phrase.stems) > 1:
            words = discourse.words[phrase.start : phrase.end]
            by_initials["".join(word[:1] for word in words)] = phrase
        elif phrase.form == "name":
            letters = "".join(filter(str.isalpha, discourse.word(phrase.head)))  # vowel signs are not letters
            if len(letters) > 2 and letters in by_initials:
                yield phrase, by_initials.pop(letters)


def same_name(discourse: Discourse) -> Links:
    """A name again, however it is spaced, and with or without a word such as जिला after it."""
    latest: dict[str, Phrase] = {}
    for phrase in discourse.phrases:
        if phrase.form in ("name", "noun") and (
            "time" not in phrase.traits or phrase.noun in lexicon.WEEKDAYS
        ):
            with_kind = len(phrase.nouns) > 1 and phrase.noun in lexicon.PLACE_KINDS
            key = "".join(phrase.nouns[:-1] if with_kind else phrase.nouns)
            if key in latest and "name" in (phrase.form, latest[key].form):
                yield phrase, latest[key]
            latest[key] = phrase


def short_name(discourse: Discourse) -> Links:
    """वर्मा or सीमा, and सीमा वर्मा."""
    holders: defaultdict[str, deque[Phrase]] = defaultdict(lambda: deque(maxlen=_NAMESAKES))
    seen = set()
    for phrase in discourse.phrases:
        if phrase.form != "name" or discourse.traits(phrase) & {"time", "place", "body"}:
            continue
        words = set(phrase.nouns)
        if phrase.nouns not in seen:
            seen.add(phrase.nouns)
            namesakes = [
                other
                for other in (*holders[phrase.nouns[0]], *holders[phrase.nouns[-1]])
                if other.end <= phrase.start and (words < set(other.nouns) or words > set(other.nouns))
            ]
            if namesakes:
                yield phrase, max(namesakes, key=lambda other: other.index)
        for word in words:
            holders[word].append(phrase)
