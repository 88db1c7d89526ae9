"""From the brackets in MISC to entities."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Attributes, Entity, Mention, Span
from hcorefkit.errors import InputError, Place
from hcorefkit_converters.corefud.attributes import Details, from_pairs
from hcorefkit_converters.corefud.notation import ENTITY_PREFIX, unescape

_BRACKET = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)|(.)")
_PART = re.compile(r"(.+)\[([1-9][0-9]{0,5})/([1-9][0-9]{0,5})\]")
_RELATION = re.compile(r"([^<]+)<([^<:]+)(:.*)?")


class Mark(Struct, frozen=True, gc=False):
    """A MISC cell with coreference. Nodes are counted over the document, words and empty nodes alike."""

    node: int
    sentence: int
    line: int
    misc: str


class _Opening(Struct, frozen=True, gc=False):
    """An opening bracket's fields, apart from the entity's id."""

    head: str
    entity: Attributes
    details: Details


class _Draft(Struct, gc=False):
    """A mention whose brackets may not all have been read. `ranges` are of nodes."""

    mark: Mark
    head: str
    details: Details
    parts: int
    ranges: list[Span]
    is_open: bool = True


@lru_cache(maxsize=1 << 12)
def _opening(fields: tuple[str, ...], text: str) -> _Opening:
    values = dict(zip(fields, text.split("-", len(fields) - 1), strict=False))
    head, etype = values.pop("head", ""), values.pop("etype", "") or values.pop("entity", "")
    other = values.pop("other", "")
    values = {key: value for key, value in values.items() if value} if values else values
    entity = [("etype", etype)] if etype else []
    for item in other.split(",") if other else ():
        key, _, value = item.partition(":")
        if key.startswith(ENTITY_PREFIX):
            entity.append((unescape(key.removeprefix(ENTITY_PREFIX)), unescape(value)))
        else:
            values[key] = value
    return _Opening(head, tuple(entity), from_pairs(values))


class EntityReader:
    """Reads one document's marks. `empties` are the node numbers of its empty nodes."""

    def __init__(
        self,
        fields: tuple[str, ...],
        empties: list[int],
        at: Callable[[int], Place],
        diagnostics: Diagnostics,
    ) -> None:
        self._id_field = fields.index("eid" if "eid" in fields else "GRP")
        self._fields = fields[: self._id_field] + fields[self._id_field + 1 :]
        self._empties = empties
        self._at = at
        self._diagnostics = diagnostics
        self._drafts: dict[str, list[_Draft]] = {}
        self._attributes: dict[str, Attributes] = {}
        self._open: dict[str, list[tuple[_Draft, int]]] = {}
        self._unfinished: dict[str, list[_Draft]] = {}
        self._members: dict[str, dict[str, None]] = {}

    def read(self, marks: Sequence[Mark]) -> tuple[Entity, ...]:
        """Entities in the order in which their ids first appear."""
        relations = []
        for mark in marks:
            for item in mark.misc.split("|"):
                key, _, value = item.partition("=")
                if key == "Entity":
                    self._brackets(value.rstrip(), mark)
                elif key in ("Bridge", "SplitAnte", "Split"):
                    relations += [(key, relation, mark) for relation in value.rstrip().split(",")]
        for key, relation, mark in relations:
            self._relate(key, relation, mark)
        return tuple(
            Entity(
                id,
                tuple([self._mention(id, draft) for draft in drafts]),
                tuple(self._members.get(id, ())),
                self._attributes.get(id, ()),
            )
            for id, drafts in self._drafts.items()
        )

    def _error(self, cause: str, remedy: str, mark: Mark) -> InputError:
        return InputError(cause, remedy, self._at(mark.line))

    def _brackets(self, text: str, mark: Mark) -> None:
        for opening, closed, closing, stray in _BRACKET.findall(text):
            if stray:
                remedy = "Write brackets such as (e1-person-1, e1) or (e2--1)."
                raise self._error(f"Entity={text} is not made of brackets", remedy, mark)
            if opening:
                closing = self._begin(opening, mark)
            if closed or not opening:
                self._end(closing, mark)

    def _begin(self, text: str, mark: Mark) -> str:
        """Open a bracket, and give the label that will close it."""
        values = text.split("-", self._id_field + 1)
        if len(values) <= self._id_field or not values[self._id_field]:
            raise self._error(f"the bracket ({text} has no entity id", "Follow '# global.Entity'.", mark)
        id = label = values.pop(self._id_field)
        part = parts = 1
        if label[-1] == "]" and (found := _PART.fullmatch(label)):
            id, part, parts = found[1], int(found[2]), int(found[3])
        if part == 1:
            opening = _opening(self._fields, "-".join(values))
            draft = _Draft(mark, opening.head, opening.details, parts, [])
            self._drafts.setdefault(id, []).append(draft)
            if opening.entity:
                self._attributes.setdefault(id, opening.entity)
            if parts > 1:
                self._unfinished.setdefault(id, []).append(draft)
        else:
            draft = self._continued(id, part, parts, mark)
            draft.head = _opening(self._fields, "-".join(values)).head or draft.head
        self._open.setdefault(label, []).append((draft, mark.node))
        return label

    def _continued(self, id: str, part: int, parts: int, mark: Mark) -> _Draft:
        waiting = self._unfinished.get(id, [])
        for index in reversed(range(len(waiting))):
            draft = waiting[index]
            if not draft.is_open and (len(draft.ranges), draft.parts) == (part - 1, parts):
                draft.is_open = True
                return waiting.pop(index) if part == parts else draft
        cause = f"part {part}/{parts} of a mention of {id} has no part before it"
        raise self._error(cause, "Number a mention's parts in order.", mark)

    def _end(self, label: str, mark: Mark) -> None:
        if not self._open.get(label) and "-" in label:  # early GUM repeats the fields on closing
            label = label.split("-")[min(self._id_field, 1)]
        if not self._open.get(label):
            cause = f"a mention of {label} closes but was never opened"
            raise self._error(cause, f"Add '({label}' on its first word.", mark)
        draft, start = self._open[label].pop()
        draft.ranges.append((start, mark.node + 1))
        draft.is_open = False
        if draft.mark.sentence != mark.sentence and len(draft.ranges) == draft.parts:
            self._diagnostics.damage("mention across sentences", self._at(draft.mark.line), label)

    def _relate(self, key: str, relation: str, mark: Mark) -> None:
        found = _RELATION.fullmatch(relation)
        drafts = self._drafts.get(found[2], []) if found else []
        if not found or not drafts or found[1] not in self._drafts:
            kind = "Bridge or SplitAnte without its entities"
            self._diagnostics.damage(kind, self._at(mark.line), f"{key}={relation}")
        elif key == "Bridge":
            index = min(bisect_left(drafts, mark.node, key=lambda draft: draft.mark.node), len(drafts) - 1)
            details, bridge = drafts[index].details, (key, found[1] + (found[3] or ""))
            drafts[index].details = details._replace(attributes=(*details.attributes, bridge))
        else:
            self._members.setdefault(found[2], {})[found[1]] = None

    def _mention(self, id: str, draft: _Draft) -> Mention:
        if draft.is_open:
            cause = f"a mention of {id} opens but is never closed"
            raise self._error(cause, f"Add '{id})' on its last word.", draft.mark)
        if len(draft.ranges) < draft.parts:
            cause = f"a mention of {id} has {len(draft.ranges)} of its {draft.parts} parts"
            raise self._error(cause, "Add the rest.", draft.mark)
        head = self._head(draft)
        if self._empties or draft.parts > 1:
            return self._among_empty_nodes(draft, head)
        return Mention((draft.ranges[0],), head, (), None, *draft.details)

    def _head(self, draft: _Draft) -> int | None:
        if not draft.head:
            return None
        left = int(draft.head) if draft.head.isdecimal() and len(draft.head) < 10 else 0
        for start, end in draft.ranges:
            if 0 < left <= end - start:
                return start + left - 1
            left -= end - start
        self._diagnostics.damage("head outside its mention", self._at(draft.mark.line), draft.head)
        return None

    def _among_empty_nodes(self, draft: _Draft, head: int | None) -> Mention:
        spans: list[Span] = []
        inside: list[int] = []
        for start, end in draft.ranges:
            first, last = bisect_left(self._empties, start), bisect_left(self._empties, end)
            inside += range(first, last)
            start, end = start - first, end - last
            if spans and start <= spans[-1][1]:
                spans[-1] = spans[-1][0], end
            elif start < end:
                spans.append((start, end))
        empty_head = None
        if head is not None:
            before = bisect_left(self._empties, head)
            head, empty_head = (
                (None, before) if head in self._empties[before : before + 1] else (head - before, None)
            )
        return Mention(tuple(spans), head, tuple(inside), empty_head, *draft.details)
