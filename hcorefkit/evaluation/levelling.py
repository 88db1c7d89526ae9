"""Both sides as the poorer of their formats would write them, so that a conversion costs no points."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from msgspec.structs import replace

from hcorefkit.document import Document, Mention, Span
from hcorefkit.evaluation.inputs import PLAIN, on_words_of
from hcorefkit.evaluation.settings import Match
from hcorefkit.formats.detection import format_named
from hcorefkit.formats.flatten import flatten
from hcorefkit.formats.opaque import laid_out_alike

_SHAPES = {"gaps": "gaps", "empty_nodes": "empty nodes", "cross_sentence": "mentions across sentences"}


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
        if self.match == "head":
            return self._with_heads(gold, response), self._with_heads(response, gold)
        # Partial match looks at gold's heads alone.
        return self._with_heads(gold) if self.match == "partial" else gold, response

    def _flattened(
        self, document: Document, shared: frozenset[str], formats: tuple[str | None, ...]
    ) -> Document:
        if _is_as_read(document) and _holds(_format(document)) & _SHAPES.keys() <= shared:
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

    def _with_heads(self, document: Document, other: Document | None = None) -> Document:
        """Without a tree, a head that is not given is that of the same span in `other`, or the last word."""
        if not any(map(_lacks_head, _mentions(document))):
            return document
        if _has_tree(document):
            self.adjustments["heads:tree"] = "heads that are not given come from the dependency tree"
            return document
        known = _known_heads(other) if other else {}
        self.adjustments["heads:last-word"] = "with no heads and no tree, the last word is the head"
        if known:
            self.adjustments["heads:shared"] = (
                "a span on both sides takes its head from the side that has one"
            )

        def headed(mention: Mention) -> Mention:
            if not _lacks_head(mention):
                return mention
            return replace(mention, head=known.get(mention.spans, mention.end - 1))

        entities = (
            replace(entity, mentions=tuple(map(headed, entity.mentions))) for entity in document.entities
        )
        return replace(document, entities=tuple(entities))


def _format(document: Document) -> str | None:
    return document.origin.format if document.origin else None


def _is_as_read(document: Document) -> bool:
    return document.origin is not None and not document.origin.edited


@cache
def _holds(format: str | None) -> frozenset[str]:
    if format is None:
        return frozenset({*_SHAPES, "head"})
    return frozenset({"cross_sentence"}) if format == PLAIN else format_named(format).holds


def _mentions(document: Document) -> Iterator[Mention]:
    return chain.from_iterable(entity.mentions for entity in document.entities)


def _lacks_head(mention: Mention) -> bool:
    """Whether there is a choice of head, and none was made."""
    return mention.head is None and mention.empty_head is None and len(mention.word_indexes) > 1


def _has_tree(document: Document) -> bool:
    # Asking the format first spares decoding every layer of a file that cannot have one.
    return ("head" in _holds(_format(document)) or not _is_as_read(document)) and "head" in document.layers


def _known_heads(document: Document) -> dict[tuple[Span, ...], int]:
    return {
        mention.spans: document.head_of(mention)
        for mention in _mentions(document)
        if mention.head is not None or (_lacks_head(mention) and _has_tree(document))
    }
