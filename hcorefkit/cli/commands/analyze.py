"""`hcorefkit analyze`."""

from typing import Any

import click

from hcorefkit.cli.options import groups_option, reported, strict_option, wx_option
from hcorefkit.cli.reports import protect_inputs, report_options
from hcorefkit.cli.scoring_options import settings_options


@click.command()
@click.argument("gold")
@click.argument("pred")
@settings_options
@click.option(
    "--examples", type=click.IntRange(min=0), default=3, show_default=True, help="Examples of each kind."
)
@report_options(json="Print the figures and every error as JSON.", csv="Print every error as a row of CSV.")
@wx_option
@groups_option
@strict_option
def command(
    gold: str, pred: str, examples: int, style: str | None, output: str, strict: bool, **options: Any
) -> None:
    """Sort the errors of PRED into seven kinds, and show what each costs.

    GOLD and PRED are read, paired and matched as by `score`.

    \b
    Examples:
      hcorefkit analyze corpus/test system.jsonl
      hcorefkit analyze gold.conllu system.conllu --preset corefud --examples 10
      hcorefkit analyze corpus/test system.jsonl -o errors.csv
      hcorefkit analyze corpus/test system.jsonl -o report.html
    """
    from hcorefkit.analysis.analyzing import analyze
    from hcorefkit.output import text_output
    from hcorefkit.tables import style_of

    protect_inputs(output, [gold, pred])
    with reported(strict=strict) as diagnostics:
        analysis = analyze(gold, pred, diagnostics=diagnostics, **options)
    report = analysis.render(style or style_of(output), examples=examples)
    with text_output(output) as out:
        print(report, file=out)
