"""Plain functions as components."""

from collections.abc import Callable, Iterable
from operator import index
from typing import Any

from hcorefkit.document import Document, Mention, Span
from hcorefkit.errors import UsageError
from hcorefkit.layers import TEXT_LAYERS
from hcorefkit.systems.component import Component, Kind

Function = Callable[[Document], Any]


class FunctionComponent(Component):
    """A function of one document.

    It returns a `Document`; or, as a detector or filter, mentions; or, as a linker, clusters of mentions.
    A mention is a `Mention` or a half-open `(start, end)`. Unless `needs` or `uses` is given, the function
    sees every layer that describes the text.
    """

    def __init__(
        self,
        function: Function,
        kind: Kind = "linker",
        *,
        needs: Iterable[str] | None = None,
        uses: Iterable[str] | None = None,
        gives: Iterable[str] = (),
        usual_detector: str | Component = "lite-mentions",
    ) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self.kind = kind
        self.needs = frozenset(needs or ())
        self.uses = frozenset(TEXT_LAYERS if needs is None and uses is None else uses or ())
        self.gives = frozenset(gives)
        self.usual_detector = usual_detector

    def process(self, document: Document) -> Document:
        result = self.function(document)
        if isinstance(result, Document):
            return result
        given = {mention.spans: mention for mention in document.mentions}

        def as_mention(item: Mention | Span) -> Mention:
            if isinstance(item, Mention):
                return item
            start, end = map(index, item)
            return given.get(((start, end),)) or Mention.of(start, end)

        # A generator runs first, so that its own faults are not taken for a wrong shape.
        items = list(result) if isinstance(result, Iterable) else result
        try:
            if self.kind == "linker":
                return document.with_clusters([map(as_mention, cluster) for cluster in items])
            return document.with_mentions(map(as_mention, items))
        except (TypeError, ValueError) as error:
            shape = "a list of clusters, each a list" if self.kind == "linker" else "a list"
            raise UsageError(
                f"the {self.kind} {self.name!r} returned a result of the wrong shape ({error})",
                f"Return a Document, or {shape} of mentions or (start, end) pairs.",
            ) from None
