"""hcorefkit as a step of a spaCy pipeline: `nlp.add_pipe("hcorefkit")`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import minibatch

if TYPE_CHECKING:
    from hcorefkit.resolution.results import Chain, Phrase, Resolution

#: Chains are the span groups `coref_clusters_1`, `coref_clusters_2`, …, as for spaCy's own resolver.
PREFIX = "coref_clusters_"
# Links are stored as plain numbers, since spaCy cannot serialise a Span inside an attribute.
_LINKS = "hcorefkit.links"


class CoreferenceComponent:
    """Resolves `doc.text` with the tokens and sentences that the models know, and maps the chains back."""

    def __init__(self, system: str) -> None:
        # Imported here because spaCy imports this module for every pipeline that it builds.
        from hcorefkit.resolution import pipeline_of

        self.pipeline = pipeline_of(system)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from hcorefkit.resolution import resolve_many

        for batch in minibatch(docs, batch_size):
            resolutions = resolve_many([doc.text for doc in batch], system=self.pipeline)
            yield from map(_annotated, batch, resolutions)


def make_component(nlp: Language, name: str, system: str) -> CoreferenceComponent:
    return CoreferenceComponent(system)


def _annotated(doc: Doc, resolution: "Resolution") -> Doc:
    for key in [key for key in doc.spans if key.startswith(PREFIX)]:
        del doc.spans[key]
    doc.user_data[_LINKS] = {}
    number = 0
    for chain in resolution.chains:
        spans = _spans(doc, chain)
        if len(spans) > 1:  # two mentions can fall in one of spaCy's tokens
            number += 1
            doc.spans[f"{PREFIX}{number}"] = SpanGroup(doc, spans=spans, attrs={"name": chain.name})
    doc._.resolved_text = resolution.resolved_text()
    return doc


def _spans(doc: Doc, chain: "Chain") -> list[Span]:
    spans = {}
    for mention in chain:
        span = _covering(doc, mention)
        spans[_key(span)] = span
        if mention.antecedent and _key(antecedent := _covering(doc, mention.antecedent)) != _key(span):
            doc.user_data[_LINKS][_key(span)] = (
                antecedent.start_char,
                antecedent.end_char,
                mention.confidence,
            )
    return list(spans.values())


def _covering(doc: Doc, phrase: "Phrase") -> Span:
    return doc.char_span(phrase.start, phrase.end, alignment_mode="expand")


def _key(span: Span) -> str:
    return f"{span.start_char}:{span.end_char}"


def _chains(doc: Doc) -> list[list[Span]]:
    return [list(group) for key, group in doc.spans.items() if key.startswith(PREFIX)]


def _link(span: Span) -> Any:
    return span.doc.user_data.get(_LINKS, {}).get(_key(span))


def _antecedent(span: Span) -> Span | None:
    link = _link(span)
    return link and span.doc.char_span(link[0], link[1], alignment_mode="expand")


def _confidence(span: Span) -> float | None:
    link = _link(span)
    return link[2] if link else None


Language.factory("hcorefkit", default_config={"system": "lite"}, assigns=["doc.spans"], func=make_component)
Doc.set_extension("resolved_text", default=None, force=True)
Doc.set_extension("coref_chains", getter=_chains, force=True)
Span.set_extension("antecedent", getter=_antecedent, force=True)
Span.set_extension("coref_confidence", getter=_confidence, force=True)
