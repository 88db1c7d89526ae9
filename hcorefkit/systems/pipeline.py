"""Components in a row, run over documents whose annotation they cannot see."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from hcorefkit.document import Document, Entity, Span, number_entities
from hcorefkit.errors import InputError, UsageError
from hcorefkit.layers import TEXT_LAYERS, Column, Layers
from hcorefkit.systems.assembly import Part, assemble
from hcorefkit.systems.catalogue import components
from hcorefkit.systems.gold import GoldMentions, with_empty_nodes_restored
from hcorefkit.systems.stage import Stage

if TYPE_CHECKING:
    from hcorefkit.resolution.inputs import Input
    from hcorefkit.resolution.results import Resolution

#: Enough to fill a GPU, and little enough that an encoder's features fit in memory.
BATCH_WORDS = 20_000

Singletons = Literal["keep", "drop"]


class Pipeline:
    """Annotators, a detector, filters and a linker. Build one with `load`."""

    def __init__(self, stages: Sequence[Stage], name: str | None = None) -> None:
        self.stages = tuple(stages)
        #: Every stage's name, and the name that the user knows the whole by.
        self.parts = "+".join(stage.name for stage in stages)
        self.name = name or self.parts
        self.has_linker = any(stage.kind == "linker" for stage in stages)
        self.uses_gold_mentions = any(type(stage.component) is GoldMentions for stage in stages)
        # What each stage takes from the input: the layers it declares, less those given on the way.
        self._taken: list[frozenset[str]] = []
        self._required: list[tuple[Stage, str]] = []
        given: set[str] = set()
        for stage in stages:
            declared = {*stage.component.needs, *stage.component.uses}
            self._taken.append(frozenset((declared - given) & TEXT_LAYERS.keys()))
            self._required += [(stage, layer) for layer in sorted(set(stage.component.needs) - given)]
            given.update(stage.component.gives)
        for stage, layer in self._required:
            if layer not in TEXT_LAYERS and not layer.startswith("_"):
                raise UsageError(f"{stage.name} needs the layer {layer!r}", self._supply({layer}))

    def __repr__(self) -> str:
        return f"Pipeline({self.parts!r})"

    def __call__(self, text: "Input", *, mentions: Iterable[Span] | None = None) -> "Resolution":
        """Resolve a string, words or a document, as `hcorefkit.resolve` does."""
        from hcorefkit.resolution import resolve

        return resolve(text, system=self, mentions=mentions)

    def pipe(
        self, texts: "Iterable[Input]", *, mentions: Iterable[Iterable[Span]] | None = None
    ) -> "Iterator[Resolution]":
        """Resolve each text, lazily and in batches."""
        from hcorefkit.resolution import resolve_many

        return resolve_many(texts, system=self, mentions=mentions)

    def with_given_mentions(self) -> "Pipeline":
        """The same pipeline, taking each document's own mentions in place of the detector and filters."""
        annotators = [stage for stage in self.stages if stage.kind == "annotator"]
        linkers = [stage for stage in self.stages if stage.kind == "linker"]
        return Pipeline([*annotators, Stage("gold", GoldMentions()), *linkers])

    def input_layers(self, document: Document) -> set[str]:
        """The layers of `document` that some component gets to see."""
        return {layer for taken in self._taken for layer in taken if layer in document.layers}

    def check(self, document: Document) -> None:
        """Raise unless the pipeline can run on `document`."""
        require_words(document)
        missing = [
            (stage, layer)
            for stage, layer in self._required
            if layer in TEXT_LAYERS and document.words and layer not in document.layers
        ]
        if missing:
            stage, layer = missing[0]
            raise InputError(
                f"{stage.name} needs the layer {layer!r} ({TEXT_LAYERS[layer]}), "
                f"which document {document.name} lacks",
                self._supply({layer for _, layer in missing}),
                document.place,
            )

    def _supply(self, layers: set[str]) -> str:
        for info in components():
            if info.kind == "annotator" and layers <= set(info.gives):
                return f"Put {info.name} first, as in {info.name}+{self.name}."
        return (
            f"No installed annotator gives {', '.join(sorted(layers))}: read a file that has it "
            "(SSF, or CoNLL-U from a parser), or use a system that needs only words, such as lite."
        )

    def run(
        self, documents: Iterable[Document], *, singletons: Singletons | None = None
    ) -> Iterator[Document]:
        """Each document with the predicted entities in place of its own, in order, a batch at a time.

        Mentions that the linker leaves alone are dropped unless `singletons` is "keep". Without a linker,
        the mentions are the result, and stay.
        """
        if singletons not in (None, "keep", "drop"):
            raise UsageError(f"unknown value {singletons!r} for singletons", "Choose keep or drop.")
        drop = singletons == "drop" or (singletons is None and self.has_linker)
        for batch in _batches(documents):
            for document in batch:
                self.check(document)
            predictions = iter(self._predict([document for document in batch if document.words]))
            for document in batch:
                entities, layers = next(predictions) if document.words else ((), {})
                yield self._finish(document, entities, layers, drop)

    def _predict(self, batch: list[Document]) -> Iterable[tuple[tuple[Entity, ...], dict[str, Column]]]:
        if not batch:
            return ()
        entities: list[tuple[Entity, ...]] = [() for _ in batch]
        made: list[dict[str, Column]] = [{} for _ in batch]
        for stage, taken in zip(self.stages, self._taken, strict=True):
            component = stage.component
            if type(component) is GoldMentions:
                entities = [document.entities for document in component(batch)]
                continue
            declared = {*component.needs, *component.uses}
            views = [
                _blind(document, found, {**document.layers.only(taken), **_passed_on(layers, declared)})
                for document, found, layers in zip(batch, entities, made, strict=True)
            ]
            results = stage.apply(views)
            if stage.kind != "annotator":
                entities = [result.entities for result in results]
            for layers, result in zip(made, results, strict=True):
                layers.update(_passed_on(result.layers, component.gives))
        return zip(entities, made, strict=True)

    def _finish(
        self, document: Document, entities: tuple[Entity, ...], made: dict[str, Column], drop: bool
    ) -> Document:
        if drop:
            entities = number_entities(entity.mentions for entity in entities if len(entity.mentions) > 1)
        result = document.with_entities(entities)
        if self.uses_gold_mentions:
            result = with_empty_nodes_restored(result, document)
        added = {name: column for name, column in made.items() if not name.startswith("_")}
        return replace(result, layers=result.layers.filled_in(added)) if added else result


System = Pipeline | Part | Sequence[Part]


def load(spec: System = "lite", *, device: str | None = None) -> Pipeline:
    """The pipeline for a SPEC, a model folder, a component, a function, or a list of those in order.

    `device` reaches every component that takes one and whose own options name none.
    """
    if isinstance(spec, Pipeline):
        return spec
    parts = spec if isinstance(spec, Sequence) and not isinstance(spec, str) else [spec]
    return Pipeline(assemble(parts, device), spec if isinstance(spec, str) else None)


def require_words(document: Document) -> None:
    if not document.has_words:
        cause = f"document {document.name} has no words"
        raise InputError(cause, "Use a file that holds the text.", document.place)


def _blind(document: Document, entities: tuple[Entity, ...], layers: dict[str, Column]) -> Document:
    """A new document made of the text alone: origin, metadata and empty nodes can all hold annotation."""
    return Document(
        document.id,
        document.words,
        document.sentences,
        entities,
        Layers(layers),
        part=document.part,
        text=document.text,
    )


def _passed_on(layers: Layers | dict[str, Column], declared: Iterable[str]) -> dict[str, Column]:
    return {name: layers[name] for name in layers if name in declared or name.startswith("_")}


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    words = 0
    for document in documents:
        size = max(len(document.words), 1)
        if batch and words + size > BATCH_WORDS:
            yield batch
            batch, words = [], 0
        batch.append(document)
        words += size
    if batch:
        yield batch
