"""Each mention's candidate antecedents, and the features of such a pair."""

from typing import NamedTuple

import numpy as np

from hcorefkit_baselines.lite.spans import NEARBY, SpanFeatures, Spans, closeness
from hcorefkit_baselines.lite.text import TRAITS, Occurrences, columns, running_totals
from hcorefkit_baselines.smallnet.graph import Array

_WINDOW = 32
_COMPARED_WORDS = 4
_SHARED = columns("human person location organization time NNP pronoun k1")
_AGREEMENT = columns("masculine feminine singular plural polite")
_BETWEEN = columns("B-VGF VM कि comma quote and PSP speech ने opening")


class Pairs(NamedTuple):
    """Mention indexes, grouped by anaphor. A group begins at `starts` with the anaphor itself: no link."""

    anaphors: Array
    antecedents: Array
    starts: Array


class PairFeatures:
    """Pairs among `spans`, which are in reading order and are mentions with these `probabilities`."""

    def __init__(self, features: SpanFeatures, spans: Spans, probabilities: Array) -> None:
        self.text = text = features.text
        self.spans = starts, ends = spans
        lasts = ends - 1
        self.string = text.string_keys(starts, ends)
        self.first, self.last, self.last_form = text.stem[starts], text.stem[lasts], text.word[lasts]
        self.opening = text.opening[lasts]
        # Only one word can abbreviate, and only several be abbreviated: the rest get keys that match nothing.
        self.letters = np.where(ends - starts == 1, text.letters[lasts], np.uint64(1))
        initials = text.initial_totals[ends] - text.initial_totals[starts]
        self.initials = np.where(ends - starts > 1, initials, np.uint64(2))
        self.sizes = np.minimum(ends - starts, _COMPARED_WORDS)
        places = lasts - np.arange(_COMPARED_WORDS)[:, None]
        self.stems = np.where(places >= starts, text.stem[np.maximum(places, 0)], np.uint64(0))

        head = text.traits[lasts]
        self.shared, self.agreement = head[:, _SHARED].T.copy(), head[:, _AGREEMENT].T.copy()
        verb = text.traits[features.verb[lasts]][:, _AGREEMENT].T
        # A bare subject shows its gender and number on the verb.
        self.verb_agreement = verb * text["k1"][lasts] * (1 - text["oblique"][lasts])
        self.between = running_totals(text.traits[: text.size, _BETWEEN]).T.copy()
        kinds = [np.ones(len(lasts)), *(text[name][lasts] for name in ("k1", "human", "person", "location"))]
        kinds += [text["plural"][lasts], kinds[1] * kinds[2]]
        self.rivals = running_totals(np.stack(kinds, axis=1) * probabilities[:, None]).T.copy()

        stems = np.append(text.stem, np.uint64(0))
        self.verb = features.verb[lasts]
        self.verb_stem, self.next_word = stems[self.verb], stems[ends]
        # The word before a genitive is the possessor, which says more than the genitive does.
        self.previous_word = stems[starts - 1 - (text.traits[starts - 1, TRAITS["genitive"]] > 0)]

        indexes = np.arange(len(lasts))
        self._by_string, self._by_last = Occurrences(self.string, indexes), Occurrences(self.last, indexes)
        # The next mention with the same string, and with the same last word; past the end if there is none.
        self.next_alike = [
            index.item(keys, index.rank(keys, indexes + 1)) % (len(indexes) + 1)
            for index, keys in ((self._by_string, self.string), (self._by_last, self.last))
        ]
        self._far = self._distant_antecedents()

    def _distant_antecedents(self) -> Array:
        """Before the window: the latest mentions that share the string or a name's part, or -1."""
        indexes = np.arange(len(self.string))
        edge = np.maximum(indexes - _WINDOW, 0)
        searches = [
            (self._by_string, self.string, 1),
            (self._by_string, self.string, 2),
            (self._by_last, self.last, 1),
            (self._by_last, self.last, 2),
            (Occurrences(self.first, indexes), self.last, 1),
            (Occurrences(self.initials, indexes), self.letters, 1),
        ]
        found = np.array(
            [index.item(keys, index.rank(keys, edge) - back) for index, keys, back in searches]
        ).T
        found[:, -1][self.letters == 1] = -1
        found.sort(axis=1)
        found[:, 1:][found[:, 1:] == found[:, :-1]] = -1
        return found

    def pairs(self, numbers: Array) -> Pairs:
        """The candidates of the mentions with these `numbers`."""
        anaphors = numbers[:, None]
        table = np.concatenate([anaphors - np.arange(_WINDOW + 1), self._far[numbers]], axis=1)
        allowed = (table >= 0) & (self.spans.ends[np.maximum(table, 0)] <= self.spans.starts[anaphors])
        allowed[:, 0] = True
        sizes = allowed.sum(axis=1)
        return Pairs(anaphors.repeat(sizes), table[allowed], sizes.cumsum() - sizes)

    def __call__(self, pairs: Pairs) -> Array:
        later, earlier = pairs.anaphors, pairs.antecedents
        rows = [*self._distances(later, earlier), *self._strings(later, earlier)]
        rows += [*self._contexts(later, earlier), *self._agreements(later, earlier), later == earlier]
        features = np.array(rows, np.float32)
        features[:-1, pairs.starts] = 0
        return features.T

    def _distances(self, later: Array, earlier: Array) -> list[Array]:
        start = self.spans.starts[later]
        end = np.minimum(self.spans.ends[earlier], start)
        words = np.minimum(start - end, NEARBY)
        sentences = np.minimum(self.text.sentence[start] - self.text.sentence[end - 1], 16).clip(0)
        between = self.between.take(start, axis=1) - self.between.take(end, axis=1)
        rivals = self.rivals.take(later, axis=1) - self.rivals.take(np.minimum(earlier + 1, later), axis=1)
        return [
            words == 0,
            words == 1,
            closeness(words, 4),
            np.log1p(words) / 3,
            sentences == 0,
            sentences == 1,
            sentences == 2,
            np.log1p(sentences),
            *closeness(between.astype(np.float32), 1),
            *closeness(rivals.astype(np.float32), 1),
        ]

    def _strings(self, later: Array, earlier: Array) -> list[Array]:
        own, other = self.stems.take(later, axis=1), self.stems.take(earlier, axis=1)
        same = (own[:, None] == other) & (other != 0)
        own_found, other_found = same.any(axis=1), same.any(axis=0)
        own_share = own_found.sum(axis=0) / self.sizes[later]
        other_share = other_found.sum(axis=0) / self.sizes[earlier]
        return [
            self.string[later] == self.string[earlier],
            self.last_form[later] == self.last_form[earlier],
            self.opening[later] == self.opening[earlier],
            self.first[later] == self.first[earlier],
            self.last[later] == self.first[earlier],
            self.initials[later] == self.letters[earlier],
            self.letters[later] == self.initials[earlier],
            self.letters[later] == self.letters[earlier],
            same[0, 0],
            own_found[0],
            other_found[0],
            own_share,
            other_share,
            own_share == 1,
            other_share == 1,
            same[0, 0] & (own_share < 1) & (other_share < 1),
        ]

    def _contexts(self, later: Array, earlier: Array) -> list[Array]:
        alike = (self.previous_word, self.next_word, self.verb, self.verb_stem)
        neighbours = (self.previous_word, self.next_word)
        return [
            *(following[earlier] < later for following in self.next_alike),
            *(keys[later] == keys[earlier] for keys in alike),
            # A title or a name beside one mention may be the other.
            *(keys[later] == self.last[earlier] for keys in neighbours),
            *(keys[earlier] == self.last[later] for keys in neighbours),
        ]

    def _agreements(self, later: Array, earlier: Array) -> list[Array]:
        other = self.agreement.take(earlier, axis=1)
        rows = list(self.shared.take(later, axis=1) * self.shared.take(earlier, axis=1))
        for own in (self.agreement.take(later, axis=1), self.verb_agreement.take(later, axis=1)):
            rows += [(own[0] - own[1]) * (other[0] - other[1]), (own[2] - own[3]) * (other[2] - other[3])]
        verb, other_verb = self.verb_agreement.take(later, axis=1), self.verb_agreement.take(earlier, axis=1)
        return [*rows, (verb[0] - verb[1]) * (other_verb[0] - other_verb[1]), verb[4] * other_verb[4]]
