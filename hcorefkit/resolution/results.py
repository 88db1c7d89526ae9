"""A resolved text as a caller wants it: strings and offsets, not word ranges and entities."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct, to_builtins

from hcorefkit.document import Document, Mention, Span
from hcorefkit.hindi.detokenizer import with_text

_SHOWN = 8  # chains in a repr, and mentions in each


class Phrase(Struct, frozen=True):
    """`text` is `resolution.text[start:end]`, and its words are `resolution.words[word_start:word_end]`."""

    text: str
    start: int
    end: int
    word_start: int
    word_end: int

    def __str__(self) -> str:
        return self.text


class TextMention(Phrase, frozen=True):
    """A mention with its link, if it has one. `confidence` is `None` where a system gives no probability."""

    antecedent: Phrase | None = None
    confidence: float | None = None


class Chain(Struct, frozen=True):
    """The mentions of one referent, in reading order. `name` is the text of the one that best names it."""

    id: str
    name: str
    mentions: tuple[TextMention, ...]

    def __iter__(self) -> Iterator[TextMention]:
        return iter(self.mentions)

    def __len__(self) -> int:
        return len(self.mentions)

    def __getitem__(self, index: int) -> TextMention:
        return self.mentions[index]

    def __repr__(self) -> str:
        return f"Chain({_abridged([repr(mention.text) for mention in self.mentions], ', ')})"


class Resolution:
    """The coreference of one text. `document` has the same for `write`, `score` and the rest."""

    def __init__(self, document: Document) -> None:
        self.document = with_text(document)
        self.text = self.document.text or ""
        self.words = self.document.words

    @property
    def sentences(self) -> list[Phrase]:
        return [Phrase(*self._extent(span)) for span in self.document.sentences]

    @cached_property
    def chains(self) -> list[Chain]:
        """The referents that are mentioned at least twice, in order of first mention."""
        from hcorefkit.resolution.representatives import best_name

        chains = []
        for entity in self.document.entities:
            mentions = sorted((m for m in entity.mentions if m.spans), key=self.document.reading_order)
            if len(mentions) > 1:
                name = Phrase(*self._extent(best_name(self.document, mentions))).text
                chains.append(Chain(entity.id, name, tuple(map(self._mention, mentions))))
        return sorted(chains, key=lambda chain: chain[0].start)

    @property
    def mentions(self) -> list[TextMention]:
        """Every mention in reading order, those in no chain too."""
        return [self._mention(mention) for mention in self.document.mentions if mention.spans]

    @property
    def strings(self) -> list[list[str]]:
        """Each chain as the texts of its mentions."""
        return [[mention.text for mention in chain] for chain in self.chains]

    def resolved_text(self, min_confidence: float | None = None) -> str:
        """The text with each pronoun that we are sure of replaced by what it refers to, inflected to fit.

        Links below `min_confidence` (0.5 unless given) are not followed.
        """
        from hcorefkit.resolution.rewriting import MIN_CONFIDENCE, resolved_text

        return resolved_text(self.document, MIN_CONFIDENCE if min_confidence is None else min_confidence)

    def to_dict(self) -> dict[str, Any]:
        """The text, words and chains as plain values, ready for JSON."""
        chains = [
            {"id": chain.id, "name": chain.name, "mentions": to_builtins(list(chain))}
            for chain in self.chains
        ]
        return {"text": self.text, "words": list(self.words), "chains": chains}

    def _extent(self, span: Span) -> tuple[str, int, int, int, int]:
        offsets = self.document.layers["offsets"]
        start, end = offsets[span[0]][0], offsets[span[1] - 1][1]
        return self.text[start:end], start, end, *span

    def _mention(self, mention: Mention) -> TextMention:
        extent = self._extent((mention.start, mention.end))
        link = next((link for link in mention.links if link.target), None)
        if link is None:
            return TextMention(*extent)
        antecedent = Phrase(*self._extent((link.target[0][0], link.target[-1][1])))
        return TextMention(*extent, antecedent, None if link.confidence is None else float(link.confidence))

    def __repr__(self) -> str:
        chains = _abridged(list(map(repr, self.chains)), ",\n  ")
        return f"Resolution({len(self.words):,} words, " + (
            f"chains:\n  {chains})" if chains else "no chains)"
        )

    def _repr_html_(self) -> str:
        return self.document._repr_html_()


def _abridged(items: list[str], separator: str) -> str:
    rest = [f"… {len(items) - _SHOWN:,} more"] if len(items) > _SHOWN else []
    return separator.join(items[:_SHOWN] + rest)
