"""Text in, chains out."""

from collections.abc import Iterable, Iterator
from functools import cache

from hcorefkit.document import Document, Span
from hcorefkit.errors import InputError
from hcorefkit.registry import COMPONENTS
from hcorefkit.resolution.inputs import Input, as_documents
from hcorefkit.resolution.results import Resolution
from hcorefkit.systems.pipeline import Pipeline, System, load

__all__ = ["Resolution", "pipeline_of", "resolve", "resolve_many"]

_load_once = cache(load)


def resolve(text: Input, *, system: System = "lite", mentions: Iterable[Span] | None = None) -> Resolution:
    """The chains of one text: a string, a list of words, a list of sentences of words, or a `Document`.

    `system` is a pipeline, or anything that `load` takes. `mentions` replaces its detector: half-open
    ranges of characters for a string, and of words otherwise.
    """
    (resolution,) = resolve_many([text], system=system, mentions=None if mentions is None else [mentions])
    return resolution


def resolve_many(
    texts: Iterable[Input], *, system: System = "lite", mentions: Iterable[Iterable[Span]] | None = None
) -> Iterator[Resolution]:
    """`resolve` for each text, lazily and in batches. `mentions` has one list for each text."""
    if isinstance(texts, str | bytes | Document) or not isinstance(texts, Iterable):
        raise InputError(f"expected several texts, not {type(texts).__name__}", "Put them in a list.")
    pipeline = pipeline_of(system)
    if mentions is not None:
        pipeline = pipeline.with_given_mentions()
    elif pipeline.uses_gold_mentions:
        texts = map(_annotated, texts)
    documents = pipeline.run(as_documents(texts, mentions), singletons=None if mentions is None else "keep")
    return map(Resolution, documents)


def _annotated(text: Input) -> Document:
    if not isinstance(text, Document):
        raise InputError(
            "plain text has no mentions for `gold` to take", "Pass `mentions`, or name another detector."
        )
    return text


def pipeline_of(system: System) -> Pipeline:
    """Installed systems are loaded once. A model folder is read each time, since training can replace it."""
    if isinstance(system, str) and set(system.split("+")) <= set(COMPONENTS.names()):
        return _load_once(system)
    return load(system)
