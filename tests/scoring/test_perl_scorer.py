"""`hcorefkit-scorer` prints what scorer.pl prints."""

import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from click.testing import CliRunner

from hcorefkit.cli.perl_scorer import command
from support.scoring import conll, save

KEY = conll("नाव/(0) वह/(0) उसे/(0)")
RESPONSE = conll("नाव/(0) वह/(0) उसे")
RULE = "-" * 74
N = "[0-9.]+"
RESULT = rf"Coreference: Recall: \({N} / {N}\) ({N})%\tPrecision: \({N} / {N}\) ({N})%\tF1: ({N})%"


@pytest.fixture
def scorer(tmp_path):
    def invoke(metric, *name, key=KEY, response=RESPONSE):
        arguments = [metric, *map(str, save(tmp_path, key, response)), *name]
        return CliRunner().invoke(command, arguments, catch_exceptions=False)

    return invoke


def test_the_layout_with_truncated_percentages(scorer):
    version, *lines = scorer("muc", "none").stdout.split("\n")
    assert version.startswith("version: 8.01 ")
    assert lines == [
        "",
        "====== TOTALS =======",
        "Identification of Mentions: Recall: (2 / 3) 66.66%\tPrecision: (2 / 2) 100%\tF1: 80%",
        RULE,
        "Coreference: Recall: (1 / 2) 50%\tPrecision: (1 / 1) 100%\tF1: 66.66%",
        RULE,
        "",
    ]


def test_all_prints_a_block_a_metric(scorer):
    text = scorer("all", "none").stdout
    assert re.findall(r"\n\nMETRIC (\w+):\n\n=", text) == ["muc", "bcub", "ceafm", "ceafe", "blanc"]
    assert "Recall: (1.33333333333333 / 3) 44.44%" in text
    assert text.split("\n")[-9:-1] == [
        "",
        "Coreference:",
        "Coreference links: Recall: (1 / 3) 33.33%\tPrecision: (1 / 1) 100%\tF1: 50%",
        RULE,
        "Non-coreference links: Recall: (0 / 0) 0%\tPrecision: (0 / 0) 0%\tF1: 0%",
        RULE,
        "BLANC: Recall: (0.333333333333333 / 1) 33.33%\tPrecision: (1 / 1) 100%\tF1: 50%",
        RULE,
    ]


def test_a_tiny_count_has_no_exponent(scorer):
    key, response = conll("क/(0) " * 20_000), conll("क/(0) " + "क " * 19_999)
    text = scorer("bcub", "none", key=key, response=response).stdout
    assert "(0.00005 / 20000)" in text
    assert re.search(RESULT, text).groups() == ("0", "100", "0")


@pytest.mark.skipif(not shutil.which("perl"), reason="needs perl")
def test_perl_runs_it_as_wl_coref_does(tmp_path):
    script = Path(sysconfig.get_path("scripts"), "hcorefkit-scorer")
    arguments = ["perl", script, "muc", *save(tmp_path, KEY, RESPONSE)]
    lines = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines[1:3] == ["mela:", "Total key mentions: 3"]
    assert re.fullmatch(RESULT, lines[-2])[3] == "66.66"


def test_other_words_are_a_warning(scorer):
    result = scorer("muc", "none", response=RESPONSE.replace("वह", "यह"))
    assert (result.exit_code, result.stdout) == (0, scorer("muc", "none").stdout)
    assert "sentence 1, word 2" in result.stderr


@pytest.mark.parametrize("response", [conll("नाव/(0) वह/(0)"), conll("नाव वह उसे", "other")])
def test_a_truncated_or_missing_document_is_still_an_error(scorer, response):
    result = scorer("muc", "none", response=response)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "mela" in result.stderr


@pytest.mark.parametrize("name", ["(mela); part 000", "mela"])
def test_one_document_by_name(scorer, name):
    key = KEY + conll("मोर/(0) वह/(0)", "other")
    assert re.search(RESULT, scorer("muc", name, key=key).stdout)[1] == "50"
    assert "no document is called" in scorer("muc", "third", key=key).stderr


def test_another_word_does_not_hide_a_truncation(scorer):
    key = conll("नाव/(0) आई\nवह/(0) रुकी")
    cut = scorer("muc", "none", key=key, response=conll("नौका/(0) आई"))
    assert (cut.exit_code, cut.stdout) == (1, "")
    assert "the response stops before sentence 2" in cut.stderr
    retokenised = scorer("muc", "none", key=key, response=conll("नाव/(0) आई\nवह/(0) रुक ई"))
    assert retokenised.exit_code == 0
    assert "the words differ" in retokenised.stderr
