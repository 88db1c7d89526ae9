"""`hcorefkit train`"""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from hcorefkit.cli.options import reading_options
from hcorefkit.cli.system_options import device_option
from hcorefkit.diagnostics import Diagnostics

#: How often a log file gets a line of progress.
LOG_SECONDS = 30


def _settings(context: click.Context, parameter: click.Parameter, items: tuple[str, ...]) -> dict[str, str]:
    pairs = [item.partition("=") for item in items]
    for key, sign, _ in pairs:
        if not (key and sign):
            raise click.BadParameter("write each as KEY=VALUE")
    return {key.strip().replace("-", "_"): value for key, _, value in pairs}


@click.command()
@click.argument("component")
@click.option(
    "--train", "train_paths", metavar="PATH", multiple=True, required=True, help="Data to learn from."
)
@click.option(
    "--dev", "dev_paths", metavar="PATH", multiple=True, required=True, help="Data for early stopping."
)
@click.option(
    "--extra", "extra_paths", metavar="PATH", multiple=True, help="Model-labelled or partly annotated data."
)
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model folder to write.")
@click.option("--from-model", metavar="MODEL", help="Fine-tune this model folder.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True, metavar="N")
@device_option
@click.option(
    "--set", "settings", metavar="KEY=VALUE", multiple=True, callback=_settings, help="Change a setting."
)
@click.option("--force", is_flag=True, help="Replace the model that is at MODEL already.")
@reading_options
def command(
    component: str,
    train_paths: tuple[str, ...],
    dev_paths: tuple[str, ...],
    extra_paths: tuple[str, ...],
    output: str,
    from_model: str | None,
    seed: int,
    device: str | None,
    settings: dict[str, str],
    force: bool,
    reading: dict[str, Any],
    diagnostics: Diagnostics,
) -> None:
    """Train COMPONENT, and write a model folder that --system can name.

    Repeat --train, --dev, --extra or --set to give several. After an interruption, the same command resumes
    from MODEL.checkpoints. The figures on the dev data go to standard output.

    \b
    Examples:
      hcorefkit train lite --train corpus/train --dev corpus/dev -o models/mine
      hcorefkit train singleton-cnn --train corpus/train --dev corpus/dev -o models/cnn --set epochs=5
    """
    from hcorefkit.formats.reading import stream
    from hcorefkit.systems.model_folder import read_config
    from hcorefkit.systems.training import train

    with _reporters(component) as (progress, log):
        folder = train(
            component,
            stream(train_paths, **reading),
            stream(dev_paths, **reading),
            output,
            extra=stream(extra_paths, **reading) if extra_paths else (),
            start_from=from_model,
            seed=seed,
            device=device or "auto",
            settings=settings,
            force=force,
            progress=progress,
            log=log,
        )
    for name, value in read_config(folder).results.items():
        click.echo(f"{name}\t{value:.4f}")
    # A bare folder name could be taken for an installed component's.
    spec = str(folder) if folder.parent != Path() else f"./{folder}"
    click.echo(f"Wrote {folder}. Use it with --system {shlex.quote(spec)}", err=True)


@contextmanager
def _reporters(title: str) -> Iterator[tuple[Callable[[float, str], None], Callable[[str], None]]]:
    """A job's `progress` and `log` on standard error: a bar on a terminal, occasional lines elsewhere."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    status_column = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), status_column
    next_line = 0.0
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=1.0)

        def progress(done: float, status: str) -> None:
            nonlocal next_line
            bar.update(task, completed=done, description=status)
            if not console.is_terminal and time.monotonic() >= next_line:
                next_line = time.monotonic() + LOG_SECONDS
                console.out(f"{done:4.0%} {status}")

        yield progress, console.out
