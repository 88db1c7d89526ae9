"""Inputs that belong together are paired; those that do not are refused, with the place."""

import json
import weakref
from itertools import permutations

import numpy as np
import pytest
from msgspec.structs import replace

from hcorefkit import Document, Mention, score
from hcorefkit.errors import InputError, MismatchError, UsageError
from hcorefkit.evaluation.pairing import pair_documents
from support.scoring import conll, quiet_score, save

BOAT = "नाव/(0) आई ।\nवह/(0) रुकी ।"
RAIN = "बादल/(0) और वे/(0) गरजे"


def record(text, key=None):
    items = [line.split() for line in text.split("\n")]
    spans = [[index, index] for index, item in enumerate(text.split()) if "/" in item]
    fields = {"sentences": [[item.split("/")[0] for item in line] for line in items], "clusters": [spans]}
    return json.dumps({"doc_key": key, **fields} if key else fields) + "\n"


@pytest.mark.parametrize(
    "response",
    [
        conll(BOAT, part="0") + conll(RAIN, part="1"),
        conll(RAIN, part="001") + conll(BOAT),
        record(BOAT, "mela_0") + record(RAIN, "mela_1"),
        record(RAIN, "mela_001") + record(BOAT, "mela"),
        record(BOAT) + record(RAIN),
    ],
)
def test_names_and_parts_as_tools_write_them(tmp_path, response):
    gold = conll(BOAT) + conll(RAIN, part="001")
    assert quiet_score(*save(tmp_path, gold, response)).conll == 1
    assert quiet_score(*save(tmp_path, response, gold)).conll == 1


def test_a_name_that_only_looks_like_a_part_keeps_its_own_partner(tmp_path):
    records = [record(BOAT, "mela"), record(RAIN, "mela_0"), record(RAIN, "third")]
    for order in permutations(records):
        assert quiet_score(*save(tmp_path, "".join(records), "".join(order))).conll == 1


def test_similar_names_with_the_same_words_are_never_mixed_up(tmp_path):
    records = [record(BOAT, "mela"), record("नाव आई/(0) ।/(0)\nवह रुकी ।", "mela_0")]
    assert quiet_score(*save(tmp_path, "".join(records), "".join(records))).conll == 1
    with pytest.raises(MismatchError, match="could both be"):
        quiet_score(*save(tmp_path, "".join(records), "".join(reversed(records))))


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (conll(BOAT), r"gold:\d+: document barish is in gold but missing from the response"),
        (
            conll(BOAT) + conll(RAIN, "barish") + conll(RAIN, "x"),
            "x is in the response but missing from gold",
        ),
        (conll(BOAT) + conll(RAIN, "baris"), "barish is in gold but missing.*the response has baris"),
        (
            conll(BOAT) + conll(RAIN, "barish") + conll(BOAT),
            r"mela occurs twice in the response \(first at .*:1\)",
        ),
        (record(BOAT), "barish is in gold but missing"),
        (record(RAIN) + record(BOAT), "words differ in document mela, sentence 1, word 1"),
        (record(RAIN, "mela_0") + record(RAIN, "barish"), "words differ in document mela"),
        (
            conll(BOAT.replace("रुकी", "रुक ई")),
            "mela, sentence 2, word 2: 'रुकी' in gold .* 'रुक' in the response",
        ),
        (conll("नाव/(0) आई ।"), "6 words in gold .* 3 in the response: the response stops before sentence 2"),
        (conll(BOAT + " बस"), "gold stops before sentence 2, word 4"),
        (conll("_ _ _"), "the response stops before sentence 2"),
    ],
)
def test_files_that_do_not_belong_together(tmp_path, response, message):
    with pytest.raises(MismatchError, match=message):
        quiet_score(*save(tmp_path, conll(BOAT) + conll(RAIN, "barish"), response))


def test_a_response_of_plain_text_is_refused(tmp_path):
    with pytest.raises(InputError, match="plain text"):
        quiet_score(*save(tmp_path, conll(BOAT), "नाव आई । वह रुकी ।"))


def test_spelling_variants_and_other_sentence_breaks_are_the_same_words():
    chain = [[(0, 1), (2, 3)]]
    gold = Document.from_sentences([["ल\u095cका", "।"], ["वह", "नई दिल्ली"]], chain)
    response = Document.from_sentences([["लड\u093cका", "|", "वह", "नई_दिल्ली"]], chain)
    assert score(gold, response).conll == 1


def test_a_file_without_words_is_not_compared(tmp_path):
    assert quiet_score(*save(tmp_path, conll(BOAT), conll("_/(0) _ _\n_/(0) _ _"))).conll == 1


def test_a_systems_own_file_is_scored_against_itself(tmp_path):
    line = {"doc_key": "a", "sentences": [list("कखग")], "clusters": [[[0, 0], [1, 1], [2, 2]]]}
    path, _ = save(tmp_path, json.dumps(line | {"predicted_clusters": [[[0, 0], [1, 1]]]}), "")
    assert quiet_score(path, path)["muc"][:2] == (0.5, 1)


def test_documents_in_the_same_order_are_not_kept():
    class Words(list):
        __hash__ = object.__hash__

    alive = weakref.WeakSet()

    def documents(suffix):
        for number in range(50):
            alive.add(words := Words("क"))
            yield Document(f"d{number}{suffix}", words, ((0, 1),))

    for suffix in ("", "_0"):
        assert max(len(alive) for _ in pair_documents(documents(""), documents(suffix))) < 10


CHAIN = [(0, 2), (4, 5)]
DOCUMENT = Document.from_sentences([list("कखगघङ")], [CHAIN])


@pytest.mark.parametrize(
    "side",
    [
        [CHAIN],
        [[list(span) for span in CHAIN]],
        [set(CHAIN)],
        (tuple(CHAIN),),
        [[CHAIN]],
        [[Mention.of(*span) for span in CHAIN]],
        [np.array(CHAIN)],
        DOCUMENT,
        [replace(DOCUMENT, id="named")],
    ],
)
def test_every_way_to_give_a_side(side):
    for other in ([CHAIN], DOCUMENT):
        assert score(side, other).conll == score(other, side).conll == 1


def test_plain_clusters_take_any_labels_and_streams_are_read_once():
    assert score([[(3, 3), "x", 7]], [[7, "x", (3, 3)]]).conll == 1
    stream = iter([DOCUMENT, DOCUMENT])
    assert score(stream, stream).conll == 1


@pytest.mark.parametrize(
    ("gold", "response", "options", "message"),
    [
        (DOCUMENT, [[(0, 2), (4, 6)]], {}, "not within the 5 words"),
        (DOCUMENT, [[(0, 2), (4, 4)]], {}, "end excluded"),
        ([["a", "b"]], [["a", "b"]], {"match": "head"}, "not a span"),
        ([CHAIN], [1, 2], {}, "not a cluster"),
        ([CHAIN], {"e1": CHAIN}, {}, "type dict"),
        ([CHAIN], None, {}, "type NoneType"),
        ([[CHAIN], [CHAIN]], [CHAIN], {}, "document 2 is in gold but missing"),
        ([DOCUMENT], [DOCUMENT, "file.conll"], {}, "not a Document"),
        (["file.conll", DOCUMENT], [DOCUMENT], {}, "not a path"),
        ("-", "-", {}, "both be standard input"),
        ([CHAIN], [CHAIN], {"match": "fuzzy"}, "exact, head, partial"),
        ([CHAIN], [CHAIN], {"extra_metrics": ["blue"]}, "unknown metric"),
    ],
)
def test_wrong_arguments_say_what_is_wanted(gold, response, options, message):
    with pytest.raises((InputError, UsageError), match=message):
        score(gold, response, **options)
