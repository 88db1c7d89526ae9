"""A noun phrase in the direct or the oblique case, or `None` where that would be a guess."""

from collections.abc import Sequence
from typing import NamedTuple

from hcorefkit.hindi import nouns
from hcorefkit.hindi.function_words import CONJUNCTIONS, POSTPOSITIONS
from hcorefkit.hindi.spelling import folded

#: Masculine loans such as श्रोता, मीडिया and परमात्मा keep their -आ, but रास्ता does not.
_OFTEN_UNMARKED = ("ता", "या", "मा", "धा", "वा")


class Word(NamedTuple):
    """A word and what its tags say of it. `None` and "" mean that they do not say."""

    form: str
    is_name: bool | None = None
    feminine: bool | None = None
    plural: bool | None = None
    lemma: str = ""
    is_adjective: bool = False

    @property
    def key(self) -> str:
        return folded(self.form)


class Paradigm(NamedTuple):
    singular: str
    singular_oblique: str
    plural: str
    plural_oblique: str

    @property
    def feminine(self) -> bool:
        return self.singular == self.singular_oblique != self.plural


DETERMINERS = {
    form: paradigm
    for paradigm in (Paradigm("यह", "इस", "ये", "इन"), Paradigm("वह", "उस", "वे", "उन"))
    for form in paradigm
}


def _with_ending(stem: str, ending: str) -> str:
    """Add an ending that starts with a vowel sign, as a full vowel where the stem ends in one."""
    return stem[:-1] + ({"े": "ए", "ो": "ओ"}[ending[0]] + ending[1:] if stem.endswith("आ") else ending)


def _marked(noun: str) -> Paradigm:
    bent = _with_ending(noun, "े")
    return Paradigm(noun, bent, bent, _with_ending(noun, "ों"))


def _unmarked(noun: str, feminine: bool) -> Paradigm:
    if feminine and noun.endswith("िया"):
        plural, oblique = noun + "ं", noun[:-1] + "ों"
    elif noun.endswith(("ी", "ि", "ई")):
        stem = noun[:-1] + ("इय" if noun.endswith("ई") else "िय")
        plural, oblique = stem + "ां", stem + "ों"
    elif noun.endswith(("ा", "आ", "ु", "ू", "ं", "ँ")):
        stem = noun[:-1] + "ु" if noun.endswith("ू") else noun.rstrip("ंँ")
        plural, oblique = stem + "एं", stem + "ओं"
    else:
        plural, oblique = noun + "ें", noun + "ों"
    return Paradigm(noun, noun, plural if feminine else noun, oblique)


_PARADIGMS = {
    form: paradigm
    for paradigm in (
        *map(_marked, sorted(nouns.MARKED)),
        *(Paradigm(stem + "आं", stem + "एं", stem + "एं", stem + "ओं") for stem in ("कु", "धु")),
        *(_unmarked(noun, False) for noun in sorted(nouns.UNMARKED)),
        *(_unmarked(noun, True) for noun in sorted(nouns.FEMININE)),
    )
    for form in paradigm
}
_DIRECT_ADJECTIVES = {_with_ending(adjective, "े"): adjective for adjective in nouns.ADJECTIVES} | {
    "नए": "नया"
}


def is_common_noun(word: str) -> bool:
    return folded(word) in _PARADIGMS


def is_name(phrase: Sequence[Word]) -> bool:
    """Whether the phrase is known to end in a name."""
    head = phrase[-1]
    if head.key in nouns.NAMES or head.key in nouns.HONORIFICS:
        return True
    if head.is_name is not None:
        # Taggers call every word of "गृह मंत्रालय" a name, and its last word still inflects as a noun.
        return head.is_name and _PARADIGMS.get(head.key, (head.key,))[0] == head.key not in nouns.MARKED
    if len(phrase) == 1 or is_common_noun(head.form) or head.key.endswith("ों"):
        return False
    before = phrase[-2].key
    return (
        before.endswith(".")
        or before in nouns.HONORIFICS
        or before in nouns.RESPECTED_MEN
        or before in nouns.NAMES
    )


def inflect(phrase: Sequence[Word], *, was_oblique: bool, oblique: bool, plural: bool) -> list[str] | None:
    """The forms of `phrase` in the case of a pronoun that stands for it.

    `was_oblique` says that a postposition followed the phrase. `plural` is the pronoun's number, which
    is also that of respect for one person.
    """
    joint = next((index for index, word in enumerate(phrase) if word.key in CONJUNCTIONS), None)
    if joint is not None:
        left, right = phrase[:joint], phrase[joint + 1 :]
        if not (plural and left and right):
            return None
        first, rest = (
            inflect(side, was_oblique=was_oblique, oblique=oblique, plural=_names_several(side, was_oblique))
            for side in (left, right)
        )
        return first and rest and [*first, phrase[joint].form, *rest]
    head = _head(phrase, was_oblique, oblique, plural)
    if not head:
        return None
    # A possessor's own words do not agree with the head: only its का does.
    start = max((index for index, word in enumerate(phrase) if word.key in POSTPOSITIONS), default=0)
    forms = [word.form for word in phrase[:start]]
    for word in phrase[start:-1]:
        if word.key in DETERMINERS:
            forms.append(_determiner(word, head, oblique, plural))
        else:
            forms.append(_modifier(word, phrase, was_oblique, oblique, plural) or "")
    return [*forms, head] if all(forms) else None


def _names_several(member: Sequence[Word], was_oblique: bool) -> bool:
    """The number of one member of a list, which the pronoun does not show."""
    head = member[-1]
    paradigm = _PARADIGMS.get(head.key)
    is_bent = paradigm is not None and head.key == paradigm.plural != paradigm.singular
    is_counted = any(word.key in nouns.PLURAL_QUANTIFIERS for word in member)
    return _looks_plural(head) or (not was_oblique and (is_bent or is_counted))


def _looks_plural(word: Word) -> bool:
    return bool(word.plural) or word.key.endswith(("ों", "ओं", "यां", "एं", "ें"))


def _paradigm(word: Word) -> Paradigm | None:
    key = word.key
    if key in _PARADIGMS:
        return _PARADIGMS[key]
    if key.endswith(("वाला", "वाले", "वालों")):
        return _marked(key[: key.rindex("ल") + 1] + "ा")
    if key.endswith(("ियां", "इयां")):
        return _unmarked(key[:-4] + ("ी" if key[-4] == "ि" else "ई"), True)
    if key.endswith("ायें"):  # मातायें is a spelling of माताएँ, but सरायें is from सराय
        return _PARADIGMS.get(key[:-3])
    if key.endswith(("ाएं", "ुएं", "ें")):
        return _unmarked(key[:-2], True)
    if word.feminine is None:
        return None
    lemma = folded(word.lemma) or key
    if word.feminine or not lemma.endswith(("ा", "आ")) or key.endswith("ाओं"):
        guess = _unmarked(lemma, word.feminine)
    elif key == lemma and (word.is_name is None or key.endswith(_OFTEN_UNMARKED)):
        return None
    else:
        guess = _marked(lemma)
    return guess if key in guess and (word.lemma or not _looks_plural(word)) else None


def _head(phrase: Sequence[Word], was_oblique: bool, oblique: bool, plural: bool) -> str | None:
    word = phrase[-1]
    if plural and not oblique and word.key in nouns.COLLECTIVES:
        return None
    if is_name(phrase):
        return word.form
    paradigm = _paradigm(word)
    if paradigm is None:
        return _unknown_head(word, was_oblique, oblique, plural)
    several = _is_plural(phrase, paradigm, was_oblique, plural)
    if several is None:
        return None if oblique else word.form
    if several and not plural:
        return None
    # Respect gives बेटा its plural form: बेटे आए हैं.
    respected = plural and not several and paradigm.singular != paradigm.singular_oblique
    return _respelled(word.form, paradigm[2 * several + (oblique or respected)])


def _is_plural(phrase: Sequence[Word], paradigm: Paradigm, was_oblique: bool, plural: bool) -> bool | None:
    """Whether the phrase names several; `None` where किसान may be many, or one who is respected."""
    word = phrase[-1]
    if word.key not in paradigm[:2]:
        return True
    if was_oblique or not plural or word.key != paradigm.plural:
        return False
    if word.key == "लोग" or any(w.key in nouns.PLURAL_QUANTIFIERS or w.key.isdecimal() for w in phrase):
        return True
    if word.key in nouns.RESPECTED_MEN:
        return False
    return word.plural if word.plural is not None else word.key != paradigm.singular or None


def _unknown_head(word: Word, was_oblique: bool, oblique: bool, plural: bool) -> str | None:
    """The word where it needs no change."""
    if word.key.endswith(("ों", "ओं")):
        return word.form if oblique and plural else None
    if was_oblique == oblique:
        return word.form
    if word.key.endswith(("ें", "एं")):
        return None
    if word.key.endswith(("े", "ए")):
        return word.form if plural != oblique else None
    if was_oblique or word.feminine or word.key in nouns.INVARIABLE:
        return word.form
    return None if plural or word.key.endswith(("ा", "आ", "ां", "आं")) else word.form


def _determiner(word: Word, head: str, oblique: bool, plural: bool) -> str:
    """Writers use ये for one and वह for many, so the number comes from the inflected `head` where it shows."""
    paradigm = DETERMINERS[word.key]
    several = plural and (not oblique or folded(head).endswith(("ों", "ओं")) or word.key in paradigm[2:])
    return paradigm[2 * several + oblique]


def _modifier(
    word: Word, phrase: Sequence[Word], was_oblique: bool, oblique: bool, plural: bool
) -> str | None:
    key = word.key
    if was_oblique and not oblique and key.endswith(("ों", "ओं")) and key not in nouns.PLURAL_QUANTIFIERS:
        return None  # the first half of लड़कों-लड़कियों
    head = phrase[-1]
    paradigm = _paradigm(head)
    if word.is_name or head.feminine or (paradigm and paradigm.feminine):
        return word.form
    if oblique or plural:
        if key in nouns.ADJECTIVES:
            return "नए" if key == "नया" else _with_ending(word.form, "े")
        is_fixed = key in nouns.INVARIABLE or key in nouns.NAMES or key in _PARADIGMS or is_name(phrase)
        may_change = key.endswith(("ा", "आ", "वां")) and (word.is_adjective or word.is_name is None)
        return None if may_change and not (is_fixed or was_oblique) else word.form
    if key in _DIRECT_ADJECTIVES:
        # With no postposition after it, राम के पिता may show respect rather than case.
        return _respelled(word.form, _DIRECT_ADJECTIVES[key]) if was_oblique else None
    return None if was_oblique and key.endswith(("े", "ए", "वें")) and not is_name(phrase) else word.form


def _respelled(form: str, wanted: str) -> str:
    """The folded form `wanted`, with as much of the writer's own spelling as `form` shares with it."""
    shared = next(size for size in range(len(form), -1, -1) if wanted.startswith(folded(form[:size])))
    ending = wanted[len(folded(form[:shared])) :]
    return form[:shared] + ending.replace("ां", "ाँ").replace("आं", "आँ").replace("एं", "एँ")
