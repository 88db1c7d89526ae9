import pytest
from msgspec.structs import replace

from hcorefkit import Document, Mention, analyze, score
from hcorefkit.analysis.kinds import KINDS
from hcorefkit.errors import MismatchError, UsageError
from support.bracketed import GOLD, RESPONSE, bracketed


def errors(gold, response, **settings):
    found = analyze(bracketed(gold), bracketed(response), **settings).errors
    return [(error.kind, error.text, error.other, error.size) for error in found]


def test_one_error_of_each_kind():
    assert [(e.kind, e.sentence, e.text, e.other) for e in analyze(GOLD, RESPONSE).errors] == [
        ("span error", 1, "मीरा जोशी", "डॉक्टर मीरा जोशी"),
        ("missing mention", 2, "वहाँ", "सोनपुर"),
        ("conflated entities", 3, "उसने", "मीरा जोशी"),
        ("divided entity", 3, "उसने", "अपने भाई रवि"),
        ("extra entity", 4, "सुबह", "सुबह"),
        ("missing entity", 4, "वे दवाइयाँ", "नई दवाइयाँ"),
        ("extra mention", 6, "अस्पताल", "एक अस्पताल"),
    ]


def test_a_perfect_response_has_no_error():
    analysis = analyze(GOLD, GOLD)
    assert analysis.errors == []
    assert analysis.counts == analysis.gains == dict.fromkeys(KINDS, 0)


TWO_CHAINS = "a[ राम ] b[ सीता ] a[ वह ] b[ उसे ] a[ उसने ] a[ खुद ] घर रात"


@pytest.mark.parametrize(
    ("kind", "response"),
    [
        ("span error", "a[ राम ] b[ सीता ] a[ वह ] b[ उसे ] a[ a[ उसने ] खुद ] घर रात"),
        ("conflated entities", "a[ राम ] a[ सीता ] a[ वह ] a[ उसे ] a[ उसने ] a[ खुद ] घर रात"),
        ("extra mention", "a[ राम ] b[ सीता ] a[ वह ] b[ उसे ] a[ उसने ] a[ खुद ] a[ घर ] रात"),
        ("extra entity", "a[ राम ] b[ सीता ] a[ वह ] b[ उसे ] a[ उसने ] a[ खुद ] c[ घर ] c[ रात ]"),
        ("divided entity", "a[ राम ] b[ सीता ] a[ वह ] b[ उसे ] c[ उसने ] c[ खुद ] घर रात"),
        ("missing mention", "राम b[ सीता ] a[ वह ] b[ उसे ] a[ उसने ] a[ खुद ] घर रात"),
        ("missing entity", "a[ राम ] सीता a[ वह ] उसे a[ उसने ] a[ खुद ] घर रात"),
    ],
)
def test_repairing_a_lone_error_regains_all_that_it_cost(kind, response):
    analysis = analyze(bracketed(TWO_CHAINS), bracketed(response))
    assert [error.kind for error in analysis.errors] == [kind]
    assert analysis.gains[kind] == pytest.approx(1 - analysis.scores.conll)
    assert analysis.conll_after(set(KINDS) - {kind}) == pytest.approx(analysis.scores.conll)


def test_a_gain_is_what_score_gives_for_that_repair_by_hand():
    clusters = [cluster for cluster in RESPONSE.clusters if RESPONSE.words[cluster[0][0]] != "सुबह"]
    by_hand = score(GOLD, clusters).conll - score(GOLD, RESPONSE).conll
    assert analyze(GOLD, RESPONSE).gains["extra entity"] == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("gold", "response"),
    [
        ("a[ राम ] ने ही", "a[ राम ने ही ]"),
        ("a[ राम ] के लिए", "a[ राम के लिए ]"),
        ("“ a[ राम ] ”", "a[ “ राम ” ]"),
        ("a[ छोटे भाई राम ] को", "छोटे भाई a[ राम को ]"),
        ("छोटे a[ भाई ]", "a[ छोटे भाई ]"),
    ],
)
def test_a_span_error_keeps_the_last_content_word(gold, response):
    assert [kind for kind, *_ in errors(f"{gold} a[ वह ]", f"{response} a[ वह ]")] == ["span error"]


def test_a_possessor_is_not_its_phrase():
    found = errors("a[ राम का भाई ] a[ मोहन ]", "a[ राम का ] भाई a[ मोहन ]")
    assert [kind for kind, *_ in found] == ["extra mention", "missing mention"]


def test_a_given_head_pairs_spans_that_end_differently():
    gold = bracketed("a[ लड़का जो आया ] a[ वह ]")
    gold = gold.with_clusters([[Mention.of(0, 3, head=0), Mention.of(3, 4)]])
    assert [error.kind for error in analyze(gold, [[(0, 1), (3, 4)]]).errors] == ["span error"]


def test_the_candidate_closest_in_length_is_the_span_error():
    found = errors("a[ देश के नए मंत्री ] a[ राव ]", "देश a[ के नए a[ मंत्री ] ] a[ राव ]")
    assert found[0] == ("span error", "के नए मंत्री", "देश के नए मंत्री", 1)


def test_a_stray_pronoun_does_not_make_an_entity_found():
    found = errors("a[ राम ] a[ रामू ] a[ वह ] b[ सीता ] b[ गीता ]", "राम रामू b[ वह ] b[ सीता ] b[ गीता ]")
    assert sorted(found) == [
        ("conflated entities", "वह", "सीता", 1),
        ("divided entity", "वह", "राम", 1),
        ("missing entity", "रामू", "राम", 2),
    ]


def test_a_chain_of_pronouns_is_found_by_its_pronouns():
    found = errors("a[ मैं ] a[ मुझे ] a[ मेरा ] a[ मैंने ]", "a[ मैं ] a[ मुझे ] मेरा मैंने")
    assert [kind for kind, *_ in found] == ["missing mention"] * 2


def test_singletons_count_only_when_kept():
    gold, response = "a[ राम ] a[ वह ] b[ घर ] रात", "a[ राम ] a[ वह ] घर c[ रात ]"
    assert errors(gold, response) == []
    assert errors(gold, response, singletons="keep") == [
        ("missing entity", "घर", None, 1),
        ("extra entity", "रात", None, 1),
    ]


def test_head_match_forgives_a_span_error():
    assert analyze(GOLD, RESPONSE, match="head").counts["span error"] == 0


def test_gold_without_a_link_says_why_100_is_out_of_reach():
    analysis = analyze(bracketed("a[ राम ] आया"), bracketed("राम आया"), singletons="keep")
    assert analysis.conll_after() == pytest.approx(2 / 3)
    assert any("no repair reaches 100" in note for note in analysis.notes)


def test_an_empty_document_has_no_error():
    empty = Document.from_sentences([])
    assert analyze(empty, empty).to_dict()["errors"] == []


def test_sides_that_do_not_belong_together_are_refused():
    with pytest.raises(MismatchError, match="missing from"):
        analyze(GOLD, replace(RESPONSE, id="other"))


def test_clusters_need_a_text_on_one_side():
    assert analyze(GOLD.clusters, RESPONSE).counts == analyze(GOLD, RESPONSE).counts
    with pytest.raises(UsageError, match="no place in a text"):
        analyze(GOLD.clusters, RESPONSE.clusters)


def test_one_repair_alone_can_lose_points():
    gold = bracketed("a[ राम ] b[ सीता ] a[ वह ] b[ उसे ]")
    response = bracketed("a[ राम ] a[ सीता ] b[ वह ] b[ उसे ]")
    analysis = analyze(gold, response)
    assert analysis.gains["conflated entities"] == pytest.approx(-analysis.scores.conll)
    assert analysis.scores.conll > 0
