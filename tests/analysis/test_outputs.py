import csv
import io
import json

import pytest
from msgspec.structs import replace

from hcorefkit import Diagnostics, analyze, read, write
from hcorefkit.analysis.kinds import KINDS
from hcorefkit.errors import UsageError
from support.bracketed import GOLD, RESPONSE, bracketed


@pytest.fixture
def files(tmp_path):
    paths = tmp_path / "gold.conll", tmp_path / "response.jsonl"
    for document, path in zip((GOLD, RESPONSE), paths, strict=True):
        write([document], path, diagnostics=Diagnostics())
    return paths


def test_errors_filter_and_group():
    errors = analyze(GOLD, RESPONSE).errors
    assert [error.text for error in errors.filter(kind="Missing_Mention")] == ["वहाँ"]
    assert len(errors.filter(lambda error: error.sentence == 3, mention_type="pronoun")) == 2
    assert {key: len(group) for key, group in errors.group_by("pronoun_class").items()} == {
        None: 4,
        "third": 2,
        "locative": 1,
    }
    assert list(errors.group_by(lambda error: error.size)) == [1, 2]
    [missing] = errors.filter(kind="ME")
    assert ([GOLD.string(m) for m in missing.gold], missing.response) == (["नई दवाइयाँ", "वे दवाइयाँ"], ())


@pytest.mark.parametrize("values", [{"kind": "missing"}, {"colour": "red"}])
def test_a_mistyped_filter_is_an_error_and_not_an_empty_list(values):
    with pytest.raises(UsageError, match="Choose from"):
        analyze(GOLD, RESPONSE).errors.filter(**values)


def test_dataframe():
    frame = analyze(GOLD, RESPONSE).to_dataframe()
    assert frame.kind.value_counts().to_dict() == dict.fromkeys(KINDS, 1)
    assert frame.distance.dropna().tolist() == [1, 0, 0, 1, 1, 2]
    assert list(analyze(GOLD, GOLD).to_dataframe().columns) == list(frame.columns)


def test_the_report_has_counts_breakdowns_and_examples(run, files):
    report = run("analyze", *files).stdout
    assert "100.00 with every error repaired" in report
    assert all(f"{kind.capitalize()}: 1 of 1" in report for kind in KINDS)
    assert "By pronoun class" in report
    assert "भी [वहाँ] बुलाया" in report
    assert "[वहाँ]" not in run("analyze", *files, "--examples", 0).stdout


@pytest.mark.parametrize(
    "options", [[], ["--preset", "corefud"], ["--singletons", "keep", "--match", "partial"]]
)
def test_json_agrees_with_score(run, files, options):
    analysis, scores = (
        json.loads(run(name, *files, "--json", *options).stdout) for name in ("analyze", "score")
    )
    assert (analysis["conll"], analysis["signature"]) == (
        scores["metrics"]["conll"]["f1"],
        scores["signature"],
    )
    assert analysis["conll_repaired"] == pytest.approx(1)
    assert sum(kind["count"] for kind in analysis["kinds"].values()) == len(analysis["errors"])


def test_the_extension_chooses_csv(run, files, tmp_path):
    run("analyze", *files, "-o", tmp_path / "errors.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "errors.csv").read_text(encoding="utf-8"))))
    assert sorted(row["kind"] for row in rows) == sorted(KINDS)


def test_users_text_stays_text():
    gold = bracketed("a[ =cmd() ] a[ \x1b[2J<b> ]", id="@name")
    analysis = analyze(gold, replace(gold, entities=()))
    [row] = csv.DictReader(io.StringIO(analysis.render("csv")))
    assert (row["document"], row["other"]) == ("'@name", "'=cmd()")
    assert "\x1b" not in analysis.render()
    assert "2J<b>" not in analysis.render("html")


def test_an_input_is_never_overwritten(run, files):
    before = files[1].read_bytes()
    assert run("analyze", *files, "-o", files[1]).exit_code == 1
    assert run("view", *files, "-o", files[1]).exit_code == 1
    assert files[1].read_bytes() == before


def test_the_corpus_repairs_to_100(data):
    gold = read(data / "hdtb-coref" / "dev", diagnostics=Diagnostics())
    last_words = [
        d.with_clusters([m.of(m.end - 1, m.end) for m in e.mentions[1:]] for e in d.entities) for d in gold
    ]
    analysis = analyze(gold, last_words, diagnostics=Diagnostics())
    assert analysis.conll_after() == pytest.approx(1)
    assert {"name", "common noun", "pronoun"} <= {group.name for group in analysis.breakdown("mention_type")}
    link_types = [group.name.lower() for group in analysis.breakdown("link_type")]
    assert link_types.count("anaphora-c") == 1


@pytest.mark.parametrize("command", ["analyze", "view"])
def test_a_file_of_an_input_folder_is_not_overwritten(command, run, files, tmp_path):
    (folder := tmp_path / "gold").mkdir()
    gold = files[0].rename(folder / "gold.conll")
    before = gold.read_bytes()
    result = run(command, folder, files[1], "-o", gold)
    assert (result.exit_code, gold.read_bytes()) == (1, before)
    assert "the output is also an input" in result.stderr


def test_the_reports_format_is_named_in_any_case(run, files):
    assert run("analyze", *files, "--format", "CSV").stdout.startswith("kind,document,")
