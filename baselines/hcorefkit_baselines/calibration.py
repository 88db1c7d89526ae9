"""Making a link's confidence mean how often such a link is right."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from hcorefkit.document import Document

_EDGE = 1e-4
_BINS = 10

#: A link's confidence, and whether it is right.
Judged = tuple[float, bool]


class Calibration(NamedTuple):
    """Platt scaling: a line through the logit of the model's own probability."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, probability: float) -> float:
        return (1 + math.tanh((self.slope * _logit(probability) + self.intercept) / 2)) / 2

    @classmethod
    def fit(cls, links: Sequence[Judged]) -> Self:
        """Logistic regression, drawn towards no change so that a handful of links cannot upset it."""
        inputs = np.array([(_logit(confidence), 1.0) for confidence, _ in links]).reshape(-1, 2)
        right = np.array([is_right for _, is_right in links], dtype=float)
        unchanged = np.array(cls())
        line = unchanged.copy()
        # Newton's method with a bound on the curvature: slower, but it cannot diverge.
        step = np.linalg.inv(inputs.T @ inputs / 4 + np.eye(2))
        for _ in range(300):
            predicted = (1 + np.tanh(inputs @ line / 2)) / 2
            line -= step @ (inputs.T @ (predicted - right) + line - unchanged)
        return cls(*line.round(4).tolist())


def judge_links(gold: Iterable[Document], predicted: Iterable[Document]) -> list[Judged]:
    """Every predicted link that has a confidence. It is right when gold has both its ends in one entity."""
    judged = []
    for key, response in zip(gold, predicted, strict=True):
        entity = {m.spans: number for number, entity in enumerate(key.entities) for m in entity.mentions}
        judged += [
            (link.confidence, entity.get(mention.spans, -1) == entity.get(link.target))
            for mention in response.mentions
            for link in mention.links
            if link.confidence is not None
        ]
    return judged


def calibration_error(links: Sequence[Judged]) -> float:
    """The expected calibration error: the mean gap between confidence and accuracy, over ten equal bins."""
    gaps = [0.0] * _BINS
    for confidence, is_right in links:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - is_right
    return sum(map(abs, gaps)) / max(1, len(links))


def _logit(probability: float) -> float:
    bounded = min(max(probability, _EDGE), 1 - _EDGE)
    return math.log(bounded / (1 - bounded))
