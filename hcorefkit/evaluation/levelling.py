"""Both sides as the poorer of their formats would write them, so that a conversion costs no points."""

from functools import cache, partial

from msgspec.structs import replace

from hcorefkit.document import Document
from hcorefkit.evaluation.inputs import PLAIN, on_words_of
from hcorefkit.evaluation.settings import Match
from hcorefkit.formats.flatten import flatten
from hcorefkit.formats.opaque import laid_out_alike
from hcorefkit.layers import Layers
from hcorefkit.registry import FORMATS

_SHAPES = {"gaps": "gaps", "empty_nodes": "empty nodes", "cross_sentence": "mentions across sentences"}
_EVERYTHING = frozenset({*_SHAPES, "heads", "head"})


class Leveller:
    """`adjustments` records what it had to do or assume: a word for the signature, and a sentence."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.adjustments: dict[str, str] = {}

    def level(self, gold: Document, response: Document) -> tuple[Document, Document]:
        if _format(gold) == PLAIN:
            gold = on_words_of(gold, response)
        if _format(response) == PLAIN:
            response = on_words_of(response, gold)
        gold, response = laid_out_alike(gold, response)
        formats = _format(gold), _format(response)
        shared = _holds(formats[0]) & _holds(formats[1])
        gold, response = (self._flattened(side, shared, formats) for side in (gold, response))
        if self.match == "head" and "heads" not in shared:
            gold, response = (_without_heads(side, "head" in shared) for side in (gold, response))
        # Partial match looks at gold's heads alone.
        for side in {"exact": (), "partial": (gold,), "head": (gold, response)}[self.match]:
            self._note_assumed_heads(side)
        return gold, response

    def _flattened(
        self, document: Document, shared: frozenset[str], formats: tuple[str | None, ...]
    ) -> Document:
        as_read = document.origin is not None and not document.origin.edited
        if as_read and not (_holds(_format(document)) - shared).intersection(_SHAPES):
            return document
        flat = flatten(document, shared)
        if flat.entities is not document.entities:
            for name in filter(None, formats):
                if lacking := [words for shape, words in _SHAPES.items() if shape not in _holds(name)]:
                    self.adjustments[f"as:{name}"] = (
                        f"{name} cannot hold {' or '.join(lacking)}, so both sides are compared as it would "
                        "write them"
                    )
        return flat

    def _note_assumed_heads(self, document: Document) -> None:
        mentions = (mention for entity in document.entities for mention in entity.mentions)
        if any(m.head is None and m.empty_head is None and len(m.word_indexes) > 1 for m in mentions):
            if "head" in document.layers:
                self.adjustments["heads:tree"] = "heads that are not given come from the dependency tree"
            else:
                self.adjustments["heads:last-word"] = "with no heads and no tree, the last word is the head"


def _format(document: Document) -> str | None:
    return document.origin.format if document.origin else None


@cache
def _holds(format: str | None) -> frozenset[str]:
    if format is None:
        return _EVERYTHING
    if format == PLAIN:
        return frozenset({"cross_sentence"})
    return _EVERYTHING.intersection(FORMATS.load(format).holds)


def _without_heads(document: Document, keep_tree: bool) -> Document:
    entities = tuple(
        replace(entity, mentions=tuple([replace(mention, head=None) for mention in entity.mentions]))
        for entity in document.entities
    )
    layers = document.layers if keep_tree else Layers(partial(_without_tree, document.layers))
    return replace(document, entities=entities, layers=layers)


def _without_tree(layers: Layers) -> Layers:
    return layers.only(name for name in layers if name != "head")
