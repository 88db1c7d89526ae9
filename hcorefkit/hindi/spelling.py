"""One spelling for words that are typed in several ways. For comparing only: output keeps the original."""

import unicodedata
from functools import lru_cache

DANDA = "।"
_SAME = str.maketrans("०१२३४५६७८९“”‘’–—", "0123456789\"\"''--", "\u200b\u200c\u200d\u2060\ufeff\u00ad")
_WHOLE_WORDS = {"|": DANDA, ".": DANDA, "॥": DANDA, "||": DANDA, "-JOIN": "-"}
_LOOSE = str.maketrans({"\u093c": None, "ँ": "ं", "ऩ": "न", "ऱ": "र", "ऴ": "ळ"})


@lru_cache(maxsize=1 << 16)
def canonical(word: str) -> str:
    """The word with one encoding of nukta, ASCII digits, no invisible joiners, and `।` for any full stop."""
    spelled = unicodedata.normalize("NFC", word.translate(_SAME)) or word
    return _WHOLE_WORDS.get(spelled, spelled)


@lru_cache(maxsize=1 << 16)
def folded(word: str) -> str:
    """`canonical`, also blind to nukta, candrabindu and Latin case: the key for lexicons and string match."""
    return canonical(word).translate(_LOOSE).casefold()
