"""A mention as the sieves see it: its form, its words, and what kind of thing it names."""

from dataclasses import dataclass
from typing import Literal

from hcorefkit.document import Document, Mention
from hcorefkit.hindi.pronouns import Pronoun, pronoun
from hcorefkit_baselines.rules import lexicon
from hcorefkit_baselines.sieve.syntax import Syntax

Form = Literal["pronoun", "name", "noun", "other"]
Trait = Literal["name", "plural", "person", "animate", "body", "place", "time", "feminine", "masculine"]

_PLACE_ENDINGS = ("पुर", "बाद", "नगर", "गढ", "गंज", "स्तान")
_KINDS: tuple[tuple[Trait, frozenset[str]], ...] = (
    ("person", lexicon.PEOPLE),
    ("body", lexicon.BODIES | lexicon.PARTIES | lexicon.COUNTRIES),
    ("place", lexicon.PLACES | lexicon.PLACE_NAMES),
    ("time", lexicon.TIMES | lexicon.WEEKDAYS),
)


@dataclass(slots=True)
class Phrase:
    """`stems` leave out demonstratives and honorifics, `nouns` every modifier; `noun` is the head's."""

    index: int
    start: int
    end: int
    head: int
    sentence: int
    role: str
    form: Form
    pronoun: Pronoun | None
    stems: tuple[str, ...]
    nouns: tuple[str, ...]
    noun: str
    traits: frozenset[Trait]

    @property
    def plural(self) -> bool:
        return "plural" in self.traits


class Describer:
    def __init__(self, document: Document, words: list[str], classes: str, syntax: Syntax) -> None:
        self._document = document
        self._words = words
        self._classes = classes
        self._syntax = syntax
        blank = [""] * len(words)
        self._features = document.layers.get("feats", blank)
        self._animacy = document.layers.get("animacy", blank)

    def describe(self, index: int, mention: Mention) -> Phrase:
        words, classes = self._words, self._classes
        head = self._head(mention)
        noun = lexicon.stem(words[head])
        alone = mention.end - mention.start == 1
        entry = pronoun(words[head]) if alone and classes[head] not in "PpV" else None
        form: Form = "noun"
        if entry:
            form = "pronoun"
        elif classes[head] in "VAR" or classes[mention.end - 1] in "VA":
            form = "other"
        elif classes[head] in "Pp" and noun not in lexicon.TITLES:
            form = "name"
        content = [
            w for w in mention.word_indexes if classes[w] not in "D-" and words[w] not in lexicon.HONORIFICS
        ]
        senses = {word: lexicon.sense(words[word]) for word in content or [head]}
        nouns = tuple(sense for word, sense in senses.items() if classes[word] in "PpNn")
        stems = tuple(senses.values())
        traits = self._traits(head, noun, form) if form in ("name", "noun") else frozenset()
        return Phrase(
            index, mention.start, mention.end, head, self._document.sentence_of(mention.start),
            self._role(head, traits), form, entry, stems, nouns or stems, noun, traits,
        )  # fmt: skip

    def _role(self, head: int, traits: frozenset[Trait]) -> str:
        """Only a Paninian tree marks places as such: elsewhere they are पुणे में, or पुणे just before a verb."""
        role = self._syntax.role[head]
        before_verb = role in ("k2", "") and self._classes[head + 1 : head + 2] == "V"
        return "k7p" if "place" in traits and (role == "k7" or before_verb) else role

    def _head(self, mention: Mention) -> int:
        head = self._document.head_of(mention)
        while head + 1 < mention.end and self._classes[head] in "Pp" and self._classes[head + 1] in "Pp":
            head += 1  # Universal Dependencies head a name by its first word
        return head - (head > mention.start and self._words[head] == "जी")

    def _traits(self, head: int, noun: str, form: Form) -> frozenset[Trait]:
        word = self._words[head]
        traits = {trait for trait, nouns in _KINDS if noun in nouns}
        if noun.isdigit():
            traits.add("time")
        if not traits:
            if form == "name" and (
                word.endswith(_PLACE_ENDINGS) or self._syntax.role[head] in ("k7p", "k2p")
            ):
                traits.add("place")
            elif self._animacy[head] == "h" or (form == "name" and self._syntax.postposition(head) == "ने"):
                traits.add("animate")
        if form == "name":
            traits.add("name")
        elif "Number=Plur" in self._features[head] or lexicon.looks_plural(word):
            traits.add("plural")
        if gender := gender_of(self._features[head]):
            traits.add(gender)
        return frozenset(traits)


def gender_of(features: str) -> Trait | None:
    return "feminine" if "Gender=Fem" in features else "masculine" if "Gender=Masc" in features else None
