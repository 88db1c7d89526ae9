"""Candidate spans, and the features that say whether a span is in a chain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hcorefkit.document import Span
from hcorefkit_baselines.lite.text import Occurrences, Text, columns, running_totals
from hcorefkit_baselines.smallnet.graph import Array

_LONGEST = 8
#: Repetition is counted within the length of a news article, so that a book looks like what was learnt.
NEARBY = 400
#: Brings the tagger's states to the size of the other features.
_STATE_SCALE = 0.2

_ENDING = columns("NN NNC NNP NNPC PRP pronoun QC")
_NOT_STARTING = columns("PSP RP CC SYM VM VAUX NST")
_BREAKING = columns("PSP CC SYM")
_VERBAL = columns("VM VAUX")
_FIRST = columns(
    "NN NNC NNP NNPC PRP DEM JJ QC QO QF B-NP human person proximal distal relative both initial"
)
_OUTSIDE = columns("""
    NN NNC NNP NNPC PRP DEM JJ QC QF NST PSP RP CC SYM VM B-NP I-NP human person location organization
    ने को से genitive में कि and comma opening closing quote hyphen relative
""")
_INSIDE = columns("NN NNC NNP NNPC PRP DEM JJ QC PSP CC SYM B-NP human person location organization hyphen")
_AGREEMENT = columns("masculine feminine singular plural polite speech")


class Spans(NamedTuple):
    starts: Array
    ends: Array

    @classmethod
    def of(cls, spans: Sequence[Span]) -> "Spans":
        return cls(*np.array(spans, np.intp).reshape(-1, 2).T)

    def listed(self) -> list[Span]:
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))

    def select(self, rows: Array | slice) -> "Spans":
        return Spans(self.starts[rows], self.ends[rows])


def candidate_spans(text: Text) -> Spans:
    """In reading order, the short spans within a sentence that may end in a nominal and hold no verb."""
    traits = text.traits[: text.size]
    may_end = traits[:, _ENDING].sum(axis=1) > 0.1
    may_start = traits[:, _NOT_STARTING].sum(axis=1) < 0.9
    breaks = running_totals(
        (traits[:, _BREAKING].sum(axis=1) > 0.5) + 2 * (traits[:, _VERBAL].sum(axis=1) > 0.9)
    )
    starts = np.arange(text.size).repeat(_LONGEST)
    ends = starts + np.tile(np.arange(_LONGEST, 0, -1), text.size)
    starts, ends = Spans(starts, ends).select(ends <= text.sentence_end[starts])
    is_phrase = may_start[starts] & (breaks[ends] - breaks[starts] <= 1)
    return Spans(starts, ends).select(may_end[ends - 1] & (is_phrase | (ends - starts == 1)))


def closeness(distances: Array, half: float) -> Array:
    """One at no distance, a half at `half`, and towards nothing beyond."""
    return half / (half + distances)


class _Repeats:
    """How often, how near and with what weights a hash occurs before and after a position."""

    def __init__(self, keys: Array, positions: Array, *weights: Array) -> None:
        self.index = Occurrences(keys, positions)
        self.positions = np.append(positions, 0)
        self.totals = running_totals(np.stack([np.ones(len(keys)), *weights], axis=1)[self.index.order])

    def features(self, keys: Array, positions: Array) -> Array:
        bounds = np.maximum(positions + np.array([[-NEARBY], [0], [1], [NEARBY]]), 0)
        ranks = self.index.rank(keys, bounds)
        totals = self.totals[ranks]
        found = [np.log1p(totals[1] - totals[0]).T, np.log1p(totals[3] - totals[2]).T]
        for rank in (ranks[1] - 1, ranks[2]):
            nearest = self.index.item(keys, rank)
            distances = np.abs(self.positions[nearest] - positions)
            found.append(np.array([nearest >= 0, (nearest >= 0) * closeness(distances, 30)]))
        return np.concatenate(found, dtype=np.float32).T


class SpanFeatures:
    """Describes any span of a text: its words and neighbours, and how it recurs in the document."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.candidates = starts, ends = candidate_spans(text)
        everywhere = np.arange(text.size)
        heads = text["NN"] + text["NNP"] + text["PRP"]
        determined = np.append(0, text["DEM"][:-1])
        opens = np.minimum(text["B-NP"] + determined, 1)
        self._strings = _Repeats(text.string_keys(starts, ends), starts, opens[starts] * heads[ends - 1])
        stems = _Repeats(text.stem, everywhere, heads * opens, determined, text["k1"], text["NNP"])
        # Stems are paired in order, by doubling the first.
        bigram_keys = 2 * text.stem + np.roll(text.stem, -1)
        bigrams = _Repeats(bigram_keys, everywhere).features(bigram_keys, everywhere)
        # How often each word recurs with the next one: a span is less likely to end between such words.
        self._bigrams = np.log1p(np.expm1(bigrams[:, :2]).sum(axis=1))
        self._words = stems.features(text.stem, everywhere)
        self._inside = running_totals(text.traits[: text.size, _INSIDE])
        # Whole rows are far quicker to gather than rows and columns at once.
        self._as_first, self._as_outside = (text.traits.take(kind, axis=1) for kind in (_FIRST, _OUTSIDE))
        self.verb = text.following(text["B-VGF"] > 0.5)
        self._surroundings = self._word_surroundings()

    def _word_surroundings(self) -> Array:
        """For each word: pronouns that may point back at it, rivals for them, and its place in the text."""
        text, here = self.text, np.arange(self.text.size)
        standing = text["PRP"] * text["distal"]
        kinds = [standing * text["one"], standing * text["many"], text["PRP"] * text["proximal"]]
        kinds += [text[name] for name in ("relative", "reflexive", "first", "locative", "person", "k1")]
        totals = running_totals(np.stack(kinds, axis=1))
        next_end = text.sentence_end[np.minimum(text.sentence_end, text.size - 1)]
        limits = [np.minimum(here + 6, text.sentence_end), text.sentence_end, next_end]
        ahead = np.diff(totals[np.minimum([here + 1, *limits], here + 60)], axis=0)
        behind = totals[here] - totals[np.maximum(text.sentence_start, here - 60)]
        place = [
            closeness(here, 30),
            closeness(text.size - here, 30),
            closeness(here - text.sentence_start, 3),
            closeness(text.sentence_end - here, 3),
            text.sentence == 0,
            self.verb < text.size,
        ]
        counts = np.minimum(np.concatenate([*ahead, behind], axis=1), 2)
        return np.concatenate(
            [counts, np.array(place).T, text.traits[self.verb][:, _AGREEMENT]], 1, dtype="f"
        )

    def __call__(self, spans: Spans) -> Array:
        traits, (starts, ends) = self.text.traits, spans
        lasts, lengths = ends - 1, ends - starts
        shape = [lengths == 1, lengths == 2, lengths == 3, np.log(np.minimum(lengths, _LONGEST))]
        shape += [self._bigrams[starts - 1], self._bigrams[lasts], self._bigrams[starts] * (lengths > 1)]
        parts = [
            traits[lasts],
            self._as_first[starts],
            self._as_outside[starts - 1],
            self._as_outside[ends],
            self._as_outside[ends + 1],
            np.minimum(self._inside[lasts] - self._inside[starts], 2),
            np.array(shape).T,
            self._strings.features(self.text.string_keys(starts, ends), starts),
            self._words[lasts],
            self._words[starts],
            self._surroundings[lasts],
            self.text.states[lasts] * _STATE_SCALE,
        ]
        return np.concatenate(parts, axis=1, dtype=np.float32)


def standing_features(text: Text, spans: Spans, probabilities: Array) -> Array:
    """How sure the detector is of each mention, of those like it, and of those that overlap it."""
    starts, ends = spans
    bounded = probabilities.clip(0.02, 0.99)
    own = [bounded, np.log(bounded / (1 - bounded)) / 2, np.log(bounded)]
    rivals = [np.bincount(edge, bounded)[edge] - bounded for edge in spans]
    alike = [
        _Repeats(keys, ends, bounded).features(keys, ends)
        for keys in (text.string_keys(starts, ends), text.stem[ends - 1])
    ]
    return np.concatenate([np.array(own + rivals).T, *alike], axis=1)
