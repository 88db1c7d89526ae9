"""Which mentions count as the same, and what is removed first."""

import pytest

from hcorefkit import Diagnostics, Document, Mention, read, score, write
from hcorefkit.errors import DataWarning, InputError
from support.scoring import conll, conllu, quiet_score, save

SENTENCE = "वह पुरानी लाल नाव नदी में थी और वह डूब गई"


def document(*chains, **layers):
    """Chains of (start, end) or (start, end, head)."""
    blank = Document.from_sentences([SENTENCE.split()], **layers)
    return blank.with_clusters([Mention.of(*mention) for mention in chain] for chain in chains)


@pytest.mark.parametrize(
    ("found", "matches"),
    [
        ((0, 4, 3), {"exact", "head", "partial"}),
        ((0, 4, 0), {"exact", "partial"}),
        ((2, 4, 3), {"head", "partial"}),
        ((2, 4, 2), {"partial"}),
        ((2, 5, 3), {"head"}),
        ((0, 3, 2), set()),
    ],
)
def test_each_kind_of_match(found, matches):
    gold, response = document([(0, 4, 3), (8, 9)]), document([found, (8, 9)])
    assert {m for m in ("exact", "head", "partial") if score(gold, response, match=m).conll == 1} == matches


def test_the_assignment_is_not_greedy():
    # The inner gold mention fits (2, 4) best, but only the outer one can take it if both are to match.
    gold = document([(1, 5, 2), (8, 9)], [(2, 6, 3), (9, 10)])
    response = document([(2, 5), (8, 9)], [(3, 5), (9, 10)])
    assert score(gold, response, match="partial").conll == 1


@pytest.mark.parametrize("match", ["head", "partial"])
def test_a_tie_goes_to_the_earliest_candidate(match):
    gold = document([(0, 3, 1), (8, 9)])
    assert score(gold, document([(0, 2, 1), (8, 9)], [(1, 3, 1), (9, 10)]), match=match)["muc"].recall == 1
    assert score(gold, document([(1, 3, 1), (8, 9)], [(0, 2, 1), (9, 10)]), match=match)["muc"].recall == 0


def test_singletons_go_before_matching():
    gold, response = document([(0, 4, 3), (8, 9)]), document([(0, 4, 3)], [(2, 4, 3), (8, 9)])
    assert score(gold, response, match="head").conll == 1
    assert score(gold, response, match="head", singletons="keep")["muc"].f1 == 0


def test_missing_heads_come_from_the_tree_or_the_last_word_and_the_report_says_so():
    tree = [3, 3, 3, 6, 6, 4, -1, 9, 9, 6, 9]
    chains = [(4, 6), (8, 9)], [(4, 5), (8, 9)]
    by_tree = score(*(document(chain, head=tree) for chain in chains), match="head")
    assert (by_tree.conll, by_tree.signature.split("|")[-1]) == (1, "heads:tree")
    by_order = score(*map(document, chains), match="head")
    assert by_order["muc"].f1 == 0
    assert "the last word is the head" in str(by_order)


def test_golds_heads_still_count_against_a_response_without_heads():
    gold = document([(2, 5, 3), (8, 9)])
    for span, expected in (((2, 5), 1), ((1, 4), 1), ((3, 5), 0)):
        assert score(gold, [[span, (8, 9)]], match="head")["muc"].f1 == expected
        assert score([[span, (8, 9)]], gold, match="head")["muc"].f1 == expected


def test_repeats_are_removed_counted_and_warned_of():
    with pytest.warns(DataWarning, match=r"repeated in its chain counts once \(12\)"):
        scores = score([["a", "b"]], [["a", "b"] * 7])
    assert (scores.conll, scores.removed["response", "repeats"]) == (1, 12)


def test_a_repeated_singleton_is_still_a_singleton():
    scores = quiet_score([["a", "b"]], [["a", "b"], ["c", "c"]])
    assert (scores.conll, scores.removed["response", "singletons"]) == (1, 1)


def test_a_span_in_two_chains_stays_in_the_one_whose_id_appears_first(tmp_path):
    both, first = (conll(f"नाव/(7) नदी/(2) वह/(2) वे/{cell}") for cell in ("(2)|(7)", "(7)"))
    for sides in ((both, first), (first, both), (both, both)):
        diagnostics = Diagnostics()
        assert score(*save(tmp_path, *sides), diagnostics=diagnostics).conll == 1
        assert "two chains" in diagnostics.summary()
    with pytest.raises(InputError, match="two chains"):
        score(*save(tmp_path, both, first), diagnostics=Diagnostics(strict=True))


def test_a_chain_that_loses_its_only_mention_is_gone():
    assert quiet_score([["a", "b"]], [["a", "b"], ["a"]], singletons="keep").conll == 1


def zero_scores(folder, gold, response, **options):
    start = "मोर/(e1-1) दाना/(e2-1)\n"
    return quiet_score(
        *save(folder, conllu(start + gold), conllu(start + response)), preset="corefud", **options
    )


@pytest.mark.parametrize("match", ["exact", "head", "partial"])
def test_zeros_align_by_their_dependencies_even_when_an_id_is_reused(tmp_path, match):
    gold = "∅1:nsubj/(e1-1) खाया ∅1:obj/(e2-1)"
    scores = zero_scores(tmp_path, gold, "खाया ∅1:nsubj/(e1-1) ∅1:obj/(e2-1)", match=match)
    assert (scores.conll, scores["zero"].f1) == (1, 1)


def test_zeros_without_dependencies_align_by_place(tmp_path):
    assert zero_scores(tmp_path, "∅/(e1-1) खाया", "∅/(e1-1) खाया").conll == 1
    assert zero_scores(tmp_path, "∅/(e1-1) खाया", "खाया ∅/(e1-1)")["muc"].f1 == 0


def test_zeros_of_different_sentences_never_align(tmp_path):
    assert zero_scores(tmp_path, "आया ∅1:nsubj/(e1-1)\nगया", "आया\n∅1:nsubj/(e1-1) गया")["muc"].f1 == 0


@pytest.mark.parametrize(
    ("response", "recall", "precision"),
    [
        ("∅1:nsubj/(e1-1) खाया", 1 / 2, 1),  # one missed
        ("∅1:nsubj/(e1-1) खाया ∅1:obj/(e1-1)", 1 / 2, 1 / 2),  # one in the wrong chain
        ("∅1:nsubj/(e1-1) खाया ∅1:obj/(e2-1) ∅2:obl/(e2-1)", 1, 2 / 3),  # one invented
        ("∅1:nsubj/(e1-1) खाया ∅1:obj/(e3-1)", 1 / 2, 1),  # one first in its chain
    ],
)
def test_the_zero_score(tmp_path, response, recall, precision):
    scores = zero_scores(tmp_path, "∅1:nsubj/(e1-1) खाया ∅1:obj/(e2-1)", response, singletons="keep")
    assert scores["zero"][:2] == (recall, precision)


RICH = "मोर/(e1[1/2]-1) कल नीला/(e1[2/2]-1) दाना/(e2-1 ∅ ही/e2)\n∅1:nsubj/(e1-1) खाया उसने/(e1-1) उसे/(e2-1)"


@pytest.mark.parametrize("format", ["conll2012", "jsonl", "wl-coref", "fastcoref", "scorch", "ssf"])
@pytest.mark.parametrize(
    "options", [{}, {"preset": "conll2012"}, {"preset": "corefud"}, {"match": "partial"}]
)
def test_a_file_scores_100_against_its_conversion(tmp_path, format, options):
    rich, poor = save(tmp_path, conllu(RICH), "")
    write(read(rich, diagnostics=Diagnostics()), poor, format=format, diagnostics=Diagnostics())
    for sides in ((rich, poor), (poor, rich)):
        scores = quiet_score(*sides, **options)
        assert (scores.conll, scores["mentions"].f1) == (1, 1)
        assert (f"as:{format}" in scores.signature) == (format != "ssf")


def test_a_gap_counts_when_both_formats_can_hold_it(tmp_path):
    covering = RICH.replace("(e1[1/2]-1)", "(e1-1").replace("(e1[2/2]-1)", "e1)")
    assert quiet_score(*save(tmp_path, conllu(RICH), conllu(covering)))["mentions"].f1 == pytest.approx(4 / 5)
