from pathlib import Path

from support.manual import code_blocks, run_blocks


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, _ = run_blocks(code_blocks("docs/tutorial.md"))
    result = names["result"]
    assert [row.label for row in result.rows[:4]] == ["sieve †", "lite", "mine †", "mine, gold mentions †‡"]
    assert 0 < result["mine"].metrics["conll"].f1 < 1
    assert r"mine \dag{} &" in Path("table.tex").read_text("utf-8")
    assert [row.label for row in names["plain"].rows] == ["mine, from words"]
