"""`hcorefkit compare`"""

from typing import Any

import click

from hcorefkit.cli.comparing import by_name, check_output, comparing_options, print_report
from hcorefkit.cli.options import reported


@click.command()
@click.argument("gold")
@click.argument("predictions", metavar="[NAME=]PRED...", nargs=-1, required=True)
@comparing_options
def command(
    gold: str, predictions: tuple[str, ...], style: str | None, output: str, strict: bool, **options: Any
) -> None:
    """Score prediction files side by side, with intervals and significance.

    GOLD and each PRED is a file or a folder in any format.

    \b
    Examples:
      hcorefkit compare gold.conllu old.jsonl new.jsonl
      hcorefkit compare corpus/test ours=run3.jsonl wl-coref=out.conll --gold-syntax wl-coref -o table.tex
    """
    from hcorefkit.benchmarking.entrants import short_names
    from hcorefkit.benchmarking.runner import compare

    files = by_name(predictions, short_names(predictions))
    check_output(output, [gold, *files.values()], options["save"])
    with reported(strict=strict) as diagnostics:
        result = compare(gold, files, diagnostics=diagnostics, **options)
    print_report(result, style, output)
