"""The seven error kinds of Kummerfeld and Klein (2013)."""

from collections.abc import Iterable
from typing import NamedTuple

from hcorefkit.errors import UsageError

SPAN_ERROR = "span error"
CONFLATED_ENTITIES = "conflated entities"
EXTRA_MENTION = "extra mention"
EXTRA_ENTITY = "extra entity"
DIVIDED_ENTITY = "divided entity"
MISSING_MENTION = "missing mention"
MISSING_ENTITY = "missing entity"


class Kind(NamedTuple):
    """`code` marks the kind where there is no room for its name; `relation` introduces `Error.other`."""

    code: str
    meaning: str
    relation: str


KINDS = {
    SPAN_ERROR: Kind("S", "the right mention with the wrong words", "gold has"),
    CONFLATED_ENTITIES: Kind("C", "mentions of different entities in one chain", "wrongly joined to"),
    EXTRA_MENTION: Kind("EM", "a mention that gold lacks, in a real chain", "added to"),
    EXTRA_ENTITY: Kind("EE", "a chain that gold lacks", "in a chain from"),
    DIVIDED_ENTITY: Kind("D", "mentions of one entity in different chains", "should join"),
    MISSING_MENTION: Kind("MM", "a gold mention left out of its chain", "belongs with"),
    MISSING_ENTITY: Kind("ME", "a gold chain not found", "in a chain from"),
}


def kind_named(name: str) -> str:
    """The kind with this name or code, in any case, with spaces, hyphens or underscores."""
    spelled = name.lower().replace("-", " ").replace("_", " ")
    for kind, details in KINDS.items():
        if spelled in (kind, details.code.lower()):
            return kind
    raise UsageError(f"there is no error kind {name!r}", f"Choose from: {', '.join(KINDS)}.")


def kinds_named(names: str | Iterable[str]) -> set[str]:
    return {kind_named(name) for name in ([names] if isinstance(names, str) else names)}
