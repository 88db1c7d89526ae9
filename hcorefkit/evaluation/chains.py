"""One side of one document, as it is scored: no mention twice, and singletons only if they count."""

from collections.abc import Hashable, Iterable
from itertools import chain, count

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Mention
from hcorefkit.errors import Place
from hcorefkit.evaluation.settings import Settings

#: A word or an empty node, the same on both sides, that sorts in reading order.
Node = tuple[int, ...]


class Chains:
    """`clusters` holds the scored mentions by chain, and `mentions` the same in one list.

    `chain_of` gives each mention's chain, `sizes` each chain's length, and `index` finds a mention by its
    identity: its nodes and, under head match, its head. `repeats` and `singletons` count what was removed.
    """

    def __init__(self, document: Document, settings: Settings, diagnostics: Diagnostics) -> None:
        self.document = document
        self.match = settings.match
        self.repeats = self.singletons = 0
        self.clusters = [entity.mentions for entity in document.entities if entity.mentions]
        self._list_mentions()
        if len(self.index) < len(self.mentions):
            self._remove_repeats(diagnostics)
        if settings.singletons == "drop" and (singletons := self.sizes.count(1)):
            self.singletons = singletons
            self.clusters = [cluster for cluster in self.clusters if len(cluster) > 1]
            self._list_mentions()
        self.chain_of = [number for number, cluster in enumerate(self.clusters) for _ in cluster]

    def nodes(self, mention: Mention) -> list[Node]:
        """The mention's words and empty nodes, in reading order."""
        words: list[Node] = [(word, 1) for word in mention.word_indexes]
        return sorted([*words, *map(self._empty_node, mention.empty_nodes)]) if mention.empty_nodes else words

    def head(self, mention: Mention) -> Node:
        if mention.head is not None:
            return mention.head, 1
        zero = self.zero_head(mention)
        return (self.document.head_of(mention), 1) if zero is None else self._empty_node(zero)

    def zero_head(self, mention: Mention) -> int | None:
        """For a zero, the index of the empty node that heads it."""
        if mention.empty_head is None and not mention.spans:
            return mention.empty_nodes[-1]
        return mention.empty_head

    def position(self, index: int) -> tuple[Node, Node, int]:
        """The CorefUD scorer's sort key, on which its ties depend: first node, last node, length."""
        nodes = self.nodes(self.mentions[index])
        return nodes[0], nodes[-1], len(nodes)

    def _empty_node(self, index: int) -> Node:
        node = self.document.empty_nodes[index]
        word, _, rank = node.id.partition(".")
        # The end of one sentence and the start of the next are the same position.
        return node.position, 0, word == "0", int(rank)

    def _identities(self) -> Iterable[Hashable]:
        nodes = [
            (m.spans, frozenset(map(self._empty_node, m.empty_nodes))) if m.empty_nodes else m.spans
            for m in self.mentions
        ]
        return zip(nodes, map(self.head, self.mentions), strict=True) if self.match == "head" else nodes

    def _list_mentions(self) -> None:
        self.mentions = list(chain.from_iterable(self.clusters))
        self.sizes = list(map(len, self.clusters))
        self.index: dict[Hashable, int] = dict(zip(self._identities(), count()))

    def _remove_repeats(self, diagnostics: Diagnostics) -> None:
        owners: dict[Hashable, Entity] = {}
        identities = iter(self._identities())
        self.clusters = []
        for entity in self.document.entities:
            kept = []
            for mention, identity in zip(entity.mentions, identities, strict=False):
                if identity in owners:
                    self._report_repeat(mention, entity, owners[identity], diagnostics)
                else:
                    owners[identity] = entity
                    kept.append(mention)
            if kept:
                self.clusters.append(tuple(kept))
        self._list_mentions()

    def _report_repeat(
        self, mention: Mention, entity: Entity, owner: Entity, diagnostics: Diagnostics
    ) -> None:
        self.repeats += 1
        document = self.document
        detail = f"document {document.name}"
        if document.words and mention.spans:
            detail += f", sentence {document.sentence_of(mention.start) + 1}: {document.string(mention)}"
        if owner is entity:
            kind = "a span repeated in its chain counts once"
        else:
            kind = "a span in two chains stays in the first"
        diagnostics.damage(kind, document.place or Place(document.name), detail)
