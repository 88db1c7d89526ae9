"""The table of static vectors that a model carries with it, so that running it needs no other file."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import msgspec
import torch
from torch import Tensor

from hcorefkit.errors import InputError, Place
from hcorefkit.hindi.spelling import canonical
from hcorefkit_baselines.learning.encoders import load_encoder, load_subwords
from hcorefkit_baselines.learning.vectors import WordVectors

KEYS = "vocabulary.json"
_WORD_START, _WORD_END = "▁", "▕"
_LONGEST_KEY = 40
_HINDI_PIECE = re.compile(r"▁?(?:[\u0900-\u097f]+|[0-9.,()'\"?:-])")


class _RankedVectors(WordVectors):
    def commonest(self, count: int) -> list[str]:
        """word2vec and fastText write their words in order of frequency."""
        return list(self._vectors.index_to_key[:count])


class VectorTable:
    """One row for each key. A key is a word between its two marks, or a piece of one.

    A word's vector is the mean of its longest pieces from the left, and zero when it has none.
    """

    def __init__(self, keys: Sequence[str], rows: Tensor) -> None:
        self.keys = keys
        self.rows = rows.half().float()  # as they will be saved
        self._indexes = {key: index for index, key in enumerate(keys)}

    @classmethod
    def from_file(cls, path: Path, words: Iterable[str], commonest: int) -> Self:
        """The vectors of `words` and of the file's `commonest` words."""
        if not path.is_file():
            raise InputError("no such vector file", "Check the setting `vectors`.", Place(str(path)))
        vectors = _RankedVectors(path)
        spellings = {canonical(word): word for word in (*vectors.commonest(commonest), *words)}
        rows = torch.from_numpy(vectors.table(spellings.values()))
        known = rows.any(dim=1)
        keys = [
            f"{_WORD_START}{word}{_WORD_END}"
            for word, has in zip(spellings, known.tolist(), strict=True)
            if has
        ]
        return cls(keys, rows[known])

    @classmethod
    def from_encoder(cls, encoder: str, dimensions: int) -> Self:
        """The Devanagari pieces of an encoder's embedding table, reduced to their principal components."""
        pieces: dict[str, int] = load_subwords(encoder).tokenizer.get_vocab()
        if "##ा" in pieces:  # WordPiece marks the pieces that continue a word, SentencePiece the first
            pieces = {p[2:] if p.startswith("##") else _WORD_START + p: index for p, index in pieces.items()}
        keys = sorted(filter(_HINDI_PIECE.fullmatch, pieces))
        rows = load_encoder(encoder).get_input_embeddings().weight[[pieces[key] for key in keys]]
        rows = rows - rows.mean(dim=0)
        reduced = rows @ torch.linalg.svd(rows, full_matrices=False).Vh[:dimensions].T
        return cls(keys, reduced / reduced.std() / 2)

    @classmethod
    def read(cls, folder: Path, rows: Tensor) -> Self:
        try:
            keys = msgspec.json.decode((folder / KEYS).read_text(encoding="utf-8-sig"), type=list[str])
            if len(keys) != len(rows):
                raise ValueError(f"{len(keys)} entries for {len(rows)} vectors")
        except (OSError, ValueError, msgspec.DecodeError) as error:
            remedy = "Copy the model folder again, whole, or train it again."
            raise InputError(
                f"cannot read the vocabulary: {error}", remedy, Place(str(folder / KEYS))
            ) from None
        return cls(keys, rows)

    def write_keys(self, folder: Path) -> None:
        (folder / KEYS).write_bytes(msgspec.json.encode(self.keys) + b"\n")

    def lookup(self, words: Sequence[str]) -> Tensor:
        """[words, dimensions]"""
        pieces: list[int] = []
        offsets = []
        for word in words:
            offsets.append(len(pieces))
            pieces += self._pieces(word)
        indexes, starts = (torch.tensor(values, dtype=torch.long) for values in (pieces, offsets))
        return torch.nn.functional.embedding_bag(indexes, self.rows, starts, mode="mean")

    def _pieces(self, word: str) -> list[int]:
        marked = f"{_WORD_START}{canonical(word)[:_LONGEST_KEY]}{_WORD_END}"
        found, start = [], 0
        while start < len(marked):
            end = next(
                (end for end in range(len(marked), start, -1) if marked[start:end] in self._indexes), None
            )
            if end:
                found.append(self._indexes[marked[start:end]])
            start = end or start + 1
        return found
