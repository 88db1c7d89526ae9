"""Whatever gets a row, as a file of predictions and what is known of how it was made."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hcorefkit.benchmarking.parts import FilterScores, Retrieval, score_filter
from hcorefkit.benchmarking.results import Comparison, Figure, FilterFigures, Row
from hcorefkit.benchmarking.storage import PREDICTIONS
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.layers import Layers
from hcorefkit.output import PathLike
from hcorefkit.systems.inputs import Data
from hcorefkit.systems.pipeline import Pipeline, System, load

Systems = System | Sequence[System] | Mapping[str, System]
Predictions = PathLike | Sequence[PathLike] | Mapping[str, Data]

#: Layers that come with the text, and are nobody's annotation.
_NOT_SYNTAX = {"offsets", "speaker"}
#: Of a longer document, only the first sentence is used to warm up.
_LONGEST_WARM_UP = 2000


class Entrant(NamedTuple):
    """A row without its scores. One that does not `link` is scored as a detector."""

    row: Row
    path: Path
    links: bool = True


def named_pipelines(systems: Systems, device: str | None) -> list[tuple[str, Pipeline]]:
    if isinstance(systems, Mapping):
        return [(name, load(system, device=device)) for name, system in systems.items()]
    several = systems if isinstance(systems, Sequence) and not isinstance(systems, str) else [systems]
    return [(pipeline.name, pipeline) for pipeline in (load(system, device=device) for system in several)]


def named_files(predictions: Predictions) -> list[tuple[str, Data]]:
    if isinstance(predictions, Mapping):
        return list(predictions.items())
    paths = [predictions] if isinstance(predictions, str | os.PathLike) else predictions
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise UsageError("predictions that are not files need a name", 'Pass them as {"name": documents}.')
    return list(zip(short_names(paths), paths, strict=True))


def short_names(paths: Sequence[PathLike]) -> list[str]:
    """Each file's stem, or its path where two have one stem."""
    stems = [Path(path).stem for path in paths]
    uses = Counter(stems)
    return [stem if stem and uses[stem] == 1 else str(path) for stem, path in zip(stems, paths, strict=True)]


def saved_entrants(saved: Comparison, folder: Path) -> Iterable[Entrant]:
    for row in saved.rows:
        if row.reference is None:
            path = folder / PREDICTIONS / Path(row.predictions or "").name
            if not row.predictions or not path.exists():
                cause = f"the predictions of {row.name} are not here"
                raise InputError(cause, "Name the whole folder that --save wrote.", Place(str(folder)))
            yield Entrant(row, path, links=row.detector is None)


def warm_up(pipeline: Pipeline, gold: Sequence[Document]) -> None:
    """Make the components load their weights, which they leave until their first document."""
    shortest = min((document for document in gold if document.words), key=lambda d: len(d.words))
    if len(shortest.words) > _LONGEST_WARM_UP:
        _, end = first = shortest.sentences[0]
        layers = Layers({name: shortest.layers[name][:end] for name in pipeline.input_layers(shortest)})
        shortest = Document(shortest.id, shortest.words[:end], [first], layers=layers, text=shortest.text)
    list(pipeline.run([shortest]))


def run_system(
    name: str, pipeline: Pipeline, gold: Sequence[Document], keep: Callable[[str, list[Document]], Path]
) -> Entrant:
    """Run and time `pipeline`, and hand its predictions, unlinked mentions included, to `keep`."""
    # The layers are decoded before the clock starts.
    seen = {layer for document in gold for layer in pipeline.input_layers(document)}
    started = time.perf_counter()
    predicted = list(pipeline.run(gold, singletons="keep"))
    seconds = time.perf_counter() - started
    row = Row(
        name=name,
        spec=pipeline.name,
        parts=pipeline.parts,
        words_per_second=sum(len(document.words) for document in gold) / seconds,
        gold_syntax=bool(seen - _NOT_SYNTAX),
        gold_mentions=pipeline.uses_gold_mentions,
    )
    unfiltered = [stage for stage in pipeline.stages if stage.kind != "filter"]
    if not pipeline.has_linker and len(unfiltered) < len(pipeline.stages):
        scores = score_filter(gold, Pipeline(unfiltered).run(gold), predicted)
        row = replace(row, filter=_filter_figures(scores), majority=_filter_figures(scores.majority))
    return Entrant(row, keep(name, predicted), pipeline.has_linker)


def figure_of(scores: Retrieval) -> Figure:
    return Figure(scores.recall, scores.precision, scores.f1)


def _filter_figures(scores: FilterScores) -> FilterFigures:
    return FilterFigures(scores.accuracy, figure_of(scores.singleton), figure_of(scores.non_singleton))
