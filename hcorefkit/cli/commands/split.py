"""`hcorefkit split`."""

import re
from typing import Any

import click

from hcorefkit.cli.options import inputs_argument, reading_options
from hcorefkit.diagnostics import Diagnostics


def _ratios(context: click.Context, parameter: click.Parameter, text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(share) for share in re.split(r"[\s,/:%]+", text.strip(" %"))]
    except ValueError:
        raise click.BadParameter("give three numbers, such as 80/10/10") from None


@click.command()
@inputs_argument
@click.option("-o", "--output", required=True, metavar="FOLDER", help="Where to write train, dev and test.")
@click.option("--to", "output_format", metavar="FORMAT", help="The outputs' format.  [default: the inputs']")
@click.option(
    "--ratios",
    callback=_ratios,
    metavar="TRAIN/DEV/TEST",
    help="Shares of the documents.  [default: 80/10/10]",
)
@click.option("--seed", type=int, help="Another seed gives another split.  [default: 0]")
@click.option("--preset", metavar="NAME", help="A fixed split: hdtb, for the Hindi coreference corpus.")
@reading_options
def command(
    inputs: tuple[str, ...],
    output: str,
    output_format: str | None,
    ratios: list[float] | None,
    seed: int | None,
    preset: str | None,
    reading: dict[str, Any],
    diagnostics: Diagnostics,
) -> None:
    """Divide a corpus into train, dev and test.

    Duplicates, even under other names or spellings, and the parts of one document stay together.

    \b
    Examples:
      hcorefkit split corpus/ -o splits --preset hdtb --to corefud
      hcorefkit split all.jsonl -o splits --ratios 70/10/20 --seed 3
    """
    from hcorefkit.corpus.splitting import split
    from hcorefkit.formats.reading import stream
    from hcorefkit.tables import Table

    result = split(stream(inputs, **reading), ratios=ratios, seed=seed, preset=preset)
    paths = result.write(output, format=output_format, diagnostics=diagnostics)
    rows = [
        (name, len(documents), sum(len(document.words) for document in documents), str(paths[name]))
        for name, documents in result.sets.items()
    ]
    click.echo(Table(["set", "documents", "words", "file"], rows))
    for copy, original in result.repeats:
        diagnostics.note(f"left out {copy.place}, which repeats {original.name}")
    for document in result.unlisted:
        diagnostics.note(f"left out {document.name} ({document.place}), which belongs to no split")
