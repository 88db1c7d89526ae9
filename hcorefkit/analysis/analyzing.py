"""Find a response's errors."""

from typing import Literal

from hcorefkit.analysis.comparison import Comparison
from hcorefkit.analysis.results import Analysis
from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.evaluation.inputs import Side
from hcorefkit.evaluation.scoring import Scorer
from hcorefkit.evaluation.settings import Match, Singletons, choose_settings
from hcorefkit.formats.base import ReadOptions


def analyze(
    gold: Side,
    pred: Side,
    *,
    match: Match | None = None,
    singletons: Singletons | None = None,
    preset: str | None = None,
    wx: bool = False,
    groups: Literal["entity", "first"] = "entity",
    diagnostics: Diagnostics | None = None,
) -> Analysis:
    """Sort the errors of `pred` into seven kinds, and find what each kind costs.

    The arguments are those of `score`, except that at least one side must have a text.
    """
    with collected_or_warned(diagnostics) as findings:
        scorer = Scorer(
            choose_settings(preset, match, singletons), findings, ReadOptions(wx=wx, groups=groups)
        )
        overlaps = list(scorer.overlaps(gold, pred))
        return Analysis(scorer.score(overlaps), [Comparison(overlap) for overlap in overlaps])
