"""The two sides as streams of documents, whether given as paths, documents or plain clusters."""

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain
from numbers import Integral
from typing import Any, Literal

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Mention, Origin
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.detection import PLAIN_TEXT
from hcorefkit.formats.reading import stream
from hcorefkit.output import PathLike

Clusters = Iterable[Iterable[Any]]
#: Paths, documents, one document's clusters, or a list of several documents' clusters.
Side = PathLike | Iterable[PathLike] | Document | Iterable[Document] | Clusters

#: The origin format of documents made from plain clusters, which have no words.
PLAIN = "clusters"
_ACCEPTED = "Give a path, a Document, a list of either, or a list of clusters, each a list of mentions."


def open_sides(
    gold: Side, response: Side, exact: bool, options: ReadOptions, diagnostics: Diagnostics
) -> tuple[Iterator[Document], Iterator[Document]]:
    """Between plain clusters under `exact` match a mention is any hashable value; elsewhere it is a span."""
    if gold is response and isinstance(gold, Iterator):
        gold = response = list(gold)
    sides = _classified(gold), _classified(response)
    if all(kind == "paths" and "-" in items for kind, items in sides):
        raise UsageError("gold and response cannot both be standard input", "Save one of them to a file.")
    labels: dict[Hashable, int] | None = (
        {} if exact and all(kind == "clusters" for kind, _ in sides) else None
    )

    def documents(kind: str, items: Iterable[Any], role: Literal["gold", "predicted"]) -> Iterator[Document]:
        if kind == "clusters":
            return _plain_documents(items, f"{role} clusters", labels)
        if kind == "documents":
            return iter(items)
        read = stream(items, wx=options.wx, groups=options.groups, clusters=role, diagnostics=diagnostics)
        return map(_annotated, read)

    return documents(*sides[0], "gold"), documents(*sides[1], "predicted")


def on_words_of(plain: Document, partner: Document) -> Document:
    """Plain clusters as a document with its partner's words."""
    for mention in plain.mentions if partner.words else ():
        if mention.end > len(partner.words):
            raise InputError(
                f"span {mention.spans[0]} is not within the {len(partner.words):,} words of {partner.name}",
                "Count words from 0 over the whole document, with the end excluded.",
                plain.place,
            )
    return replace(plain, id=partner.id, part=partner.part, words=partner.words, sentences=partner.sentences)


def _annotated(document: Document) -> Document:
    if document.origin and document.origin.format == PLAIN_TEXT:
        remedy = "Give a file with annotation, such as the output of hcorefkit resolve."
        raise InputError("this is plain text, with no coreference to score", remedy, document.place)
    return document


def _classified(side: Any) -> tuple[str, Iterable[Any]]:
    if isinstance(side, str | os.PathLike):
        return "paths", [side]
    if isinstance(side, Document):
        return "documents", [side]
    if isinstance(side, Mapping | bytes) or not isinstance(side, Iterable):
        raise UsageError(f"cannot score a value of type {type(side).__name__}", _ACCEPTED)
    items = iter(side)
    for first in items:
        every = chain([first], items)
        if isinstance(first, Document):
            return "documents", _only(every, Document, "a Document")
        if isinstance(first, str | os.PathLike):
            return "paths", list(_only(every, str | os.PathLike, "a path"))
        return "clusters", list(every)
    return "clusters", []


def _only(items: Iterable[Any], kind: Any, noun: str) -> Iterator[Any]:
    for item in items:
        if not isinstance(item, kind):
            raise UsageError(f"one item is a {type(item).__name__}, not {noun} like the first", _ACCEPTED)
        yield item


def _plain_documents(
    items: Iterable[Any], side: str, labels: dict[Hashable, int] | None
) -> Iterator[Document]:
    place = Place(side)
    items = [_listed(item, place) for item in items]
    several = any(map(_is_cluster, chain.from_iterable(items)))
    for number, clusters in enumerate(items if several else [items], 1):
        entities = tuple(
            Entity(f"e{index}", tuple(_mention(value, labels, place) for value in _listed(cluster, place)))
            for index, cluster in enumerate(clusters, 1)
        )
        yield Document(
            str(number), (), (), entities, has_words=False, origin=Origin(PLAIN, place, named=False)
        )


def _listed(cluster: Any, place: Place) -> list[Any]:
    if isinstance(cluster, str | Mapping) or not isinstance(cluster, Iterable):
        raise InputError(f"{cluster!r} is not a cluster", _ACCEPTED, place)
    return list(cluster.tolist() if hasattr(cluster, "tolist") else cluster)  # arrays and tensors


def _is_span(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    return is_pair and isinstance(value[0], Integral) and isinstance(value[1], Integral)


def _is_cluster(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_span, value))
    return isinstance(value, list | set) and not _is_span(value)


def _mention(value: Any, labels: dict[Hashable, int] | None, place: Place) -> Mention:
    if isinstance(value, Mention) and value.spans and not value.empty_nodes:
        return value
    if _is_span(value) and 0 <= value[0] < value[1]:
        return Mention.of(int(value[0]), int(value[1]))
    label = tuple(value) if _is_span(value) else value
    if labels is None or not isinstance(label, Hashable):
        remedy = "Give (start, end), counting words from 0 with the end excluded."
        raise InputError(f"the mention {value!r} is not a span", remedy, place)
    # A label stands for one word before the text, where no span can be.
    word = labels.setdefault(label, ~len(labels))
    return Mention.of(word, word + 1)
