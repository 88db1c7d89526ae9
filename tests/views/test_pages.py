"""What can be checked of a page without a browser."""

import json
import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from hcorefkit import Document, Resolution, analyze, compare, score, view, write
from hcorefkit.errors import UsageError
from hcorefkit.views.charts import Bar, Chart
from hcorefkit.views.pieces import Pieces
from support.bracketed import GOLD, RESPONSE


def stored(html):
    return [json.loads(block) for block in re.findall(r'<script class="document"[^>]*>(.*?)</script>', html)]


def raw(*pieces):
    """A raw-text document whose words touch."""
    document = Document.from_sentences([pieces])
    ends = [len("".join(pieces[:count])) for count in range(len(pieces) + 1)]
    return replace(document, text="".join(pieces)).with_layers(offsets=list(pairwise(ends)))


@pytest.mark.parametrize(
    ("words", "drawn"),
    [
        (["क", "िताब"], ["कि", "ताब"]),
        (["लक्", "ष्मी", "जी"], ["लक्ष्मी", "", "जी"]),
        (["ज", "़", "ीरा"], ["ज़ी", "", "रा"]),
        (["उस", "ने", "।"], ["उस", "ने", "।"]),
    ],
)
def test_pieces_never_cut_a_cluster(words, drawn):
    assert Pieces(raw(*words), []).words == drawn


def test_a_response_chain_takes_the_number_of_its_gold_chain():
    [content] = stored(view(GOLD, RESPONSE).html)
    gold, response = (
        {
            content["words"][side["mentions"][name]["spans"][0][1] - 1]: number
            for number, name in side["chains"]
        }
        for side in content["sides"]
    )
    assert gold == {"जोशी": 1, "सोनपुर": 2, "अस्पताल": 3, "रवि": 4, "दवाइयाँ": 5}
    assert response == {"जोशी": 1, "सोनपुर": 2, "अस्पताल": 3, "रवि": 4, "सुबह": 6}


def test_an_analysis_gives_the_same_page_as_its_sides():
    assert view(analyze(GOLD, RESPONSE)).html == view(GOLD, RESPONSE).html


def test_the_command_reads_files_and_standard_input(run, tmp_path):
    gold, page = tmp_path / "gold.jsonl", tmp_path / "page.html"
    write([GOLD], gold)
    assert run("view", gold, gold, "-o", page).exit_code == 0
    assert len(stored(page.read_text(encoding="utf-8"))[0]["sides"]) == 2
    piped = run("view", "-", "-o", "-", "--title", "कहानी", stdin=gold.read_bytes()).stdout
    assert stored(piped)[0]["words"] == list(GOLD.words)
    assert "<h1>कहानी</h1>" in piped


def test_bad_input_leaves_no_page(run, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"sentences": [["a"]], "clusters": [[[0, 5]]]}\n')
    result = run("view", tmp_path / "bad.jsonl", "-o", tmp_path / "page.html")
    assert (result.exit_code, "bad.jsonl:1" in result.stderr) == (1, True)
    assert not (tmp_path / "page.html").exists()


@pytest.mark.parametrize(
    ("arguments", "options"),
    [([GOLD], {"match": "head"}), ([GOLD, GOLD], {"format": "jsonl"}), ([GOLD.clusters], {}), ([None], {})],
)
def test_what_would_be_ignored_is_refused(arguments, options):
    with pytest.raises(UsageError):
        view(*arguments, **options)


def test_a_name_that_is_not_utf8_can_be_saved(tmp_path):
    view(replace(GOLD, id="caf\udce9")).save(tmp_path / "page.html")
    assert "<h1>caf?</h1>" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_results_display_in_a_notebook():
    assert "सोनपुर" in GOLD._repr_html_()
    assert "सोनपुर" in Resolution(GOLD)._repr_html_()
    assert "missing entity" in analyze(GOLD, RESPONSE)._repr_html_()
    assert "&lt;svg" in compare(GOLD, {"mine": RESPONSE}, samples=10)._repr_html_()
    assert "CoNLL" in score(GOLD, RESPONSE)._repr_html_()


@pytest.mark.parametrize(
    ("values", "top", "ticks"),
    [
        ([0], 1, [0, 0.2, 0.4, 0.6, 0.8, 1]),
        ([-0.4, 7], 1, [-2, 0, 2, 4, 6, 8]),
        ([58], 100, [0, 20, 40, 60, 80, 100]),
        ([31_000], 1, [0, 10_000, 20_000, 30_000, 40_000]),
    ],
)
def test_an_axis_has_round_ticks_and_holds_every_bar(values, top, ticks):
    assert Chart("", [Bar("", value) for value in values], top=top).ticks == ticks
