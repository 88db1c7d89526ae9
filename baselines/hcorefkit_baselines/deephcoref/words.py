"""Words in context: mixed encoder layers, static vectors and a character CNN, through a Bi-GRU."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.hindi.spelling import canonical
from hcorefkit_baselines.deephcoref.features import frozen_encoder
from hcorefkit_baselines.deephcoref.highway import HighwayGRU
from hcorefkit_baselines.deephcoref.settings import CHARACTERS_A_WORD, DetectorSettings
from hcorefkit_baselines.learning.layout import Layout
from hcorefkit_baselines.learning.vectors import WordVectors

_PADDING, _OTHER = 0, 1
_CHARACTER_IDS = {chr(code): n for n, code in enumerate([*range(0x20, 0x7F), *range(0x900, 0x980)], start=2)}
_SENTENCES_AT_ONCE, _PADDED_WORDS_AT_ONCE = 64, 32_768


class WordInputs(NamedTuple):
    layout: Layout
    features: Tensor  # [words, layers, size]
    vectors: Tensor  # [words, vector size], which may be 0
    characters: Tensor  # [words, characters]


class InputMaker:
    """Turns a document into what the networks read."""

    def __init__(self, settings: DetectorSettings, device: torch.device) -> None:
        self.encoder = frozen_encoder(settings.encoder, device)
        self.vectors = WordVectors(Path(settings.vectors)) if settings.vectors else None
        widest = 0 if self.vectors else self.encoder.embeddings.shape[1]
        self.stand_in_size = min(settings.stand_in_size, widest)
        self.sizes = {
            "feature_layers": self.encoder.layers,
            "feature_size": self.encoder.size,
            "vector_size": self.vectors.size if self.vectors else self.stand_in_size,
            "stand_in_size": self.stand_in_size,
        }
        if settings.feature_size and any(
            getattr(settings, name) != size for name, size in self.sizes.items()
        ):
            cause = (
                f"the encoder {settings.encoder} or the vector file is not what this model was trained with"
            )
            raise UsageError(cause, "Name a copy of the same one, or train a model for this one.")

    def __call__(self, document: Document, features: Tensor) -> WordInputs:
        words = document.words
        if self.vectors:
            vectors = torch.from_numpy(self.vectors.table(words))
        elif self.stand_in_size:
            vectors = self.encoder.static_vectors(words, self.stand_in_size)
        else:
            vectors = torch.zeros(len(words), 0)
        characters = torch.tensor([_spell(word) for word in words])
        tensors = (tensor.to(self.encoder.device) for tensor in (features, vectors, characters))
        return WordInputs(Layout([document]), *tensors)


def _spell(word: str) -> list[int]:
    # The end of a long word is kept: Hindi inflects there.
    ids = [_CHARACTER_IDS.get(character, _OTHER) for character in canonical(word)[-CHARACTERS_A_WORD:]]
    return ids + [_PADDING] * (CHARACTERS_A_WORD - len(ids))


def sentence_groups(lengths: Sequence[int]) -> Iterator[list[int]]:
    """A group is padded to its longest sentence, so a huge one gets few companions."""
    group: list[int] = []
    for length in lengths:
        padded = (len(group) + 1) * max([length, *group])
        if group and (len(group) == _SENTENCES_AT_ONCE or padded > _PADDED_WORDS_AT_ONCE):
            yield group
            group = []
        group.append(length)
    yield group


class WordEncoder(nn.Module):
    def __init__(self, settings: DetectorSettings) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.zeros(settings.feature_layers))
        self.scale = nn.Parameter(torch.ones(()))
        self.characters = nn.Embedding(len(_CHARACTER_IDS) + 2, settings.character_size, padding_idx=_PADDING)
        self.filters = nn.ModuleList(
            nn.Conv1d(settings.character_size, settings.filters, width) for width in settings.filter_widths
        )
        self.dropout = nn.Dropout(settings.word_dropout)
        spelling_size = settings.filters * len(settings.filter_widths)
        inputs = settings.feature_size + settings.vector_size + spelling_size
        shape = inputs, settings.gru_size, settings.gru_layers
        dropout = settings.gru_dropout if settings.gru_layers > 1 else 0
        self.gru = (
            HighwayGRU(*shape, dropout)
            if settings.highway
            else nn.GRU(*shape, dropout=dropout, bidirectional=True)
        )
        self.size = 2 * settings.gru_size

    def forward(self, inputs: WordInputs) -> Tensor:
        """[words, size]. The GRU reads each sentence by itself."""
        states, start = [], 0
        for group in sentence_groups(inputs.layout.sentence_lengths):
            embedded = self._embed(inputs, slice(start, start := start + sum(group)))
            packed, _ = self.gru(pack_sequence(list(embedded.split(group)), enforce_sorted=False))
            states += unpack_sequence(packed)
        result: Tensor = self.dropout(torch.cat(states))
        return result

    def _embed(self, inputs: WordInputs, words: slice) -> Tensor:
        mixed = self.scale * torch.einsum("l,wls->ws", self.mix.softmax(0), inputs.features[words].float())
        characters = self.characters(inputs.characters[words]).transpose(1, 2)
        spelled = [convolve(characters).relu().amax(-1) for convolve in self.filters]
        embedded: Tensor = self.dropout(torch.cat([mixed, inputs.vectors[words], *spelled], dim=-1))
        return embedded
