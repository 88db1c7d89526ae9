"""Options of the commands that run systems."""

import click

SPEC_HELP = (
    "A name from `hcorefkit systems`, a model folder, or parts joined by +, each with any [key=value]."
)

device_option = click.option(
    "--device", metavar="DEVICE", help="cpu, cuda, cuda:1 or auto, for neural components.  [default: auto]"
)
