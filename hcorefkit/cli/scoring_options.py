"""The options of every command that scores."""

import click

from hcorefkit.cli.options import Command

_preset = click.option(
    "--preset",
    type=click.Choice(["conll2012", "corefud"], case_sensitive=False),
    help="Score as that official scorer: conll2012 keeps singletons; corefud matches heads, and adds MOR "
    "and the zero score.",
)
_match = click.option(
    "--match",
    type=click.Choice(["exact", "head", "partial"], case_sensitive=False),
    help="When two mentions are the same.  [default: exact, or the preset's]",
)
_singletons = click.option(
    "--singletons",
    type=click.Choice(["keep", "drop"], case_sensitive=False),
    help="Whether entities of one mention count.  [default: drop, or the preset's]",
)


def settings_options(command: Command) -> Command:
    """`--preset`, `--match` and `--singletons`, passed under those names, as `score` takes them."""
    return _preset(_match(_singletons(command)))
