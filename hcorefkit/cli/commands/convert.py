"""`hcorefkit convert`."""

from typing import Any

import click

from hcorefkit.cli.options import inputs_argument, output_options, reading_options
from hcorefkit.diagnostics import Diagnostics


@click.command()
@inputs_argument
@output_options
@reading_options
def command(
    inputs: tuple[str, ...],
    output: str,
    output_format: str | None,
    reading: dict[str, Any],
    diagnostics: Diagnostics,
) -> None:
    """Convert between SSF, CoNLL-2012, CorefUD and JSON.

    Each INPUT is a file, a folder (read in sorted order) or - for standard input. Damage in the input, and
    whatever the output cannot hold, is counted on standard error.

    \b
    Examples:
      hcorefkit sample sample.ssf | hcorefkit convert - --to corefud
      hcorefkit convert corpus/train -o train.jsonl
      hcorefkit convert train.conllu --to wl-coref -o train.jsonlines
      hcorefkit convert system.jsonl --clusters predicted -o response.conll
    """
    from hcorefkit.formats.reading import stream
    from hcorefkit.formats.writing import write

    write(stream(inputs, **reading), output, format=output_format, diagnostics=diagnostics)
