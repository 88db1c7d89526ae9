"""What a corpus holds, in counts."""

import os
from collections import Counter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from hcorefkit.document import Document
from hcorefkit.formats.reading import stream
from hcorefkit.systems.inputs import Data
from hcorefkit.tables import Column, Table

_LENGTH_BANDS = ((1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 10), (11, 20), (21, None))


class Stats(Struct):
    """`groups` are entities with split antecedents. `chain_lengths` maps a length to a number of entities."""

    documents: int = 0
    sentences: int = 0
    words: int = 0
    empty_nodes: int = 0
    mentions: int = 0
    discontinuous_mentions: int = 0
    entities: int = 0
    singletons: int = 0
    groups: int = 0
    link_types: Counter[str] = field(default_factory=Counter)
    chain_lengths: Counter[int] = field(default_factory=Counter)

    def add(self, document: Document) -> None:
        self.documents += 1
        self.sentences += len(document.sentences)
        self.words += len(document.words)
        self.empty_nodes += len(document.empty_nodes)
        for entity in document.entities:
            self.entities += 1
            self.mentions += len(entity.mentions)
            self.singletons += len(entity.mentions) == 1
            self.groups += bool(entity.split_antecedents)
            self.chain_lengths[len(entity.mentions)] += 1
            for mention in entity.mentions:
                self.discontinuous_mentions += len(mention.spans) > 1
                for link in mention.links:
                    self.link_types[link.kind or "untyped"] += 1

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "link_types": dict(self.link_types.most_common()),
            "chain_lengths": dict(sorted(self.chain_lengths.items())),
        }

    def tables(self) -> list[Table]:
        """The totals; then the chain lengths and the link types, where there are any."""
        totals = [(name.replace("_", " "), n) for name, n in asdict(self).items() if isinstance(n, int)]
        tables = [Table(["", "count"], totals)]
        share = Column("%", digits=1, percent=True)
        if self.entities:
            bands = [(*band, band[1] / self.entities) for band in self._length_bands()]
            note = f"mean {self.mentions / self.entities:.2f}, longest {max(self.chain_lengths):,}"
            tables.append(Table(["chain length", "entities", share], bands, notes=[note]))
        if links := self.link_types.total():
            kinds = [(kind, count, count / links) for kind, count in self.link_types.most_common()]
            tables.append(Table(["link type", "links", share], kinds))
        return tables

    def _length_bands(self) -> list[tuple[str, int]]:
        bands = []
        for low, high in _LENGTH_BANDS:
            count = sum(n for length, n in self.chain_lengths.items() if low <= length <= (high or length))
            if count:
                bands.append((str(low) if low == high else f"{low}-{high}" if high else f"{low}+", count))
        return bands

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.tables()))


def stats(corpus: Data) -> Stats:
    """Count documents, or the documents of files and folders, in constant memory."""
    result = Stats()
    for item in [corpus] if isinstance(corpus, str | os.PathLike | Document) else corpus:
        for document in [item] if isinstance(item, Document) else stream(item):
            result.add(document)
    return result
