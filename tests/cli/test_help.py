import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from hcorefkit.cli import perl_scorer
from hcorefkit.cli.main import cli

ROOT = click.Context(cli)
COMMANDS = {f"hcorefkit {name}": cli.get_command(ROOT, name) for name in cli.list_commands(ROOT)}
PROGRAMS = {"hcorefkit": cli, "hcorefkit-scorer": perl_scorer.command}


@pytest.mark.parametrize("name", PROGRAMS | COMMANDS)
def test_help_has_examples_whose_options_exist(name):
    shown = CliRunner().invoke((PROGRAMS | COMMANDS)[name], ["--help"]).stdout
    examples = re.search(r"Examples?:\n((?: {4}.+\n)+)", shown)
    assert examples
    calls = re.findall(r"(hcorefkit \w+|hcorefkit-scorer)([^|>\n]*)", examples[1])
    assert calls
    for called, arguments in calls:
        (PROGRAMS | COMMANDS)[called].make_context(called, shlex.split(arguments, comments=True))


def test_the_manual_lists_every_command_and_links_to_pages_that_exist():
    page = Path(__file__).parents[2] / "docs" / "cli.md"
    text = page.read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([a-z]+)` \|", text, re.MULTILINE)
    assert sorted(listed) == cli.list_commands(ROOT)
    assert all(page.with_name(target).is_file() for target in re.findall(r"\]\(([\w-]+\.md)", text))
