"""The options that `convert` and `resolve` share for large inputs, and their report."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hcorefkit.cli.options import Command, print_summary, print_to_stderr, to_option
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.scaling.threads import ONE_THREAD, environment

if TYPE_CHECKING:
    from hcorefkit.scaling.running import Run

_ADDRESS = re.compile(r"auto|local|\w+://.+|[^/\s]+:[0-9]+")
_OPTIONS = [
    click.option(
        "-o",
        "--output",
        default="-",
        metavar="OUTPUT",
        help="A file, or a folder (end it with /) for shards, from which an interrupted run resumes.  "
        "[default: standard output]",
    ),
    to_option,
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        help="Use N cores in all, library threads included.",
    ),
    click.option(
        "--ray",
        is_flag=False,
        flag_value="local",
        metavar="[ADDRESS]",
        help="Run on Ray Data: on the cluster at HOST:PORT or auto, else on a Ray started on this machine.",
    ),
    click.option(
        "--keep-going", is_flag=True, help="Write the good documents, list the bad ones, and exit with 1."
    ),
    click.option(
        "--shard-words",
        type=click.IntRange(1),
        metavar="N",
        help="Begin a new shard after about N words.  [default: 100000]",
    ),
]


class CommandWithRay(click.Command):
    """Takes what follows `--ray` for its address only if it looks like one, and is not a file."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = list(args)
        for index in range((args.index("--") if "--" in args else len(args)) - 1, -1, -1):
            following = "".join(args[index + 1 : index + 2])
            if args[index] == "--ray" and (not _ADDRESS.fullmatch(following) or Path(following).exists()):
                args[index] = "--ray=local"
        return super().parse_args(ctx, args)


def scale_options(command: Callable[..., "Run"]) -> Command:
    """Goes below `reading_options`. The command gets `output`, and the `RunOptions` as `options`."""

    @wraps(command)
    def with_scale(
        reading: dict[str, Any],
        diagnostics: Diagnostics,
        output_format: str | None,
        jobs: int | None,
        ray: str | None,
        keep_going: bool,
        shard_words: int | None,
        **others: Any,
    ) -> None:
        with ExitStack() as stack:
            if jobs:
                # No numerical library is loaded yet, so this process can be the one worker itself.
                stack.enter_context(environment(ONE_THREAD))
                jobs = None if jobs == 1 and not ray else jobs
            scale = {"jobs": jobs, "ray": ray or False, "keep_going": keep_going, "shard_words": shard_words}
            run = command(options={**reading, **scale, "to": output_format}, **others)
        if run.resumed:
            print_to_stderr(f"resumed: {run.resumed:,} of {run.documents:,} documents were written already")
        if not run.ok:
            from hcorefkit.scaling.unread import leaves_rest_unread

            print_summary(diagnostics)
            print_to_stderr("\n".join(f"bad: {failure}" for failure in run.failures))
            at_least = "at least " * any(map(leaves_rest_unread, run.failures))
            raise click.ClickException(
                f"documents left out: {at_least}{len(run.failures):,}; written: {run.documents:,}"
            )

    decorated: Command = with_scale
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
