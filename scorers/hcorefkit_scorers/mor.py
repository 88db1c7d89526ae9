"""Mention overlap ratio (Žabokrtský et al., 2022): shared nodes, whatever the chains and heads."""

from collections import Counter

from hcorefkit.evaluation.assignment import best_total
from hcorefkit.evaluation.chains import Node
from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class MentionOverlap(Metric):
    label = "MOR"

    def count(self, overlap: Overlap) -> Counts:
        gold = list(map(overlap.gold.nodes, overlap.gold.mentions))
        response = list(map(overlap.response.nodes, overlap.response.mentions))
        covering: dict[Node, list[int]] = {}
        for r, nodes in enumerate(response):
            for node in nodes:
                covering.setdefault(node, []).append(r)
        shared = Counter(
            (g, r) for g, nodes in enumerate(gold) for node in nodes for r in covering.get(node, ())
        )
        total = best_total(shared)
        return total, sum(map(len, gold)), total, sum(map(len, response))
