"""The `score` command's reports, and the bootstrap behind its intervals."""

import csv
import io
import json
import subprocess
import sys

import pytest

from hcorefkit import Document, paired_bootstrap, score
from hcorefkit.errors import MismatchError, UsageError
from support.scoring import conll, save

GOLD = conll("नाव/(0) वह/(0) उसे/(0) नदी/(1)") + conll("मोर/(0) वह/(0)", "=cmd")
RESPONSE = conll("नाव/(0) वह/(0) उसे नदी/(1)") + conll("मोर/(0) वह/(0)", "=cmd")


@pytest.fixture
def files(tmp_path):
    return save(tmp_path, GOLD, RESPONSE)


def test_the_table_has_percentages_what_was_removed_and_the_signature(run, files):
    result = run("score", *files)
    lines = result.stdout.splitlines()
    assert lines[3].split() == ["MUC", "66.67", "100.00", "80.00"]
    assert lines[-3:-1] == [f"removed from {side}: 1 singleton, 0 repeats" for side in ("gold", "response")]
    assert (lines[-1], result.stderr) == ("signature: match:exact|singletons:drop|blanc:perl", "")


@pytest.mark.parametrize(
    ("options", "signature"),
    [
        (["--preset", "conll2012"], "match:exact|singletons:keep|blanc:perl"),
        (["--preset", "corefud"], "match:head|singletons:drop|blanc:corefud"),
        (
            ["--match=partial", "--preset=corefud", "--singletons=keep"],
            "match:partial|singletons:keep|blanc:corefud",
        ),
    ],
)
def test_options_override_presets(run, files, options, signature):
    report = json.loads(run("score", *files, "--json", *options).stdout)
    assert report["signature"] == signature
    assert ({"mor", "zero"} <= set(report["metrics"])) == ("corefud" in signature)


def test_json_has_fractions_for_the_whole_and_each_document(run, files):
    report = json.loads(run("score", *files, "--json", "--per-document", "--bootstrap", "200").stdout)
    assert list(report["metrics"]) == ["mentions", "muc", "bcub", "ceafe", "ceafm", "lea", "blanc", "conll"]
    assert report["metrics"]["muc"] == {"recall": 2 / 3, "precision": 1, "f1": 0.8, "f1_interval": [2 / 3, 1]}
    assert [(one["document"], one["metrics"]["muc"]["recall"]) for one in report["per_document"]] == [
        ("mela", 0.5),
        ("=cmd", 1),
    ]
    assert report["signature"].endswith("bootstrap:200|confidence:0.95|seed:0")


def test_csv_carries_the_signature_and_runs_no_formula(run, files):
    rows = list(csv.DictReader(io.StringIO(run("score", *files, "--csv", "--per-document").stdout)))
    assert [(row["document"], row["F1"]) for row in rows if row["metric"] == "MUC"] == [
        ("", "80.00"),
        ("mela", "66.67"),
        ("'=cmd", "100.00"),
    ]
    assert (rows[0]["signature"][:11], rows[0]["gold singletons removed"]) == ("match:exact", "1")


def test_a_table_by_document_comes_before_the_totals(run, files):
    text = run("score", *files, "--per-document", "--format", "markdown").stdout
    assert text.index("| mela | 80.00 | 66.67 |") < text.index("| MUC | 66.67 | 100.00 | 80.00 |")


def test_figures_that_mean_nothing_say_so():
    scores = score([["a"]], [["a", "b"]])
    notes = scores.to_dict(intervals=scores.intervals(5))["notes"]
    assert ["gold has no mention" in notes[0], "only one document" in notes[1]] == [True, True]


def test_the_outputs_extension_chooses_the_format(run, files, tmp_path):
    assert run("score", *files, "-o", tmp_path / "scores.tex").stdout == ""
    latex = (tmp_path / "scores.tex").read_text(encoding="utf-8")
    assert r"MUC & 66.67 & 100.00 & 80.00 \\" in latex
    assert "signature: match:exact" in latex
    assert latex.isascii()


def test_an_input_is_never_overwritten_and_a_failure_writes_nothing(run, files, tmp_path):
    assert run("score", *files, "-o", files[1]).exit_code == 1
    assert files[1].read_text(encoding="utf-8") == RESPONSE
    result = run("score", files[0], "-", "-o", tmp_path / "out.csv", stdin=conll("नाव"))
    assert (result.exit_code, (tmp_path / "out.csv").exists()) == (1, False)


def test_pandas_has_fractions(files):
    scores = score(*files)
    assert scores.to_dataframe().loc["muc", "recall"] == 2 / 3
    assert scores.to_dataframe().loc["conll", "f1"] == scores.conll
    assert scores.to_dataframe(per_document=True).loc[("mela", "muc"), "recall"] == 0.5


def test_scoring_imports_no_heavy_library(files):
    heavy = {"numpy", "pandas", "rich", "lap", "lxml", "regex", "torch"}
    code = f"import sys, hcorefkit; print(hcorefkit.score(*sys.argv[1:]).conll, {heavy} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", code, *files], capture_output=True, text=True, check=True)
    assert result.stdout.split()[1] == "set()"


def system(right, documents=40, order=1, **options):
    """Scores of a system that resolves the documents numbered in `right`, and nothing in the others."""

    def side(solved):
        chain = [[(0, 1), (1, 2)]]
        return [
            Document.from_sentences([["क", "ख"]], chain * (n in solved), id=str(n)) for n in range(documents)
        ]

    return score(side(range(documents))[::order], side(right), **options)


def test_intervals_are_seeded_and_as_wide_as_sampling_theory_says():
    scores = system(range(200), documents=400)
    low, high = scores.intervals()["muc"]
    recalls = 0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025
    assert (low, high) == pytest.approx([2 * recall / (1 + recall) for recall in recalls], abs=0.006)
    assert scores.intervals(50, seed=1) == scores.intervals(50, seed=1) != scores.intervals(50, seed=2)


def test_the_paired_test_tells_a_steady_gain_from_noise():
    baseline = system(range(20))
    gain = paired_bootstrap(system(range(30)), baseline)["conll"]
    assert gain.p_value < 0.01
    assert 0 < gain.interval.low < gain.difference < gain.interval.high
    assert paired_bootstrap(system(range(19, 40)), baseline)["conll"].p_value > 0.5
    assert paired_bootstrap(system(range(20), order=-1), baseline)["conll"] == (0, (0, 0), 1)
    assert paired_bootstrap(system([0], 1), system([], 1))["conll"].p_value == 1


def test_the_paired_test_refuses_scores_that_cannot_be_compared():
    with pytest.raises(MismatchError, match="different documents"):
        paired_bootstrap(system([], 3), system([], 4))
    with pytest.raises(UsageError, match="different settings"):
        paired_bootstrap(system([]), system([], singletons="keep"))
    with pytest.raises(UsageError, match="1 to 1,000,000 samples"):
        system([]).intervals(10**9)


def test_a_file_in_an_input_folder_is_never_overwritten(run, tmp_path):
    gold, response = save(tmp_path, text := conll("नाव/(0) वह/(0)"), text)
    (folder := tmp_path / "folder").mkdir()
    gold = gold.rename(folder / "mela.conll")
    assert "also an input" in run("score", folder, response, "-o", gold).stderr
    assert gold.read_text("utf-8") == text


def test_a_response_without_mentions_is_pointed_out():
    assert score([[(0, 1), (2, 3)]], [[(0, 1)]]).to_dict()["notes"] == [
        "the response has no mention to score"
    ]
