"""Sieves for common nouns."""

from collections import defaultdict, deque

from hcorefkit_baselines.rules import lexicon
from hcorefkit_baselines.sieve.discourse import Discourse, Links
from hcorefkit_baselines.sieve.phrase import Phrase

#: For each name, the bare nouns that can stand for it.
_CATEGORIES = {
    name: lexicon.stems(nouns)
    for nouns, names in {
        "पार्टी": lexicon.PARTIES,
        "राज्य प्रदेश": lexicon.STATES,
        "देश": lexicon.stems("भारत"),
        "राजधानी": lexicon.stems("दिल्ली"),
        "सदन": lexicon.stems("लोकसभा राज्यसभा विधानसभा"),
    }.items()
    for name in names
}
#: How many earlier phrases with the same head are compared.
_COMPARED = 8


def category(discourse: Discourse) -> Links:
    """पार्टी for the last party named, राज्य for the last state, and so on."""
    latest: dict[str, Phrase] = {}
    for phrase in discourse.phrases:
        if phrase.noun in latest and len(phrase.stems) == 1 and not phrase.plural:
            yield phrase, latest[phrase.noun]
        elif phrase.form == "name" and phrase.head not in discourse.syntax.coordination:
            latest.update(dict.fromkeys(_CATEGORIES.get(phrase.noun, ()), phrase))


def same_noun(discourse: Discourse) -> Links:
    """The same words again, in the same number, in any case."""
    latest: dict[tuple[tuple[str, ...], bool], Phrase] = {}
    for phrase in filter(refers, discourse.phrases):
        key = phrase.stems, phrase.plural
        if key in latest and phrase.form == "noun" and _is_free(discourse, phrase):
            yield phrase, latest[key]
        latest[key] = phrase


def same_head(discourse: Discourse) -> Links:
    """आयोग for चुनाव आयोग: the same head with fewer modifiers, or with any after a demonstrative."""
    holders: defaultdict[tuple[str, bool], deque[Phrase]] = defaultdict(lambda: deque(maxlen=_COMPARED))
    for phrase in filter(refers, discourse.phrases):
        earlier_ones = holders[phrase.stems[-1], phrase.plural]
        if _is_free(discourse, phrase) and discourse.word(phrase.start) not in lexicon.INDEFINITES:
            pointing = (
                discourse.classes[phrase.start] == "D" or discourse.word(phrase.start) in lexicon.TOTALS
            )
            for earlier in reversed(earlier_ones):
                if earlier.end <= phrase.start and (pointing or _modifiers_agree(phrase, earlier)):
                    yield phrase, earlier
                    break
        earlier_ones.append(phrase)


def predicate(discourse: Discourse) -> Links:
    """सीमा वर्मा जिले की कलेक्टर हैं: a title or a name that the subject is said to be."""
    syntax = discourse.syntax
    for phrase in discourse.phrases:
        if phrase.head in syntax.coordination or not (phrase.form == "name" or phrase.noun in lexicon.TITLES):
            continue
        if phrase.role == "k1s" or phrase.head in syntax.copular:
            clause = phrase.head if phrase.head in syntax.copular else syntax.governor[phrase.head]
            if subject := discourse.argument(clause, "k1"):
                yield phrase, subject


def refers(phrase: Phrase) -> bool:
    """False for times, measures, set phrases, and the noun of a verb such as मदद करना."""
    if phrase.form not in ("noun", "name") or phrase.role == "pof" or "time" in phrase.traits:
        return False
    return phrase.noun not in lexicon.NON_REFERRING or len(phrase.nouns) > 1


def _is_free(discourse: Discourse, phrase: Phrase) -> bool:
    """A title that has its name beside it needs no antecedent: two अध्यक्ष are often two people."""
    has_name = (
        phrase.noun in lexicon.TITLES and phrase.end in discourse.starting_at and discourse.size(phrase) > 1
    )
    return not has_name and not discourse.is_linked(phrase)


def _modifiers_agree(phrase: Phrase, earlier: Phrase) -> bool:
    """Added words bring in something new, unless the earlier phrase was specific already, or a body."""
    words, earlier_words = set(phrase.stems), set(earlier.stems)
    return words <= earlier_words or (
        words > earlier_words and (len(earlier_words) > 1 or "body" in phrase.traits)
    )
