"""Entities as `cref`, `crefHead` and `crefType` attributes."""

from collections import defaultdict
from collections.abc import Sequence

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Mention, Span
from hcorefkit_converters.ssf.attributes import escape


def chain_attributes(
    document: Document, word_tokens: Sequence[int], null_tokens: Sequence[int], diagnostics: Diagnostics
) -> dict[int, dict[str, str]]:
    """The attributes for each token in a mention, given the token of each word and of each empty node."""
    named = _named_mentions(document, diagnostics)
    by_spans = {mention.spans: next(iter(names)) for mention, names in named if mention.spans}
    items: defaultdict[int, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for mention, names in named:
        tokens = [word_tokens[word] for word in mention.word_indexes]
        tokens = sorted(tokens + [null_tokens[node] for node in mention.empty_nodes])
        if mention.empty_head is None and mention.spans:
            word = document.head_of(mention)
            head, form = word_tokens[word], escape(document.words[word])
        else:
            head, form = tokens[-1] if mention.empty_head is None else null_tokens[mention.empty_head], "NULL"
        links = _link_items(mention, next(iter(names)), by_spans, diagnostics)
        for name, chain in names.items():
            for token in tokens:
                items[token]["cref"].append(f"{name}%{int(token == tokens[-1])}:{chain}")
            # The two lists run parallel, so the head is named once for each link.
            for link in links or [""]:
                items[head]["crefHead"].append(f"{form}:{name}")
                items[head]["crefType"].append(link)
            links = []
    return {
        token: {key: ",".join(values).rstrip(",") for key, values in lists.items() if any(values)}
        for token, lists in items.items()
    }


def _named_mentions(document: Document, diagnostics: Diagnostics) -> list[tuple[Mention, dict[str, str]]]:
    """Each mention in reading order, with an id for each chain that it is written in."""
    chains = _chains(document, diagnostics)
    placed: dict[object, tuple[Mention, list[str]]] = {}
    for entity, names in zip(document.entities, chains, strict=True):
        for mention in entity.mentions:
            if (span := mention.spans or mention.empty_nodes) in placed:
                diagnostics.loss("mentions that would repeat another's span")
            placed.setdefault(span, (mention, names))
    named: list[tuple[Mention, dict[str, str]]] = []
    count = 0
    for mention, names in sorted(placed.values(), key=lambda each: document.reading_order(each[0])):
        named.append((mention, {f"i{number}": chain for number, chain in enumerate(names, count + 1)}))
        count += len(names)
    return named


def _chains(document: Document, diagnostics: Diagnostics) -> list[list[str]]:
    """Each entity's chains. A group is in its members' chains, and in its own if those do not identify it."""
    entities = list(enumerate(document.entities, 1))
    plain = {entity.id: f"t{number}" for number, entity in entities if not entity.split_antecedents}
    used: set[frozenset[str]] = set()
    chains = []
    for number, entity in entities:
        members = [plain[member] for member in dict.fromkeys(entity.split_antecedents) if member in plain]
        diagnostics.loss("group members that are groups", len(set(entity.split_antecedents)) - len(members))
        if len(members) < 2 or frozenset(members) in used:
            members.append(f"t{number}")
        used.add(frozenset(members))
        chains.append(members)
    return chains


def _link_items(
    mention: Mention, name: str, by_spans: dict[tuple[Span, ...], str], diagnostics: Diagnostics
) -> list[str]:
    """An unresolved link points to its own mention, as in the corpus."""
    items = []
    for link in mention.links:
        diagnostics.loss("links' confidences", link.confidence is not None)
        diagnostics.loss(
            "links' targets that are not mentions", bool(link.target) and link.target not in by_spans
        )
        items.append(f"{escape(link.kind).replace(':', '%3A')}:{by_spans.get(link.target, name)}")
    return items
