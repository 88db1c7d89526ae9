"""BLANC (Luo et al., 2014): the mean score of same-chain pairs and different-chain pairs."""

from collections.abc import Collection
from operator import mul

from hcorefkit.evaluation.metric import Counts, Figures, Metric
from hcorefkit.evaluation.overlap import Overlap


class Blanc(Metric):
    """Its counts are the usual four for same-chain pairs, then four for different-chain pairs."""

    label = "BLANC"

    def count(self, overlap: Overlap) -> Counts:
        by_gold, by_response = [0] * len(overlap.gold.sizes), [0] * len(overlap.response.sizes)
        for (g, r), shared in overlap.shared.items():
            by_gold[g] += shared
            by_response[r] += shared
        gold_same, gold_apart = _pairs(overlap.gold.sizes)
        response_same, response_apart = _pairs(overlap.response.sizes)
        same, _ = _pairs(overlap.shared.values())
        # Of the aligned pairs that gold keeps apart, leave out those that the response joins.
        apart = _pairs(by_gold)[1] - (_pairs(by_response)[0] - same)
        return same, gold_same, same, response_same, apart, gold_apart, apart, response_apart

    def figures(self, counts: Counts) -> Figures:
        active = [
            Figures.from_counts(recalled, gold, precise, response)
            for recalled, gold, precise, response in (counts[:4], counts[4:])
            if gold or (response and self.settings.blanc == "corefud")
        ]
        if not active:
            return Figures(0.0, 0.0, 0.0)
        return Figures(*(sum(values) / len(active) for values in zip(*active, strict=True)))


def _pairs(sizes: Collection[int]) -> tuple[int, int]:
    """How many pairs of mentions lie within one of these groups, and how many across two."""
    total, squares = sum(sizes), sum(map(mul, sizes, sizes))
    return (squares - total) // 2, (total * total - squares) // 2
