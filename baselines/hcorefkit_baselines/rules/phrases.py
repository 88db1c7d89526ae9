"""Names and noun phrases, cut as the Hindi coreference corpus cuts them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hcorefkit.document import Document, Span
from hcorefkit_baselines.rules import lexicon
from hcorefkit_baselines.rules.tags import phrase_starts

_PHRASE = re.compile(r"(D?Q{0,4}J{0,4})([PpNn](?:-?[PpNn]){0,15})")
_KNOWN_NAMES = lexicon.PARTIES | lexicon.PLACE_NAMES
_NOT_PEOPLE = lexicon.BODIES | lexicon.PLACES
_DESCRIPTIONS = _NOT_PEOPLE | lexicon.TITLES


class NounPhrases:
    """Cuts each run of modifiers and nouns into mentions."""

    def __init__(self, document: Document, classes: str) -> None:
        self._starts = phrase_starts(document)
        self._classes = classes
        self._stems = [lexicon.stem(word) for word in document.words]
        self._marks_compounds = "n" in classes or "p" in classes

    def spans(self) -> list[Span]:
        whole, compounds = [], []
        for start, nouns, end in self._runs():
            for first, last in pairwise([nouns, *self._cuts(nouns, end), end]):
                compounds.append((first, last))
                whole.append(self._extended(start if first == nouns else first, first, last))
        alone = {tuple(self._stems[first:last]) for first, last in compounds}
        return whole + [inner for compound in compounds if (inner := self._nested(*compound, alone))]

    def _runs(self) -> Iterator[tuple[int, int, int]]:
        """Where the modifiers start, where the nouns start, and where they end."""
        starts = [index for index, starts in enumerate(self._starts) if starts]
        for start, end in pairwise([*starts, len(self._classes)]):
            for run in _PHRASE.finditer(self._classes, start, end):
                yield run.start(), run.start(2), run.end()

    def _cuts(self, start: int, end: int) -> Iterator[int]:
        """Where a title or a description ends and the name begins."""
        classes, stems = self._classes, self._stems
        for index in range(start + 1, end):
            if classes[index] not in "Pp" or stems[index] in lexicon.TITLES:
                continue
            after_title = stems[index - 1] in lexicon.TITLES and stems[end - 1] not in _NOT_PEOPLE
            if (
                after_title
                or classes[index - 1] == "N"
                or (self._marks_compounds and classes[index - 1] == "P")
            ):
                yield index

    def _extended(self, modifiers: int, start: int, end: int) -> Span:
        """A noun takes its modifiers; a name takes only a जी after it."""
        if self._classes[end - 1] not in "Pp" or self._stems[end - 1] in _DESCRIPTIONS:
            return modifiers, end
        return start, end + (self._stems[end : end + 1] == ["जी"] and not self._starts[end])

    def _nested(self, start: int, end: int, compounds: set[tuple[str, ...]]) -> Span | None:
        """What opens a compound, such as भाजपा in भाजपा अध्यक्ष: a name, or a phrase also used alone."""
        stems, classes = self._stems, self._classes
        if stems[end - 1] in lexicon.PLACE_KINDS:
            return None
        described = classes[end - 1] in "Nn" or stems[end - 1] in _DESCRIPTIONS
        for cut in range(end - 1, start, -1):
            if "-" in classes[cut - 1 : cut + 1]:
                continue
            whole_name = classes[cut - 1] == "P" and (self._marks_compounds or classes[cut] == "N")
            if (
                whole_name
                or stems[cut - 1] in _KNOWN_NAMES
                or (described and tuple(stems[start:cut]) in compounds)
            ):
                return start, cut
        return None
