"""The official scorers' own test files, the cases from bug reports, and the real corpus."""

import json
import re

import pytest
from click.testing import CliRunner

from hcorefkit import Diagnostics, read, write
from hcorefkit.cli.perl_scorer import command as drop_in
from hcorefkit.errors import MismatchError
from support.scoring import assert_metrics, quiet_score


def entries(data, scorer):
    folder = data / "conformance" / scorer
    for entry in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        yield folder / entry["gold"], folder / entry["pred"], entry


@pytest.mark.parametrize(
    ("scorer", "preset", "count"), [("conll", "conll2012", 47), ("corefud", "corefud", 600)]
)
def test_every_official_result_is_reproduced_or_refused(data, scorer, preset, count):
    listed = list(entries(data, scorer))
    assert len(listed) == count
    for gold, pred, entry in listed:
        options = {"preset": preset, "match": entry["match"], "singletons": entry["singletons"]}
        if entry.get("error"):
            with pytest.raises(MismatchError, match="words differ"):
                quiet_score(gold, pred, **options)
        else:
            found = quiet_score(gold, pred, **options).to_dict()["metrics"]
            assert_metrics(found, entry.get("spec_metrics", entry["metrics"]), (pred.name, options))


def test_the_drop_in_gives_perls_figures_even_where_words_differ(data):
    for gold, pred, entry in entries(data, "conll"):
        result = CliRunner().invoke(drop_in, ["all", str(gold), str(pred), "none"])
        assert ("words differ" in result.stderr) == bool(entry.get("error"))
        shown = re.findall(
            r"^(?:Coreference|BLANC): Recall: \((\S+) / (\S+)\).*\((\S+) / (\S+)\)", result.stdout, re.M
        )
        for metric, counts in zip(("muc", "bcub", "ceafm", "ceafe", "blanc"), shown, strict=True):
            a, b, c, d = map(float, counts)
            expected = entry["metrics"][metric]
            assert (a / (b or 1), c / (d or 1)) == pytest.approx(
                (expected["recall"], expected["precision"]), abs=1e-9
            )


REFUSALS = {
    "document-missing-from-response": ["barish", "missing from the response"],
    "offsets-past-the-last-word": ["pred.jsonl", "mela", "[23, 24]"],
    "response-tokenised-differently": ["mela", "sentence 2, word 1"],
    "truncated-response": ["mela", "sentence 3"],
}


def test_every_scoring_case(data, run):
    golds = sorted((data / "cases").glob("*/gold.*"))
    assert len(golds) == 17
    for gold in golds:
        case = json.loads(gold.with_name("expected.json").read_text(encoding="utf-8"))
        options = [f"--{key}={case[key]}" for key in ("match", "singletons") if key in case]
        result = run("score", gold, gold.with_stem("pred"), "--json", *options)
        if case.get("error"):
            assert (result.exit_code, result.stdout) == (1, "")
            assert all(part in result.stderr for part in REFUSALS[gold.parent.name]), result.stderr
        else:
            assert_metrics(json.loads(result.stdout)["metrics"], case["metrics"], gold.parent.name)


@pytest.fixture(scope="module")
def corpus(data):
    return read(
        [data / "hdtb-coref" / split for split in ("train", "dev", "test")], diagnostics=Diagnostics()
    )


@pytest.mark.parametrize("format", ["jsonl", "conll2012", "corefud"])
def test_the_corpus_scores_100_against_its_conversion(corpus, tmp_path, format):
    write(corpus, tmp_path / "converted", format=format, diagnostics=Diagnostics())
    converted = read(tmp_path / "converted", diagnostics=Diagnostics())
    for options in ({}, {"preset": "conll2012"}, {"preset": "corefud"}, {"match": "partial"}):
        for sides in ((corpus, converted), (converted, corpus)):
            scores = quiet_score(*sides, **options)
            assert {scores[name].f1 for name in scores if name != "zero"} == {1.0}, options
