"""Score a response against gold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.evaluation.chains import Chains
from hcorefkit.evaluation.inputs import Side, open_sides
from hcorefkit.evaluation.levelling import Leveller
from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap
from hcorefkit.evaluation.pairing import pair_documents
from hcorefkit.evaluation.results import Scores
from hcorefkit.evaluation.settings import Match, Settings, Singletons, choose_settings
from hcorefkit.evaluation.words import check_words
from hcorefkit.formats.base import ReadOptions
from hcorefkit.registry import METRICS


def score(
    gold: Side,
    pred: Side,
    *,
    match: Match | None = None,
    singletons: Singletons | None = None,
    preset: str | None = None,
    extra_metrics: Iterable[str] = (),
    wx: bool = False,
    groups: Literal["entity", "first"] = "entity",
    diagnostics: Diagnostics | None = None,
) -> Scores:
    """Score `pred` against `gold`. Each is a path, a `Document`, several of either, or plain clusters.

    By default mentions match exactly and singletons are dropped. `preset` is "conll2012" or "corefud", and
    `match` and `singletons` override it. `extra_metrics` names further metric plugins. `wx` and `groups`
    are as for `read`. Sides that do not belong together raise `MismatchError`.

    >>> score([[(0, 1), (4, 5), (7, 8)]], [[(0, 1), (4, 5)]])["muc"].recall
    0.5
    """
    settings = choose_settings(preset, match, singletons)
    extra = [extra_metrics] if isinstance(extra_metrics, str) else extra_metrics
    settings = replace(settings, metrics=(*settings.metrics, *extra))
    with collected_or_warned(diagnostics) as findings:
        scorer = Scorer(settings, findings, ReadOptions(wx=wx, groups=groups))
        return scorer.score(scorer.overlaps(gold, pred))


class Scorer:
    """The two halves of `score`, for callers that want the aligned documents too."""

    def __init__(
        self, settings: Settings, diagnostics: Diagnostics, options: ReadOptions | None = None
    ) -> None:
        self.settings = settings
        self.diagnostics = diagnostics
        self.options = options or ReadOptions()
        self.metrics: dict[str, Metric] = {name: METRICS.load(name)(settings) for name in settings.metrics}
        self._leveller = Leveller(settings.match)

    def overlaps(self, gold: Side, pred: Side, *, tolerate_words: bool = False) -> Iterator[Overlap]:
        """Each pair of documents, checked, made comparable and aligned."""
        sides = open_sides(gold, pred, self.settings.match == "exact", self.options, self.diagnostics)
        for pair in pair_documents(*sides):
            wanted, found = self._leveller.level(*pair)
            check_words(wanted, found, self.diagnostics if tolerate_words else None)
            yield Overlap(
                Chains(wanted, self.settings, self.diagnostics),
                Chains(found, self.settings, self.diagnostics),
            )

    def score(self, overlaps: Iterable[Overlap]) -> Scores:
        documents = []
        counts: dict[str, list[Counts]] = {name: [] for name in self.metrics}
        removed: Counter[tuple[str, str]] = Counter()
        for overlap in overlaps:
            documents.append(overlap.gold.document.name)
            for name, metric in self.metrics.items():
                counts[name].append(metric.count(overlap))
            for side, chains in (("gold", overlap.gold), ("response", overlap.response)):
                removed[side, "singletons"] += chains.singletons
                removed[side, "repeats"] += chains.repeats
        return Scores(self.settings, self.metrics, documents, counts, removed, self._leveller.adjustments)
