"""The adapted encoder in int8 for CPUs: built once and kept in the cache folder."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np
from filelock import FileLock
from tokenizers import Tokenizer

from hcorefkit.cache import cache_folder
from hcorefkit.output import naming_the_disk
from hcorefkit_baselines.learning.subwords import Subwords
from hcorefkit_baselines.neural.int8_runtime import Int8Encoder, largest_weight

#: Raise this when the stored files change, so that older ones are not read.
_VERSION = 1
_GRAPH, _TOKENIZER, _WORDS, _POSITIONS = "graph.onnx", "tokenizer.json", "words.npy", "positions.npy"
_INDEX = "index.json"
#: Each new model adds a large build, so it clears away those that no run has opened for this long.
_KEPT_SECONDS = 30 * 24 * 3600

Source = Callable[[], tuple[Subwords, Any]]


class _Index(msgspec.Struct):
    """Written last. `sizes` shows whether a cache cleaner or a crash has since damaged the other files."""

    subwords: dict[str, int]
    sizes: dict[str, int]


def int8_encoder(key: str, source: Source) -> tuple[Subwords, Int8Encoder]:
    """`source` gives the tokenizer and the float encoder. It is called only if `key` is not yet cached."""
    folder = cache_folder() / "int8" / f"{key}-{_VERSION}-{largest_weight()}"
    with suppress(OSError):
        os.utime(folder)
    if not _is_whole(folder):
        try:
            _remove_unused(folder.parent)
            _build_once(folder, source)
        except OSError:
            # A full or read-only home, as in many containers, costs a build each run but no result.
            with TemporaryDirectory(ignore_cleanup_errors=True) as passing:
                _build(own := Path(passing) / "int8", *source())
                return _open(own)
    return _open(folder)


def _remove_unused(builds: Path) -> None:
    for graph in list(builds.glob(f"*-[0-9]*-[0-9]*/{_GRAPH}")):
        with suppress(OSError):  # another run is removing it, or it is another user's
            if time.time() - graph.parent.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(graph.parent)


def _build_once(folder: Path, source: Source) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        try:
            if not _is_whole(folder):
                _build(folder, *source())
        except BaseException:
            if not _is_whole(folder):  # half a build would only keep the disk full
                shutil.rmtree(folder, ignore_errors=True)
            raise


def _index(folder: Path) -> _Index:
    return msgspec.json.decode((folder / _INDEX).read_bytes(), type=_Index)


def _is_whole(folder: Path) -> bool:
    try:
        return all((folder / name).stat().st_size == size for name, size in _index(folder).sizes.items())
    except (OSError, msgspec.DecodeError):
        return False


def _build(folder: Path, subwords: Subwords, encoder: Any) -> None:
    from hcorefkit_baselines.neural.int8_graph import encoder_graph

    graph = encoder_graph(encoder, subwords)
    tables = encoder.embeddings
    first = getattr(tables, "padding_idx", -1) + 1  # RoBERTa's positions start after its padding id
    positions = tables.position_embeddings.weight[first:] + tables.token_type_embeddings.weight[0]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with naming_the_disk(folder):
        (folder / _GRAPH).write_bytes(graph)
        (folder / _TOKENIZER).write_text(subwords.tokenizer.to_str(), encoding="utf-8")
        np.save(folder / _WORDS, tables.word_embeddings.weight.half().numpy())
        np.save(folder / _POSITIONS, positions.numpy())
        for path in folder.iterdir():
            with path.open("r+b") as stored:
                os.fsync(stored.fileno())
        numbers = {f.name: getattr(subwords, f.name) for f in fields(subwords) if f.name != "tokenizer"}
        sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
        (folder / _INDEX).write_bytes(msgspec.json.encode(_Index(numbers, sizes)))


def _open(folder: Path) -> tuple[Subwords, Int8Encoder]:
    # Mapped, so that only the rows of subwords in use take memory.
    words, positions = np.load(folder / _WORDS, mmap_mode="r"), np.load(folder / _POSITIONS)
    encode = Int8Encoder(folder / _GRAPH, words, positions)
    return Subwords(Tokenizer.from_file(str(folder / _TOKENIZER)), **_index(folder).subwords), encode
