"""Which response mention stands for which gold mention, by the stages of the CorefUD scorer."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Set
from fractions import Fraction

from hcorefkit.document import EmptyNode
from hcorefkit.evaluation.assignment import earliest_best_pairs
from hcorefkit.evaluation.chains import Chains, Node

#: A gold mention, a response mention that could stand for it, and how well.
Candidate = tuple[int, int, Fraction]
Stage = Callable[[Chains, list[int], Chains, list[int]], Iterator[Candidate]]


def align(gold: Chains, response: Chains) -> dict[int, int]:
    """Gold mentions to response mentions, one to one, as indexes into each side's `mentions`."""
    aligned: dict[int, int] = {}
    if gold.document.empty_nodes and response.document.empty_nodes:
        aligned = _assign(_zeros_alike, gold, _zeros(gold), response, _zeros(response))
    found = response.index
    identical = {index: found[identity] for identity, index in gold.index.items() if identity in found}
    if aligned:
        taken = set(aligned.values())
        identical = {g: r for g, r in identical.items() if g not in aligned and r not in taken}
    aligned |= identical
    if gold.match != "exact":
        stage = _same_head if gold.match == "head" else _inside_with_head
        gold_left, response_left = _others(gold, aligned), _others(response, aligned.values())
        aligned |= _assign(stage, gold, gold_left, response, response_left)
    return aligned


def _zeros(side: Chains) -> list[int]:
    return [index for index, mention in enumerate(side.mentions) if side.zero_head(mention) is not None]


def _others(side: Chains, taken: Iterable[int]) -> list[int]:
    return sorted(set(range(len(side.mentions))).difference(taken))


def _assign(
    stage: Stage, gold: Chains, golds: list[int], response: Chains, responses: list[int]
) -> dict[int, int]:
    if not golds or not responses:
        return {}
    candidates = stage(gold, golds, response, responses)
    return earliest_best_pairs(
        {(g, r): weight for g, r, weight in candidates}, gold.position, response.position
    )


def _zeros_alike(
    gold: Chains, golds: list[int], response: Chains, responses: list[int]
) -> Iterator[Candidate]:
    by_sentence: dict[int, list[tuple[int, set[tuple[str, str]]]]] = {}
    for r, node in _zero_heads(response, responses):
        by_sentence.setdefault(response.document.sentences[node.sentence][0], []).append(
            (r, _dependencies(node))
        )
    for g, node in _zero_heads(gold, golds):
        wanted = _dependencies(node)
        for r, found in by_sentence.get(gold.document.sentences[node.sentence][0], ()):
            parents = _f1({parent for parent, _ in wanted}, {parent for parent, _ in found})
            if parents:
                yield g, r, 10 * _f1(wanted, found) + parents


def _zero_heads(side: Chains, indexes: list[int]) -> Iterator[tuple[int, EmptyNode]]:
    for index in indexes:
        if (head := side.zero_head(side.mentions[index])) is not None:
            yield index, side.document.empty_nodes[head]


def _dependencies(node: EmptyNode) -> set[tuple[str, str]]:
    """The (parent, relation) pairs of its DEPS column."""
    return {item.partition(":")[::2] for item in node.deps.split("|") if ":" in item}


def _f1(first: Set[object], second: Set[object]) -> Fraction:
    return Fraction(2 * len(first & second), len(first) + len(second) or 1)


def _same_head(gold: Chains, golds: list[int], response: Chains, responses: list[int]) -> Iterator[Candidate]:
    by_head: dict[Node, list[int]] = {}
    for r in responses:
        by_head.setdefault(response.head(response.mentions[r]), []).append(r)
    for g in golds:
        if rivals := by_head.get(gold.head(gold.mentions[g])):
            nodes = set(gold.nodes(gold.mentions[g]))
            for r in rivals:
                if shared := nodes.intersection(response.nodes(response.mentions[r])):
                    yield g, r, Fraction(len(shared), len(nodes))


def _inside_with_head(
    gold: Chains, golds: list[int], response: Chains, responses: list[int]
) -> Iterator[Candidate]:
    ordered = sorted((response.nodes(response.mentions[r]), r) for r in responses)
    for g in golds:
        nodes, head = gold.nodes(gold.mentions[g]), gold.head(gold.mentions[g])
        inside = set(nodes)
        for at in range(bisect_left(ordered, (nodes[:1],)), len(ordered)):
            found, r = ordered[at]
            if found[0] > head:
                break
            if head in found and inside.issuperset(found):
                yield g, r, Fraction(len(found), len(nodes))
