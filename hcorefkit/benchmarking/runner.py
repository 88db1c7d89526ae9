"""Run systems and score files on the same data."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from hcorefkit.benchmarking.entrants import (
    Entrant,
    Predictions,
    Systems,
    named_files,
    named_pipelines,
    run_system,
    saved_entrants,
    warm_up,
)
from hcorefkit.benchmarking.judge import Judge, removed
from hcorefkit.benchmarking.references import references_for
from hcorefkit.benchmarking.results import Comparison, Row
from hcorefkit.benchmarking.storage import load_results, open_store
from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.document import Document
from hcorefkit.errors import InputError, UsageError
from hcorefkit.evaluation.pairing import pair_documents
from hcorefkit.evaluation.settings import Match, Settings, Singletons, choose_settings
from hcorefkit.formats.base import ReadOptions
from hcorefkit.output import PathLike
from hcorefkit.systems.inputs import Data, as_documents
from hcorefkit.systems.pipeline import Pipeline


def benchmark(
    data: Data,
    systems: Systems = (),
    *,
    predictions: Predictions = (),
    load: PathLike | None = None,
    save: PathLike | None = None,
    force: bool = False,
    match: Match | None = None,
    singletons: Singletons | None = None,
    preset: str | None = None,
    baseline: str | None = None,
    gold_syntax: Collection[str] = (),
    gold_mentions: Collection[str] = (),
    references: bool = True,
    samples: int = 1000,
    seed: int = 0,
    device: str | None = None,
    wx: bool = False,
    groups: Literal["entity", "first"] = "entity",
    diagnostics: Diagnostics | None = None,
    log: Callable[[str], None] = lambda line: None,
) -> Comparison:
    """Score systems and prediction files on the gold `data`, side by side.

    `systems` holds anything that `hcorefkit.load` takes, and `predictions` files; either may be a mapping
    from the rows' names. `load` adds the rows of a saved folder without running them again, and `save`
    writes such a folder. Each row is tested against `baseline`, by default the first. `gold_syntax` and
    `gold_mentions` name the files to mark so. The scoring options are those of `hcorefkit.score`.
    """
    settings = choose_settings(preset, match, singletons)
    saved = [] if load is None else list(saved_entrants(load_results(load), Path(load)))
    files, pipelines = named_files(predictions), named_pipelines(systems, device)
    linking = [
        *((entrant.row.name, entrant.links) for entrant in saved),
        *((name, pipeline.has_linker) for name, pipeline in pipelines),
        *((name, True) for name, _ in files),
    ]
    baseline = _check_names(linking, baseline, [*gold_syntax, *gold_mentions])
    with collected_or_warned(diagnostics) as findings:
        read = partial(as_documents, wx=wx, groups=groups, diagnostics=findings)
        gold = read(data, clusters="gold")
        _check_data(gold, [pipeline for _, pipeline in pipelines])
        judge = Judge(gold, settings, singletons != "keep", ReadOptions(wx=wx, groups=groups), findings)
        with open_store(save, force, gold) as store:
            keep = partial(store.write, extension=_extension(gold, settings))
            # Files come first, so that one that does not fit is found before any system has run.
            for entrant in saved:
                judge.admit(entrant)
            for name, source in files:
                if not isinstance(source, str | os.PathLike) or source == "-" or Path(source).is_fifo():
                    source = keep(name, read(source, clusters="predicted"))
                judge.admit(Entrant(Row(name=name), Path(source)))
            # Likewise a model that does not load.
            for _, pipeline in pipelines:
                warm_up(pipeline, gold)
            for name, pipeline in pipelines:
                log(f"running {name}")
                judge.admit(run_system(name, pipeline, gold, keep))
            rows = [
                replace(
                    row,
                    predictions=store.adopt(row.name, judge.entrants[row.name].path),
                    gold_syntax=row.gold_syntax or row.name in gold_syntax,
                    gold_mentions=row.gold_mentions or row.name in gold_mentions,
                )
                for row in (judge.row(name, baseline, samples, seed) for name, _ in linking)
            ]
            result = Comparison(
                hcorefkit_version=version("hcorefkit"),
                data=_source_of(gold),
                documents=len(gold),
                words=sum(len(document.words) for document in gold),
                settings=settings,
                samples=samples,
                seed=seed,
                device=device,
                labels=judge.labels(),
                baseline=baseline,
                removed_from_gold=removed(judge.scores[baseline], "gold") if baseline else {},
                rows=(*rows, *(references_for(rows) if references else ())),
            )
            store.finish(result)
    return result


def compare(gold: Data, predictions: Predictions, **options: Any) -> Comparison:
    """`benchmark` for prediction files alone."""
    return benchmark(gold, predictions=predictions, **options)


def _check_names(rows: list[tuple[str, bool]], baseline: str | None, marked: list[str]) -> str | None:
    """Refuse names that repeat or name no row, given whether each row links. Return the baseline's."""
    if not rows:
        raise UsageError("there is nothing to compare", "Name a system or a prediction file.")
    names = Counter(name for name, _ in rows)
    if repeated := [name for name, count in names.items() if count > 1]:
        raise UsageError(f"two rows are called {repeated[0]!r}", "Give one a name of its own: NAME=...")
    if unknown := [name for name in marked if name not in names]:
        raise UsageError(f"there is no row {unknown[0]!r} to mark", f"Choose from: {', '.join(names)}.")
    linkers = [name for name, links in rows if links]
    if baseline is not None and baseline not in linkers:
        cause = f"the baseline {baseline!r} is not a row with chains"
        raise UsageError(cause, f"Choose from: {', '.join(linkers)}." if linkers else "Add a linker.")
    return next(iter(linkers), None) if baseline is None else baseline


def _check_data(gold: Sequence[Document], pipelines: list[Pipeline]) -> None:
    if not any(document.entities for document in gold):
        place = gold[0].place if gold else None
        raise InputError("the gold data has no coreference annotation", "Name annotated files.", place)
    list(pair_documents(gold, gold))  # refuses a name that repeats
    for pipeline in pipelines:
        if all(stage.kind == "annotator" for stage in pipeline.stages):
            raise UsageError(f"{pipeline.name} finds no mentions", "Add a detector or a linker to it.")
        for document in gold:
            pipeline.check(document)


def _extension(gold: Sequence[Document], settings: Settings) -> str:
    """Predictions are scored as saved: in JSONL, like `resolve`'s, unless heads or empty nodes count."""
    elided = any(mention.empty_nodes for document in gold for mention in document.mentions)
    return ".conllu" if elided or settings.match != "exact" else ".jsonl"


def _source_of(gold: Sequence[Document]) -> str:
    """The file, or the folder that holds all the files."""
    try:
        return os.path.commonpath([document.place.path for document in gold if document.place]) or "."
    except ValueError:  # no paths, or none in common
        return "the given data"
