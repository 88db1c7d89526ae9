"""CEAF (Luo, 2005): the best one-to-one pairing of gold chains with response chains."""

from hcorefkit.evaluation.assignment import best_total
from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class CeafMentions(Metric):
    label = "CEAFm"

    def count(self, overlap: Overlap) -> Counts:
        total = best_total(overlap.shared)
        return total, len(overlap.gold.mentions), total, len(overlap.response.mentions)


class CeafEntities(Metric):
    label = "CEAFφ4"

    def count(self, overlap: Overlap) -> Counts:
        gold, response = overlap.gold.sizes, overlap.response.sizes
        total = best_total({(g, r): 2 * n / (gold[g] + response[r]) for (g, r), n in overlap.shared.items()})
        return total, len(gold), total, len(response)
