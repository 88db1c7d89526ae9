"""`hcorefkit resolve`"""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

import click

from hcorefkit.cache import cache_folder
from hcorefkit.cli.options import inputs_argument, reading_options
from hcorefkit.cli.scale_options import CommandWithRay, scale_options
from hcorefkit.cli.system_options import SPEC_HELP, device_option

if TYPE_CHECKING:
    from hcorefkit.scaling.running import Run


@click.command(cls=CommandWithRay)
@inputs_argument
@click.option("--system", "-s", "spec", metavar="SPEC", help=f"{SPEC_HELP}  [default: lite]")
@click.option(
    "--singletons",
    type=click.Choice(["keep", "drop"]),
    help="What becomes of mentions that are linked to nothing.  [default: drop, if there is a linker]",
)
@device_option
@reading_options
@scale_options
def command(
    inputs: tuple[str, ...],
    spec: str | None,
    singletons: Literal["keep", "drop"] | None,
    device: str | None,
    output: str,
    options: dict[str, Any],
) -> "Run":
    """Find the coreference chains in text or in corpus files.

    The predictions replace any chains that the input had; in JSONL they are in `clusters`.

    \b
    Examples:
      echo 'राम घर गया। उसने खाना खाया।' | hcorefkit resolve -
      hcorefkit resolve story.txt --to resolved
      hcorefkit resolve corpus/test -o sieve.conllu --system rules+singleton-cnn+sieve
      hcorefkit resolve corpus/test -o mine.jsonl --system models/mine
      hcorefkit resolve news.jsonl -o shards/ --jobs 8 --keep-going
      hcorefkit resolve news/ -o shards/ --ray auto
    """
    from hcorefkit.scaling.files import resolve_files

    system = "lite" if spec is None else spec
    run = resolve_files(inputs, output, system=system, singletons=singletons, device=device, **options)
    if spec is None and sys.stderr.isatty():
        _mention_neural_once()
    return run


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
