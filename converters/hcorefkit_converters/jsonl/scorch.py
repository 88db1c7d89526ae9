"""scorch's clusters and graphs of mention ids."""

import re

from msgspec.structs import replace

from hcorefkit.document import Document, Entity, Mention
from hcorefkit.errors import InputError
from hcorefkit.formats.opaque import from_ids
from hcorefkit.linking import DisjointSets
from hcorefkit_converters.jsonl.records import Record


def with_scorch_clusters(document: Document, record: Record) -> Document:
    """Ids are placed among the words if the record has any, as ours do; else they stay opaque."""
    clusters = _clusters(record)
    if "sentences" in record:
        entities = (
            Entity(name, tuple(_placed(id, document, record) for id in ids)) for name, ids in clusters.items()
        )
        return replace(document, entities=tuple(entity for entity in entities if entity.mentions))
    if parted := re.fullmatch(r"(.+)-([0-9]{3})", document.id):  # how scorch names a CoNLL-2012 part
        document = replace(document, id=parted[1], part=int(parted[2]))
    return from_ids(document, clusters)


def _clusters(record: Record) -> dict[str, list[str]]:
    if record.take_if("type", str) == "clusters":
        named = record.take("clusters", dict[str, list[str | int]], "an object of lists of mention ids")
        return {name: list(map(str, ids)) for name, ids in named.items()}
    ids = dict.fromkeys(map(str, record.take("mentions", list[str | int], "a list of mention ids")))
    sets: DisjointSets[str] = DisjointSets()
    for first, second in record.take("links", list[tuple[str | int, str | int]], "a list of pairs of ids"):
        ids |= {str(first): None, str(second): None}
        sets.join(str(first), str(second))
    return {str(number): group for number, group in enumerate(sets.groups(ids))}


def _placed(id: str, document: Document, record: Record) -> Mention:
    if numbers := re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})-([0-9]{1,9})", id):
        sentence, first, last = map(int, numbers.groups())
        if sentence < len(document.sentences):
            offset = document.sentences[sentence][0]
            if first <= last < len(document.words) - offset:
                return Mention.of(offset + first, offset + last + 1)
    cause = f"the mention {id!r} does not fit the words of document {document.name}"
    raise InputError(cause, "Beside 'sentences', an id is sentence.first-last, counted from 0.", record.place)
