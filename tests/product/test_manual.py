import ast
import re

import pytest

import hcorefkit
from support.manual import ROOT, code_blocks, run_blocks

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readme_runs(tmp_path, monkeypatch):
    """Its two installing commands are run by test_install.py and by `.ci/run`."""
    monkeypatch.chdir(tmp_path)
    blocks = [block for block in code_blocks("README.md") if "pip install" not in block[1]]
    names, outputs = run_blocks(blocks)
    assert names["result"].strings == [["राम", "उसने"]]
    assert names["scores"]["muc"].recall == 0.5
    assert "CoNLL" in outputs[0]
    assert (tmp_path / "errors.html").stat().st_size > 1000


def test_ci_runs_the_test_command_of_the_readme():
    test_command = code_blocks("README.md")[1][1].split(" && ")[-1].strip()
    assert test_command in (ROOT / ".ci" / "run").read_text().splitlines()


def test_the_api_reference_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, _ = run_blocks(code_blocks("docs/api.md"))
    assert names["document"].clusters == [[(0, 1), (3, 4)]]


def test_every_public_name_loads_and_has_a_type_and_an_entry_in_the_reference():
    stub = ast.parse((ROOT / "hcorefkit" / "__init__.pyi").read_text())
    assert sorted(alias.name for line in stub.body for alias in line.names) == hcorefkit.__all__
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    for name in hcorefkit.__all__:
        assert getattr(hcorefkit, name).__name__ == name
        assert re.search(rf"`{name}[`(]", reference), name


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
