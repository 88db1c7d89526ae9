"""From each mention's probabilities over its antecedents to entities."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from torch import Tensor

from hcorefkit.document import Mention
from hcorefkit.linking import link_mentions
from hcorefkit_baselines.learning.subwords import Indexes

_NEGLIGIBLE = 0.002


class Choices(NamedTuple):
    """One mention's probability of having no antecedent, and that of each likely antecedent."""

    none: float
    antecedents: dict[int, float]


class Joining(NamedTuple):
    """The entity a mention joins, named by its first mention, and the probability of doing so."""

    entity: int
    probability: float


def choices_from(table: Indexes, probabilities: Tensor) -> list[Choices]:
    """`probabilities` is [mentions, 1 + slots], with "no antecedent" first."""
    values = probabilities.float().cpu().numpy()
    choices = [Choices(none, {}) for none in values[:, 0].tolist()]
    anaphors, slots = np.nonzero(values[:, 1:] > _NEGLIGIBLE)
    found = zip(
        anaphors.tolist(), table[anaphors, slots].tolist(), values[anaphors, slots + 1].tolist(), strict=True
    )
    for anaphor, antecedent, probability in found:
        choices[anaphor].antecedents[antecedent] = probability
    return choices


def join_entities(choices: Sequence[Choices], *, summed: bool, eagerness: float = 1.0) -> list[Joining]:
    """Left to right, each mention joins its best antecedent's entity or, if `summed`, the entity with the
    most probability in all. It starts its own unless that, times `eagerness`, beats having no antecedent."""
    joinings: list[Joining] = []
    for number, (none, antecedents) in enumerate(choices):
        totals: dict[int, float] = defaultdict(float)
        for antecedent, probability in antecedents.items():
            totals[joinings[antecedent].entity] += probability
        rivals = totals if summed else antecedents
        best = max(rivals, key=rivals.__getitem__, default=None)
        if best is None or rivals[best] * eagerness <= none:
            joinings.append(Joining(number, none))
        else:
            entity = joinings[best].entity
            joinings.append(Joining(entity, totals[entity]))
    return joinings


def clusters_from(
    mentions: Sequence[Mention],
    choices: Sequence[Choices],
    joinings: Sequence[Joining],
    kind: str,
    *,
    singleton_score: float,
    dropped: frozenset[int] = frozenset(),
    calibrate: Callable[[float], float] = float,
) -> list[list[Mention]]:
    """The entities, without the `dropped` mentions. A candidate left alone stays as a singleton unless its
    detector scored it below `singleton_score`."""

    def links() -> Iterator[tuple[int, int, str, float]]:
        latest: dict[int, int] = {}
        for number, (entity, probability) in enumerate(joinings):
            if number in dropped:
                continue
            if entity in latest:
                likely = choices[number].antecedents
                members = (n for n in likely if joinings[n].entity == entity and n not in dropped)
                antecedent = max(members, key=likely.__getitem__, default=latest[entity])
                yield number, antecedent, kind, round(calibrate(min(1.0, probability)), 4)
            latest[entity] = number

    unwanted = {mentions[number].spans for number in dropped}

    def stays_alone(mention: Mention) -> bool:
        return mention.spans not in unwanted and (mention.score is None or mention.score >= singleton_score)

    return [
        cluster for cluster in link_mentions(mentions, links()) if len(cluster) > 1 or stays_alone(cluster[0])
    ]
