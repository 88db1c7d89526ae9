"""MUC (Vilain et al., 1995): the fewest links that hold each chain together."""

from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class Muc(Metric):
    label = "MUC"

    def count(self, overlap: Overlap) -> Counts:
        gold, response = overlap.gold, overlap.response
        links = len(overlap.aligned) - len(overlap.shared)
        return (
            links,
            len(gold.mentions) - len(gold.sizes),
            links,
            len(response.mentions) - len(response.sizes),
        )
