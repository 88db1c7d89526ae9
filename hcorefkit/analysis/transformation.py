"""The edits that turn one clustering into another, grouped into errors.

Mentions are plain numbers here, shared by the two sides, and each chain is in reading order. A *part* is
what one response chain and one gold chain have in common. Each chain keeps one part as its *anchor*:
splitting another part from a response chain mends a conflation, and merging another part into a gold
chain's anchor mends a division.
"""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hcorefkit.analysis import kinds

Chains = Sequence[Sequence[int]]


class Edit(NamedTuple):
    """One error. `other` is a mention that `mentions` are, or should be, chained with."""

    kind: str
    mentions: Sequence[int]
    other: int | None


class _Side(NamedTuple):
    """What a side's three errors are called."""

    part: str
    mention: str
    entity: str


_RESPONSE = _Side(kinds.CONFLATED_ENTITIES, kinds.EXTRA_MENTION, kinds.EXTRA_ENTITY)
_GOLD = _Side(kinds.DIVIDED_ENTITY, kinds.MISSING_MENTION, kinds.MISSING_ENTITY)


class Transformation:
    """The errors of `response`, and the response with any of their kinds repaired.

    `near_misses` maps a response mention with the wrong span to the gold mention it stands for.
    """

    def __init__(
        self, gold: Chains, response: Chains, near_misses: Mapping[int, int], pronouns: Collection[int]
    ) -> None:
        mended = [[near_misses.get(mention, mention) for mention in chain] for chain in response]
        self._as_given = {right: wrong for wrong, right in near_misses.items()}
        self._pronouns = pronouns
        self.gold_chain_of = _chain_numbers(gold)
        self.response_chain_of = _chain_numbers(mended)
        self.edits = [Edit(kinds.SPAN_ERROR, [right], None) for right in self._as_given]
        for chain in mended:
            self.edits += self._edits_of(chain, self.gold_chain_of, _RESPONSE)
        for entity in gold:
            self.edits += self._edits_of(entity, self.response_chain_of, _GOLD)

    def as_given(self, mention: int) -> int:
        """The response's own number for a mention of `edits`, which has its span mended."""
        return self._as_given.get(mention, mention)

    def _edits_of(self, chain: Sequence[int], opposite: Mapping[int, int], side: _Side) -> Iterator[Edit]:
        shared = [mention for mention in chain if mention in opposite]
        alone = [mention for mention in chain if mention not in opposite]
        parts: dict[int, list[int]] = {}
        for mention in shared:
            parts.setdefault(opposite[mention], []).append(mention)

        # A stray pronoun does not make a chain exist on the other side: its nouns must be there.
        if not shared or (len(alone) > 1 and self._all_pronouns(shared) and not self._all_pronouns(alone)):
            anchor = self._representative(alone)
            yield Edit(side.entity, alone, alone[0] if len(alone) > 1 else None)
        else:
            anchor = self._representative(shared)
            del parts[opposite[anchor]]
            yield from (Edit(side.mention, [mention], anchor) for mention in alone)
        yield from (Edit(side.part, part, anchor) for part in parts.values())

    def _all_pronouns(self, mentions: Sequence[int]) -> bool:
        return all(mention in self._pronouns for mention in mentions)

    def _representative(self, mentions: Sequence[int]) -> int:
        return next((mention for mention in mentions if mention not in self._pronouns), mentions[0])

    def repaired(self, chosen: Collection[str]) -> list[list[int]]:
        """The response without its errors of the `chosen` kinds. With all seven, that is gold."""
        homes: dict[int, Hashable] = dict(self.response_chain_of.items())
        # Edits of response chains come first, so a merge finds its anchor where the splits left it.
        for kind, mentions, other in self.edits:
            if kind not in chosen or kind == kinds.SPAN_ERROR:
                continue
            if kind in (kinds.EXTRA_MENTION, kinds.EXTRA_ENTITY):
                for mention in mentions:
                    del homes[mention]
                continue
            home: Hashable
            if kind == kinds.CONFLATED_ENTITIES:
                home = ("split", mentions[0])
            else:
                home = ("missing", self.gold_chain_of[mentions[0]])
                if other is not None:
                    home = homes.get(other, home)
            homes.update(dict.fromkeys(mentions, home))

        as_given = {} if kinds.SPAN_ERROR in chosen else self._as_given
        chains: dict[Hashable, list[int]] = {}
        for mention, home in homes.items():
            chains.setdefault(home, []).append(as_given.get(mention, mention))
        return list(chains.values())


def _chain_numbers(chains: Chains) -> dict[int, int]:
    return {mention: number for number, chain in enumerate(chains) for mention in chain}
