import numpy as np
import pytest

from hcorefkit import Document
from hcorefkit_baselines.smallnet.excerpts import excerpt, pieces
from hcorefkit_baselines.smallnet.graph import Graph, Node, softmax

IDS = np.array([[1, 2], [2, 2], [3, 0], [1, 3], [0, 1]])
GROUPS = np.array([0, 0, 0, 1, 1])


def every_layer(graph):
    embedded = graph.embed("table", IDS, 4, 3, dropout=0.2)
    state = graph.relu(graph.dense("first", graph.window(graph.dropout(embedded, 0.25), 1, GROUPS), 6))
    mixed = graph.multiply(graph.rows(state, np.array([0, 0, 4, 2, 1])), embedded)
    return graph.dense("last", graph.add(mixed, state, embedded), 2)


def test_gradients_agree_with_finite_differences():
    def training(weights):
        return Graph(weights, np.random.default_rng(1))

    weights = {}
    every_layer(training(weights))
    random = np.random.default_rng(2)
    weights = {name: random.normal(0, 0.7, array.shape) for name, array in weights.items()}
    direction = random.normal(size=(5, 2))
    graph = training(weights)
    graph.backward(every_layer(graph), direction)
    for name, array in weights.items():
        step = random.normal(size=array.shape) * 1e-4
        above, below = (
            (every_layer(training(weights | {name: array + sign * step})).value * direction).sum()
            for sign in (1, -1)
        )
        assert (graph.gradients[name] * step).sum() == pytest.approx((above - below) / 2, rel=0.02), name


def test_a_window_stops_at_its_group():
    values = Graph({}).window(Node(np.arange(1.0, 6.0)[:, None]), 1, GROUPS).value
    assert values.tolist() == [[0, 1, 2], [1, 2, 3], [2, 3, 0], [0, 4, 5], [4, 5, 0]]


def test_softmax_is_by_run_and_survives_large_scores():
    assert softmax(np.array([900.0, 900.0, -5.0]), np.array([0, 2])).tolist() == [0.5, 0.5, 1]


def test_an_excerpt_keeps_the_mentions_and_layers_inside_it():
    document = Document.from_sentences([["a", "b"], ["c", "d", "e"]], [[(0, 1), (2, 4)]], xpos="ABCDE")
    part = excerpt(document, 1, 4)
    assert (part.words, part.sentences) == (("b", "c", "d"), ((0, 1), (1, 3)))
    assert (part.clusters, part.layers["xpos"]) == ([[(1, 3)]], "BCD")


def test_long_documents_are_cut_at_sentence_ends_where_there_are_any():
    document = Document.from_sentences([["a"] * 1000, ["b"] * 1000, ["c"] * 2000])
    assert [len(piece.words) for piece in pieces([document])] == [1000, 1000, 1500, 500]
