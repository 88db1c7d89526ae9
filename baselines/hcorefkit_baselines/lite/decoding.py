"""From each mention's antecedent probabilities to links."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hcorefkit_baselines.lite.pairs import Pairs
from hcorefkit_baselines.lite.spans import Spans
from hcorefkit_baselines.smallnet.graph import Array

_NEGLIGIBLE = 0.01


class Choice(NamedTuple):
    """`mass` is the summed probability of the candidates in the antecedent's entity."""

    anaphor: int
    antecedent: int
    mass: float


def choose_links(
    spans: Spans, blocks: Iterable[tuple[Pairs, Array]], threshold: float, same: bool = True
) -> list[Choice]:
    """Left to right, join each mention to the entity with most probability, if that reaches `threshold`."""
    entity = list(range(len(spans.starts)))
    choices = []
    for anaphor, candidates in _candidates(blocks):
        masses: dict[int, float] = {}
        for probability, antecedent in candidates:
            masses[entity[antecedent]] = masses.get(entity[antecedent], 0) + probability
        best = max(masses, key=masses.__getitem__)
        if masses[best] >= threshold:
            entity[anaphor] = best
            _, antecedent = max(candidate for candidate in candidates if entity[candidate[1]] == best)
            choices.append(Choice(anaphor, antecedent, masses[best]))
    return choices


def _candidates(blocks: Iterable[tuple[Pairs, Array]]) -> Iterator[tuple[int, Sequence[tuple[float, int]]]]:
    for pairs, probabilities in blocks:
        kept = (probabilities > _NEGLIGIBLE) & (pairs.anaphors != pairs.antecedents)
        found: dict[int, list[tuple[float, int]]] = {}
        rows = (array[kept].tolist() for array in (pairs.anaphors, pairs.antecedents, probabilities))
        for anaphor, antecedent, probability in zip(*rows, strict=True):
            found.setdefault(anaphor, []).append((probability, antecedent))
        yield from found.items()
