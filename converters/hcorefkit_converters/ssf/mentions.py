"""Marked stretches of tokens, and the entities that their chains make."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field

from hcorefkit.document import Entity, Link, Mention, Span
from hcorefkit_converters.ssf.columns import Columns


class Mark(Struct, eq=False):
    """A mention as annotated: token indexes, the chains it is in, and links as `(kind, target)`."""

    tokens: list[int]
    chains: list[str] = field(default_factory=list)
    head: int | None = None
    links: "list[tuple[str, Mark | None]]" = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)


def build_entities(
    marks: Iterable[Mark], columns: Columns, groups: bool, lost: Counter[str]
) -> tuple[Entity, ...]:
    """One entity a chain. Spans that are in the same several chains form a group, or stay in the first."""
    by_span: dict[tuple[int, ...], list[Mark]] = {}
    for mark in marks:
        words = tuple([token for token in mark.tokens if _is_word(token, columns)])
        if span := words or tuple(token for token in mark.tokens if token in columns.nulls):
            by_span.setdefault(span, []).append(mark)
    members: dict[frozenset[str], tuple[list[str], list[Mention]]] = {}
    for span in sorted(by_span, key=lambda span: (span[0], -span[-1])):
        same = by_span[span]
        chains = list({chain: None for mark in same for chain in mark.chains})
        if not groups:
            lost["spans' places in their later chains (--groups first)"] += len(chains) - 1
            chains = chains[:1]
        members.setdefault(frozenset(chains), (chains, []))[1].append(_mention(same, columns, lost))
    ids = {key: f"e{number}" for number, key in enumerate(members, 1)}
    entities = []
    for key, (chains, mentions) in members.items():
        parts = [ids[alone] for chain in chains if (alone := frozenset([chain])) in ids and alone != key]
        entities.append(Entity(ids[key], tuple(mentions), tuple(parts)))
    return tuple(entities)


def _is_word(token: int, columns: Columns) -> bool:
    return columns.positions[token + 1] > columns.positions[token]


def _spans(mark: Mark, columns: Columns) -> tuple[Span, ...]:
    spans: list[Span] = []
    for token in mark.tokens:
        start, end = columns.positions[token : token + 2]
        if spans and spans[-1][1] == start:
            spans[-1] = (spans[-1][0], end)
        elif start < end:
            spans.append((start, end))
    return tuple(spans)


def _mention(same: list[Mark], columns: Columns, lost: Counter[str]) -> Mention:
    mark = next((mark for mark in same if mark.head is not None), same[0])
    spans = _spans(mark, columns)
    links: dict[Link, None] = {}
    for kind, target in (link for each in same for link in each.links):
        target_spans = _spans(target, columns) if target else ()
        if target and not target_spans and target not in same:
            lost["links' targets that are a NULL alone"] += 1
        links[Link(() if target_spans == spans else target_spans, kind)] = None
    head = mark.head
    attributes = {key: value for each in same for key, value in each.attributes.items()}
    if len(same) > 1:
        heads = {each.head for each in same} - {None, head}
        values = {item for each in same for item in each.attributes.items()} - attributes.items()
        lost["heads and attributes that differ between mentions of one span"] += len(heads) + len(values)
    return Mention(
        spans,
        head=columns.positions[head] if head is not None and _is_word(head, columns) else None,
        empty_nodes=tuple([columns.nulls[token] for token in mark.tokens if token in columns.nulls]),
        empty_head=None if head is None else columns.nulls.get(head),
        links=tuple(links),
        attributes=tuple(attributes.items()),
    )
