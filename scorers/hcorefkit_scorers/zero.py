"""The CorefUD scorer's zero score: whether each anaphoric zero is linked to an earlier mention."""

from collections.abc import Iterator

from hcorefkit.evaluation.chains import Chains
from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class ZeroAnaphora(Metric):
    label = "zero"

    def count(self, overlap: Overlap) -> Counts:
        gold, response = overlap.gold, overlap.response
        if not (gold.document.empty_nodes or response.document.empty_nodes):
            return 0, 0, 0, 0
        later = {index for chain in _in_order(response) for index in chain[1:]}
        right = anaphors = 0
        judged = set()
        for chain in _in_order(gold):
            reached = set()  # the response chains of this chain's earlier mentions
            for rank, index in enumerate(chain):
                counterpart = overlap.aligned.get(index)
                is_anaphor = rank > 0 and _is_zero(gold, index)
                anaphors += is_anaphor
                if counterpart is None:
                    continue
                if is_anaphor and counterpart in later:
                    judged.add(counterpart)
                    right += response.chain_of[counterpart] in reached
                reached.add(response.chain_of[counterpart])
        spurious = sum(_is_zero(response, index) for index in later - judged)
        return right, anaphors, right, len(judged) + spurious


def _in_order(side: Chains) -> Iterator[list[int]]:
    start = 0
    for size in side.sizes:
        yield sorted(range(start, start + size), key=side.position)
        start += size


def _is_zero(side: Chains, index: int) -> bool:
    return side.zero_head(side.mentions[index]) is not None
