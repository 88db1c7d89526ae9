"""Documents to JSON records."""

from typing import Any

import msgspec

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Span
from hcorefkit.formats.base import Format
from hcorefkit.formats.flatten import flatten, flatten_entities
from hcorefkit.formats.opaque import is_opaque, to_ids
from hcorefkit.layers import Column
from hcorefkit_converters.jsonl.records import DERIVED_KEYS
from hcorefkit_converters.verbatim import key_of, verbatim

Fields = dict[str, Any]


def record_line(format: Format, document: Document, diagnostics: Diagnostics) -> str:
    encoded = msgspec.json.encode(_record(format, document, diagnostics))
    return msgspec.json.format(encoded, indent=0).decode() + "\n"


def _record(format: Format, document: Document, diagnostics: Diagnostics) -> Fields:
    kept = verbatim(document, format.name)
    if kept is None:
        return _BUILDERS[format.name](flatten(document, format.holds, diagnostics))
    if kept.has_entities_of(document):
        fields = _BUILDERS[format.name](document)
        id_key, id = next(iter(fields.items()))
        return fields | dict(kept.content) | ({} if kept.id == document.id else {id_key: id})
    fields = _BUILDERS[format.name](flatten_entities(document, format.holds, diagnostics))
    for key, raw in kept.content.items():
        if key not in DERIVED_KEYS:
            fields.setdefault(key, raw)
        elif key == "links" or key not in fields:
            diagnostics.loss(f"old values of the key {key!r}, which goes with the clusters")
    return fields


def _by_sentence(document: Document, column: Column) -> list[Column]:
    return [column[start:end] for start, end in document.sentences]


def _speakers(document: Document) -> list[str]:
    names = document.layers.get("speaker")
    return [name or "-" for name in names] if names else ["-"] * len(document.words)


def _inclusive(spans: tuple[Span, ...]) -> Span:
    return spans[0][0], spans[-1][1] - 1


def _part(document: Document) -> Fields:
    return {"part": document.part} if document.part else {}


def _shared(document: Document) -> Fields:
    return {
        "doc_key": key_of(document),
        **_part(document),
        "sentences": _by_sentence(document, document.words),
        "speakers": _by_sentence(document, _speakers(document)),
        "clusters": [[_inclusive(m.spans) for m in entity.mentions] for entity in document.entities],
    }


def _default(document: Document) -> Fields:
    fields = _shared(document)
    links = [
        {"mention": _inclusive(m.spans), "antecedent": _inclusive(link.target) if link.target else None}
        | {"kind": link.kind}
        | ({} if link.confidence is None else {"confidence": float(link.confidence)})
        for entity in document.entities
        for m in entity.mentions
        for link in m.links
    ]
    if links:
        fields["links"] = links
    mentions = (m for entity in document.entities for m in entity.mentions)
    if scores := [(*_inclusive(m.spans), float(m.score)) for m in mentions if m.score is not None]:
        fields["mention_scores"] = scores
    if (text := document.text) is not None and (offsets := document.layers.get("offsets")) is not None:
        ranges = ([(offsets[a][0], offsets[b - 1][1]) for a, b in cluster] for cluster in document.clusters)
        chains = [[{"text": text[a:b], "start": a, "end": b} for a, b in chain] for chain in ranges]
        fields |= {"chains": chains, "text": text, "offsets": offsets}
    return fields


def _fastcoref(document: Document) -> Fields:
    return _shared(document) | {"tokens": document.words, "speakers": _speakers(document)}


def _wl_coref(document: Document) -> Fields:
    clusters = document.clusters
    return {
        "document_id": document.id,
        "part_id": document.part or 0,
        "cased_words": document.words,
        "sent_id": [number for number, span in enumerate(document.sentences) for _ in range(*span)],
        "speaker": _speakers(document),
        # wl-coref prepares its data from the first key and trains from the second.
        "clusters": clusters,
        "span_clusters": clusters,
    }


def _scorch(document: Document) -> Fields:
    fields = {"name": key_of(document), **_part(document), "type": "clusters", "clusters": to_ids(document)}
    # scorch ignores the words; they let the ids be read back as spans.
    return fields if is_opaque(document) else fields | {"sentences": _by_sentence(document, document.words)}


#: Each puts the document's id first.
_BUILDERS = {"jsonl": _default, "fastcoref": _fastcoref, "wl-coref": _wl_coref, "scorch": _scorch}
