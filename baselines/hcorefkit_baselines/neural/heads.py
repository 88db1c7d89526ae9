"""The layers above the encoder: mention scores and antecedent scores."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from hcorefkit_baselines.learning.layers import Biaffine, PairScorer, SpanVectors, beside, rows
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.ranking import score_table
from hcorefkit_baselines.learning.subwords import Indexes
from hcorefkit_baselines.neural.pair_features import CATEGORIES, PairFeatures
from hcorefkit_baselines.neural.settings import Settings

_WIDTH_SIZE = 32


class Reading(NamedTuple):
    """What both halves need of a text: a vector a word, and the factors of its mention scores."""

    words: Tensor
    factors: tuple[Tensor, Tensor]


class Heads(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.width = settings.max_span_width
        self.dropout = nn.Dropout(settings.dropout)
        self.mention = Biaffine(2 * settings.encoder_size, settings.hidden, settings.dropout)
        self.spans = SpanVectors(settings.encoder_size, _WIDTH_SIZE)
        self.project = nn.Sequential(
            nn.Linear(self.spans.size, settings.span_size), nn.LayerNorm(settings.span_size), self.dropout
        )
        self.pair = PairScorer(settings.span_size, CATEGORIES, settings.hidden, 2, settings.dropout)

    def read(self, words: Tensor, layout: Layout) -> Reading:
        """A span's edge is told by the word outside it as much as by the word inside."""
        words = self.dropout(words.float())
        ends_sentence = layout.room == 1
        before = words.roll(1, 0).masked_fill(beside(words, np.roll(ends_sentence, 1))[:, None], 0)
        after = words.roll(-1, 0).masked_fill(beside(words, ends_sentence)[:, None], 0)
        return Reading(words, self.mention(torch.cat([before, words], -1), torch.cat([words, after], -1)))

    def mention_scores(self, reading: Reading, layout: Layout) -> Tensor:
        """[words, width] logits of all spans."""
        return self.mention.of_all(reading.factors, layout, self.width)

    def antecedent_scores(
        self, reading: Reading, features: PairFeatures, table: Indexes, given: np.ndarray | None = None
    ) -> Tensor:
        """[spans, 1 + slots]. A pair pays for doubt that either span is a mention, unless that is `given`."""
        spans: Spans = features.spans
        doubt = nn.functional.logsigmoid(self.mention.of(reading.factors, spans))
        if given is not None:
            doubt = doubt.masked_fill(beside(doubt, given), 0)
        vectors = self.project(self.spans(reading.words, spans))
        roles = self.pair.roles(vectors)

        def score(anaphors: Indexes, antecedents: Indexes) -> Tensor:
            fit: Tensor = self.pair(vectors, roles, anaphors, antecedents, features(anaphors, antecedents))
            return fit + rows(doubt, anaphors) + rows(doubt, antecedents)

        return score_table(table, score, vectors)
