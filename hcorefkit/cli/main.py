"""The `hcorefkit` command."""

import io
import signal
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
        raise _failure(str(error)) from None
    except BrokenPipeError:
        raise  # click ends quietly when the reader has gone
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise _failure(f"{where}{error.strerror or error}") from None


def _failure(message: str) -> click.ClickException:
    from hcorefkit.tables import printable

    # It quotes users' files, whose control characters must not reach the terminal.
    return click.ClickException("\n".join(map(printable, message.split("\n"))))


class LazyGroup(click.Group):
    """Finds its subcommands among the modules of `hcorefkit.cli.commands`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        if ctx.resilient_parsing:  # as it is when a shell asks for completions
            from hcorefkit.cli.completion import add_completions

            add_completions(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # click suggests only commands that are loaded.
        if not ctx.resilient_parsing and args[0] not in (names := self.list_commands(ctx)):
            from difflib import get_close_matches

            if close := get_close_matches(args[0], names, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with errors_as_messages():  # --help and --version print from here
            return super().parse_args(ctx, args)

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
      eval "$(_HCOREFKIT_COMPLETE=bash_source hcorefkit)"   # Tab completion
    """


def main() -> None:
    # Devanagari must not depend on the locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # `kill`, `timeout` and job schedulers send this. Unwinding removes the half-written output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    cli(prog_name="hcorefkit")
