"""The two networks: one scores spans, the other ranks antecedents."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hcorefkit_baselines.lite.spans import SpanFeatures, Spans
from hcorefkit_baselines.smallnet.graph import Array, Graph, Node

_EMBEDDING = 16


class SpanInput(NamedTuple):
    """`ids` are the vocabulary rows of each span's last and first word, and of the words on either side."""

    features: Array
    ids: Array
    vocabulary_size: int

    def select(self, rows: Array) -> "SpanInput":
        return SpanInput(self.features[rows], self.ids[rows], self.vocabulary_size)


class PairInput(NamedTuple):
    """`anaphors` and `antecedents` are rows of `mentions`."""

    mentions: SpanInput
    anaphors: Array
    antecedents: Array
    features: Array


class SpanReader:
    """Makes network inputs for the spans of one text."""

    def __init__(self, features: SpanFeatures, vocabulary: Mapping[str, int]) -> None:
        self.features = features
        self._ids = np.array([*(vocabulary.get(form, 0) for form in features.text.forms), 0])
        self._rows = len(vocabulary) + 1

    def spans(self, spans: Spans) -> SpanInput:
        places = np.stack([spans.ends - 1, spans.starts, spans.starts - 1, spans.ends], axis=1)
        return SpanInput(self.features(spans), self._ids[places], self._rows)

    def mentions(self, spans: Spans, standing: Array) -> SpanInput:
        """Spans, with their `standing` among the other mentions."""
        plain = self.spans(spans)
        return plain._replace(features=np.concatenate([plain.features, standing], axis=1, dtype=np.float32))


def _encoded(graph: Graph, spans: SpanInput, width: int) -> Node:
    words = graph.embed("words", spans.ids, spans.vocabulary_size, _EMBEDDING, dropout=0.6)
    described = graph.dense("features", graph.dropout(Node(spans.features), 0.15), width)
    hidden = graph.add(described, graph.dense("word", graph.dropout(words, 0.3), width))
    return graph.dropout(graph.relu(hidden), 0.3)


def span_scores(graph: Graph, spans: SpanInput) -> Node:
    """The log-odds that each span is in a chain."""
    hidden = graph.relu(graph.dense("hidden", _encoded(graph, spans, 128), 64))
    return graph.dense("output", hidden, 1)


def pair_scores(graph: Graph, pairs: PairInput) -> Node:
    """A score for each pair. Whatever depends on one mention alone is worked out once for that mention."""
    mentions = _encoded(graph, pairs.mentions, 128)

    def side(name: str, rows: Array, width: int) -> Node:
        return graph.rows(graph.dense(name, mentions, width), rows)

    affinity = graph.multiply(side("seeks", pairs.anaphors, 24), side("offers", pairs.antecedents, 24))
    joined = graph.add(
        side("anaphor", pairs.anaphors, 64),
        side("antecedent", pairs.antecedents, 64),
        graph.dense("pair", Node(pairs.features), 64),
        graph.dense("affinity", affinity, 64),
    )
    return graph.dense("output", graph.relu(graph.dense("hidden", graph.relu(joined), 32)), 1)
