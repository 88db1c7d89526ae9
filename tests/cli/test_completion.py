import os
import shutil
import subprocess
import sysconfig

import click
import pytest
from click.shell_completion import BashComplete
from click.testing import CliRunner

from hcorefkit.cli.main import cli
from hcorefkit.registry import FORMATS


def offered(line):
    """What Tab offers at the end of `line`. The shell lists paths itself, when told `file` or `dir`."""
    *words, incomplete = line.split(" ")
    items = BashComplete(cli, {}, "hcorefkit", "").get_completions(words, incomplete)
    return [item.value if item.type == "plain" else f"<{item.type}>" for item in items]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("co", ["compare", "convert"]),
        ("convert in.ssf --ke", ["--keep-going"]),
        ("convert in.ssf --to co", ["conll2012", "corefud"]),
        ("validate --from ", FORMATS.names()),
        ("split corpus --to=ss", ["ssf"]),
        ("analyze a b --match ", ["exact", "head", "partial"]),
        ("score a b --metric ze", ["zero"]),
        ("resolve --system sie", ["sieve"]),
        ("benchmark data -s rules+singleton-cnn+sie", ["rules+singleton-cnn+sieve"]),
        ("resolve --system models/", ["<dir>"]),
        ("resolve --device cp", ["cpu"]),
        ("train sing", ["singleton-cnn"]),
        ("sample sample.ss", ["sample.ssf"]),
        ("convert a.ssf ", ["<file>"]),
        ("convert --ray ", ["<file>"]),
        ("score gold.conllu sys", ["<file>"]),
        ("view a -o ", ["<file>"]),
        ("absent ", cli.list_commands(click.Context(cli))),
    ],
)
def test_what_tab_offers(line, expected):
    assert offered(line) == expected


@pytest.mark.parametrize(("shell", "word"), [("bash", "3"), ("zsh", "3"), ("fish", "coref")])
def test_each_shell_gets_a_script_and_answers(shell, word):
    def ask(instruction):
        variables = {"COMP_WORDS": "hcorefkit convert --to coref", "COMP_CWORD": word}
        variables["_HCOREFKIT_COMPLETE"] = f"{shell}_{instruction}"
        return CliRunner().invoke(cli, env=variables, prog_name="hcorefkit").stdout

    assert f"_HCOREFKIT_COMPLETE={shell}_complete" in ask("source")
    assert ask("complete").replace(",", " ").split()[:2] == ["plain", "corefud"]


@pytest.mark.skipif(shutil.which("bash") is None, reason="needs bash")
def test_the_documented_line_works_in_bash():
    script = """
        eval "$(_HCOREFKIT_COMPLETE=bash_source hcorefkit)"
        COMP_WORDS=(hcorefkit anal) COMP_CWORD=1
        _hcorefkit_completion hcorefkit
        echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    result = subprocess.run(["bash", "-c", script], env={**os.environ, "PATH": path}, capture_output=True)
    assert (result.stdout, result.stderr) == (b"analyze\n", b"")
