import csv
import json
import shutil
from pathlib import Path

import pytest
from pytest import approx

import hcorefkit
from hcorefkit import (
    FunctionComponent,
    benchmark,
    compare,
    load,
    load_results,
    read,
    sample_path,
    score,
    write,
)
from hcorefkit.errors import HcorefkitError, MismatchError, UsageError
from hcorefkit.evaluation.significance import paired_bootstrap
from support.components import KeepNames, SameString, install_toys, story

GOLD, RESPONSE = sample_path("sample.jsonl"), sample_path("response.jsonl")
FEW = ("--bootstrap", 50)


@pytest.fixture(autouse=True)
def toys(monkeypatch, tmp_path):
    install_toys(monkeypatch)
    monkeypatch.chdir(tmp_path)


def forbid_running(monkeypatch):
    monkeypatch.setattr(SameString, "process", lambda *_: pytest.fail("a system ran"))


def test_rows_agree_with_score_and_the_paired_test():
    result = benchmark(GOLD, ["gold+same"], predictions=[RESPONSE], samples=50, seed=3)
    first, second = score(GOLD, load("gold+same").run(read(GOLD))), score(GOLD, RESPONSE)
    assert result.baseline == "gold+same"
    assert result["gold+same"].metrics["conll"].f1 == first.conll
    assert result["gold+same"].metrics["conll"].p_value is None
    assert result["gold+same"].words_per_second > 0
    tests, intervals = paired_bootstrap(second, first, samples=50, seed=3), second.intervals(50, seed=3)
    assert set(result["response"].metrics) == set(second)
    for name, figure in result["response"].metrics.items():
        assert (figure.f1, figure.f1_interval) == (second[name].f1, intervals[name])
        assert (figure.difference, figure.difference_interval, figure.p_value) == tests[name]


@pytest.mark.parametrize("gold", ["sample.ssf", "sample.conllu", "sample.conll", "sample.jsonl"])
@pytest.mark.parametrize(
    ("scoring", "resolving"),
    [
        ([], []),
        (["--singletons", "keep"], ["--singletons", "keep"]),
        (["--preset", "conll2012"], []),
        (["--preset", "corefud"], ["--to", "corefud"]),
    ],
)
def test_benchmark_is_resolve_then_score(run, gold, scoring, resolving):
    gold = sample_path(gold)
    run("resolve", gold, "-s", "gold+same", "-o", "out.jsonl", *resolving)
    expected = json.loads(run("score", gold, "out.jsonl", "--json", *scoring).stdout)["metrics"]
    report = json.loads(run("benchmark", gold, "-s", "gold+same", "--json", *FEW, *scoring).stdout)
    found = report["rows"][0]["metrics"]
    assert {name: found[name]["f1"] for name in found} == {name: expected[name]["f1"] for name in expected}


def test_marks():
    def nothing(document):
        return []

    systems = {
        "words": "same",
        "tags": "tagged-names+same",
        "own tags": "name-tagger+tagged-names+same",
        "mentions": "gold+same",
        "function": ["every-word", nothing],
        "modest": ["every-word", FunctionComponent(nothing, uses=[])],
    }
    options = {"predictions": {"file": RESPONSE}, "gold_syntax": ["file"], "gold_mentions": ["file"]}
    result = benchmark(sample_path("sample.ssf"), systems, samples=5, **options)
    assert [row.marks for row in result.rows] == ["", "†", "", "‡", "†", "", "†‡", *"*" * 8]
    assert result["HMD+DeepHCoref, mBERT"].metrics["conll"].f1 == 0.5547
    assert "intervals are too narrow" in str(result)
    assert "<iframe" in result._repr_html_()
    assert "* a paper's figure, from another split" in str(result)


def test_detectors_and_filters_by_themselves():
    result = benchmark(story(), ["every-word", KeepNames], references=False)
    assert result["every-word"].detector.mentions.precision == 4 / 13
    assert result["every-word"].filter is None
    row = result["every-word+KeepNames"]
    assert (row.detector.mentions.recall, row.detector.spans_per_word) == (3 / 4, 3 / 13)
    assert (row.filter.accuracy, row.majority.accuracy) == (12 / 13, 9 / 13)
    assert [table.title.split(" on ")[0] for table in result.to_tables()] == [
        "Mention detection",
        "Singleton filtering",
    ]
    assert result.to_dataframe().loc["every-word+KeepNames", "majority_accuracy"] == 9 / 13


def test_a_saved_table_is_rebuilt_without_running(run, monkeypatch):
    first = run(
        "benchmark", GOLD, "-s", "same", "-s", "keep-names", "-p", RESPONSE, "--save", "results", *FEW
    )
    assert [path.name for path in Path().iterdir()] == ["results"]
    forbid_running(monkeypatch)
    assert run("benchmark", "--load", "results").stdout == first.stdout
    assert run("benchmark", GOLD, "--load", "results", *FEW).stdout == first.stdout
    assert "Lata" not in run("benchmark", "--load", "results", "--no-references").stdout
    assert "--singletons needs DATA" in run("benchmark", "--load", "results", "--singletons", "keep").stderr
    assert "also an input" in run("benchmark", "--load", "results", "-o", "results/results.json").stderr


def test_saved_rows_are_scored_anew_beside_new_ones(monkeypatch):
    kept = benchmark(GOLD, "gold+same", singletons="keep", samples=5)["gold+same"]
    saved = benchmark(GOLD, "gold+same", save="results", samples=5)["gold+same"]
    forbid_running(monkeypatch)
    options = {"load": "results", "save": "results", "force": True, "singletons": "keep", "samples": 5}
    result = compare(GOLD, {"mine": read(RESPONSE)}, **options)
    assert result["gold+same"].metrics == kept.metrics != saved.metrics
    assert (result["gold+same"].words_per_second, result["gold+same"].marks) == (saved.words_per_second, "‡")
    assert load_results("results") == result
    assert (
        score(GOLD, Path("results/predictions", result["mine"].predictions)).conll
        == score(GOLD, RESPONSE).conll
    )
    assert len(list(Path("results/predictions").iterdir())) == 2


def test_saving_replaces_only_a_benchmark_and_only_by_force(monkeypatch):
    compare(GOLD, RESPONSE, save="results", samples=5)
    forbid_running(monkeypatch)
    with pytest.raises(UsageError, match="--force"):
        benchmark(GOLD, "same", save="results")
    with pytest.raises(UsageError, match="is not a saved benchmark"):
        benchmark(GOLD, "same", save=".", force=True)
    with pytest.raises(UsageError, match="the data is inside"):
        benchmark(shutil.copy(GOLD, "results"), "same", save="results", force=True)


def test_a_file_that_does_not_fit_is_found_before_any_system_runs(monkeypatch):
    forbid_running(monkeypatch)
    write(read(RESPONSE)[:-1], "short.jsonl")
    with pytest.raises(MismatchError, match=r"'short' does not fit.*missing from the response"):
        benchmark(GOLD, "same", predictions="short.jsonl", save="results")
    assert [path.name for path in Path().iterdir()] == ["short.jsonl"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"systems": []}, "nothing to compare"),
        ({"systems": ["same", "same"]}, "two rows are called 'same'"),
        ({"systems": ["same", "tagged-names"]}, "needs the layer 'upos'"),
        ({"systems": ["same", "name-tagger"]}, "finds no mentions"),
        ({"baseline": "other"}, "Choose from: same"),
        ({"gold_syntax": ["other"]}, "no row 'other'"),
        ({"data": sample_path("sample.txt")}, "no coreference annotation"),
        ({"data": [GOLD, GOLD]}, "occurs twice"),
        ({"load": "absent"}, "not a saved benchmark"),
    ],
)
def test_refusals_come_before_any_system_runs(monkeypatch, options, message):
    forbid_running(monkeypatch)
    with pytest.raises(HcorefkitError, match=message):
        benchmark(**{"data": GOLD, "systems": ["same"], **options})


def test_the_first_results_format_opens():
    result = load_results(Path(__file__).with_name("results-1.json"))
    assert result["response"].metrics["conll"].p_value is not None
    assert "Singleton filtering" in result.render()


def test_a_later_results_format_is_refused():
    Path("later.json").write_text('{"format_version": 2}')
    with pytest.raises(HcorefkitError, match="too new"):
        load_results("later.json")


def test_compare_names_its_rows(run):
    for path in ("a/out.jsonl", "b/out.jsonl", "lr=1.jsonl"):
        write(read(RESPONSE), path)
    files = ["a/out.jsonl", "b/out.jsonl", "lr=1.jsonl", f"perfect={GOLD}", "piped=-"]
    options = ["--baseline", "perfect", "--no-references", "--csv", "--save", "results", *FEW]
    result = run("compare", GOLD, *files, *options, stdin=RESPONSE.read_bytes())
    rows = {row["system"]: row for row in csv.DictReader(result.stdout.splitlines())}
    assert list(rows) == ["a/out.jsonl", "b/out.jsonl", "lr=1", "perfect", "piped"]
    assert (rows["perfect"]["conll_f1"], rows["perfect"]["conll_p_value"]) == ("100.00", "")
    assert float(rows["piped"]["conll_difference"]) == approx(
        100 * score(GOLD, RESPONSE).conll - 100, abs=0.01
    )
    assert "also an input" in run("compare", GOLD, "a", "-o", "a/out.jsonl").stderr


@pytest.mark.parametrize(
    ("extension", "shown"),
    [
        (".txt", "@<b>a_b"),
        (".md", r"| @\<b\>a\_b |"),
        (".tex", r"@\textless{}b\textgreater{}a\_b &"),
        (".csv", "\n'@<b>a_b,"),
        (".html", "@&lt;b&gt;a_b"),
        (".json", '"name": "@<b>a_b"'),
    ],
)
def test_a_name_stays_text_in_every_report(run, extension, shown):
    run("compare", GOLD, f"@<b>a_b={RESPONSE}", "-o", f"table{extension}", *FEW)
    assert shown in Path(f"table{extension}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "output", ["out", "out/kept", "out/kept/results.json", "out/kept/predictions/01.jsonl"]
)
@pytest.mark.parametrize("command", [("compare", GOLD, RESPONSE), ("benchmark", GOLD, "-s", "same")])
def test_the_report_cannot_take_the_place_of_what_is_saved(run, command, output):
    result = run(*command, "--save", "out/kept", "-o", output, "--csv")
    assert "--save writes to the output too" in result.stderr
    assert not Path("out").exists()


def test_the_report_can_join_what_is_saved(run):
    run("compare", GOLD, RESPONSE, "--save", "kept", "-o", "kept/table", "--format", "CSV", *FEW)
    assert Path("kept/table").read_text(encoding="utf-8").startswith("system,")
    assert load_results("kept")["response"].metrics


def test_a_model_that_does_not_load_is_found_before_any_system_is_timed():
    class Unloadable(SameString):
        def process(self, document):
            raise UsageError("no weights", "Train it.")

    started = []
    with pytest.raises(UsageError, match="no weights"):
        benchmark(GOLD, {"first": "gold+same", "second": ["gold", Unloadable()]}, log=started.append)
    assert started == []


def test_a_long_document_is_not_run_twice():
    sentences = [["राम", "आया"]] * 1500
    gold = hcorefkit.Document.from_sentences(sentences, [[(0, 1), (2, 3)]], upos=["PROPN", "VERB"] * 1500)
    seen = []

    def linker(document):
        seen.append((len(document.words), len(document.layers["upos"])))
        return [document.mentions]

    result = hcorefkit.benchmark(gold, {"mine": ["gold", linker]}, samples=10)
    assert seen == [(2, 2), (3000, 3000)]
    assert result["mine"].metrics["conll"].f1 == 1
