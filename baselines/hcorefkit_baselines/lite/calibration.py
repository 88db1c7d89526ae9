"""Turning the ranker's probabilities into the chance that a link is right."""

from typing import Self

import msgspec
import numpy as np

from hcorefkit_baselines.smallnet.graph import Array, sigmoid


class Calibration(msgspec.Struct, frozen=True):
    """Platt scaling: a line on the log-odds."""

    slope: float = 1.0
    intercept: float = 0.0

    @classmethod
    def fitted(cls, masses: Array, right: Array) -> Self:
        """Newton's method on the log loss. A pull towards no change keeps a few links from deciding much."""
        inputs = np.stack([_log_odds(masses), np.ones(len(masses))], axis=1)
        prior, line = np.array([1.0, 0.0]), np.zeros(2)
        for _ in range(25):
            predicted = sigmoid(inputs @ line)
            gradient = inputs.T @ (predicted - right) + 5 * (line - prior)
            line -= np.linalg.solve(inputs.T * predicted * (1 - predicted) @ inputs + 5 * np.eye(2), gradient)
        return cls(*line.round(4).tolist())

    def __call__(self, masses: Array) -> Array:
        return sigmoid(self.slope * _log_odds(masses) + self.intercept)


def calibration_error(confidences: Array, right: Array) -> float:
    """The mean gap between confidence and accuracy over ten bins of equal width, weighted by their size."""
    bins = np.minimum(confidences * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / max(len(bins), 1))


def _log_odds(probabilities: Array) -> Array:
    bounded = probabilities.clip(0.001, 0.999)
    odds: Array = np.log(bounded / (1 - bounded))
    return odds
