"""What the page stores about one document, for its script to draw."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from hcorefkit.analysis.comparison import Comparison
from hcorefkit.analysis.kinds import KINDS
from hcorefkit.analysis.records import CoreferenceError
from hcorefkit.document import Document, Mention
from hcorefkit.hindi.pronouns import pronoun
from hcorefkit.views.pieces import Pieces

Json = dict[str, Any]


class _DrawnSide:
    """Chains and their mentions. Links, twins and errors refer to a mention by its place in reading order."""

    def __init__(self, document: Document, chains: Sequence[Sequence[Mention]], pieces: Pieces) -> None:
        placed = [
            (pieces.spans(document, m), number, m) for number, chain in enumerate(chains) for m in chain
        ]
        placed.sort(key=lambda entry: (entry[0][0][0], -entry[0][-1][1]))
        self.places = {mention: place for place, (_, _, mention) in enumerate(placed)}
        by_spans = {mention.spans: place for mention, place in self.places.items() if mention.spans}
        self.mentions: list[Json] = []
        self._names: dict[int, tuple[bool, int]] = {}
        for place, (spans, chain, mention) in enumerate(placed):
            entry: Json = {"chain": chain, "spans": spans}
            if mention.links:
                entry["links"] = [
                    (by_spans.get(k.target), k.kind, _rounded(k.confidence)) for k in mention.links
                ]
            if (score := _rounded(mention.score)) is not None:
                entry["score"] = score
            self.mentions.append(entry)
            # A chain is named by its first mention that is not a pronoun.
            name = not mention.spans or pronoun(pieces.words[spans[-1][1] - 1]) is not None, place
            self._names[chain] = min(name, self._names.get(chain, name))

    def chain_order(self) -> Iterable[int]:
        """The chains by first mention."""
        return self._names.keys()

    def to_json(self, labels: Mapping[int, int]) -> Json:
        chains = [(labels[chain], place) for chain, (_, place) in sorted(self._names.items())]
        return {"chains": chains, "mentions": self.mentions}


def _rounded(probability: float | None) -> float | None:
    # JSON has no NaN, and `float` also takes numpy's numbers.
    return round(float(probability), 3) if probability is not None and 0 <= probability <= 1 else None


def _content(pieces: Pieces, sides: list[Json], errors: Sequence[object] = ()) -> Json:
    return {
        "words": pieces.words,
        "spaces": pieces.spaces,
        "rows": pieces.rows,
        "sides": sides,
        "errors": errors,
    }


def document_content(document: Document) -> Json:
    chains = [entity.mentions for entity in document.entities if entity.mentions]
    pieces = Pieces(document, ((document, mention) for chain in chains for mention in chain))
    side = _DrawnSide(document, chains, pieces)
    # Singletons take the last numbers, so that chains near each other differ in colour.
    order = sorted(side.chain_order(), key=lambda chain: len(chains[chain]) == 1)
    return _content(pieces, [side.to_json(dict(zip(order, count(1))))])


def comparison_content(comparison: Comparison) -> Json:
    sides = comparison.gold, comparison.response
    pieces = Pieces(comparison.text, ((side.document, m) for side in sides for m in side.mentions.values()))
    gold, response = (
        _DrawnSide(side.document, [[side.mentions[n] for n in chain] for chain in side.chains], pieces)
        for side in sides
    )
    shared: Counter[tuple[int, int]] = Counter()
    for number, mention in comparison.gold.mentions.items():
        if twin := comparison.response.mentions.get(comparison.transformation.as_given(number)):
            left, right = gold.mentions[gold.places[mention]], response.mentions[response.places[twin]]
            left["twin"], right["twin"] = response.places[twin], gold.places[mention]
            shared[left["chain"], right["chain"]] += 1
    errors = [
        (
            KINDS[error.kind].code,
            f"{error.kind}: {error.explanation}",
            _leader(error),
            [gold.places[mention] for mention in error.gold],
            [response.places[mention] for mention in error.response],
        )
        for error in comparison.errors
    ]
    gold_labels = dict(zip(gold.chain_order(), count(1)))
    labels = _response_labels(response.chain_order(), gold_labels, shared)
    return _content(pieces, [gold.to_json(gold_labels), response.to_json(labels)], errors)


def _leader(error: CoreferenceError) -> int:
    """Which of the error's gold and response mentions it is described by, the response's if both fit."""
    extents = [(m.start, m.end) if m.spans else None for m in (*error.gold, *error.response)]
    places = {extent: place for place, extent in enumerate(extents)}
    return places.get((error.start, error.end), 0)


def _response_labels(
    chains: Iterable[int], gold_labels: Mapping[int, int], shared: Counter[tuple[int, int]]
) -> dict[int, int]:
    """A response chain takes the number, and so the colour, of the free gold chain it shares most with."""
    free = dict(gold_labels)
    labels = {}
    for (gold_chain, chain), _ in shared.most_common():
        if gold_chain in free and chain not in labels:
            labels[chain] = free.pop(gold_chain)
    return labels | dict(zip((chain for chain in chains if chain not in labels), count(len(gold_labels) + 1)))
