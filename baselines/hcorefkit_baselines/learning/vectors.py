"""Static word vectors from word2vec and fastText files."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hcorefkit.errors import InputError, Place
from hcorefkit.extras import require_extra
from hcorefkit.hindi.spelling import canonical

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE_MAGIC = b"\x80"


class WordVectors:
    """A vector file: word2vec text or binary, fastText `.vec` or `.bin`, or Kyubyong's `hi.tsv`."""

    def __init__(self, path: Path) -> None:
        require_extra("vectors", "reading a word-vector file")
        try:
            self._vectors = _reader(path)(str(path))
        except (ValueError, EOFError, NotImplementedError) as error:
            remedy = "Give a word2vec or fastText file, in text or (named .bin) binary form."
            raise InputError(f"cannot read word vectors: {error}", remedy, Place(str(path))) from None
        self.size: int = self._vectors.vector_size

    def table(self, words: Iterable[str]) -> NDArray[np.float32]:
        """[words, size], with zeros for the unknown."""
        rows = [self._vector(word) for word in words]
        return np.array(rows, dtype=np.float32).reshape(len(rows), self.size)

    def _vector(self, word: str) -> Any:
        for spelling in (canonical(word), word):
            if spelling in self._vectors:
                return self._vectors[spelling]
        return np.zeros(self.size)


def _reader(path: Path) -> Callable[[str], Any]:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    with path.open("rb") as file:
        magic = file.read(4)
    if magic == _FASTTEXT_MAGIC:
        return lambda name: load_facebook_vectors(name)
    if magic.startswith(_PICKLE_MAGIC):
        raise ValueError("it is a pickle, which can run code (for Kyubyong's vectors, use hi.tsv)")
    if path.suffix.lower() == ".tsv":
        return _bracketed_arrays
    return lambda name: KeyedVectors.load_word2vec_format(name, binary=".bin" in path.suffixes)


def _bracketed_arrays(name: str) -> Any:
    """Rows of index, word and a bracketed array that wraps over lines."""
    from gensim.models import KeyedVectors

    records = [record.split("\t") for record in Path(name).read_text(encoding="utf-8-sig").split("]\n")]
    rows = {word: array.strip("[] \n").split() for _, word, array in (r for r in records if r[0].strip())}
    if not rows:
        raise ValueError("it has no rows")
    table = np.array(list(rows.values()), dtype=np.float32)
    vectors = KeyedVectors(table.shape[1])
    vectors.add_vectors(list(rows), table)
    return vectors
