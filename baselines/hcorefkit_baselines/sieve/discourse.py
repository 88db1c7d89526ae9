"""A document's mentions, and the entities that the sieves have made of them so far."""

from collections.abc import Iterator

from hcorefkit.document import Document, Mention
from hcorefkit.hindi.spelling import folded
from hcorefkit.linking import DisjointSets
from hcorefkit_baselines.rules.tags import word_classes
from hcorefkit_baselines.sieve.phrase import Describer, Phrase, Trait
from hcorefkit_baselines.sieve.syntax import Syntax

#: What a sieve gives: pairs of anaphor and antecedent.
Links = Iterator[tuple[Phrase, Phrase]]

#: How many mentions back a search may go, which keeps time linear even in a text without full stops.
_REACH = 60


class Discourse:
    """`mentions` are in reading order. `words` are folded, and `classes` has one letter for each."""

    def __init__(self, document: Document, mentions: list[Mention]) -> None:
        self.document = document
        self.words = [folded(word) for word in document.words]
        self.classes = word_classes(document)
        self.syntax = Syntax(document, self.words, self.classes)
        describer = Describer(document, self.words, self.classes, self.syntax)
        self.phrases = [describer.describe(index, mention) for index, mention in enumerate(mentions)]
        self.links: list[tuple[int, int, str, float | None]] = []
        self._linked: set[int] = set()
        self._entities: DisjointSets[int] = DisjointSets()
        self._sizes = [1] * len(mentions)
        self._traits = [phrase.traits for phrase in self.phrases]
        # Where phrases share a word, the longest stands for it.
        nominal = [phrase for phrase in reversed(self.phrases) if phrase.form != "other"]
        self._by_head = {phrase.head: phrase for phrase in nominal}
        self.starting_at = {phrase.start: phrase for phrase in nominal}
        self.ending_at = {phrase.end: phrase for phrase in nominal}

    def headed_by(self, word: int | None) -> Phrase | None:
        return None if word is None else self._by_head.get(word)

    def argument(self, verb: int, *roles: str) -> Phrase | None:
        return self.headed_by(self.syntax.argument(verb, *roles))

    def word(self, index: int) -> str:
        """The folded word, or "" beyond either end of the document."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def entity(self, phrase: Phrase) -> int:
        return self._entities.find(phrase.index)

    def traits(self, phrase: Phrase) -> frozenset[Trait]:
        """The traits of all the mentions in the phrase's entity."""
        return self._traits[self.entity(phrase)]

    def size(self, phrase: Phrase) -> int:
        return self._sizes[self.entity(phrase)]

    def is_linked(self, phrase: Phrase) -> bool:
        """Whether the phrase has an antecedent already."""
        return phrase.index in self._linked

    def link(self, anaphor: Phrase, antecedent: Phrase, sieve: str) -> None:
        kept, joined = self.entity(antecedent), self.entity(anaphor)
        if kept != joined:
            self._traits[kept] |= self._traits[joined]
            self._sizes[kept] += self._sizes[joined]
            self._entities.join(kept, joined)
            self._linked.add(anaphor.index)
            self.links.append((anaphor.index, antecedent.index, sieve, None))

    def before(self, phrase: Phrase, sentences: int) -> Iterator[Phrase]:
        """Names, nouns and pronouns that end before `phrase`, nearest first, up to so many sentences back."""
        for earlier in reversed(self.phrases[max(0, phrase.index - _REACH) : phrase.index]):
            if phrase.sentence - earlier.sentence > sentences:
                return
            if earlier.end <= phrase.start and earlier.form != "other":
                yield earlier
