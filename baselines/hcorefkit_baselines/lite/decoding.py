"""From each mention's antecedent probabilities to links."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hcorefkit.linking import DisjointSets
from hcorefkit_baselines.lite.pairs import Pairs
from hcorefkit_baselines.lite.spans import Spans
from hcorefkit_baselines.lite.text import TRAITS, Text, running_totals
from hcorefkit_baselines.smallnet.graph import Array

_NEGLIGIBLE = 0.005
#: How far apart in reading order two spans can be and still be readings of one mention.
_RIVALS = 32


class Choice(NamedTuple):
    """`mass` is the summed probability of the candidates in the antecedent's entity."""

    anaphor: int
    antecedent: int
    mass: float


def choose_links(
    text: Text, spans: Spans, usable: Array, blocks: Iterable[tuple[Pairs, Array]], threshold: float
) -> list[Choice]:
    """Left to right, join each `usable` mention to its likeliest entity, if that reaches `threshold`.

    A name that joins the title before it would lose its earlier uses. So a name whose antecedent begins an
    entity may link again, to the same name, by its share of the probability that is left.
    """
    strings = text.string_keys(*spans).tolist()
    is_name = (text["NNP"][spans.ends - 1] > 0.5).tolist()
    entities: DisjointSets[int] = DisjointSets()
    subjects = _subjects_of_objects(text, spans)
    choices = []
    for anaphor, candidates in _candidates(blocks, usable):
        left = 1.0
        if (subject := subjects.get(anaphor)) is not None:
            barred = [n for n in candidates if entities.find(n) == entities.find(subject)]
            left = max(1 - sum(map(candidates.pop, barred)), _NEGLIGIBLE)
        while candidates:
            rivals: dict[int, dict[int, float]] = {}
            for antecedent, probability in candidates.items():
                rivals.setdefault(entities.find(antecedent), {})[antecedent] = probability
            masses = {entity: sum(members.values()) for entity, members in rivals.items()}
            entity = max(masses, key=masses.__getitem__)
            best, mass = rivals[entity], masses[entity]
            if mass < threshold * left:
                break
            antecedent = max(best, key=best.__getitem__)
            choices.append(Choice(anaphor, antecedent, min(1.0, mass / left)))
            may_link_again = is_name[anaphor] and entity == antecedent
            entities.join(antecedent, anaphor)
            if not may_link_again:
                break
            left = max(left - mass, _NEGLIGIBLE)
            others = (n for n in candidates if n not in best)
            candidates = {n: candidates[n] for n in others if strings[n] == strings[anaphor]}
    return choices


def _subjects_of_objects(text: Text, spans: Spans) -> dict[int, int]:
    """For each pronoun such as उसे straight after a subject: that subject, which it cannot refer to."""
    starts, ends = spans
    is_object = (text["third"] * (text["fused को"] + text["fused से"]))[starts] > 0
    subjects = np.flatnonzero(text["k1"][ends - 1] > 0.5)
    after = ends + (text.traits[ends, TRAITS["ने"]] > 0)
    subject_at = dict(zip(after[subjects].tolist(), subjects.tolist(), strict=True))
    objects = zip(np.flatnonzero(is_object).tolist(), starts[is_object].tolist(), strict=True)
    return {number: subject_at[start] for number, start in objects if start in subject_at}


def outscored(text: Text, spans: Spans, scores: Array) -> Array:
    """The spans that cross a likelier one, or share its last word other than as a member of a list."""
    starts, ends = spans
    conjunctions = running_totals(text["and"])[starts]
    lost = np.zeros(len(starts), bool)
    for step in range(1, _RIVALS):
        first, second = slice(None, -step), slice(step, None)
        overlapping = starts[second] < ends[first]
        if not overlapping.any():
            break
        same_head = (ends[first] == ends[second]) & (conjunctions[first] == conjunctions[second])
        rivals = overlapping & (same_head | (ends[first] < ends[second]))
        lost[first] |= rivals & (scores[first] < scores[second])
        lost[second] |= rivals & (scores[second] < scores[first])
    return lost


def _candidates(
    blocks: Iterable[tuple[Pairs, Array]], usable: Array
) -> Iterator[tuple[int, dict[int, float]]]:
    for (anaphors, antecedents, _), probabilities in blocks:
        kept = (probabilities > _NEGLIGIBLE) & (anaphors != antecedents) & usable[antecedents]
        found: dict[int, dict[int, float]] = {}
        rows = (array[kept].tolist() for array in (anaphors, antecedents, probabilities))
        for anaphor, antecedent, probability in zip(*rows, strict=True):
            found.setdefault(anaphor, {})[antecedent] = probability
        yield from found.items()
