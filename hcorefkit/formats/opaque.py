"""Documents whose mentions are bare ids with no place in a text, as in scorch's JSON.

Each id stands in for one word, so two such documents must be laid out alike before they are compared.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from hcorefkit.document import Document, Entity, Mention
from hcorefkit.layers import Layers

_LAYER = "mention_id"
_MARK = ("mentions", "opaque ids")


def is_opaque(document: Document) -> bool:
    return _MARK in document.metadata


def from_ids(blank: Document, clusters: Mapping[str, Sequence[str]], others: Iterable[str] = ()) -> Document:
    """`blank` with these clusters of mention ids, and a place for the ids in `others` too."""
    ids = sorted({id for cluster in clusters.values() for id in cluster}.union(others))
    mentions = {id: Mention.of(index, index + 1) for index, id in enumerate(ids)}
    entities = tuple(Entity(name, tuple(mentions[id] for id in c)) for name, c in clusters.items() if c)
    return replace(
        blank,
        words=("_",) * len(ids),
        sentences=((0, len(ids)),) if ids else (),
        entities=entities,
        layers=Layers({_LAYER: ids}),
        empty_nodes=(),
        has_words=False,
        metadata=(_MARK,),
    )


def to_ids(document: Document) -> dict[str, list[str]]:
    """Each entity's mention ids: those read, or else scorch's `sentence.first-last`, counted from 0."""

    def id_of(mention: Mention) -> str:
        if is_opaque(document):
            return str(document.layers[_LAYER][mention.start])
        sentence = document.sentence_of(mention.start)
        first = document.sentences[sentence][0]
        return f"{sentence}.{mention.start - first}-{mention.end - 1 - first}"

    return {entity.id: [id_of(m) for m in entity.mentions if m.spans] for entity in document.entities}


def laid_out_alike(first: Document, second: Document) -> tuple[Document, Document]:
    """The two documents with equal mention ids at equal places, if either is opaque; else unchanged."""
    if not (is_opaque(first) or is_opaque(second)):
        return first, second
    sides = to_ids(first), to_ids(second)
    ids = {id for side in sides for cluster in side.values() for id in cluster}
    return from_ids(first, sides[0], ids), from_ids(second, sides[1], ids)
