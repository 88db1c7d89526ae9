"""The score of a response after some of its errors are repaired."""

from collections.abc import Collection, Sequence

from hcorefkit.analysis import transformation
from hcorefkit.analysis.comparison import Comparison
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Mention
from hcorefkit.evaluation.chains import Chains
from hcorefkit.evaluation.overlap import Overlap
from hcorefkit.evaluation.scoring import Scorer
from hcorefkit.evaluation.settings import CONLL_METRICS, Settings, Singletons


class Rescorer:
    """Aligned mentions share a number, so each stands in as that word and an exact match redoes nothing."""

    def __init__(self, comparisons: Sequence[Comparison], singletons: Singletons) -> None:
        self._scorer = Scorer(Settings(singletons=singletons, metrics=CONLL_METRICS), Diagnostics())
        largest = max(max((0, *each.gold.mentions, *each.response.mentions)) for each in comparisons)
        self._stand_ins = [Mention.of(number, number + 1) for number in range(largest + 1)]
        self._documents = [(self._scorable(each.gold.chains), each.transformation) for each in comparisons]

    def _scorable(self, chains: transformation.Chains) -> Chains:
        entities = tuple([Entity("", tuple(map(self._stand_ins.__getitem__, chain))) for chain in chains])
        return Chains(Document("", (), (), entities), self._scorer.settings, self._scorer.diagnostics)

    def conll_after(self, kinds: Collection[str]) -> float:
        overlaps = (Overlap(gold, self._scorable(edits.repaired(kinds))) for gold, edits in self._documents)
        return self._scorer.score(overlaps).conll
