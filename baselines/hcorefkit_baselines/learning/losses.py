"""What the span models learn from: annotated documents as targets, and the losses against them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from hcorefkit.document import Document, Entity, Span
from hcorefkit_baselines.learning.layers import beside
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.ranking import NOBODY
from hcorefkit_baselines.learning.subwords import Indexes


class Targets:
    """A batch's mentions, by their covering spans in the `layout`.

    A mention with a `score` is model-labelled: it is a mention with that probability, and each of its links
    is right with its `confidence`. Any other mention, or one in a chain without confidences, belongs with the
    rest of its entity.
    """

    def __init__(self, documents: Sequence[Document], layout: Layout) -> None:
        self.probability: dict[Span, float] = {}
        self.entity: dict[Span, int] = {}
        self.soft_links: dict[Span, dict[Span, float]] = {}
        for document, (shift, _) in zip(documents, layout.bounds, strict=True):
            for entity in document.entities:
                number, weighed = len(self.entity), _has_weighed_links(entity)
                for mention in (mention for mention in entity.mentions if mention.spans):
                    span = mention.start + shift, mention.end + shift
                    self.entity.setdefault(span, number)
                    self.probability[span] = 1.0 if mention.score is None else mention.score
                    if mention.score is not None and weighed:
                        self.soft_links[span] = {
                            (link.target[0][0] + shift, link.target[-1][1] + shift): link.confidence
                            for link in mention.links
                            if link.target and link.confidence is not None
                        }


def _has_weighed_links(entity: Entity) -> bool:
    """Without confidences, all that a chain says is that its mentions belong together."""
    links = (link for mention in entity.mentions for link in mention.links)
    return len(entity.mentions) == 1 or any(link.confidence is not None for link in links)


def mention_loss(scores: Tensor, targets: Targets) -> Tensor:
    """Summed sigmoid cross-entropy over the [words, width] scores of all spans."""
    wanted = np.zeros(scores.shape, dtype=np.float32)
    for (start, end), probability in targets.probability.items():
        if end - start <= wanted.shape[1]:
            wanted[start, end - start - 1] = probability
    possible = scores.isfinite()
    losses = nn.functional.binary_cross_entropy_with_logits(
        scores.float().masked_fill(~possible, 0), beside(scores, wanted), reduction="none"
    )
    return (losses * possible).sum()


def antecedent_loss(scores: Tensor, table: Indexes, spans: Spans, targets: Targets) -> Tensor:
    """Summed over spans: the negative log of the probability of all right antecedents together, or for a
    model-labelled mention the cross-entropy with its links."""
    ranges = spans.ranges()
    entities = np.array([targets.entity.get(span, -1) for span in ranges], dtype=np.int64)
    right = (table != NOBODY) & (entities[table] == entities[:, None]) & (entities[:, None] >= 0)
    right = np.hstack([~right.any(1, keepdims=True), right])
    log_probabilities = scores.log_softmax(-1)
    marginal = log_probabilities.masked_fill(beside(scores, ~right), -torch.inf).logsumexp(-1)
    if not targets.soft_links:
        return -marginal.sum()
    soft = _soft_antecedents(ranges, table, targets)
    expected = (log_probabilities.clamp(min=-100) * beside(scores, soft)).sum(-1)
    return -torch.where(beside(scores, soft.sum(1) > 0), expected, marginal).sum()


def _soft_antecedents(ranges: list[Span], table: Indexes, targets: Targets) -> np.ndarray:
    numbers = {span: number for number, span in enumerate(ranges)}
    soft = np.zeros((len(table), 1 + table.shape[1]), dtype=np.float32)
    for span, row in numbers.items():
        if (links := targets.soft_links.get(span)) is None:
            continue
        for antecedent, confidence in links.items():
            if antecedent in numbers:
                soft[row, 1:][table[row] == numbers[antecedent]] = confidence
        soft[row, 0] = max(0.0, 1 - sum(links.values()))
    return soft
