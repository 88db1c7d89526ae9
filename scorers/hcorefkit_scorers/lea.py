"""LEA (Moosavi and Strube, 2016): the share of each chain's links that is found, weighted by its size."""

from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class Lea(Metric):
    label = "LEA"

    def count(self, overlap: Overlap) -> Counts:
        gold, response = overlap.gold.sizes, overlap.response.sizes
        recalled = precise = 0.0
        for (g, r), shared in overlap.shared.items():
            if shared > 1:
                # size * links(shared) / links(size), where links(n) = n(n - 1) / 2
                recalled += shared * (shared - 1) / (gold[g] - 1)
                precise += shared * (shared - 1) / (response[r] - 1)
            elif gold[g] == response[r] == 1:  # a singleton's link to itself
                recalled += 1
                precise += 1
        return recalled, sum(gold), precise, sum(response)
