"""The `hcorefkit` command."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from hcorefkit.cli import commands
from hcorefkit.errors import HcorefkitError


@contextmanager
def errors_as_messages() -> Iterator[None]:
    """Turn the failures that a user can mend into one line and exit status 1."""
    try:
        yield
    except HcorefkitError as error:
        raise click.ClickException(str(error)) from None
    except BrokenPipeError:
        raise  # click ends quietly when the reader has gone
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{where}{error.strerror or error}") from None


class LazyGroup(click.Group):
    """Finds its subcommands among the modules of `hcorefkit.cli.commands`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with errors_as_messages():
            return super().invoke(ctx)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hcorefkit")
def cli() -> None:
    """Convert, score, benchmark and resolve Hindi coreference.

    \b
    Examples:
      echo 'राम घर गया। उसने खाना खाया।' | hcorefkit resolve -
      hcorefkit convert corpus/ -o corpus.jsonl
      hcorefkit score gold.conllu system.jsonl
    """


def main() -> None:
    # Devanagari must not depend on the locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="hcorefkit")
