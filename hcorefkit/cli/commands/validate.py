"""`hcorefkit validate`."""

import click

from hcorefkit.cli.options import from_option, inputs_argument, wx_option


@click.command()
@inputs_argument
@from_option
@wx_option
@click.option("--json", "as_json", is_flag=True, help="Print the faults as JSON.")
def command(inputs: tuple[str, ...], input_format: str | None, wx: bool, as_json: bool) -> None:
    """List every fault of files in any format, with its line.

    Readers survive "damage" and stop at an "error". The exit status is 1 if there is either.

    \b
    Examples:
      hcorefkit validate corpus/
      hcorefkit validate response.conll --json
    """
    import json

    from hcorefkit.corpus.validation import validate
    from hcorefkit.tables import printable

    result = validate(inputs, format=input_format, wx=wx)
    if as_json:
        click.echo(json.dumps(result.to_dict(), ensure_ascii=False, indent=2))
    else:
        for fault in result.faults:
            click.echo(printable(str(fault)))
    click.echo(
        f"files: {result.files:,}, documents: {result.documents:,}, faults: {len(result.faults):,}", err=True
    )
    if not result.ok:
        raise SystemExit(1)
