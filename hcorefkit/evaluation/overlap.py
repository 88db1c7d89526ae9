"""The table that metrics read: how many mentions each gold chain shares with each response chain."""

from collections import Counter

from hcorefkit.evaluation.alignment import align
from hcorefkit.evaluation.chains import Chains


class Overlap:
    """One document's two sides, aligned.

    `shared` maps (gold chain, response chain) to their number of aligned mentions, and has no zeros.
    `aligned` maps a gold mention to its response mention. Chains index `gold.sizes` and `response.sizes`;
    mentions index `gold.mentions` and `response.mentions`.
    """

    def __init__(self, gold: Chains, response: Chains) -> None:
        self.gold = gold
        self.response = response
        self.aligned = align(gold, response)
        gold_chains = map(gold.chain_of.__getitem__, self.aligned)
        response_chains = map(response.chain_of.__getitem__, self.aligned.values())
        self.shared: dict[tuple[int, int], int] = Counter(zip(gold_chains, response_chains, strict=True))
