"""Where, and in which format, a command writes its report."""

from collections.abc import Callable, Iterable

import click

from hcorefkit.cli.options import Command, output_option
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.tables import STYLES


def report_options(*shortcuts: str, **explained: str) -> Callable[[Command], Command]:
    """`output`, and `style` from `--format` or from a flag for each format named. Keywords carry help."""
    flags = explained | {style: f"The same as --format {style}." for style in shortcuts}

    def add(command: Command) -> Command:
        command = output_option(command)
        for style, text in reversed(flags.items()):
            # Sharing its name, a flag also receives what --format was given, and must fold its case too.
            command = click.option(f"--{style}", "style", flag_value=style, type=str.lower, help=text)(
                command
            )
        return click.option(
            "--format",
            "style",
            type=click.Choice([*STYLES, "json"], case_sensitive=False),
            help="The report's format.  [default: by the output's extension, or text]",
        )(command)

    return add


def protect_inputs(output: str, inputs: Iterable[str]) -> None:
    """Refuse an output that is one of the inputs, or a file in one of their folders."""
    from hcorefkit.formats.reading import input_files
    from hcorefkit.output import refuse_overwriting

    refuse_overwriting(output, (file for path in inputs for file in input_files(path, Diagnostics())))
