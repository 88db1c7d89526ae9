"""`hcorefkit view`."""

from typing import Any

import click

from hcorefkit.cli.options import reading_options
from hcorefkit.cli.scoring_options import settings_options
from hcorefkit.diagnostics import Diagnostics


@click.command()
@click.argument("file")
@click.argument("pred", required=False)
@click.option("-o", "--output", required=True, metavar="PAGE", help="The HTML file to write, or -.")
@click.option("--title", help="The page's heading.  [default: the files' names]")
@settings_options
@reading_options
def command(
    file: str, pred: str | None, output: str, reading: dict[str, Any], diagnostics: object, **options: Any
) -> None:
    """Write an offline page that shows the chains of FILE.

    With PRED, FILE is gold: the two stand side by side, with the errors that `analyze` finds.

    \b
    Examples:
      hcorefkit view corpus/test -o gold.html
      hcorefkit view corpus/test system.jsonl -o errors.html
      hcorefkit resolve story.txt | hcorefkit view - -o story.html
    """
    from hcorefkit.formats.reading import input_files
    from hcorefkit.output import refuse_overwriting
    from hcorefkit.views.viewing import view

    refuse_overwriting(
        output, (each for side in filter(None, [file, pred]) for each in input_files(side, Diagnostics()))
    )
    view(file, pred, **reading, **options).save(output)
