"""One spelling for words that are typed in several ways. For comparing only: output keeps the original."""

import unicodedata
from functools import lru_cache

DANDA = "।"
ELLIPSIS = "…"
#: The characters that people type to end a statement.
FULL_STOPS = ".|।॥"

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
# The treebank has almost no double quotes, so models must see every quote as a single one.
_SAME = str.maketrans('०१२३४५६७८९"“”‘’–—‐‑॰', "0123456789'''''----.", _INVISIBLE)
_WHOLE_WORDS = {"-JOIN": "-", "--": "-", "''": "'"}
_LOOSE = str.maketrans({"\u093c": None, "ँ": "ं", "ऩ": "न", "ऱ": "र", "ऴ": "ळ"})


@lru_cache(maxsize=1 << 16)
def canonical(word: str) -> str:
    """The word with one form of nukta, quote and dash, ASCII digits, no joiners, and `।` for a full stop."""
    spelled = unicodedata.normalize("NFC", word.translate(_SAME)) or word
    if spelled and not spelled.strip(FULL_STOPS):
        return DANDA if len(spelled) <= 2 else ELLIPSIS
    return _WHOLE_WORDS.get(spelled, spelled)


@lru_cache(maxsize=1 << 16)
def folded(word: str) -> str:
    """`canonical`, also blind to nukta, candrabindu and Latin case: the key for lexicons and string match."""
    return canonical(word).translate(_LOOSE).casefold()


def lexicon(words: str) -> frozenset[str]:
    """The `folded` forms of space-separated words."""
    return frozenset(map(folded, words.split()))
