"""`hcorefkit resolve`"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

import click

from hcorefkit.cache import cache_folder
from hcorefkit.cli.options import inputs_argument, output_options, reading_options
from hcorefkit.cli.system_options import SPEC_HELP, device_option
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import InputError


@click.command()
@inputs_argument
@click.option("--system", "-s", "spec", metavar="SPEC", help=f"{SPEC_HELP}  [default: lite]")
@click.option(
    "--singletons",
    type=click.Choice(["keep", "drop"]),
    help="What becomes of mentions that are linked to nothing.  [default: drop, if there is a linker]",
)
@device_option
@output_options
@reading_options
def command(
    inputs: tuple[str, ...],
    spec: str | None,
    singletons: Literal["keep", "drop"] | None,
    device: str | None,
    output: str,
    output_format: str | None,
    reading: dict[str, Any],
    diagnostics: Diagnostics,
) -> None:
    """Find the coreference chains in text or in corpus files.

    The predictions replace any chains that the input had; in JSONL they are in `clusters`.

    \b
    Examples:
      echo 'राम घर गया। उसने खाना खाया।' | hcorefkit resolve -
      hcorefkit resolve story.txt --to resolved
      hcorefkit resolve corpus/test -o sieve.conllu --system rules+singleton-cnn+sieve
      hcorefkit resolve corpus/test -o mine.jsonl --system models/mine
    """
    from hcorefkit.formats.reading import stream
    from hcorefkit.formats.writing import write
    from hcorefkit.systems.pipeline import load

    pipeline = load("lite" if spec is None else spec, device=device)
    documents = stream(inputs, **reading)
    if pipeline.uses_gold_mentions:
        documents = _with_some_mentions(documents)
    predictions = pipeline.run(documents, singletons=singletons)
    write(predictions, output, format=output_format, diagnostics=diagnostics)
    _forget_by_products(diagnostics, {layer for stage in pipeline.stages for layer in stage.component.gives})
    if spec is None and sys.stderr.isatty():
        _mention_neural_once()


def _with_some_mentions(documents: Iterator[Document]) -> Iterator[Document]:
    annotated = False
    for document in documents:
        annotated = annotated or bool(document.entities)
        yield document
    if not annotated:
        raise InputError("the input has no mentions for `gold` to take", "Name another detector, or none.")


def _forget_by_products(diagnostics: Diagnostics, made_layers: set[str]) -> None:
    """What the system worked out on the way was never the user's, so leaving it out is no loss."""
    layers = (f"values of the {layer} layer" for layer in (*made_layers, "offsets"))
    for kind in ("mention heads", "mention scores", "links and their types", "links' confidences", *layers):
        del diagnostics.losses[kind]


def _mention_neural_once() -> None:
    # Where the marker cannot be written, silence is better than the same tip on every run.
    with suppress(OSError, RuntimeError):
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "neural-tip-shown").touch(exist_ok=False)
        click.echo(
            "tip: `--system neural` is more accurate than this default, and needs the extra `neural`. "
            "This is shown only once.",
            err=True,
        )
