"""What a word's spelling alone tells: hashes for string match, and the closed classes it belongs to."""

import re
from functools import lru_cache
from hashlib import blake2b
from string import ascii_lowercase
from typing import get_args

from hcorefkit.hindi.pronouns import PRONOUNS, PronounClass
from hcorefkit.hindi.spelling import lexicon

# Trained weights depend on these lists and their order, so they are kept apart from those of other systems.
_CLASSES = {
    "ने": lexicon("ने"),
    "को": lexicon("को"),
    "से": lexicon("से"),
    "genitive": lexicon("का की के"),
    "में": lexicon("में पर"),
    "कि": lexicon("कि"),
    "and": lexicon("और व एवं तथा या"),
    "comma": lexicon(","),
    "opening": lexicon("("),
    "closing": lexicon(")"),
    "quote": lexicon("'"),
    "hyphen": lexicon("-"),
    "both": lexicon("दोनों तीनों चारों"),
    "speech": lexicon("""
        कहा कहना कहते कहती कहता बताया बताते बताती बोला बोली बोले पूछा सोचा लिखा मानना मुताबिक अनुसार दावा
        आरोप जवाब समझाया
    """),
}
_FUSED = {"ने": "ने", "को": "को", "से": "से", "genitive": "का की के", "में": "में पर"}
FLAGS = (
    *_CLASSES,
    *get_args(PronounClass),
    *(f"fused {name}" for name in _FUSED),
    *("pronoun", "one", "many", "proximal", "distal", "digit", "initial"),
)

_ENDING = re.compile("(?<=..)(?:ियों|ियां|ाओं|ाएं|ओं|एं|ों|ें|ा|े|ी)$")
_UNASPIRATED = str.maketrans("खघछझठढथधफभ", "कगचजटडतदपब")
_CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words}


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


_LETTERS = {
    letter: _hash(letter.translate(_UNASPIRATED))
    for letter in (*map(chr, range(ord("अ"), ord("ह") + 1)), *ascii_lowercase)
}


@lru_cache(maxsize=1 << 16)
def spelling_of(form: str) -> tuple[int, ...]:
    """Hashes of a `folded` word, its stem, its opening, its initial and its letters; then its FLAGS as bits.

    The initials of भारतीय जनता पार्टी add up to the letters of भाजपा, and to those of बीजेपी.
    """
    letters = [_LETTERS[character] for character in form if character in _LETTERS]
    stem = form if form in PRONOUNS else _ENDING.sub("", form)
    bits = sum(1 << FLAGS.index(name) for name in _flags(form))
    return _hash(form), _hash(stem), _hash(form[:3]), sum(letters[:1]), sum(letters) % (1 << 64), bits


def _flags(form: str) -> set[str]:
    flags = {_CLASS_OF[form]} if form in _CLASS_OF else set()
    if entry := PRONOUNS.get(form):
        flags |= {"pronoun", entry.category}
        flags |= {f"fused {name}" for name, forms in _FUSED.items() if entry.postposition in forms.split()}
        if entry.plural is not None:
            flags.add("many" if entry.plural else "one")
        if entry.category == "third":
            flags.add("proximal" if entry.proximal else "distal")
    if form[:1].isdigit():
        flags.add("digit")
    if form.endswith("."):
        flags.add("initial")
    return flags
