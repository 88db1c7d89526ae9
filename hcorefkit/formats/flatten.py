"""A document as a poorer format would keep it."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Mention, Span
from hcorefkit.formats.base import Remainder


def flatten(document: Document, holds: Collection[str], diagnostics: Diagnostics | None = None) -> Document:
    """Reshape the mentions for a format that `holds` only so much, and count all that it will lose.

    Without "empty_nodes" they go, with the mentions made of them alone. Without "cross_sentence" a mention
    keeps the part in its head's sentence, and without "gaps" it covers them. A reshaped mention that
    comes to equal another is dropped. Heads, links, layers and the like stay in the result, for the
    writer to ignore. Without `diagnostics` nothing is counted, and no layer is decoded for it.
    """
    if diagnostics is None:
        return _reshaped(document, holds, Diagnostics())
    flat = flatten_entities(document, holds, diagnostics)
    for name, column in flat.layers.items():
        if name not in holds:
            diagnostics.loss(f"values of the {name} layer", len(column) - list(column).count(""))
    if "metadata" not in holds:
        diagnostics.loss("metadata fields", len(document.metadata))
    if document.origin and isinstance(document.origin.native, Remainder):
        for kind, count in document.origin.native.losses().items():
            diagnostics.loss(kind, count)
    return flat


def flatten_entities(document: Document, holds: Collection[str], diagnostics: Diagnostics) -> Document:
    """`flatten` for a writer that renews only the entities in the lines that it read."""
    flat = _reshaped(document, holds, diagnostics)
    _count_annotation(flat, holds, diagnostics)
    return flat


def keep_mentions(entities: Iterable[Entity], mentions: Iterable[Iterable[Mention]]) -> tuple[Entity, ...]:
    """Give each entity its new mentions. One left with none goes, and so does its place in a group."""
    renewed = (replace(entity, mentions=tuple(new)) for entity, new in zip(entities, mentions, strict=True))
    kept = [entity for entity in renewed if entity.mentions]
    ids = {entity.id for entity in kept}
    return tuple(
        replace(entity, split_antecedents=tuple(id for id in entity.split_antecedents if id in ids))
        if entity.split_antecedents
        else entity
        for entity in kept
    )


def _reshaped(document: Document, holds: Collection[str], diagnostics: Diagnostics) -> Document:
    drop_empty = "empty_nodes" not in holds and bool(document.empty_nodes)
    cover, cut = "gaps" not in holds, "cross_sentence" not in holds
    changes: dict[Mention, Mention] = {}
    for entity in document.entities:
        for old in entity.mentions:
            new = old
            if drop_empty and new.empty_nodes:
                new = replace(new, empty_nodes=(), empty_head=None)
            if cut and (new.spans or new.empty_nodes) and _crosses(document, new):
                diagnostics.loss("mentions' parts beyond the sentence of their head")
                new = _within_sentence(document, new)
            if cover and len(new.spans) > 1:
                diagnostics.loss("mentions' gaps (the covering span is written)")
                new = replace(new, spans=((new.start, new.end),))
            if new is not old:
                changes[old] = new
    if changes:
        document = replace(document, entities=_changed(document.entities, changes, diagnostics))
    if drop_empty:
        diagnostics.loss("empty nodes", len(document.empty_nodes))
        document = replace(document, empty_nodes=())
    return document


def _crosses(document: Document, mention: Mention) -> bool:
    if mention.empty_nodes:
        sentences = {document.empty_nodes[node].sentence for node in mention.empty_nodes}
        sentences.update(document.sentence_of(word) for word in mention.word_indexes)
        return len(sentences) > 1
    start, end = mention.start, mention.end
    return end - start > 1 and end > document.sentences[document.sentence_of(start)][1]


def _within_sentence(document: Document, mention: Mention) -> Mention:
    if mention.empty_head is None and mention.spans:
        sentence = document.sentence_of(document.head_of(mention))
    else:
        node = mention.empty_nodes[-1] if mention.empty_head is None else mention.empty_head
        sentence = document.empty_nodes[node].sentence
    first, last = document.sentences[sentence]
    spans = tuple((max(a, first), min(b, last)) for a, b in mention.spans if a < last and b > first)
    empty = tuple(node for node in mention.empty_nodes if document.empty_nodes[node].sentence == sentence)
    return replace(mention, spans=spans, empty_nodes=empty)


def _changed(
    entities: tuple[Entity, ...], changes: dict[Mention, Mention], diagnostics: Diagnostics
) -> tuple[Entity, ...]:
    taken = {(m.spans, m.empty_nodes) for entity in entities for m in entity.mentions if m not in changes}
    moved = {old.spans: new.spans for old, new in changes.items() if old.spans != new.spans}
    chains: list[list[Mention]] = []
    for entity in entities:
        chains.append([])
        for old in entity.mentions:
            new = changes.get(old, old)
            if old in changes:
                if not new.spans and not new.empty_nodes:
                    diagnostics.loss("mentions without a word")
                    continue
                if (new.spans, new.empty_nodes) in taken:
                    diagnostics.loss("mentions that would repeat another's span")
                    continue
                taken.add((new.spans, new.empty_nodes))
            chains[-1].append(_retargeted(new, moved) if new.links else new)
    return keep_mentions(entities, chains)


def _retargeted(mention: Mention, moved: dict[tuple[Span, ...], tuple[Span, ...]]) -> Mention:
    links = tuple(replace(link, target=moved.get(link.target, link.target)) for link in mention.links)
    return replace(mention, links=links)


def _count_annotation(document: Document, holds: Collection[str], diagnostics: Diagnostics) -> None:
    entities = document.entities
    mentions = [mention for entity in entities for mention in entity.mentions]
    if "heads" not in holds:
        diagnostics.loss("mention heads", sum(m.head is not None for m in mentions))
    if "links" not in holds:
        diagnostics.loss("links and their types", sum(len(m.links) for m in mentions))
    if "scores" not in holds:
        diagnostics.loss("mention scores", sum(m.score is not None for m in mentions))
    if "groups" not in holds:
        diagnostics.loss("groups' split antecedents", sum(bool(e.split_antecedents) for e in entities))
    if "attributes" not in holds:
        diagnostics.loss("mention attributes", sum(len(m.attributes) for m in mentions))
        diagnostics.loss("entity attributes", sum(len(e.attributes) for e in entities))
