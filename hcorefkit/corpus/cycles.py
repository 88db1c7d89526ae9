"""Cycles among a sentence's dependencies."""

from collections.abc import Sequence


def cycle_entries(parents: Sequence[int], start: int) -> list[int]:
    """One node of each cycle. Nodes are numbered from `start`, and a parent outside them ends a path."""
    size = len(parents)
    walks = [-1] * size
    entries = []
    for first in range(size):
        at = first
        while 0 <= at < size and walks[at] < 0:
            walks[at] = first
            at = parents[at] - start
        if 0 <= at < size and walks[at] == first:
            entries.append(start + at)
    return entries
