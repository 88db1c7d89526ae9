"""One-to-one pairings of largest total weight, for the sparse tables that coreference gives.

Few rows want the same column, so a search from those rows alone ends before `lap` could be imported. It also
works on exact integers, which the rule for ties needs. Large, tangled tables go to `lap`.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from heapq import heappop, heappush
from math import inf, lcm
from typing import Any

from hcorefkit.linking import DisjointSets

Pair = tuple[int, int]


class _TangledError(Exception):
    """The search has passed more columns than its patience allows."""


def best_total(weights: Mapping[Pair, float]) -> float:
    """The largest sum of positive `weights` that uses no row and no column twice."""
    try:
        pairs = _best_pairs(weights, patience=10_000 + 2 * len(weights))
    except _TangledError:
        pairs = _best_pairs_by_lap(weights)
    return sum(map(weights.__getitem__, pairs.items()))


def earliest_best_pairs(
    weights: Mapping[Pair, Fraction], row_order: Callable[[int], Any], column_order: Callable[[int], Any]
) -> dict[int, int]:
    """A best pairing, as row to column. Among equals, the earliest row takes its earliest column."""
    pairs: dict[int, int] = {}
    for group in _connected(weights):
        if len(group) == 1:
            pairs.update(group)
            continue
        rows = sorted({row for row, _ in group}, key=row_order)
        columns = sorted({column for _, column in group}, key=column_order)
        # Exact integers: the weight, then one digit a row, which is larger for an earlier column.
        base = len(columns) + 1
        place = {row: base**power for power, row in enumerate(reversed(rows))}
        digit = {column: value for value, column in enumerate(reversed(columns), 1)}
        scale = lcm(*(weights[pair].denominator for pair in group)) * base ** len(rows)
        pairs |= _best_pairs({(r, c): int(weights[r, c] * scale) + digit[c] * place[r] for r, c in group})
    return pairs


def _connected(weights: Mapping[Pair, object]) -> list[list[Pair]]:
    sets: DisjointSets[int] = DisjointSets()
    for row, column in weights:
        sets.join(row, ~column)
    groups: dict[int, list[Pair]] = {}
    for pair in weights:
        groups.setdefault(sets.find(pair[0]), []).append(pair)
    return list(groups.values())


def _best_pairs_by_lap(weights: Mapping[Pair, float]) -> dict[int, int]:
    import numpy as np
    from lap import lapmod

    # lapmod pairs every row of a square table, so each row and column gets a stand-in to pair with.
    # The stand-ins of a row and a column that are paired then pair with each other.
    rows, columns = np.array(list(weights)).T
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    down, across = np.arange(height), np.arange(width)
    starts = np.concatenate([rows, down, height + across, height + columns])
    ends = np.concatenate([columns, width + down, across, width + rows])
    costs = np.full(len(starts), 2.0)
    costs[: len(weights)] -= np.array(list(weights.values())) / max(weights.values())
    order = np.lexsort((ends, starts))
    offsets = np.searchsorted(starts[order], np.arange(height + width + 1))
    chosen, _ = lapmod(height + width, costs[order], offsets, ends[order], return_cost=False)
    return {row: column for row, column in enumerate(chosen[:height].tolist()) if column < width}


def _best_pairs(weights: Mapping[Pair, float], patience: float = inf) -> dict[int, int]:
    """Shortest augmenting paths. The column `~row` stands for leaving that row unpaired."""
    edges: dict[int, list[tuple[float, int]]] = {}
    for (row, column), weight in weights.items():
        edges.setdefault(row, [(0, ~row)]).append((weight, column))
    owner: dict[int, int] = {}
    profit: dict[int, float] = {}
    price: dict[int, float] = {}
    contested = []
    for row, options in edges.items():
        profit[row], column = max(options)
        if owner.setdefault(column, row) != row:
            contested.append(row)
    for row in contested:
        patience -= _augment(row, edges, owner, profit, price)
        if patience < 0:
            raise _TangledError
    return {row: column for column, row in owner.items() if column >= 0}


def _augment(
    row: int,
    edges: dict[int, list[tuple[float, int]]],
    owner: dict[int, int],
    profit: dict[int, float],
    price: dict[int, float],
) -> int:
    """Give `row` a column by the chain of swaps that loses least, and count the columns searched.

    This is Dijkstra's search. No weight exceeds its row's `profit` plus its column's `price`, so no step is
    negative.
    """
    first = row
    settled: dict[int, tuple[float, int | None]] = {}
    queue: list[tuple[float, bool, int, int, int | None]] = []
    loss: float = 0
    previous: int | None = None
    while True:
        for weight, column in edges[row]:
            if column not in settled:
                step = profit[row] + price.get(column, 0) - weight
                heappush(queue, (loss + step, column in owner, len(settled), column, previous))
        while (nearest := heappop(queue))[3] in settled:
            pass
        loss, owned, _, column, previous = nearest
        if not owned:
            break
        settled[column] = loss, previous
        row, previous = owner[column], column
    profit[first] -= loss
    for passed, (distance, _) in settled.items():
        price[passed] = price.get(passed, 0) + loss - distance
        profit[owner[passed]] -= loss - distance
    while previous is not None:
        owner[column] = owner[previous]
        column, previous = previous, settled[previous][1]
    owner[column] = first
    return len(settled)
