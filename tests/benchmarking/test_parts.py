from pytest import approx

from hcorefkit import Mention
from hcorefkit.benchmarking.parts import FilterScores, score_detector, score_filter
from support.components import story

#: Chains at words 0 and 6 and at 4 and 10, and a singleton at 1.
GOLD = story().with_clusters([[Mention.of(i, i + 1) for i in chain] for chain in ([0, 6], [4, 10], [1])])


def words(*indexes):
    return [story().with_mentions(Mention.of(i, i + 1) for i in indexes)]


def test_detector():
    scores = score_detector([GOLD], words(0, 1, 2, 3, 4))
    assert (scores.precision, scores.recall, scores.f1, scores.spans_per_word) == approx(
        (2 / 5, 2 / 4, 4 / 9, 5 / 13)
    )
    assert score_detector([GOLD], words(0, 1, 2, 3, 4), keep_singletons=True).recall == 3 / 5
    assert score_detector([GOLD], words()).f1 == 0


def test_filter():
    scores = score_filter([GOLD], words(0, 1, 2, 3, 4), words(0, 1, 2))
    assert scores.accuracy == 2 / 5
    assert (scores.singleton.precision, scores.singleton.recall) == (1 / 2, 1 / 3)
    assert (scores.non_singleton.precision, scores.non_singleton.recall) == (1 / 3, 1 / 2)
    assert (scores.majority.accuracy, scores.majority.singleton.f1) == (3 / 5, 3 / 4)
    assert scores.majority.non_singleton.f1 == 0


def test_the_majority_may_be_the_non_singletons():
    majority = FilterScores.of([(False, True), (False, True), (True, True)]).majority
    assert majority == FilterScores.of([(False, False), (False, False), (True, False)])
