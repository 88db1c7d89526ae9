import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcorefkit import Document, Link, Mention

torch = pytest.importorskip("torch")

from hcorefkit_baselines.learning.decoding import Choices, join_entities  # noqa: E402
from hcorefkit_baselines.learning.layers import Biaffine  # noqa: E402
from hcorefkit_baselines.learning.layout import Layout, Spans  # noqa: E402
from hcorefkit_baselines.learning.losses import Targets, antecedent_loss  # noqa: E402
from hcorefkit_baselines.learning.pruning import best_spans, without_crossing  # noqa: E402
from hcorefkit_baselines.learning.ranking import NOBODY, antecedent_table  # noqa: E402

FOUR = Spans.of([(0, 1), (1, 2), (2, 3), (3, 4)])


@given(st.lists(st.integers(1, 9), min_size=1, max_size=5), st.integers(1, 6))
def test_all_spans_within_a_sentence_score_as_they_do_one_by_one(lengths, width):
    torch.manual_seed(0)
    layout = Layout([Document.from_sentences([["क"] * length for length in lengths])])
    biaffine, words = Biaffine(4, 3, 0.0), torch.randn(sum(lengths), 4)
    torch.nn.init.normal_(biaffine.form)
    factors = biaffine(words, words)
    scores = biaffine.of_all(factors, layout, width)
    starts, widths = scores.isfinite().numpy().nonzero()
    assert len(starts) == sum(min(width, left) for length in lengths for left in range(1, length + 1))
    torch.testing.assert_close(
        scores[starts, widths], biaffine.of(factors, Spans(starts, starts + widths + 1))
    )


def test_a_span_that_crosses_a_better_one_goes_and_a_nested_one_stays():
    ranked = [(2, 5), (4, 7), (0, 3), (3, 4), (1, 6), (5, 6)]
    assert list(without_crossing(ranked)) == [(2, 5), (3, 4), (1, 6), (5, 6)]


def test_a_repeated_word_is_a_candidate_at_any_distance_but_not_across_documents():
    words = ["राम", *map(str, range(50)), "राम"]
    layout = Layout([Document.from_sentences([words]), Document.from_sentences([["राम"]])])
    table = antecedent_table(layout, Spans(np.arange(53), np.arange(1, 54)), nearest=2)
    assert sorted(set(table[51]) - {NOBODY}) == [0, 49, 50]
    assert set(table[52]) == {NOBODY}


def even_loss(document):
    layout = Layout([document])
    table = antecedent_table(layout, FOUR, 3)
    scores = torch.tensor(np.hstack([np.zeros((4, 1)), np.where(table == NOBODY, -np.inf, 0)]))
    scores[3, 0] = math.log(5)
    return antecedent_loss(scores, table, FOUR, Targets([document], layout)).item()


def test_the_loss_is_the_marginal_likelihood_of_all_right_antecedents():
    document = Document.from_sentences([list("कखगघ")], [[(0, 1), (2, 3), (3, 4)]])
    assert even_loss(document) == pytest.approx(-math.log(1 / 2 * 1 / 3 * 2 / 8))


def test_a_model_labelled_mention_is_learnt_by_its_probabilities():
    last = Mention(((3, 4),), links=(Link(((0, 1),), "", 0.25),), score=0.9)
    document = Document.from_sentences([list("कखगघ")]).with_mentions([last])
    expected = -math.log(1 / 2 * 1 / 3) - 0.25 * math.log(1 / 8) - 0.75 * math.log(5 / 8)
    assert even_loss(document) == pytest.approx(expected)


@pytest.mark.parametrize(("summed", "entity"), [(False, 2), (True, 0)])
def test_decoding_takes_the_best_antecedent_or_the_best_entity(summed, entity):
    choices = [
        Choices(1, {}),
        Choices(0.1, {0: 0.9}),
        Choices(1, {}),
        Choices(0.05, {0: 0.3, 1: 0.25, 2: 0.4}),
    ]
    assert [joining.entity for joining in join_entities(choices, summed=summed)] == [0, 0, 2, entity]


def loss_of_two_spans(clusters):
    document = Document.from_sentences([list("abcd")]).with_clusters(clusters)
    targets = Targets([document], Layout([document]))
    scores = torch.tensor([[1.0, 0.0], [0.2, 0.8]]).log()
    return antecedent_loss(scores, np.array([[NOBODY], [0]]), Spans.of([(0, 1), (1, 2)]), targets).item()


def test_a_model_labelled_mention_need_not_be_a_candidate():
    assert loss_of_two_spans([[Mention.of(3, 4, score=0.9)]]) == pytest.approx(-math.log(0.2))


def test_a_model_labelled_chain_without_confidences_teaches_its_links():
    chain = [Mention.of(0, 1, score=0.9), Mention.of(1, 2, score=0.9)]
    assert loss_of_two_spans([chain]) == pytest.approx(-math.log(0.8))


def test_an_endless_ratio_keeps_every_span():
    layout = Layout([Document.from_sentences([["a"] * 10])])
    assert len(best_spans(torch.zeros(10, 1), layout, math.inf)) == 10
