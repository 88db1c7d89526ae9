"""B³ (Bagga and Baldwin, 1998): for each mention, how much of its chain the other side puts with it."""

from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class BCubed(Metric):
    label = "B³"

    def count(self, overlap: Overlap) -> Counts:
        gold, response = overlap.gold.sizes, overlap.response.sizes
        recalled = precise = 0.0
        for (g, r), shared in overlap.shared.items():
            recalled += shared * shared / gold[g]
            precise += shared * shared / response[r]
        return recalled, sum(gold), precise, sum(response)
