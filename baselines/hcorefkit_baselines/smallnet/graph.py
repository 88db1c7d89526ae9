"""The few layers that our networks use, with their gradients."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hcorefkit.errors import InputError

Array = NDArray[Any]
Weights = dict[str, Array]


class Node:
    """A matrix with one row an item. A constant takes no gradient."""

    __slots__ = ("constant", "gradient", "value")

    def __init__(self, value: Array, *, constant: bool = True) -> None:
        self.value = value
        self.constant = constant
        self.gradient: Array | None = None

    def receive(self, gradient: Array) -> None:
        self.gradient = gradient if self.gradient is None else self.gradient + gradient


class Graph:
    """Runs layers over named `weights`.

    With `rng` it is training: weights are made on first use, dropout is on, and each `backward` adds to
    `gradients`. So a network is written once, as a function of a graph.
    """

    def __init__(self, weights: Weights, rng: np.random.Generator | None = None) -> None:
        self.weights = weights
        self.rng = rng
        self.gradients: Weights = {}
        self._tape: list[tuple[Node, Callable[[Array], None]]] = []

    def dense(self, name: str, source: Node, width: int) -> Node:
        inputs = source.value.shape[1]
        matrix = self._weight(f"{name}.matrix", (inputs, width), inputs**-0.5)
        value = source.value @ matrix
        value += self._weight(f"{name}.bias", (width,), 0)

        def back(gradient: Array) -> None:
            self._gradient(f"{name}.matrix")[:] += source.value.T @ gradient
            self._gradient(f"{name}.bias")[:] += np.ones(len(gradient), np.float32) @ gradient
            if not source.constant:
                source.receive(gradient @ matrix.T)

        return self._record(value, back)

    def embed(self, name: str, ids: Array, rows: int, width: int, dropout: float) -> Node:
        """The vectors of each row's ids, side by side. Dropout turns an id into 0, the unknown item."""
        table = self._weight(name, (rows, width), 0.05)
        if self.rng:
            ids = ids * (self.rng.random(ids.shape, np.float32) >= dropout)
        return self._record(
            table.take(ids, axis=0).reshape(len(ids), ids.shape[1] * width),
            lambda gradient: _add_rows(self._gradient(name), ids, gradient),
        )

    def rows(self, source: Node, indexes: Array) -> Node:
        def back(gradient: Array) -> None:
            total = np.zeros_like(source.value)
            _add_rows(total, indexes, gradient)
            source.receive(total)

        return self._record(source.value.take(indexes, axis=0), back)

    def window(self, source: Node, step: int, groups: Array) -> Node:
        """Each row beside the rows `step` before and after it, which are zero outside its own group."""
        count, width = source.value.shape
        together = (groups[step:] == groups[:-step])[:, None].astype(np.float32)
        value = np.zeros((count, 3, width), np.float32)
        value[:, 1] = source.value
        np.multiply(source.value[:-step], together, out=value[step:, 0])
        np.multiply(source.value[step:], together, out=value[:-step, 2])

        def back(gradient: Array) -> None:
            parts = gradient.reshape(count, 3, width)
            total = parts[:, 1].copy()
            total[:-step] += parts[step:, 0] * together
            total[step:] += parts[:-step, 2] * together
            source.receive(total)

        return self._record(value.reshape(count, 3 * width), back)

    def add(self, first: Node, second: Node, *others: Node) -> Node:
        def back(gradient: Array) -> None:
            for source in (first, second, *others):
                source.receive(gradient)

        total = first.value + second.value
        for other in others:
            total += other.value
        return self._record(total, back)

    def multiply(self, left: Node, right: Node) -> Node:
        def back(gradient: Array) -> None:
            left.receive(gradient * right.value)
            right.receive(gradient * left.value)

        return self._record(left.value * right.value, back)

    def relu(self, source: Node) -> Node:
        return self._record(
            np.maximum(source.value, 0), lambda gradient: source.receive(gradient * (source.value > 0))
        )

    def dropout(self, source: Node, rate: float) -> Node:
        if not self.rng:
            return source
        noise = np.frombuffer(self.rng.bytes(source.value.size), np.uint8).reshape(source.value.shape)
        kept = (noise >= round(256 * rate)) * np.float32(1 / (1 - rate))
        if source.constant:
            return Node(source.value * kept)
        return self._record(source.value * kept, lambda gradient: source.receive(gradient * kept))

    def backward(self, output: Node, gradient: Array) -> None:
        """Pass the loss's gradient with respect to `output` back to the weights."""
        output.receive(gradient.astype(np.float32, copy=False))
        while self._tape:
            node, back = self._tape.pop()
            if node.gradient is not None:
                back(node.gradient)

    def _record(self, value: Array, back: Callable[[Array], None]) -> Node:
        node = Node(value, constant=False)
        if self.rng:
            self._tape.append((node, back))
        return node

    def _weight(self, name: str, shape: tuple[int, ...], scale: float) -> Array:
        if self.rng and name not in self.weights:
            self.weights[name] = self.rng.normal(0, scale, shape).astype(np.float32)
        if name not in self.weights or self.weights[name].shape != shape:
            raise InputError(
                f"the model's weights {name!r} are missing or do not fit its configuration",
                "Use the folder just as `hcorefkit train` wrote it.",
            )
        return self.weights[name]

    def _gradient(self, name: str) -> Array:
        if name not in self.gradients:
            self.gradients[name] = np.zeros_like(self.weights[name])
        return self.gradients[name]


def _add_rows(total: Array, indexes: Array, rows: Array) -> None:
    # `add.at` is many times faster in one dimension than in two.
    width = total.shape[1]
    np.add.at(total.reshape(-1), (indexes.reshape(-1, 1) * width + np.arange(width)).ravel(), rows.ravel())


def sigmoid(logits: Array) -> Array:
    probabilities: Array = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return probabilities


def softmax(scores: Array, starts: Array) -> Array:
    """Probabilities that sum to one in each run along the last axis; the runs begin at `starts`."""
    sizes = np.diff(starts, append=scores.shape[-1])
    odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts, -1).repeat(sizes, -1), -30))
    probabilities: Array = odds / np.add.reduceat(odds, starts, -1).repeat(sizes, -1)
    return probabilities
