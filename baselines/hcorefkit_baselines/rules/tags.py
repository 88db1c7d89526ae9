"""One letter a word, from whichever tags a document has, so that phrases are regular expressions."""

from collections.abc import Sequence
from itertools import pairwise

from hcorefkit.document import Document
from hcorefkit.hindi.pronouns import pronoun
from hcorefkit.hindi.spelling import canonical

# P name, N noun, R pronoun, D demonstrative, J adjective, Q number or quantifier, V verb, A auxiliary,
# S postposition, C conjunction, - hyphen, x anything else. Lower-case p and n lead on to more of a compound.
_UNIVERSAL = {
    "PROPN": "P", "NOUN": "N", "PRON": "R", "ADJ": "J", "NUM": "Q", "VERB": "V", "AUX": "A", "ADP": "S",
    "DET": "Q", "CCONJ": "C", "SCONJ": "C",
}  # fmt: skip
_TREEBANK = {"NNPC": "p", "NNC": "n", "NST": "S", "NSTC": "S", "DEM": "D", "PRP": "R", "QO": "J", "PRPC": "x"}
_IN_NOUN_PHRASE = ("NOUN", "PROPN", "ADJ", "NUM", "DET")
_INSIDE_PHRASE = {"compound", "flat", "flat:name", "amod", "det", "nummod", "discourse", "punct"}


def word_classes(document: Document) -> str:
    universal = document.layers["upos"]
    specific = document.layers.get("xpos") or [""] * len(universal)
    classes = [_TREEBANK.get(x) or _UNIVERSAL.get(u, "x") for u, x in zip(universal, specific, strict=True)]
    for index, word in enumerate(document.words):
        if canonical(word) == "-":
            classes[index] = "-"
        elif classes[index] not in "DRPpV" and (entry := pronoun(word)):
            bare = entry.category in ("third", "relative") and not entry.postposition
            before_noun = universal[index + 1 : index + 2] and universal[index + 1] in _IN_NOUN_PHRASE
            classes[index] = "D" if bare and universal[index] == "DET" and before_noun else "R"
    return "".join(classes)


def phrase_starts(document: Document) -> Sequence[bool]:
    """Whether a phrase must break before each word: by chunks, else by the tree, else only at sentences."""
    layers = document.layers
    if "chunk" in layers:
        starts = [not chunk.startswith("I") for chunk in layers["chunk"]]
    elif "head" in layers and "deprel" in layers:
        inside = [
            parent if relation in _INSIDE_PHRASE else -1
            for parent, relation in zip(layers["head"], layers["deprel"], strict=True)
        ]
        # Two neighbours hold together if the first modifies a later word, or the second an earlier one.
        starts = [True] + [
            not (first > index or 0 <= second <= index)
            for index, (first, second) in enumerate(pairwise(inside))
        ]
    else:
        starts = [False] * len(document.words)
    for start, end in document.sentences:
        if start < end:
            starts[start] = True
    return starts
