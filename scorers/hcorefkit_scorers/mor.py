"""Mention overlap ratio (Žabokrtský et al., 2022): shared nodes, whatever the chains and heads."""

from collections import Counter

from hcorefkit.evaluation.assignment import best_total
from hcorefkit.evaluation.chains import Node
from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class MentionOverlap(Metric):
    label = "MOR"

    def count(self, overlap: Overlap) -> Counts:
        gold, response = dict(enumerate(overlap.gold.mentions)), dict(enumerate(overlap.response.mentions))
        # Pairing two mentions of the same words never costs the others more than it gains.
        same = 0
        for g, r in overlap.aligned.items():
            if gold[g].spans == response[r].spans and not (gold[g].empty_nodes or response[r].empty_nodes):
                same += sum(end - start for start, end in gold[g].spans)
                del gold[g], response[r]
        wanted = list(map(overlap.gold.nodes, gold.values()))
        found = list(map(overlap.response.nodes, response.values()))
        total = same + best_total(_shared_nodes(wanted, found))
        return total, same + sum(map(len, wanted)), total, same + sum(map(len, found))


def _shared_nodes(gold: list[list[Node]], response: list[list[Node]]) -> Counter[tuple[int, int]]:
    covering: dict[Node, list[int]] = {}
    for r, nodes in enumerate(response):
        for node in nodes:
            covering.setdefault(node, []).append(r)
    return Counter((g, r) for g, nodes in enumerate(gold) for node in nodes for r in covering.get(node, ()))
