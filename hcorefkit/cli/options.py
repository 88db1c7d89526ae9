"""Options and reporting that the commands share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click

from hcorefkit.diagnostics import Diagnostics

Command = Callable[..., Any]

inputs_argument = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
from_option = click.option(
    "--from",
    "input_format",
    metavar="FORMAT",
    help="The input's format: ssf, conll2012, corefud, jsonl, text, or a plugin's.  [default: by content]",
)
wx_option = click.option("--wx", is_flag=True, help="SSF words are in WX romanisation.")
groups_option = click.option(
    "--groups",
    type=click.Choice(["entity", "first"]),
    default="entity",
    show_default=True,
    help="An SSF span in several chains becomes an entity of its own, or stays in its first chain.",
)
clusters_option = click.option(
    "--clusters",
    type=click.Choice(["gold", "predicted"]),
    help="Which to read where JSON has both clusters and predicted_clusters.  [default: gold]",
)
strict_option = click.option("--strict", is_flag=True, help="Make damage in the input an error.")
output_option = click.option(
    "-o", "--output", default="-", metavar="FILE", help="Where to write.  [default: standard output]"
)
to_option = click.option(
    "--to",
    "output_format",
    metavar="FORMAT",
    help="The output's format: jsonl, corefud, conll2012, ssf, wl-coref, fastcoref, scorch, text, resolved, "
    "or a plugin's.  [default: by extension; jsonl on standard output]",
)


def reading_options(command: Command) -> Command:
    """The options of every command that reads documents.

    The command gets `reading`, the keyword arguments for `stream` or `read`, and the `diagnostics` among
    them, whose summary is printed when it returns.
    """

    @wraps(command)
    def with_reading(
        input_format: str | None, wx: bool, groups: str, clusters: str | None, strict: bool, **others: Any
    ) -> Any:
        with reported(strict=strict) as diagnostics:
            reading = {
                "format": input_format,
                "wx": wx,
                "groups": groups,
                "clusters": clusters,
                "diagnostics": diagnostics,
            }
            return command(reading=reading, diagnostics=diagnostics, **others)

    return from_option(wx_option(groups_option(clusters_option(strict_option(with_reading)))))


@contextmanager
def reported(*, strict: bool = False) -> Iterator[Diagnostics]:
    """A collector whose summary goes to standard error when the block succeeds."""
    diagnostics = Diagnostics(strict=strict)
    yield diagnostics
    print_summary(diagnostics)


def print_summary(diagnostics: Diagnostics) -> None:
    if summary := diagnostics.summary():
        print_to_stderr(summary)


def print_to_stderr(report: str) -> None:
    # It quotes users' files, whose control characters must not reach the terminal.
    click.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", report), err=True)
