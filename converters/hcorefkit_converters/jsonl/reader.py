"""JSON records to documents."""

from collections.abc import Iterator
from itertools import chain, groupby

from msgspec import Raw, Struct
from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Link, Mention, Origin, Span, sentence_ranges
from hcorefkit.errors import InputError
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.source import Source
from hcorefkit.layers import Column, Layers
from hcorefkit_converters.jsonl.records import Record, records
from hcorefkit_converters.jsonl.sides import chosen_key
from hcorefkit_converters.verbatim import Verbatim, has_words, id_of

_ID_KEYS = ("doc_key", "document_id", "doc_id", "id", "name")
_NO_SPEAKER = ("-", "_", None)
_COUNTING = {
    "inclusive": "Offsets count the document's words from 0, not subwords, and the end is included.",
    "exclusive": "Offsets count the document's words from 0, not subwords, and the end is excluded.",
    "characters": "Beside raw text, offsets count characters, the end is excluded, and words stay whole.",
}


class _Link(Struct):
    mention: Span
    antecedent: Span | None
    kind: str = ""
    confidence: float | None = None


def read_documents(source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
    for number, record in enumerate(records(source), 1):
        dialect = _dialect(record)
        key = next((str(id) for name in _ID_KEYS if (id := record.take_if(name, str | int)) is not None), "")
        part = record.take_if("part_id" if dialect == "wl-coref" else "part", int)
        id = key if dialect == "wl-coref" else id_of(key, part)
        id = id or source.numbered(number)
        document, counting = _text_of(record, dialect, Document(id, (), (), part=part))
        as_read = True
        if dialect == "scorch":
            from hcorefkit_converters.jsonl.scorch import with_scorch_clusters

            document = with_scorch_clusters(document, record)
        else:
            side, as_read = chosen_key(record, dialect, options.clusters, source.precedents, diagnostics)
            entities = _entities(record, side, document, counting) if side else ()
            document = replace(document, entities=_annotated(entities, record) if as_read else entities)
        # A record is written back with word offsets in `clusters`, so other readings are not kept.
        as_read &= counting != "characters" or not document.entities
        native = Verbatim(record.fields, document.id, document.words, document.entities if as_read else None)
        origin = Origin(dialect, record.place, bool(key), native)
        yield replace(document, metadata=document.metadata + record.others(), origin=origin)


def _dialect(record: Record) -> str:
    if record.fields.get("type") in (Raw(b'"clusters"'), Raw(b'"graph"')):
        return "scorch"
    if "cased_words" in record:
        return "wl-coref"
    return "fastcoref" if "tokens" in record else "jsonl"


def _text_of(record: Record, dialect: str, blank: Document) -> tuple[Document, str]:
    """The document without entities, and how its record counts offsets."""
    if dialect == "wl-coref":
        words = record.take("cased_words", tuple[str, ...], "a list of words")
        numbers = record.take("sent_id", list[int], "a sentence number for each word")
        _check_length(record, "sent_id", numbers, words)
        lengths = [len(list(run)) for _, run in groupby(numbers)]
    elif "sentences" in record or "tokens" in record:
        key = "sentences" if "sentences" in record else "tokens"
        flat = record.take_if(key, list[str]) if key == "tokens" else None
        rows = [flat] if flat else record.take(key, list[list[str]], "a list of lists of words")
        words, lengths = tuple(chain.from_iterable(rows)), [len(row) for row in rows if row]
    elif "text" in record:
        from hcorefkit.hindi.tokenizer import tokenize

        document = tokenize(record.take("text", str, "a string"), id=blank.id)
        return replace(document, part=blank.part), "characters"
    elif dialect == "scorch":
        return blank, "ids"
    else:
        cause = f"the record has no words; its keys are {', '.join(map(repr, record.fields)) or 'none'}"
        raise InputError(cause, "Give it 'sentences', 'tokens', 'cased_words' or 'text'.", record.place)
    layers = _speakers(record, words)
    text = record.take_if("text", str) if "offsets" in record else None
    if text is not None:
        layers["offsets"] = _offsets(record, words, text)
    document = replace(
        blank,
        words=words,
        sentences=sentence_ranges(lengths),
        layers=Layers(layers),
        text=text,
        has_words=has_words(words),
    )
    return document, "exclusive" if dialect == "wl-coref" else "inclusive"


def _check_length(record: Record, key: str, values: Column, words: Column) -> None:
    if len(values) != len(words):
        cause = f"{key!r} has {len(values)} values for {len(words)} words"
        raise InputError(cause, "Give one for each word.", record.place)


def _speakers(record: Record, words: Column) -> dict[str, Column]:
    key = "speakers" if "speakers" in record else "speaker"
    rows = record.take_if(key, list[list[str | int | None]])
    names = list(chain.from_iterable(rows)) if rows else record.take_if(key, list[str | int | None]) or []
    if set(names).issubset((*_NO_SPEAKER, "")):
        return {}
    _check_length(record, key, names, words)
    return {"speaker": ["" if name in _NO_SPEAKER else str(name) for name in names]}


def _offsets(record: Record, words: Column, text: str) -> Column:
    offsets: Column = record.take("offsets", tuple[Span, ...], "a character range [start, end] for each word")
    _check_length(record, "offsets", offsets, words)
    for word, (start, end) in zip(words, offsets, strict=True):
        if start < 0 or text[start:end] != word:
            cause = f"the offsets [{start}, {end}] are not those of the word {word!r}"
            raise InputError(cause, "Correct or remove 'offsets'.", record.place)
    return offsets


def _entities(record: Record, key: str, document: Document, counting: str) -> tuple[Entity, ...]:
    clusters = record.take(key, list[list[Span]], "a list of clusters, each a list of [start, end]")
    size, past = len(document.words), int(counting == "inclusive")
    if counting == "characters":
        offsets = document.layers["offsets"] if clusters else ()
        starts = {start: word for word, (start, _) in enumerate(offsets)}
        ends = {end: word + 1 for word, (_, end) in enumerate(offsets)}
    entities: list[Entity] = []
    for cluster in filter(None, clusters):
        mentions = []
        for first, last in cluster:
            start, end = first, last + past
            if counting == "characters":
                start, end = starts.get(first, -1), ends.get(last, -1)
            if not 0 <= start < end <= size:
                cause = (
                    f"the span [{first}, {last}] does not fit the {size} words of document {document.name}"
                )
                raise InputError(cause, _COUNTING[counting], record.place)
            mentions.append(Mention(((start, end),)))
        entities.append(Entity(f"e{len(entities) + 1}", tuple(mentions)))
    return tuple(entities)


def _annotated(entities: tuple[Entity, ...], record: Record) -> tuple[Entity, ...]:
    """The entities with the record's links and scores. A link to a mention that has gone no longer holds."""
    listed = record.take_if("links", list[_Link]) or []
    scored = record.take_if("mention_scores", list[tuple[int, int, float]]) or []
    if not listed and not scored:
        return entities
    spans = {mention.spans for entity in entities for mention in entity.mentions}
    scores = {_spans(first, last): score for first, last, score in scored}
    links: dict[tuple[Span, ...], list[Link]] = {}
    for link in listed:
        target = _spans(*link.antecedent) if link.antecedent else ()
        if not target or target in spans:
            links.setdefault(_spans(*link.mention), []).append(Link(target, link.kind, link.confidence))

    def annotated(mention: Mention) -> Mention:
        return replace(mention, links=tuple(links.pop(mention.spans, ())), score=scores.get(mention.spans))

    return tuple(replace(entity, mentions=tuple(map(annotated, entity.mentions))) for entity in entities)


def _spans(first: int, last: int) -> tuple[Span, ...]:
    return ((first, last + 1),)
