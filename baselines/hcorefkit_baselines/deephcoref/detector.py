"""The separate biaffine mention detector (Yu et al. 2020)."""

from math import inf

from torch import Tensor, nn

from hcorefkit.document import Mention
from hcorefkit_baselines.deephcoref.settings import DetectorSettings
from hcorefkit_baselines.deephcoref.words import WordEncoder, WordInputs
from hcorefkit_baselines.learning.layers import Biaffine
from hcorefkit_baselines.learning.pruning import best_spans, scored_mentions


class Detector(nn.Module):
    def __init__(self, settings: DetectorSettings) -> None:
        super().__init__()
        self.settings = settings
        self.words = WordEncoder(settings)
        self.biaffine = Biaffine(self.words.size, settings.ffnn_size, settings.ffnn_dropout)

    def forward(self, inputs: WordInputs) -> Tensor:
        """[words, width] logits of all spans."""
        words = self.words(inputs)
        return self.biaffine.of_all(self.biaffine(words, words), inputs.layout, self.settings.max_span_width)

    def detect(self, inputs: WordInputs, *, high_f1: bool = False) -> list[Mention]:
        """A fixed number of spans a word or, for `high_f1`, those more likely than not."""
        scores = self(inputs)
        ratio, floor = (self.settings.max_span_width, 0.0) if high_f1 else (self.settings.mention_ratio, -inf)
        return scored_mentions(scores, best_spans(scores, inputs.layout, ratio, floor))
