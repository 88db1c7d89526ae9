"""A document as arrays with a row for each word: all that the detector and the linker know of it."""

import numpy as np

from hcorefkit.document import Document
from hcorefkit.hindi.spelling import folded
from hcorefkit_baselines.lite.lexicon import FLAGS, spelling_of
from hcorefkit_baselines.smallnet.graph import Array
from hcorefkit_baselines.tagger.model import TaggerModel, sentence_numbers
from hcorefkit_baselines.tagger.tasks import ROLES

_XPOS = "NN NNC NNP NNPC PRP DEM JJ QC QCC QO QF NST PSP RP CC SYM VM VAUX"
_LABELS = {
    **{tag: ("xpos", tag) for tag in _XPOS.split()},
    **{tag: ("chunk", tag) for tag in ("B-NP", "I-NP", "B-VGF", "B-VGNF", "B-VGNN")},
    **{role: ("role", role) for role in ROLES},
    **{name: ("ner", name) for name in ("person", "location", "organization", "time", "number")},
    "human": ("animacy", "h"),
    "masculine": ("Gender", "Masc"),
    "feminine": ("Gender", "Fem"),
    "singular": ("Number", "Sing"),
    "plural": ("Number", "Plur"),
    "polite": ("Polite", "Form"),
    "oblique": ("Case", "Acc"),
}
#: The columns of `Text.traits`: the tagger's probabilities, then the lexicon's flags.
TRAITS = {name: column for column, name in enumerate((*_LABELS, *FLAGS))}
_POSITION_BITS = np.uint64(28)


def columns(names: str) -> Array:
    return np.array([TRAITS[name] for name in names.split()])


class Text:
    """`traits` ends in blank rows, so that an index just outside the document reads as no word."""

    def __init__(self, document: Document, tagger: TaggerModel) -> None:
        self.size = size = len(document.words)
        self.forms = list(map(folded, document.words))
        spellings = np.array(list(map(spelling_of, self.forms)), np.uint64).T
        self.word, self.stem, self.opening, initial, self.letters, bits = spellings
        self.stem_totals, self.initial_totals = running_totals(self.stem), running_totals(initial)

        self.sentence = sentence_numbers(document)
        self.sentence_start, self.sentence_end = np.array(document.sentences)[self.sentence].T

        self.states, probabilities, self.labels = tagger.tag(document)
        # A tagger trained on other data may lack a label, which then has no probability.
        found = np.array([tagger.columns.get(task, {}).get(label, -1) for task, label in _LABELS.values()])
        self.traits = np.zeros((size + 2, len(TRAITS)), np.float32)
        self.traits[:size, : len(found)] = probabilities[:, found] * (found >= 0)
        self.traits[:size, len(found) :] = bits[:, None] >> np.arange(len(FLAGS), dtype=np.uint64) & 1

    def __getitem__(self, trait: str) -> Array:
        return self.traits[: self.size, TRAITS[trait]]

    def following(self, marked: Array) -> Array:
        """For each word, the first marked one from there on in its sentence, or else the blank row."""
        nearest = np.minimum.accumulate(np.where(marked, np.arange(self.size), self.size)[::-1])[::-1]
        return np.where(nearest < self.sentence_end, nearest, self.size)

    def string_keys(self, starts: Array, ends: Array) -> Array:
        """A hash that spans share when they have the same stems."""
        keys: Array = self.stem_totals[ends] - self.stem_totals[starts]
        return keys


def running_totals(values: Array) -> Array:
    """Row `i` is the sum of the rows before `i`. Hashes wrap round; floats are summed in double precision."""
    kind = np.uint64 if values.dtype == np.uint64 else np.float64
    totals = np.zeros((len(values) + 1, *values.shape[1:]), kind)
    np.cumsum(values, axis=0, dtype=kind, out=totals[1:])
    return totals


class Occurrences:
    """Finds where else a hash occurs, by binary search among (hash, position) packed into one integer."""

    def __init__(self, keys: Array, positions: Array) -> None:
        packed = _packed(keys, positions)
        self.order = np.argsort(packed, kind="stable")
        self._packed = packed[self.order]

    def rank(self, keys: Array, positions: Array) -> Array:
        """How many occurrences sort before each key at its position."""
        return self._packed.searchsorted(_packed(keys, positions))

    def item(self, keys: Array, ranks: Array) -> Array:
        """The index of the occurrence at each rank if it has that key, else -1."""
        if not len(self.order):
            return np.full(len(keys), -1)
        inside = np.minimum(np.maximum(ranks, 0), len(self.order) - 1)
        same = (inside == ranks) & ((self._packed[inside] ^ keys) >> _POSITION_BITS == 0)
        return np.where(same, self.order[inside], -1)


def _packed(keys: Array, positions: Array) -> Array:
    return keys >> _POSITION_BITS << _POSITION_BITS | positions.astype(np.uint64)
