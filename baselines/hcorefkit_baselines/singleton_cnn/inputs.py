"""Candidates as tensors, computed once for all epochs."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from hcorefkit.document import Document, Mention
from hcorefkit_baselines.singleton_cnn.features import FEATURE_COUNTS, binary_features
from hcorefkit_baselines.singleton_cnn.settings import CnnSettings
from hcorefkit_baselines.singleton_cnn.vectors import VectorTable

LONGEST_MENTION = 10


class Inputs(NamedTuple):
    """One row a candidate. `words` and `context` index `vectors`, whose row 0 is the padding."""

    vectors: Tensor
    words: Tensor
    context: Tensor
    features: Tensor

    def select(self, rows: Tensor | slice) -> "Inputs":
        return Inputs(self.vectors, self.words[rows], self.context[rows], self.features[rows])

    def to(self, device: torch.device) -> "Inputs":
        return Inputs(*(tensor.to(device) for tensor in self))


def candidates_of(document: Document) -> list[Mention]:
    return [mention for mention in document.mentions if mention.spans]


def encode(documents: Sequence[Document], table: VectorTable, settings: CnnSettings) -> Inputs:
    """The candidates of all `documents`, in order."""
    numbers: dict[str, int] = {}
    words, context, features = [], [], []
    for document in documents:
        ids = [numbers.setdefault(word, len(numbers) + 1) for word in document.words]
        mentions = candidates_of(document)
        for mention in mentions:
            # Hindi puts the head last, so a long mention keeps its end.
            words.append([ids[word] for word in mention.word_indexes[-LONGEST_MENTION:]])
            first, last = document.sentences[document.sentence_of(mention.start)]
            left = ids[max(first, mention.start - settings.context) : mention.start]
            context.append(left + ids[mention.end : min(last, mention.end + settings.context)])
        features += binary_features(document, mentions, settings.features) if mentions else []
    vectors = torch.nn.functional.pad(table.lookup(list(numbers)), (0, 0, 1, 0))
    flags = torch.tensor(features, dtype=torch.float32).reshape(len(words), FEATURE_COUNTS[settings.features])
    return Inputs(vectors, _padded(words), _padded(context), flags)


def _padded(rows: list[list[int]]) -> Tensor:
    width = max(map(len, rows), default=0)
    return torch.tensor([row + [0] * (width - len(row)) for row in rows], dtype=torch.long).reshape(
        len(rows), width
    )
