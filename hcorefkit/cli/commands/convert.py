"""`hcorefkit convert`."""

from typing import TYPE_CHECKING, Any

import click

from hcorefkit.cli.options import inputs_argument, reading_options
from hcorefkit.cli.scale_options import CommandWithRay, scale_options

if TYPE_CHECKING:
    from hcorefkit.scaling.running import Run


@click.command(cls=CommandWithRay)
@inputs_argument
@reading_options
@scale_options
def command(inputs: tuple[str, ...], output: str, options: dict[str, Any]) -> "Run":
    """Convert between SSF, CoNLL-2012, CorefUD and JSON.

    Each INPUT is a file, a folder (read in sorted order) or - for standard input. Damage in the input, and
    whatever the output cannot hold, is counted on standard error.

    \b
    Examples:
      hcorefkit sample sample.ssf | hcorefkit convert - --to corefud
      hcorefkit convert corpus/train -o train.jsonl
      hcorefkit convert train.conllu --to wl-coref -o train.jsonlines
      hcorefkit convert system.jsonl --clusters predicted -o response.conll
      hcorefkit convert corpus/ -o shards/ --to corefud --jobs 4 --keep-going
    """
    from hcorefkit.scaling.files import convert

    return convert(inputs, output, **options)
