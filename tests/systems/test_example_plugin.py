import json
import os
import subprocess
import sys
from pathlib import Path

from hcorefkit import write
from support.components import story

PLUGIN = Path(__file__).parents[2] / "examples" / "plugin"


def test_the_example_installs_and_links(tmp_path):
    target = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "-t", target, PLUGIN], check=True)
    write(story(), tmp_path / "story.jsonl")

    def clusters(spec):
        program = [sys.executable, "-c", "from hcorefkit.cli.main import main; main()"]
        done = subprocess.run(
            [*program, "resolve", tmp_path / "story.jsonl", "--system", spec],
            env={**os.environ, "PYTHONPATH": str(target)},
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(done.stdout)["clusters"]

    assert clusters("gold+example") == [[[0, 0], [6, 6]]]
    assert clusters("gold+example[shortest=2]") == []
