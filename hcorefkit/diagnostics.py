"""Damage found while reading, losses made while writing, and assumptions made on the way."""

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hcorefkit.errors import DataWarning, InputError, Place


class Fault(NamedTuple):
    """One damaged spot that a reader survived."""

    kind: str
    place: Place
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.kind}" + (f" ({self.detail})" if self.detail else "")


class Diagnostics:
    """Collects damage, losses and notes, grouped by kind.

    It keeps `examples` faults of each kind (all of them with `None`), so memory stays constant on a
    stream. With `strict`, the first damage raises `InputError`.
    """

    def __init__(self, *, strict: bool = False, examples: int | None = 3) -> None:
        self.strict = strict
        self.examples = examples
        self.damage_counts: Counter[str] = Counter()
        self.faults: dict[str, list[Fault]] = {}
        self.losses: Counter[str] = Counter()
        self.notes: list[str] = []

    def damage(self, kind: str, place: Place, detail: str = "") -> None:
        """Record damage. `kind` is a fixed phrase; what varies goes in `detail`."""
        if self.strict:
            cause = f"{kind} ({detail})" if detail else kind
            raise InputError(cause, "Correct the file, or read it without --strict.", place)
        self.damage_counts[kind] += 1
        kept = self.faults.setdefault(kind, [])
        if self.examples is None or len(kept) < self.examples:
            kept.append(Fault(kind, place, detail))

    def loss(self, kind: str, count: int = 1) -> None:
        """Count things that the output cannot hold. `kind` is a plural phrase that follows a number."""
        if count:
            self.losses[kind] += count

    def note(self, text: str) -> None:
        """Tell the user of an assumption, once however often it is made."""
        if text not in self.notes:
            self.notes.append(text)

    def summary(self) -> str:
        """A short report, or the empty string when there is nothing to say."""
        lines = []
        for kind, count in self.damage_counts.most_common():
            lines.append(f"damage: {kind} ({count:,})")
            lines += [f"  {fault.place}  {fault.detail}".rstrip() for fault in self.faults[kind]]
        lines += [f"lost: {count:,} {kind}" for kind, count in self.losses.items()]
        lines += [f"note: {text}" for text in self.notes]
        return "\n".join(lines)


@contextmanager
def collected_or_warned(diagnostics: Diagnostics | None) -> Iterator[Diagnostics]:
    """Use the caller's collector. Without one, findings become a single `DataWarning`."""
    if diagnostics is not None:
        yield diagnostics
        return
    own = Diagnostics()
    yield own
    if summary := own.summary():
        warnings.warn(summary, DataWarning, stacklevel=4)
