"""From entities to the brackets and relations in MISC."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Mention, Span
from hcorefkit_converters.brackets import bracketable, by_row
from hcorefkit_converters.corefud.attributes import Pairs, to_pairs
from hcorefkit_converters.corefud.notation import ENTITY_PREFIX, escape_field

_TYPES = {
    *("person", "place", "organization", "animal", "plant", "object"),
    *("substance", "time", "number", "abstract", "event", "other"),
}


class Annotator:
    """Lays out one document's entities on its nodes: its words and empty nodes, counted in order."""

    def __init__(self, document: Document, fields: tuple[str, ...], diagnostics: Diagnostics) -> None:
        self._fields = fields
        self._diagnostics = diagnostics
        self._positions = [node.position for node in document.empty_nodes]
        self._document = bracketable(document, self._ranges, diagnostics, touching=False)

    def misc(self, new_id: Callable[[], str]) -> dict[int, list[str]]:
        """The MISC items of each node that has any."""
        renamed = [(entity, new_id()) for entity in self._document.entities]
        ids = {entity.id: id for entity, id in renamed}
        brackets: list[tuple[Span, str, str]] = []
        relations: dict[int, dict[str, list[str]]] = {}
        for entity, id in renamed:
            for mention in entity.mentions:
                ranges = self._ranges(mention)
                values = self._values(entity, mention, ranges)
                for number, span in enumerate(ranges, 1):
                    label = f"{id}[{number}/{len(ranges)}]" if len(ranges) > 1 else id
                    values["eid"] = values["GRP"] = label
                    text = "-".join([values.get(field, "") for field in self._fields]).rstrip("-")
                    brackets.append((span, text, label))
                for key, relation in self._relations(entity, mention, id, ids):
                    relations.setdefault(ranges[0][0], {}).setdefault(key, []).append(relation)
        items = {}
        for node, (closing, opening, single) in by_row(brackets).items():
            items[node] = ["Entity=" + "".join(closing + opening + single if opening else single + closing)]
            items[node] += [
                f"{key}={','.join(dict.fromkeys(v))}" for key, v in relations.get(node, {}).items()
            ]
        return items

    def _node(self, word: int) -> int:
        return word + bisect_right(self._positions, word)

    def _ranges(self, mention: Mention) -> list[Span]:
        """The mention's runs of nodes. An empty node that is not part of it makes a gap."""
        if not mention.empty_nodes:
            if not self._positions:
                return list(mention.spans)
            before = bisect_right(self._positions, mention.start)
            if before == bisect_left(self._positions, mention.end):
                return [(start + before, end + before) for start, end in mention.spans]
        nodes = [
            *map(self._node, mention.word_indexes),
            *(self._positions[e] + e for e in mention.empty_nodes),
        ]
        ranges: list[Span] = []
        for node in sorted(nodes):
            start = ranges.pop()[0] if ranges and ranges[-1][1] == node else node
            ranges.append((start, node + 1))
        return ranges

    def _head(self, mention: Mention, ranges: list[Span]) -> int:
        """The head's number among the mention's nodes."""
        if mention.empty_head is None and mention.spans:
            head = self._node(self._document.head_of(mention))
        else:
            empty = mention.empty_nodes[-1] if mention.empty_head is None else mention.empty_head
            head = self._positions[empty] + empty
        count = 0
        for start, end in ranges:
            if start <= head < end:
                return count + head - start + 1
            count += end - start
        self._diagnostics.loss("heads outside their mention")
        return count

    def _values(self, entity: Entity, mention: Mention, ranges: list[Span]) -> dict[str, str]:
        """The bracket's fields. What has no field of its own goes in `other`."""
        values = {"head": str(self._head(mention, ranges))}
        pairs: Pairs = to_pairs(mention)
        for key, value in entity.attributes:
            if key == "etype" and value in _TYPES:
                values["etype"] = values["entity"] = value
            elif mention is entity.mentions[0]:
                pairs.append((ENTITY_PREFIX + escape_field(key), escape_field(value)))
        others = []
        for key, value in pairs:
            if key in self._fields and key not in ("eid", "GRP", "etype", "head", "other"):
                values[key] = value
            else:
                others.append(f"{key}:{value}" if value else key)
        values["other"] = ",".join(others)
        if "other" not in self._fields:
            self._diagnostics.loss("attributes that the file's global.Entity has no field for", len(others))
        if "head" not in self._fields and mention.head is not None:
            self._diagnostics.loss("mention heads")
        return values

    def _relations(self, entity: Entity, mention: Mention, id: str, ids: dict[str, str]) -> Pairs:
        relations = []
        for key, value in mention.attributes:
            if key == "Bridge":
                source, colon, kind = value.partition(":")
                if source in ids:
                    relations.append((key, f"{ids[source]}<{id}{colon}{kind}"))
                else:
                    self._diagnostics.loss("bridging links to an entity that is gone")
        if entity.split_antecedents and mention is entity.mentions[0]:
            members = {ids[m]: None for m in entity.split_antecedents if m in ids and m != entity.id}
            if len(members) > 1:
                relations += [("SplitAnte", f"{member}<{id}") for member in members]
            else:
                self._diagnostics.loss("groups' split antecedents, where fewer than two remain")
        return relations
