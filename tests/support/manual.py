"""Running the examples of the README and the docs."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]


def code_blocks(page):
    """The `(language, code)` of each fenced block."""
    return re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def shell(code, scripts=None):
    """Standard output of `code`, with the programs of `scripts` (by default, ours) first on the path."""
    path = os.pathsep.join([str(scripts or sysconfig.get_path("scripts")), os.environ["PATH"]])
    command = ["bash", "-e", "-o", "pipefail", "-c", code]
    options = {"env": {**os.environ, "PATH": path}, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run(command, check=True, **options).stdout


def run_blocks(blocks):
    """The names that the Python blocks define, and each shell block's output."""
    names, outputs = {}, []
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        elif language == "sh":
            outputs.append(shell(code))
    return names, outputs
