import subprocess
import sys
from pathlib import Path

import pytest

from support.scale import PROGRAM


def test_a_mistyped_command_gets_a_suggestion(run):
    result = run("analyse", "a", "b")
    assert result.exit_code == 2 and "Did you mean 'analyze'?" in result.stderr


def test_a_files_control_characters_do_not_reach_the_terminal(run):
    record = '{"doc_key": "a\\u0007b", "sentences": [["क"]], "clusters": [[[0, 9]]]}'
    result = run("convert", "-", stdin=record)
    assert result.exit_code == 1
    assert "document a\\x07b" in result.stderr and "\a" not in result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("argument", ["--help", "sample"])
def test_printing_to_a_full_disk_is_one_line(argument):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [sys.executable, "-c", PROGRAM, argument], stdout=full, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device\n")
