"""Whether a dot belongs to the word before it or ends the sentence."""

from collections.abc import Sequence

import regex

from hcorefkit.hindi.function_words import CLAUSE_ENDS, OPENERS, POSTPOSITIONS
from hcorefkit.hindi.spelling import folded, lexicon

_LETTER_NAMES = lexicon("""
    ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी व्ही डब्ल्यू डब्लू एक्स वाई जेड
""")
#: These stand before a name or a number, so they end no sentence.
_TITLES = lexicon("""
    डॉ डा प्रो पं स्व मि मो मु कु चौ लेफ्टि कै इंजी एड नं पृ क्र
    mr mrs ms dr prof st smt shri sh lt col gen capt rs vs
""")
_SHORT_FORMS = _LETTER_NAMES | lexicon("""
    रु रू किमी किग्रा सेमी मिमी मी ग्रा लि प्रा सं ईपू पू ले उदा टेक कॉम एससी एड फिल पीएच
    ltd pvt inc co corp jr sr etc tech sc ph
""")
#: Letter names that are ordinary words after one of these: "चाय पी" is "drank tea".
_WORD_AFTER = {
    "पी": lexicon("चाय कॉफी काफी शराब दारू बीयर लस्सी छाछ सिगरेट बीड़ी दवा दवाई नहीं खूब"),
    "जी": lexicon("हाँ नहीं है अच्छा नमस्ते धन्यवाद शुक्रिया पिता माता गुरु दादा दादी पंडित"),
    "सी": lexicon("थोड़ी ज़रा छोटी बड़ी कौन"),
}
_RANKS = lexicon("कर्नल जनरल जन कमांडर")
_BEFORE_NAME = lexicon("श्री श्रीमती मंत्री प्रधानमंत्री अध्यक्ष सचिव और कि")
_ONE_LETTER = regex.compile(r"[a-zअइ-धप-ह]")  # not आ or न, which are words
_ONE_SYLLABLE = regex.compile(r"(?:\p{L}्)*\p{L}\p{M}*")
_WORD_START = regex.compile(r"[\p{L}\p{N}]")


def _is_short_form(key: str) -> bool:
    return key in _SHORT_FORMS or key in _TITLES or bool(_ONE_LETTER.fullmatch(key))


def is_piece(word: str) -> bool:
    """Whether `word` can stand between the dots of an abbreviation such as बी.ए. or उ.प्र."""
    key = folded(word)
    return _is_short_form(key) or (
        bool(_ONE_SYLLABLE.fullmatch(key)) and key not in CLAUSE_ENDS and key not in OPENERS and key != "की"
    )


def keeps_dot(before: str, pieces: Sequence[str], after: Sequence[str]) -> bool:
    """Whether the dot that follows `pieces`, themselves joined by dots, is part of an abbreviation.

    `before` is the previous token, and `after` holds the next two, or fewer at the end of the paragraph.
    """
    key = folded(pieces[-1])
    if not after or not (len(pieces) > 1 or _is_short_form(key)):
        return False
    following = folded(after[0])
    if len(pieces) == 1 and key in _TITLES:
        return True
    if len(pieces) == 1 and _is_ordinary_word(before, key, following):
        return False
    if _WORD_START.match(following):
        return following not in OPENERS
    return following != "'" or (len(after) > 1 and folded(after[1]) in POSTPOSITIONS)


def _is_ordinary_word(before: str, key: str, following: str) -> bool:
    if key == "ले":  # "take", unless a lieutenant
        return following not in _RANKS
    if key == "आई":  # "came" far more often than I
        follows_initial = len(before) > 1 and before.endswith(".")
        starts_name = not _WORD_START.match(before) or folded(before) in _BEFORE_NAME
        return not (follows_initial or (starts_name and following in _LETTER_NAMES))
    return folded(before) in _WORD_AFTER.get(key, ())
