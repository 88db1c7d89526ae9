"""The tagger's network: affix embeddings, dilated convolutions within the sentence, and a softmax a task."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
import numpy as np

from hcorefkit.document import Document
from hcorefkit.hindi.pronouns import PRONOUNS
from hcorefkit.hindi.spelling import folded
from hcorefkit_baselines.smallnet.graph import Array, Graph, Node, Weights, softmax
from hcorefkit_baselines.smallnet.storage import load_json, load_networks, numbered, save_json, save_networks

_EMBEDDING = 24
_WIDTH = 128
_STEPS = (1, 2, 4, 1)
#: Long documents are tagged a block at a time, with all the context that a word can see.
_BLOCK, _REACH = 2048, sum(_STEPS)
_NUMERALS = str.maketrans("123456789", "000000000")
_SPELLINGS = {"यी": "ई", "ये": "ए"}


class Inventory(msgspec.Struct, frozen=True):
    """The word features that have a vector, and each task's labels in the order of the outputs."""

    features: list[str]
    labels: dict[str, list[str]]


class Tagging(NamedTuple):
    """For each word: the network's last state, the probability of every label, and each task's best label."""

    states: Array
    probabilities: Array
    labels: dict[str, list[str]]


def word_features(word: str) -> list[str]:
    form = folded(word).translate(_NUMERALS)
    for spelled, usual in _SPELLINGS.items():
        form = form[:1] + form[1:].replace(spelled, usual)
    entry = PRONOUNS.get(form)
    script = "latin" if form.isascii() and form.isalpha() else "word" if form[:1].isalpha() else "sign"
    shape = f"{entry.category} {entry.plural}" if entry else f"{script} {min(len(form), 9)}"
    affixes = [f"{size}>{form[-size:]}" for size in (1, 2, 3, 4)]
    return [f"={form}", *affixes, f"<{form[:2]}", f"<<{form[:4]}", f"?{shape}"]


def sentence_numbers(document: Document) -> Array:
    lengths = [end - start for start, end in document.sentences]
    return np.arange(len(lengths)).repeat(lengths)


class TaggerModel:
    def __init__(self, inventory: Inventory, weights: Weights) -> None:
        self.inventory = inventory
        self.weights = weights
        bounds = list(accumulate(map(len, inventory.labels.values()), initial=0))
        self.starts = np.array(bounds[:-1])
        #: The output column of each task's labels.
        self.columns: Mapping[str, Mapping[str, int]] = {
            task: {label: column for column, label in enumerate(labels, start)}
            for (task, labels), start in zip(inventory.labels.items(), bounds, strict=False)
        }
        self.outputs = bounds[-1]
        rows = numbered(inventory.features)
        self._rows_of = lru_cache(1 << 16)(lambda word: [rows.get(name, 0) for name in word_features(word)])

    @classmethod
    def load(cls, folder: Path) -> Self:
        inventory = load_json(folder / "inventory.json", Inventory)
        return cls(inventory, load_networks(folder / "tagger.safetensors")[0])

    def save(self, folder: Path) -> None:
        save_json(folder / "inventory.json", self.inventory)
        save_networks(folder / "tagger.safetensors", [self.weights])

    def feature_ids(self, words: Sequence[str]) -> Array:
        return np.fromiter(chain.from_iterable(map(self._rows_of, words)), np.intp).reshape(len(words), -1)

    def states(self, graph: Graph, ids: Array, sentences: Array) -> Node:
        embedded = graph.embed("features", ids, len(self.inventory.features) + 1, _EMBEDDING, dropout=0.2)
        state = graph.dense("input", embedded, _WIDTH)
        for layer, step in enumerate(_STEPS):
            context = graph.window(graph.dropout(state, 0.2), step, sentences)
            state = graph.add(state, graph.relu(graph.dense(f"context{layer}", context, _WIDTH)))
        return state

    def scores(self, graph: Graph, states: Node) -> Node:
        return graph.dense("output", graph.dropout(states, 0.2), self.outputs)

    def tag(self, document: Document) -> Tagging:
        graph, sentences = Graph(self.weights), sentence_numbers(document)
        size = len(sentences)
        found = Tagging(np.empty((size, _WIDTH), np.float32), np.empty((size, self.outputs), np.float32), {})
        for start in range(0, size, _BLOCK):
            block, seen = slice(start, start + _BLOCK), slice(max(0, start - _REACH), start + _BLOCK + _REACH)
            states = self.states(graph, self.feature_ids(document.words[seen]), sentences[seen]).value
            found.states[block] = states[start - seen.start :][:_BLOCK]
            scores = self.scores(graph, Node(found.states[block])).value
            found.probabilities[block] = softmax(scores, self.starts)
        by_task = np.split(found.probabilities, self.starts[1:], axis=1)
        for (task, labels), probabilities in zip(self.inventory.labels.items(), by_task, strict=True):
            found.labels[task] = np.array(labels, object)[probabilities.argmax(axis=1)].tolist()
        return found
