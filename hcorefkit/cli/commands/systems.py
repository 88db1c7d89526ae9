"""`hcorefkit systems`"""

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print everything that each component declares.")
def command(as_json: bool) -> None:
    """List the installed components, and what each needs.

    Join them with + to make a system: annotators, a detector, filters, a linker.

    \b
    Examples:
      hcorefkit systems --json
      hcorefkit resolve corpus/test --system rules+singleton-cnn+sieve
    """
    from msgspec import json

    from hcorefkit.systems.assembly import KINDS
    from hcorefkit.systems.catalogue import components
    from hcorefkit.tables import Table

    found = components()
    if as_json:
        click.echo(json.format(json.encode([info._asdict() for info in found])).decode())
        return
    rows = [
        [
            info.name,
            kind,
            ", ".join(info.needs) or "words",
            info.extra and f"{info.extra} ({'installed' if info.installed else 'missing'})",
            "yes" if info.trainable else "no",
            info.description,
        ]
        for kind in KINDS
        for info in found
        if info.kind == kind
    ]
    click.echo(Table(["name", "kind", "needs", "extra", "trainable", "description"], rows).to_text())
    for info in found:
        if info.error:
            click.echo(f"broken: {info.error}", err=True)
