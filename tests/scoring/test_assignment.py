import random
from fractions import Fraction
from itertools import permutations

import lap
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from hcorefkit.evaluation.assignment import best_total, earliest_best_pairs


@pytest.mark.parametrize(
    ("rows", "columns", "cells"), [(6, 6, 14), (40, 25, 120), (30, 60, 900), (500, 450, 2500)]
)
@pytest.mark.parametrize("whole", [True, False])
def test_the_total_is_scipys(rows, columns, cells, whole):
    generator = random.Random(0)
    for _ in range(1 + 3000 // cells):
        matrix = np.zeros((rows, columns))
        for _ in range(cells):
            weight = generator.randint(1, 3) if whole else generator.random()
            matrix[generator.randrange(rows), generator.randrange(columns)] = weight
        weights = {(r, c): float(matrix[r, c]) for r, c in np.argwhere(matrix).tolist()}
        assert best_total(weights) == pytest.approx(
            matrix[linear_sum_assignment(matrix, True)].sum(), abs=1e-9
        )


def test_a_large_tangle_goes_to_lap(monkeypatch):
    chains = 1000
    solve, calls = lap.lapmod, []
    monkeypatch.setattr(lap, "lapmod", lambda *given, **named: calls.append(1) or solve(*given, **named))
    generator = np.random.default_rng(0)
    # Every row wants the same few columns.
    matrix = (generator.random((chains, chains + 7)) < 30 / chains) * (1 + generator.random(chains + 7))
    matrix *= 1 + generator.random((chains, 1))
    weights = {(r, c): float(matrix[r, c]) for r, c in np.argwhere(matrix).tolist()}
    assert best_total(weights) == pytest.approx(matrix[linear_sum_assignment(matrix, True)].sum(), abs=1e-9)
    assert calls


index = st.integers(0, 3)


@settings(max_examples=150)
@given(
    st.dictionaries(st.tuples(index, index), st.sampled_from([Fraction(1, 3), Fraction(2, 3), Fraction(1)]))
)
def test_ties_go_to_the_earliest_row_and_its_earliest_column(weights):
    def merit(pairs):
        return sum(weights[pair] for pair in pairs.items()), [-pairs.get(row, 9) for row in range(4)]

    pairings = ({r: c for r, c in enumerate(order) if (r, c) in weights} for order in permutations(range(4)))
    assert earliest_best_pairs(weights, int, int) == max(pairings, key=merit)
