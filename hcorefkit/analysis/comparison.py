"""One document's response beside its gold, with every error described."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from hcorefkit.analysis import kinds
from hcorefkit.analysis.breakdowns import Outcome
from hcorefkit.analysis.records import CoreferenceError
from hcorefkit.analysis.spans import near_misses
from hcorefkit.analysis.traits import NOT_IN_GOLD, PRONOUN, ZERO, MentionTypes, Traits, link_type
from hcorefkit.analysis.transformation import Edit, Transformation
from hcorefkit.document import Document, Mention
from hcorefkit.errors import UsageError
from hcorefkit.evaluation.chains import Chains
from hcorefkit.evaluation.overlap import Overlap
from hcorefkit.formats.opaque import is_opaque

CONTEXT_WORDS = 6
_WRONG_IN_RESPONSE = (kinds.SPAN_ERROR, kinds.CONFLATED_ENTITIES, kinds.EXTRA_MENTION, kinds.EXTRA_ENTITY)


class Side:
    """Gold or response as it is scored: numbered mentions, and chains of those numbers in reading order.

    `text` is the document that gives the words and tags.
    """

    def __init__(self, scored: Chains, numbers: Sequence[int], text: Document, types: MentionTypes) -> None:
        self.document = scored.document
        self.text = text
        self.mentions = dict(zip(numbers, scored.mentions, strict=True))
        order = {number: self.document.reading_order(mention) for number, mention in self.mentions.items()}
        self.chains = [
            sorted(numbers[start:end], key=order.__getitem__)
            for start, end in pairwise(accumulate(scored.sizes, initial=0))
        ]
        self.traits = {}
        for chain in self.chains:
            previous: int | None = None
            for number in chain:
                mention = self.mentions[number]
                sentence = self.sentence(mention)
                distance = None if previous is None else sentence - previous
                self.traits[number] = Traits(*types.of(mention), link_type(mention), distance, len(chain))
                previous = sentence

    def sentence(self, mention: Mention) -> int:
        if mention.spans:
            return self.text.sentence_of(mention.start)
        # By a neighbouring word, since the two sides may split their sentences differently.
        node = self.document.empty_nodes[mention.empty_nodes[0]]
        return self.text.sentence_of(max(node.position - 1, self.document.sentences[node.sentence][0]))

    def extent(self, mention: Mention) -> tuple[int, int]:
        if mention.spans:
            return mention.start, mention.end
        position = self.document.empty_nodes[mention.empty_nodes[0]].position
        return position, position

    def wording(self, mention: Mention) -> str:
        return " … ".join(" ".join(self.text.words[start:end]) for start, end in mention.spans) or "∅"

    def context(self, mention: Mention) -> str:
        """The mention in brackets, among a few words of its sentence."""
        words = self.text.words
        start, end = self.extent(mention)
        sentence_start, sentence_end = self.text.sentences[self.sentence(mention)]
        first, last = max(sentence_start, start - CONTEXT_WORDS), min(sentence_end, end + CONTEXT_WORDS)
        before = ["…"] * (first > sentence_start) + list(words[first:start])
        after = list(words[end:last]) + ["…"] * (last < sentence_end)
        return " ".join([*before, f"[{self.wording(mention)}]", *after])


class Comparison:
    """The two sides of an `Overlap`, in which mentions that scoring aligned share a number."""

    def __init__(self, overlap: Overlap) -> None:
        gold, response = overlap.gold.document, overlap.response.document
        self.text = text = gold if gold.has_words or not response.has_words else response
        total = len(overlap.gold.mentions)
        if is_opaque(text) or (not text.words and (total or overlap.response.mentions)):
            raise UsageError(
                "these mentions have no place in a text, so their errors cannot be told apart",
                "Give gold as a file or a Document with words.",
                gold.place,
            )
        matches = {found: wanted for wanted, found in overlap.aligned.items()}
        numbers = [matches.get(index, total + index) for index in range(len(overlap.response.mentions))]
        types = MentionTypes(text)
        self.gold = Side(overlap.gold, range(total), text, types)
        self.response = Side(overlap.response, numbers, text, types)
        missed = {n: mention for n, mention in self.gold.mentions.items() if n not in self.response.mentions}
        spurious = {n: mention for n, mention in self.response.mentions.items() if n >= total}
        traits = self.response.traits | self.gold.traits
        self.transformation = Transformation(
            self.gold.chains,
            self.response.chains,
            near_misses(text, missed, spurious),
            pronouns={n for n, found in traits.items() if found.mention_type in (PRONOUN, ZERO)},
        )
        self.errors = sorted(map(self._error, self.transformation.edits), key=lambda error: error.start)

    def _error(self, edit: Edit) -> CoreferenceError:
        kind, numbers, other = edit
        gold, response, as_given = self.gold, self.response, self.transformation.as_given
        # The side whose chain shows the error gives the wording, and says which mention is an anaphor.
        side, own_number = (response, as_given) if kind in _WRONG_IN_RESPONSE else (gold, int)
        leader = next((n for n in numbers if side.traits[own_number(n)].distance is not None), numbers[0])
        mention = side.mentions[own_number(leader)]
        related = None
        if kind == kinds.SPAN_ERROR:
            related = gold.wording(gold.mentions[leader])
        elif other is not None:
            related = side.wording(side.mentions[own_number(other)])
        traits = gold.traits.get(leader) or response.traits[leader]._replace(link_type=NOT_IN_GOLD)
        predicted = response.mentions.get(as_given(leader))
        return CoreferenceError(
            kind,
            gold.document.name,
            side.sentence(mention) + 1,
            *side.extent(mention),
            side.wording(mention),
            related,
            side.context(mention),
            len(numbers),
            **traits._asdict(),
            rule=None if predicted is None else link_type(predicted),
            gold=tuple(gold.mentions[n] for n in numbers if n in gold.mentions),
            response=tuple(response.mentions[n] for n in map(as_given, numbers) if n in response.mentions),
        )

    def outcomes(self) -> Iterator[Outcome]:
        chain_of = self.transformation.response_chain_of
        for chain in self.gold.chains:
            earlier: set[int | None] = set()
            for number in chain:
                found = number in self.response.mentions
                yield Outcome(self.gold.traits[number], found, found and chain_of[number] in earlier)
                earlier.add(chain_of.get(number))
