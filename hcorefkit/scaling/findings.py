"""Diagnostics that were collected apart, in a worker or an earlier run, and are added up in input order."""

from msgspec import Struct

from hcorefkit.diagnostics import Diagnostics, Fault


class Findings(Struct):
    """What a `Diagnostics` holds, in a form that can be stored."""

    damage_counts: dict[str, int]
    faults: dict[str, list[Fault]]
    losses: dict[str, int]
    notes: list[str]


def like(model: Diagnostics) -> Diagnostics:
    """An empty collector with the same settings."""
    return Diagnostics(strict=model.strict, examples=model.examples)


def stored(found: Diagnostics) -> Findings:
    return Findings(dict(found.damage_counts), found.faults, dict(found.losses), found.notes)


def add(total: Diagnostics, more: Diagnostics | Findings) -> None:
    for kind, count in more.damage_counts.items():
        total.damage_counts[kind] += count
        kept = total.faults.setdefault(kind, [])
        kept += more.faults[kind][: None if total.examples is None else total.examples - len(kept)]
    for kind, count in more.losses.items():
        total.loss(kind, count)
    for text in more.notes:
        total.note(text)
