"""One-to-one pairings of largest total weight, for the sparse tables that coreference gives."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from heapq import heappop, heappush
from math import lcm
from typing import Any

from hcorefkit.linking import DisjointSets

Pair = tuple[int, int]


def best_total(weights: Mapping[Pair, float]) -> float:
    """The largest sum of positive `weights` that uses no row and no column twice."""
    return sum(map(weights.__getitem__, _best_pairs(weights).items()))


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


def _best_pairs(weights: Mapping[Pair, float]) -> dict[int, int]:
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
        _augment(row, edges, owner, profit, price)
    return {row: column for column, row in owner.items() if column >= 0}


def _augment(
    row: int,
    edges: dict[int, list[tuple[float, int]]],
    owner: dict[int, int],
    profit: dict[int, float],
    price: dict[int, float],
) -> None:
    """Give `row` a column, moving others along the chain of swaps that loses least (Dijkstra's search)."""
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
