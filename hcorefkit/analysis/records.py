"""Errors as objects that users filter, group and tabulate."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from hcorefkit.analysis.kinds import KINDS, kind_named
from hcorefkit.document import Mention
from hcorefkit.errors import UsageError

if TYPE_CHECKING:
    from pandas import DataFrame


class CoreferenceError(Struct, frozen=True, gc=False):
    """One error, described by its leading mention: the anaphor of its first wrong or missed link.

    `start` and `end` are that mention's half-open word range, and `sentence` counts from 1. `other` is the
    gold wording of a span error, or else the mention that this one is, or should be, chained with. The
    fields from `mention_type` to `chain_length` come from gold wherever gold has the mention. `rule` is
    the kind of the response's own link. `gold` and `response` hold all the mentions involved.
    """

    kind: str
    document: str
    sentence: int
    start: int
    end: int
    text: str
    other: str | None
    context: str
    size: int
    mention_type: str
    pronoun_class: str | None
    link_type: str | None
    distance: int | None
    chain_length: int
    rule: str | None
    gold: tuple[Mention, ...]
    response: tuple[Mention, ...]

    @property
    def explanation(self) -> str:
        """What is wrong with the leading mention, in a few words."""
        kind = KINDS[self.kind]
        told = kind.meaning if self.other is None else f"{kind.relation} “{self.other}”"
        return told + (f" ({self.size} mentions)" if self.size > 1 else "")

    def to_dict(self) -> dict[str, Any]:
        return {column: getattr(self, column) for column in COLUMNS}

    def __str__(self) -> str:
        return (
            f"{self.kind} in {self.document}, sentence {self.sentence}: {self.context} | {self.explanation}"
        )


COLUMNS = tuple(field for field in CoreferenceError.__struct_fields__ if field not in ("gold", "response"))


class Errors(list[CoreferenceError]):
    """A list of errors, in reading order."""

    def filter(
        self, test: Callable[[CoreferenceError], object] | None = None, /, **values: object
    ) -> "Errors":
        """The errors that pass `test` and have these values, as in `filter(kind="extra mention")`."""
        _check_columns(values)
        if "kind" in values:
            values["kind"] = kind_named(str(values["kind"]))
        return Errors(
            error
            for error in self
            if all(getattr(error, column) == value for column, value in values.items())
            and (test is None or test(error))
        )

    def group_by(self, key: str | Callable[[CoreferenceError], Any]) -> dict[Any, "Errors"]:
        """The errors by a field or by a function's result, largest group first."""
        if isinstance(key, str):
            _check_columns([key])
        groups: dict[Any, Errors] = {}
        for error in self:
            groups.setdefault(getattr(error, key) if isinstance(key, str) else key(error), Errors()).append(
                error
            )
        return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

    def to_dataframe(self) -> "DataFrame":
        """A row an error."""
        from pandas import DataFrame

        return DataFrame([error.to_dict() for error in self], columns=COLUMNS).astype({"distance": "Int64"})


def _check_columns(names: Iterable[str]) -> None:
    for name in names:
        if name not in COLUMNS:
            raise UsageError(f"an error has no field {name!r}", f"Choose from: {', '.join(COLUMNS)}.")
