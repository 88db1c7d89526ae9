"""The metrics, against worked examples, scorch, and their definitions spelt out pair by pair."""

from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scorch import scores as scorch

from hcorefkit import Metric, score
from hcorefkit.registry import METRICS


@st.composite
def clusterings(draw):
    owners = draw(st.dictionaries(st.integers(0, 24), st.integers(0, 7), min_size=1))
    return [{mention for mention in owners if owners[mention] == chain} for chain in set(owners.values())]


def kept(gold, response, **options):
    return score(gold, response, singletons="keep", **options)


@given(clusterings(), clusterings())
def test_agrees_with_scorch(gold, response):
    assume(set().union(*gold) & set().union(*response))  # scorch's CEAF fails otherwise
    scores = kept(gold, response)
    peers = {"muc": scorch.muc, "bcub": scorch.b_cubed, "ceafm": scorch.ceaf_m, "ceafe": scorch.ceaf_e}
    for name, peer in peers.items():
        assert scores[name] == pytest.approx(peer(gold, response), abs=1e-9), name
    assert scores.conll == pytest.approx(scorch.conll2012(gold, response), abs=1e-9)
    if sum(map(len, gold)) > 1:  # scorch gives 1 to a lone mention
        assert scores["blanc"] == pytest.approx(scorch.blanc(gold, response, fast=False), abs=1e-9)


@given(clusterings(), clusterings())
def test_lea_counts_the_links_found(gold, response):
    def links(chain):
        return set(combinations(sorted(chain), 2)) or {(*chain, *chain)}

    def recall(wanted, found):
        resolved = set().union(*map(links, found))
        credit = sum(len(chain) * len(links(chain) & resolved) / len(links(chain)) for chain in wanted)
        return credit / sum(map(len, wanted))

    assert kept(gold, response)["lea"][:2] == pytest.approx((recall(gold, response), recall(response, gold)))


@given(clusterings(), clusterings())
def test_dropping_singletons_is_leaving_them_out_of_each_side(gold, response):
    without = ([chain for chain in side if len(chain) > 1] for side in (gold, response))
    assert dict(score(gold, response)) == dict(kept(*without))


def test_the_worked_example_of_the_reference_scorer():
    scores = kept([list("abc"), list("defg")], [list("ab"), list("cd"), list("fghi")])
    assert scores["mentions"][:2] == (6 / 7, 6 / 8)
    assert scores["muc"] == pytest.approx((0.4, 0.4, 0.4))
    assert scores["bcub"][:2] == pytest.approx((35 / 84, 0.5))
    assert scores["ceafm"][:2] == (4 / 7, 0.5)
    assert scores["ceafe"][:2] == pytest.approx((0.65, 1.3 / 3))
    assert scores["blanc"][:2] == pytest.approx(((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2))


def test_singletons_against_themselves():
    scores = kept([["a"], ["b"]], [["a"], ["b"]])
    assert (scores["muc"].f1, scores["lea"].f1, scores["blanc"].f1) == (0, 1, 1)
    assert scores.conll == pytest.approx(2 / 3)


def test_no_mentions_score_zero():
    for sides in (([["a", "b"]], []), ([], [["a", "b"]]), ([], [])):
        assert set(score(*sides).values()) == {(0, 0, 0)}


def test_the_two_blanc_rules_differ_where_gold_lacks_a_class():
    gold, response = [list("abcd")], [list("ab"), list("cd")]
    assert score(gold, response, preset="conll2012")["blanc"].f1 == 0.5
    assert score(gold, response, preset="corefud", match="exact")["blanc"].f1 == 0.25


def test_counts_are_summed_over_documents_before_dividing():
    scores = score([[list("abcd")], [list("ab")]], [[list("abcd")], []])
    assert scores["muc"].recall == 3 / 4
    assert [figures["muc"].recall for _, figures in scores.per_document()] == [1, 0]


def test_mor_pairs_mentions_one_to_one_for_the_most_shared_words():
    scores = score([[(0, 4), (2, 4)]], [[(1, 4), (0, 2), (8, 9)]], extra_metrics=["mor"])
    assert scores["mor"][:2] == (4 / 6, 4 / 6)


def test_a_plugin_metric_gets_totals_intervals_and_a_row(monkeypatch):
    class WholeChains(Metric):
        label = "whole chains"

        def count(self, overlap):
            gold, response = overlap.gold.sizes, overlap.response.sizes
            whole = sum(n == gold[g] == response[r] for (g, r), n in overlap.shared.items())
            return whole, len(gold), whole, len(response)

    load = METRICS.load
    monkeypatch.setattr(METRICS, "load", lambda name: WholeChains if name == "whole" else load(name))
    scores = score([list("ab"), list("cd")], [list("ab")], extra_metrics=["whole"])
    assert scores["whole"][:2] == (0.5, 1)
    assert scores.intervals(10)["whole"] == pytest.approx((2 / 3, 2 / 3))
    assert "whole chains" in str(scores)
