import pytest
from msgspec.structs import replace

from hcorefkit import EmptyNode, Entity, Link, Mention, analyze
from hcorefkit.analysis.traits import distance_group, length_group, link_type
from hcorefkit.errors import UsageError
from support.bracketed import GOLD, RESPONSE, bracketed


def rows(analysis, by):
    return {
        group.name: (group.mentions, group.found, group.anaphors, group.linked)
        for group in analysis.breakdown(by)
    }


def test_pronoun_classes():
    analysis = analyze(GOLD, RESPONSE)
    assert rows(analysis, "pronoun_class") == {
        "third": (2, 2, 2, 1),
        "reflexive": (1, 1, 1, 1),
        "first": (1, 1, 1, 1),
        "locative": (1, 0, 1, 0),
    }
    third = analysis.breakdown("pronoun_class")[0]
    assert {kind for kind, count in third.errors.items() if count} == {"conflated entities", "divided entity"}


def test_distances_and_lengths_come_in_their_own_order():
    analysis = analyze(GOLD, RESPONSE)
    assert list(rows(analysis, "distance").items()) == [
        ("same sentence", (3, 3, 3, 2)),
        ("1 sentence", (6, 4, 6, 4)),
        ("2 sentences", (1, 1, 1, 1)),
        ("3-5 sentences", (2, 2, 2, 2)),
        ("first mention", (5, 3, 0, 0)),
    ]
    assert list(rows(analysis, "chain_length")) == ["2", "3-4", "5-9"]


def test_group_boundaries():
    assert [distance_group(n).split()[0] for n in (5, 6, 10, 11)] == ["3-5", "6-10", "6-10", "over"]
    assert [length_group(n) for n in (1, 4, 5, 19, 20)] == ["1", "3-4", "5-9", "10-19", "20 or more"]


@pytest.mark.parametrize(
    "layers",
    [
        {"upos": ["PROPN", "ADP", "DET", "NOUN", "PRON"]},
        {"xpos": ["NNP", "PSP", "DEM", "NN", "PRP"]},
        {"xpos": ["N_NNP", "PSP", "DM_DMD", "N_NN", "PR_PRP"]},
    ],
)
@pytest.mark.parametrize("match", ["exact", "head"])
def test_names_and_common_nouns_come_from_gold_tags(layers, match):
    text = "a[ आप ने ] a[ इस दल ] a[ उसे ]"
    analysis = analyze(bracketed(text, **layers), bracketed(text).clusters, match=match)
    assert list(rows(analysis, "mention_type")) == ["name", "common noun", "pronoun"]
    assert not any("tags" in note for note in analysis.notes)


def test_missing_tags_and_link_types_are_named():
    analysis = analyze(GOLD, RESPONSE)
    assert set(rows(analysis, "mention_type")) == {"pronoun", "noun (no tags)"}
    assert "names are not told from common nouns" in analysis.render()
    assert "gold has no link types" in analysis.render()
    assert "By link type" not in analysis.render()


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("anaphora-c", "Anaphora-C"),
        ("Coreference-InferredRelation", "Coreference-InferedRelation"),
        ("coreference_nounnoun", "Coreference-Noun-Noun"),
        ("Coreference-Bracketed/Abbraviation", "Coreference-Abbreviation"),
        ("Coreference-RPartOf", "Coreference-RPartOf"),
        ("same-head", "same-head"),
    ],
)
def test_link_types_have_one_spelling(written, standard):
    assert link_type(Mention(((0, 1),), links=(Link((), written),))) == standard


def test_the_responses_rules_are_not_gold_link_types():
    def linked(start, kind):
        return Mention(((start, start + 1),), links=(Link(((0, 1),), kind),))

    text = bracketed("राम वह घर")
    gold = text.with_clusters([[Mention.of(0, 1), linked(1, "anaphora-C")]])
    response = text.with_clusters([[Mention.of(0, 1), linked(1, "nearest"), linked(2, "same-head")]])
    analysis = analyze(gold, response)
    assert set(rows(analysis, "link_type")) == {"no link", "Anaphora-C", "not in gold"}
    assert [error.rule for error in analysis.errors] == ["same-head"]


def test_a_missed_zero():
    response = replace(bracketed("a[ राम ] आया ।\n a[ रामू ] बैठा ।"), empty_nodes=(EmptyNode(1, 4, "1.1"),))
    zero = Mention((), empty_nodes=(0,), empty_head=0)
    gold = response.with_entities([Entity("e1", (*response.mentions, zero))])
    [error] = analyze(gold, response).errors
    assert (error.kind, error.mention_type, error.context) == ("missing mention", "zero", "रामू [∅] बैठा ।")


def test_an_unknown_breakdown_lists_the_known():
    with pytest.raises(UsageError, match="pronoun_class"):
        analyze(GOLD, RESPONSE).breakdown("gender")
