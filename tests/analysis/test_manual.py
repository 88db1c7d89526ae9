"""The examples of docs/analysis.md run, and give what it shows."""

import re
from pathlib import Path

from hcorefkit.samples import sample_path

MANUAL = (Path(__file__).parents[2] / "docs" / "analysis.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_the_report_is_as_shown(run):
    report = run("analyze", sample_path("sample.conllu"), sample_path("response.conllu")).stdout
    assert report.startswith(blocks("text")[0])


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("python")), {})
    assert sorted(page.name for page in tmp_path.iterdir()) == ["errors.html", "story.html"]
