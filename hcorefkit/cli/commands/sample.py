"""`hcorefkit sample`."""

import click

from hcorefkit.samples import SAMPLES, sample_path


@click.command()
@click.argument("name", required=False)
@click.option("--path", is_flag=True, help="Print where the sample is installed, not its content.")
def command(name: str | None, path: bool) -> None:
    """Print a small Hindi sample, or list the samples.

    \b
    Examples:
      hcorefkit sample
      hcorefkit sample sample.ssf | hcorefkit convert - -o gold.conllu
      hcorefkit sample response.jsonl | hcorefkit score gold.conllu -
    """
    if name is None:
        for each, description in SAMPLES.items():
            click.echo(sample_path(each) if path else f"{each:24}{description}")
    elif path:
        click.echo(sample_path(name))
    else:
        click.echo(sample_path(name).read_text(encoding="utf-8"), nl=False)
