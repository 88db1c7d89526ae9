"""`hcorefkit view`."""

from typing import Any

import click

from hcorefkit.cli.options import reading_options
from hcorefkit.cli.reports import protect_inputs
from hcorefkit.cli.scoring_options import settings_options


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
    from hcorefkit.views.viewing import view

    protect_inputs(output, filter(None, [file, pred]))
    view(file, pred, **reading, **options).save(output)
