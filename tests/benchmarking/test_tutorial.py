import os
import re
import subprocess
import sysconfig
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    names = {}
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL.read_text("utf-8"), re.M | re.S):
        if language == "python":
            exec(code, names)
        else:
            subprocess.run(["sh", "-e", "-c", code], check=True)
    result = names["result"]
    assert [row.label for row in result.rows[:4]] == ["sieve †", "lite", "mine †", "mine, gold mentions †‡"]
    assert 0 < result["mine"].metrics["conll"].f1 < 1
    assert r"mine \dag{} &" in Path("table.tex").read_text("utf-8")
    assert [row.label for row in names["plain"].rows] == ["mine, from words"]
