"""The coarse-to-fine span ranker: equations 1 to 6 of the paper."""

import numpy as np
import torch
from torch import Tensor, nn

from hcorefkit.document import Mention
from hcorefkit_baselines.deephcoref.settings import ResolverSettings
from hcorefkit_baselines.deephcoref.words import WordEncoder
from hcorefkit_baselines.learning.decoding import choices_from, clusters_from, join_entities
from hcorefkit_baselines.learning.layers import (
    BUCKETS,
    PairScorer,
    SpanVectors,
    beside,
    bucket,
    feed_forward,
    rows,
)
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.pruning import best_spans, scored_mentions
from hcorefkit_baselines.learning.ranking import NOBODY, antecedent_table, score_table
from hcorefkit_baselines.learning.subwords import Indexes

#: The coarse scorer looks this far back, and further for shared words. Most news articles fit whole.
_COARSE_REACH = 250
_SPANS_AT_ONCE = 1024


class Resolver(nn.Module):
    """Its methods take `words`, the output of `self.words`, so that the Bi-GRU runs once."""

    def __init__(self, settings: ResolverSettings) -> None:
        super().__init__()
        self.settings = settings
        self.words = WordEncoder(settings)
        self.spans = SpanVectors(self.words.size, settings.width_size)
        size, shape = self.spans.size, (settings.ffnn_size, settings.ffnn_layers, settings.ffnn_dropout)
        self.mention = feed_forward(size, *shape)
        self.coarse = nn.Linear(size, size, bias=False)
        nn.init.zeros_(self.coarse.weight)
        self.pair = PairScorer(size, BUCKETS, *shape)

    @torch.no_grad()
    def prune(self, words: Tensor, layout: Layout) -> list[Mention]:
        """The joint model's own candidates. Only those that go on are scored again with gradients."""
        fits = layout.fits(self.settings.max_span_width)
        starts, widths = np.nonzero(fits)
        blocks = (slice(n, n + _SPANS_AT_ONCE) for n in range(0, len(starts), _SPANS_AT_ONCE))
        found = [self.mention(self.spans(words, Spans(starts[b], starts[b] + widths[b] + 1))) for b in blocks]
        scores = torch.full(fits.shape, -torch.inf)
        scores[starts, widths] = torch.cat(found).squeeze(-1).float().cpu()
        return scored_mentions(scores, best_spans(scores, layout, self.settings.mention_ratio))

    def rank(self, words: Tensor, layout: Layout, spans: Spans) -> tuple[Indexes, Tensor]:
        """Each span's likeliest antecedents, and their scores after that of having none."""
        vectors = self.spans(words, spans)
        table, coarse = self._coarse(vectors, antecedent_table(layout, spans, _COARSE_REACH))
        roles = self.pair.roles(vectors)

        def fine(anaphors: Indexes, antecedents: Indexes) -> Tensor:
            scores: Tensor = self.pair(
                vectors, roles, anaphors, antecedents, bucket(anaphors - antecedents)[:, None]
            )
            return scores

        return table, score_table(table, fine, vectors) + nn.functional.pad(coarse, (1, 0))

    def link(self, words: Tensor, layout: Layout, mentions: list[Mention]) -> list[list[Mention]]:
        """Each mention takes its best antecedent. As in the paper, no singleton is predicted."""
        if not mentions:
            return []
        table, scores = self.rank(words, layout, Spans.covering(mentions))
        choices = choices_from(table, scores.softmax(-1))
        joinings = join_entities(choices, summed=False)
        return clusters_from(mentions, choices, joinings, "deephcoref", singleton_score=1.0)

    def _coarse(self, vectors: Tensor, table: Indexes) -> tuple[Indexes, Tensor]:
        """The best slots of `table` by both mention scores plus a bilinear score, and those sums."""
        own = self.mention(vectors).squeeze(-1).float()
        blocks = []
        for start in range(0, len(table), _SPANS_AT_ONCE):
            block = slice(start, start + _SPANS_AT_ONCE)
            earlier, columns = np.unique(table[block].clip(0), return_inverse=True)
            bilinear = self.coarse(vectors[block]) @ rows(vectors, earlier).T
            summed = bilinear.float() * self.spans.size**-0.5 + own[block, None] + rows(own, earlier)
            blocks.append(summed.gather(1, beside(own, columns.reshape(table[block].shape))))
        scores = torch.cat(blocks).masked_fill(beside(own, table == NOBODY), -torch.inf)
        best = scores.topk(min(self.settings.max_antecedents, table.shape[1]))
        return np.take_along_axis(table, best.indices.cpu().numpy(), axis=1), best.values
