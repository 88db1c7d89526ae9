"""Documents that repeat one another, whatever their names and spelling."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from hcorefkit.document import Document
from hcorefkit.hindi.spelling import folded
from hcorefkit.linking import DisjointSets

_RUN_LENGTH = 4
_SHARED_FRACTION = 0.5
# A stock phrase remembers only its first few documents, which keeps the time linear.
_DOCUMENTS_PER_RUN = 8


def duplicate_groups(documents: Iterable[Document]) -> list[list[int]]:
    """The groups of two or more documents with the same text, as sorted indexes, in order of appearance.

    Two documents are the same when at least half of the shorter one's runs of four words are in the
    other. Punctuation, letter case, nukta and the script of digits are ignored.
    """
    holders: dict[int, tuple[int, ...]] = {}
    sizes: list[int] = []
    sets: DisjointSets[int] = DisjointSets()
    for index, document in enumerate(documents):
        runs = _runs(document)
        sizes.append(len(runs))
        shared: Counter[int] = Counter()
        alone = (index,)
        for run in runs:
            earlier = holders.setdefault(run, alone)
            if earlier is not alone:
                shared.update(earlier)
                if len(earlier) < _DOCUMENTS_PER_RUN:
                    holders[run] = earlier + alone
        for other, count in shared.items():
            if count >= _SHARED_FRACTION * min(len(runs), sizes[other]):
                sets.join(other, index)
    return [group for group in sets.groups(range(len(sizes))) if len(group) > 1]


@lru_cache(maxsize=1 << 16)
def _comparable(word: str) -> str:
    spelled = folded(word)
    return spelled if any(map(str.isalnum, spelled)) else ""


def _runs(document: Document) -> set[int]:
    words = list(filter(None, map(_comparable, document.words)))
    if len(words) < _RUN_LENGTH:
        return {hash(tuple(words))} if words else set()
    return set(map(hash, zip(*(words[offset:] for offset in range(_RUN_LENGTH)), strict=False)))
