import json
import pickle
from itertools import count

import pytest

import hcorefkit
from hcorefkit import Document, InputError, resolve, resolve_many
from hcorefkit.resolution import pipeline_of
from support.toy_resolver import CONFIDENCE, TOY, find_mentions, link_to_last_name

TEXT = "  राम घर गया।\r\nउसने खाना खाया। सीता आई।"
WORDS = ["राम", "घर", "गया", "।", "उसने", "खाना", "खाया", "।"]


def test_chains_have_strings_offsets_and_links():
    result = resolve(TEXT, system=TOY)
    (chain,) = result.chains
    ram, he = chain
    assert (chain.name, result.strings) == ("राम", [["राम", "उसने"]])
    assert (he.start, he.end, he.word_start, he.word_end) == (15, 19, 4, 5)
    assert TEXT[he.start : he.end] == str(he) == "उसने"
    assert (he.antecedent.text, he.antecedent.start, he.confidence) == ("राम", 2, CONFIDENCE)
    assert (ram.antecedent, ram.confidence) == (None, None)
    assert [sentence.text for sentence in result.sentences] == ["राम घर गया।", "उसने खाना खाया।", "सीता आई।"]
    assert result.document.clusters == [[(0, 1), (4, 5)]]
    assert result.resolved_text() == TEXT.replace("उसने", "राम ने")
    assert result.resolved_text(min_confidence=0.9) == TEXT
    assert repr(result) == "Resolution(11 words, chains:\n  Chain('राम', 'उसने'))"


def test_a_result_travels_as_json_and_between_processes():
    result = resolve(TEXT, system=[find_mentions, link_to_last_name])
    plain = json.loads(json.dumps(result.to_dict()))
    assert plain == result.to_dict() == pickle.loads(pickle.dumps(result)).to_dict()
    assert plain["chains"][0]["mentions"][1]["antecedent"]["text"] == "राम"


def test_a_notebook_shows_the_text_escaped():
    html = resolve("राम <script>x</script> गया। वह", system=TOY)._repr_html_()
    assert "राम" in html
    assert "<script>x" not in html


@pytest.mark.parametrize(
    "tokens",
    [WORDS, tuple(WORDS), [WORDS[:4], [], WORDS[4:]], Document.from_sentences([WORDS[:4], WORDS[4:]])],
)
def test_own_tokens(tokens):
    result = resolve(tokens, system=TOY)
    assert (list(result.words), result.document.sentences) == (WORDS, ((0, 4), (4, 8)))
    assert result.text == "राम घर गया। उसने खाना खाया।"
    assert result.strings == [["राम", "उसने"]]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("मोहन लाल आया। उसने आम खाया।", [(14, 18), (0, 9), (14, 18), (19, 21)]),
        (["मोहन", "लाल", "आया", "।", "उसने", "आम"], [[4, 5], [0, 2], [5, 6]]),
    ],
)
def test_own_mentions_replace_the_detector(text, mentions):
    result = hcorefkit.load(TOY)(text, mentions=mentions)
    assert result.strings == [["मोहन लाल", "उसने"]]
    assert [mention.text for mention in result.mentions] == ["मोहन लाल", "उसने", "आम"]


def test_no_mentions_given_means_none():
    assert resolve(TEXT, system=TOY, mentions=[]).mentions == []


@pytest.mark.parametrize("empty", ["", " \n\t", [], [[]]])
def test_empty_text_has_no_chains(empty):
    result = resolve(empty, system=TOY)
    assert (result.chains, result.sentences, repr(result)) == ([], [], "Resolution(0 words, no chains)")
    assert result.resolved_text() == (empty or "" if isinstance(empty, str) else "")


def test_batches_keep_their_order_and_are_lazy():
    results = hcorefkit.load(TOY).pipe([TEXT, "", WORDS, "सीता आई। वह गई।"])
    assert [result.strings for result in results] == [
        [["राम", "उसने"]],
        [],
        [["राम", "उसने"]],
        [["सीता", "वह"]],
    ]
    endless = (f"राम {number} " + "और " * 1000 for number in count())
    assert next(resolve_many(endless, system=TOY)).words[1] == "0"


@pytest.mark.parametrize(
    ("text", "mentions", "message"),
    [
        (None, None, "type NoneType"),
        (TEXT.encode(), None, "type bytes"),
        ({"text": TEXT}, None, "type dict"),
        ([1, 2], None, "type int"),
        ([TEXT, TEXT], None, "resolve_many"),
        (["राम", ["घर"]], None, "mixes words with sentences"),
        (["राम", " "], None, "not a word"),
        ([["राम", None]], None, "not a word"),
        (TEXT, [(2, 4)], "cuts the word 'राम'"),
        (TEXT, [(0, 2)], "holds no word"),
        (TEXT, [(2, 500)], "characters of the text"),
        (WORDS, [(3, 3)], "within the 8 words"),
        (WORDS, [(-1, 2)], "within the 8 words"),
        (WORDS, (0, 1), "pairs of integers"),
        (WORDS, [(0.0, 1.0)], "pairs of integers"),
    ],
)
def test_bad_input_is_named(text, mentions, message):
    with pytest.raises(InputError, match=message):
        resolve(text, system=TOY, mentions=mentions)


def test_bad_batches_are_named():
    with pytest.raises(InputError, match="several texts"):
        resolve_many(TEXT, system=TOY)
    with pytest.raises(InputError, match="differ in number"):
        list(resolve_many([TEXT, TEXT], system=TOY, mentions=[[]]))


def test_an_installed_system_is_loaded_once():
    assert pipeline_of("gold") is pipeline_of("gold")


def test_gold_needs_mentions_to_take():
    with pytest.raises(InputError, match="no mentions for `gold`"):
        resolve("राम आया। उसने खाया।", system="gold+lite")
    given = resolve("राम आया। उसने खाया।", system="gold+lite", mentions=[(0, 3), (9, 13)])
    assert given.strings == resolve(given.document, system="gold+lite").strings == [["राम", "उसने"]]
