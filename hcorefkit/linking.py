"""From links between mentions to entities."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from hcorefkit.document import Link, Mention

Item = TypeVar("Item", bound=Hashable)


class DisjointSets(Generic[Item]):
    """Union-find over any hashable items."""

    def __init__(self) -> None:
        self._parents: dict[Item, Item] = {}

    def find(self, item: Item) -> Item:
        parents = self._parents
        while (parent := parents.get(item, item)) != item:
            parents[item] = parents.get(parent, parent)
            item = parents[item]
        return item

    def join(self, kept: Item, joined: Item) -> None:
        self._parents[self.find(joined)] = self.find(kept)

    def groups(self, items: Iterable[Item]) -> list[list[Item]]:
        """`items` by set, in order of first appearance."""
        grouped: dict[Item, list[Item]] = {}
        for item in items:
            grouped.setdefault(self.find(item), []).append(item)
        return list(grouped.values())


def link_mentions(
    mentions: Sequence[Mention], links: Iterable[tuple[int, int, str, float | None]]
) -> list[list[Mention]]:
    """Clusters from `(anaphor, antecedent, kind, confidence)` links, each recorded on its anaphor.

    Anaphor and antecedent are indexes into `mentions`. Unlinked mentions come back as singletons.
    """
    linked = list(mentions)
    sets: DisjointSets[int] = DisjointSets()
    for anaphor, antecedent, kind, confidence in links:
        link = Link(mentions[antecedent].spans, kind, confidence)
        linked[anaphor] = replace(linked[anaphor], links=(*linked[anaphor].links, link))
        sets.join(antecedent, anaphor)
    return [[linked[index] for index in group] for group in sets.groups(range(len(linked)))]
