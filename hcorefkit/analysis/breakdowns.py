"""Recall and error counts for each class of mention."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from hcorefkit.analysis import traits
from hcorefkit.analysis.kinds import KINDS
from hcorefkit.analysis.records import CoreferenceError
from hcorefkit.analysis.traits import Traits
from hcorefkit.errors import UsageError


class Outcome(NamedTuple):
    """What the response made of a gold mention.

    `found`: scoring matched it. `linked`: found, and the response chains it to an earlier mention of its
    gold chain, even to one whose span is wrong.
    """

    traits: Traits
    found: bool
    linked: bool


class Group(Struct):
    """One row of a breakdown. `anaphors` are the gold mentions that do not begin their chain."""

    name: str
    mentions: int = 0
    found: int = 0
    anaphors: int = 0
    linked: int = 0
    errors: dict[str, int] = field(default_factory=lambda: dict.fromkeys(KINDS, 0))


class _Breakdown(NamedTuple):
    group_of: Callable[[Traits | CoreferenceError], str | None]
    #: Without a natural order, the largest group comes first.
    order: Sequence[str] = ()


BREAKDOWNS = {
    "mention_type": _Breakdown(lambda item: item.mention_type),
    "pronoun_class": _Breakdown(lambda item: item.pronoun_class),
    "link_type": _Breakdown(lambda item: item.link_type or traits.NO_LINK),
    "distance": _Breakdown(lambda item: traits.distance_group(item.distance), traits.DISTANCES),
    "chain_length": _Breakdown(lambda item: traits.length_group(item.chain_length), traits.CHAIN_LENGTHS),
}


def break_down(by: str, outcomes: Mapping[Outcome, int], errors: Sequence[CoreferenceError]) -> list[Group]:
    if by not in BREAKDOWNS:
        raise UsageError(f"there is no breakdown {by!r}", f"Choose from: {', '.join(BREAKDOWNS)}.")
    group_of, order = BREAKDOWNS[by]
    groups: dict[str, Group] = {}
    for outcome, count in outcomes.items():
        if name := group_of(outcome.traits):
            group = groups.get(name) or groups.setdefault(name, Group(name))
            group.mentions += count
            group.found += count * outcome.found
            group.anaphors += count * (outcome.traits.distance is not None)
            group.linked += count * outcome.linked
    for (name, kind), count in Counter((group_of(error), error.kind) for error in errors).items():
        if name:
            groups.setdefault(name, Group(name)).errors[kind] = count
    return sorted(groups.values(), key=lambda group: order.index(group.name) if order else -group.mentions)
