"""`hcorefkit stats`."""

from typing import Any

import click

from hcorefkit.cli.options import inputs_argument, reading_options
from hcorefkit.diagnostics import Diagnostics


@click.command()
@inputs_argument
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
@reading_options
def command(
    inputs: tuple[str, ...], as_json: bool, reading: dict[str, Any], diagnostics: Diagnostics
) -> None:
    """Count documents, words, mentions, entities, link types and chain lengths.

    \b
    Examples:
      hcorefkit stats corpus/train
      hcorefkit stats system.jsonl --clusters predicted --json
    """
    import json

    from hcorefkit.corpus.statistics import stats
    from hcorefkit.formats.reading import stream

    result = stats(stream(inputs, **reading))
    click.echo(json.dumps(result.to_dict(), ensure_ascii=False, indent=2) if as_json else result)
