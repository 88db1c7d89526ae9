"""The choices that change a score, and the presets that reproduce the official scorers."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from hcorefkit.errors import UsageError

Match = Literal["exact", "head", "partial"]
Singletons = Literal["keep", "drop"]

STANDARD_METRICS = ("mentions", "muc", "bcub", "ceafe", "ceafm", "lea", "blanc")
#: The CoNLL score is the mean F1 of these.
CONLL_METRICS = ("muc", "bcub", "ceafe")


class Settings(Struct, frozen=True):
    """`blanc` names the scorer whose rule decides which classes of link count."""

    match: Match = "exact"
    singletons: Singletons = "drop"
    blanc: Literal["perl", "corefud"] = "perl"
    metrics: tuple[str, ...] = STANDARD_METRICS

    @property
    def signature(self) -> str:
        return f"match:{self.match}|singletons:{self.singletons}|blanc:{self.blanc}"


PRESETS = {
    "conll2012": Settings(singletons="keep"),
    "corefud": Settings(match="head", blanc="corefud", metrics=(*STANDARD_METRICS, "mor", "zero")),
}


def choose_settings(
    preset: str | None = None, match: str | None = None, singletons: str | None = None
) -> Settings:
    """The preset's settings, or the defaults, with `match` and `singletons` overriding them."""
    for option, value, allowed in (
        ("preset", preset, tuple(PRESETS)),
        ("match", match, get_args(Match)),
        ("singletons", singletons, get_args(Singletons)),
    ):
        if value is not None and value not in allowed:
            raise UsageError(f"{option} cannot be {value!r}", f"Choose from: {', '.join(allowed)}.")
    base = PRESETS[preset] if preset else Settings()
    return replace(base, match=match or base.match, singletons=singletons or base.singletons)
