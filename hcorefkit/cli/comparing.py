"""What `benchmark` and `compare` share."""

import re
from collections.abc import Callable, Iterable, Sequence
from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hcorefkit.cli.options import Command, groups_option, strict_option, wx_option
from hcorefkit.cli.reports import protect_inputs, report_options
from hcorefkit.cli.scoring_options import settings_options
from hcorefkit.errors import Place, UsageError
from hcorefkit.output import refuse_folder, refuse_overwriting, text_output
from hcorefkit.tables import style_of

if TYPE_CHECKING:
    from hcorefkit.benchmarking.results import Comparison

_NAMED = re.compile(r'([^=\["]+)=(.+)', re.DOTALL)
_OPTIONS: tuple[Callable[[Command], Command], ...] = (
    settings_options,
    click.option(
        "--baseline", metavar="NAME", help="The row that the others are tested against.  [default: the first]"
    ),
    click.option("--gold-syntax", metavar="NAME", multiple=True, help="Mark this row as using gold syntax."),
    click.option(
        "--gold-mentions", metavar="NAME", multiple=True, help="Mark this row as using gold mentions."
    ),
    click.option(
        "--references/--no-references", default=True, help="Show the papers' figures.  [default: shown]"
    ),
    click.option(
        "--bootstrap",
        "samples",
        type=click.IntRange(1, 1_000_000),
        default=1000,
        metavar="SAMPLES",
        help="For the intervals and tests.  [default: 1000]",
    ),
    click.option(
        "--seed", type=click.IntRange(min=0), default=0, metavar="N", help="For the bootstrap.  [default: 0]"
    ),
    click.option("--save", metavar="FOLDER", help="Keep the predictions, settings and figures there."),
    click.option("--force", is_flag=True, help="Replace the saved benchmark at --save."),
    report_options("json", "csv", "markdown", "latex", "html"),
    wx_option,
    groups_option,
    strict_option,
)


def comparing_options(command: Command) -> Command:
    """`style`, `output`, `strict`, and the keyword arguments of `benchmark` that files need too."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def by_name(arguments: Sequence[str], defaults: Iterable[str]) -> dict[str, str]:
    """Each `NAME=VALUE` or plain `VALUE`, which takes its default name. A path may itself hold a `=`."""
    named: dict[str, str] = {}
    for argument, default in zip(arguments, defaults, strict=True):
        found = _NAMED.fullmatch(argument)
        is_path = not found or "/" in found[1] or lexists(argument)
        name, value = (found[1].strip(), found[2]) if found and not is_path else (default, argument)
        if name in named:
            raise UsageError(f"two rows are called {name!r}", "Give one a name of its own: NAME=...")
        named[name] = value
    return named


def print_report(result: "Comparison", style: str | None, output: str) -> None:
    report = result.render(style or style_of(output))
    with text_output(output) as out:
        print(report, file=out)


def check_output(output: str, inputs: Iterable[str], save: str | None, load: str | None = None) -> None:
    """Refuse a bad place for the report now, and not after the systems have run."""
    from hcorefkit.benchmarking.storage import PREDICTIONS, RESULTS

    refuse_folder(output, "Name a file, or the folder with --save.")
    if save is not None and output != "-":
        report, folder = Path(output).resolve(), Path(save).resolve()
        replaces_part = any(report.is_relative_to(folder / part) for part in (RESULTS, PREDICTIONS))
        if replaces_part or folder.is_relative_to(report):
            raise UsageError("--save writes to the output too", "Name another file.", Place(output))
    protect_inputs(output, inputs)
    if load is not None:
        refuse_overwriting(output, [Path(load, RESULTS), *Path(load, PREDICTIONS).rglob("*")])
