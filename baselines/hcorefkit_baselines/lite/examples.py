"""Annotated documents as training examples for the two networks, and their losses."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from hcorefkit.document import Document
from hcorefkit_baselines.lite.model import pair_inputs
from hcorefkit_baselines.lite.networks import PairInput, SpanInput, SpanReader, pair_scores, span_scores
from hcorefkit_baselines.lite.spans import Spans
from hcorefkit_baselines.smallnet.excerpts import excerpt
from hcorefkit_baselines.smallnet.graph import Array, Graph, sigmoid, softmax


class Annotated:
    """A document as the networks read it, with the chain of each mention."""

    def __init__(self, document: Document, reader: SpanReader) -> None:
        self.reader = reader
        self.words = len(document.words)
        self.candidates = reader.features.candidates
        self.chain_of = {span: number for number, chain in enumerate(document.clusters) for span in chain}
        self.linked = {span for chain in document.clusters if len(chain) > 1 for span in chain}
        self.mentions = Spans.of(sorted(self.chain_of, key=lambda span: (span[0], -span[1])))

    def chains(self, spans: Spans) -> Array:
        """Each span's chain, or a negative number of its own."""
        return np.array([self.chain_of.get(span, -1 - row) for row, span in enumerate(spans.listed())], int)


class SpanExample(NamedTuple):
    words: int
    inputs: SpanInput
    right: Array


class PairExample(NamedTuple):
    words: int
    inputs: PairInput
    starts: Array
    right: Array


def short_excerpts(document: Document, count: int, random: Random) -> Iterator[Document]:
    """Runs of one to four sentences, half of them from the beginning, where nothing points further back."""
    for _ in range(count):
        first = random.choice([0, random.randrange(len(document.sentences))])
        sentences = document.sentences[first : first + random.randint(1, 4)]
        yield excerpt(document, sentences[0][0], sentences[-1][1])


def span_example(document: Annotated) -> SpanExample:
    right = np.array([span in document.linked for span in document.candidates.listed()], np.float32)
    return SpanExample(document.words, document.reader.spans(document.candidates), right)


def span_loss(graph: Graph, example: SpanExample) -> float:
    scores = span_scores(graph, example.inputs)
    logits = scores.value[:, 0]
    if graph.rng:
        graph.backward(scores, (sigmoid(logits) - example.right)[:, None])
    return float((np.logaddexp(0, logits) - example.right * logits).sum())


def pair_examples(document: Annotated, spans: Spans, probabilities: Array) -> Sequence[PairExample]:
    """One example, or none when there are no spans."""
    chains, examples = document.chains(spans), []
    for pairs, inputs in pair_inputs(document.reader, spans, probabilities, block=len(probabilities) + 1):
        right = chains[pairs.anaphors] == chains[pairs.antecedents]
        right[pairs.starts] = np.add.reduceat(right, pairs.starts) == 1
        examples.append(PairExample(document.words, inputs, pairs.starts, right))
    return examples


def pair_loss(graph: Graph, example: PairExample) -> float:
    """Minus the log of the probability that each mention gives to all its right antecedents together."""
    scores = pair_scores(graph, example.inputs)
    probabilities = softmax(scores.value[:, 0], example.starts)
    right = probabilities * example.right
    masses = np.add.reduceat(right, example.starts)
    if graph.rng:
        graph.backward(scores, (probabilities - right / masses[example.inputs.anaphors])[:, None])
    return -float(np.log(masses).sum())
