"""`hcorefkit score`."""

from typing import Any

import click

from hcorefkit.cli.options import groups_option, reported, strict_option, wx_option
from hcorefkit.cli.reports import protect_inputs, report_options
from hcorefkit.cli.scoring_options import settings_options
from hcorefkit.tables import style_of


@click.command()
@click.argument("gold")
@click.argument("pred")
@settings_options
@click.option("--metric", "extra_metrics", metavar="NAME", multiple=True, help="Add mor, zero or a plugin.")
@click.option("--per-document", is_flag=True, help="Score each document too.")
@click.option(
    "--bootstrap",
    type=click.IntRange(min=1),
    is_flag=False,
    flag_value=1000,
    metavar="[SAMPLES]",
    help="Add 95% intervals of F1, from redrawing the documents.  [samples: 1000]",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="For the bootstrap.")
@report_options("csv", "latex", json="Print fractions as JSON.")
@wx_option
@groups_option
@strict_option
def command(
    gold: str,
    pred: str,
    per_document: bool,
    bootstrap: int | None,
    seed: int,
    style: str | None,
    output: str,
    strict: bool,
    **options: Any,
) -> None:
    """Score the response PRED against GOLD.

    Each is a file, a folder or - in any format. Documents pair by name, and must have the same words.

    \b
    Examples:
      hcorefkit score gold.conllu system.jsonl
      hcorefkit score key.conll response.conll --preset conll2012 --json
      hcorefkit score corpus/test system.jsonl --bootstrap -o scores.tex
      hcorefkit score out.jsonl out.jsonl   # predicted_clusters against clusters
    """
    from hcorefkit.evaluation.scoring import score
    from hcorefkit.output import text_output

    protect_inputs(output, [gold, pred])
    with reported(strict=strict) as diagnostics:
        scores = score(gold, pred, diagnostics=diagnostics, **options)
    intervals = scores.intervals(bootstrap, seed=seed) if bootstrap else None
    style = style or style_of(output)
    report = scores.render(style, per_document=per_document, intervals=intervals)
    with text_output(output) as out:
        print(f'<meta charset="utf-8">\n{report}' if style == "html" else report, file=out)
