"""WX, the romanisation that the Shakti tools use, to Devanagari."""

import re
import unicodedata
from functools import lru_cache

_VIRAMA = "\u094d"
_NUKTA = "\u093c"
_CONSONANTS = dict(
    zip("kKgGfcCjJFtTdDNwWxXnpPbBmyrlvSRsh", "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह", strict=True)
) | {"lY": "ळ", "rY": "ऱ", "nY": "ऩ"}
#: Each vowel as a letter of its own and as a sign on a consonant.
_VOWELS = dict(
    zip(
        ["a", "A", "i", "I", "u", "U", "q", "Q", "L", "e", "E", "o", "O", "EY", "OY", "eV", "oV"],
        zip("अआइईउऊऋॠऌएऐओऔऍऑऎऒ", ["", *"ािीुूृॄॢेैोौॅॉॆॊ"], strict=True),
        strict=True,
    )
)
_SIGNS = {"M": "ं", "z": "ँ", "H": "ः", "Z": _NUKTA}


def _any_of(keys: dict[str, str] | dict[str, tuple[str, str]]) -> str:
    return "|".join(sorted(keys, key=len, reverse=True))


_SYLLABLE = re.compile(
    rf"(?P<latin>@[A-Za-z]+|-JOIN\b)"
    rf"|(?P<consonant>{_any_of(_CONSONANTS)})(?P<nukta>Z?)(?P<sign>{_any_of(_VOWELS)})?"
    rf"|(?P<vowel>{_any_of(_VOWELS)})|{_any_of(_SIGNS)}"
)


def _spell(match: re.Match[str]) -> str:
    if match["latin"]:
        return match[0].removeprefix("@")
    if match["consonant"]:
        ending = _VOWELS[match["sign"]][1] if match["sign"] else _VIRAMA
        return _CONSONANTS[match["consonant"]] + _NUKTA * len(match["nukta"]) + ending
    return _VOWELS[match[0]][0] if match["vowel"] else _SIGNS[match[0]]


@lru_cache(maxsize=1 << 16)
def to_devanagari(word: str) -> str:
    """The word in NFC. Digits, punctuation, `-JOIN` and Latin words marked with `@` stay as they are."""
    return unicodedata.normalize("NFC", _SYLLABLE.sub(_spell, word))
