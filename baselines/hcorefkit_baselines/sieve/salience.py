"""The choice among antecedents that no rule of syntax decides: cues add their weights, and the best wins."""

from collections.abc import Iterator
from typing import Literal, get_args

from hcorefkit_baselines.rules import lexicon
from hcorefkit_baselines.sieve.discourse import Discourse
from hcorefkit_baselines.sieve.phrase import Phrase, gender_of

#: वे and उन्होंने (plural or honorific); वह; उसने and उसे; यह and इसका; यहाँ and वहाँ.
Series = Literal["un", "vah", "us", "is", "place"]

_SENTENCES_BACK = 3
_NEAR = 4
_MENTIONS_OF_A_TOPIC = 5
_ROLES = {
    "k1": "subject",
    "k4a": "subject",
    "k2": "object",
    "k4": "object",
    "k7p": "location",
    "k2p": "location",
}
# One column for each series. Fitted on the training split, and rounded to halves.
_WEIGHTS: dict[str, tuple[float, ...]] = {
    "start":                           (-1.0, -1.0,  0.5, -1.0, -2.5),
    "sentence back":                   (-1.5, -2.0, -1.5, -1.0, -0.5),
    "near":                            ( 0.5,  1.5,  0.5,  1.0,  1.5),
    "subject":                         ( 1.0,  1.0,  0.5,  0.5, -1.0),
    "object":                          ( 1.0,  0.5,  1.0,  1.0, -0.5),
    "location":                        (-0.5,  0.0, -1.0, -0.5,  1.5),
    "name":                            ( 1.5,  1.5,  1.0, -0.5,  0.0),
    "person":                          ( 1.5,  0.0,  0.5, -2.5, -1.5),
    "animate":                         ( 0.5,  0.5, -1.0, -1.0,  0.5),
    "body":                            (-1.0,  1.0,  1.0, -1.5, -0.5),
    "place":                           (-0.5, -1.0, -1.0, -1.0,  2.0),
    "time":                            (-1.5, -1.5, -1.5, -2.0, -1.5),
    "plural":                          ( 2.0, -1.5, -1.5, -0.5, -0.5),
    "other gender":                    (-1.0, -1.5, -0.5, -1.0, -0.5),
    "repeated":                        ( 0.5,  1.0,  0.5,  1.0,  0.5),
    "topic":                           ( 0.5,  1.0,  0.5,  1.0,  1.0),
    "pronoun":                         (-1.0,  0.0,  0.0, -0.5, -0.5),
    "same pronoun":                    ( 2.5,  2.0,  2.5,  1.5,  2.5),
    "demonstrative":                   ( 1.0,  1.5,  0.5,  0.5,  1.5),
    "inside a compound":               (-1.5, -1.5, -1.0, -1.0,  0.0),
    "not referring":                   (-0.5, -1.5, -0.5, -0.5, -1.0),
    "subject of the pronoun's clause": (-1.5, -0.5, -1.0,  0.0, -1.0),
    "both are main subjects":          ( 3.0,  0.0,  1.5,  1.0,  1.0),
    "plural, for a main subject":      (-1.0, -0.5, -0.5,  0.0, -0.5),
    "adverbial pronoun":               (-0.5,  0.0,  0.5, -1.0,  0.5),
}  # fmt: skip
_BY_SERIES = {
    series: {cue: weights[column] for cue, weights in _WEIGHTS.items()}
    for column, series in enumerate(get_args(Series))
}


def most_salient(discourse: Discourse, phrase: Phrase, series: Series) -> Phrase | None:
    """The candidate with the highest sum, if that is above zero. The nearest wins a tie."""
    weights = _BY_SERIES[series]
    best, highest = None, 0.0
    for candidate, cues in _candidates(discourse, phrase):
        if (total := sum(weights[cue] for cue in cues)) > highest:
            best, highest = candidate, total
    return best


def _candidates(discourse: Discourse, phrase: Phrase) -> Iterator[tuple[Phrase, list[str]]]:
    """Earlier mentions, nearest first, each with the cues that hold for it."""
    own_subject = _entity_of_own_subject(discourse, phrase)
    leads = _is_main_subject(discourse, phrase)
    gender = _gender_from_verb(discourse, phrase)
    adverbial = discourse.syntax.postposition(phrase.head) in ("+", "से")
    for rank, candidate in enumerate(discourse.before(phrase, _SENTENCES_BACK)):
        traits, size = discourse.traits(candidate), discourse.size(candidate)
        genders = traits & {"feminine", "masculine"}
        cues = ["start", *(traits - genders), *["sentence back"] * (phrase.sentence - candidate.sentence)]
        if candidate.role in _ROLES:
            cues.append(_ROLES[candidate.role])
        holds = {
            "near": rank < _NEAR,
            "repeated": size > 1,
            "topic": size >= _MENTIONS_OF_A_TOPIC,
            "pronoun": candidate.pronoun is not None,
            "same pronoun": _series_key(candidate) == _series_key(phrase),
            "demonstrative": discourse.classes[candidate.start] == "D",
            "inside a compound": _is_inside_compound(discourse, candidate),
            "not referring": candidate.role == "pof" or candidate.noun in lexicon.NON_REFERRING,
            "subject of the pronoun's clause": discourse.entity(candidate) == own_subject,
            "both are main subjects": leads and _is_main_subject(discourse, candidate),
            "plural, for a main subject": leads and "plural" in traits,
            "other gender": bool(gender and genders) and gender not in genders,
            "adverbial pronoun": adverbial,
        }
        yield candidate, cues + [cue for cue, true in holds.items() if true]


def _entity_of_own_subject(discourse: Discourse, phrase: Phrase) -> int | None:
    """Hindi would use अपना for this entity, not a personal pronoun."""
    syntax = discourse.syntax
    for word in syntax.upwards(syntax.governor[phrase.head]):
        if (head := syntax.argument(word, "k1")) is not None:
            subject = discourse.headed_by(head)
            return discourse.entity(subject) if subject and subject is not phrase else None
    return None


def _is_main_subject(discourse: Discourse, phrase: Phrase) -> bool:
    return phrase.role == "k1" and not discourse.syntax.is_reported(phrase.head)


def _gender_from_verb(discourse: Discourse, phrase: Phrase) -> str | None:
    """Pronouns show no gender, but a verb agrees with a subject that has no postposition."""
    features, verb = discourse.document.layers.get("feats"), discourse.syntax.governor[phrase.head]
    if features is None or verb < 0 or phrase.role != "k1" or discourse.syntax.postposition(phrase.head):
        return None
    return gender_of(features[verb])


def _series_key(phrase: Phrase) -> tuple[str, bool | None, bool] | None:
    return (entry.category, entry.plural, entry.proximal) if (entry := phrase.pronoun) else None


def _is_inside_compound(discourse: Discourse, phrase: Phrase) -> bool:
    before_noun = discourse.classes[phrase.end : phrase.end + 1] in ("N", "n", "P", "p")
    return before_noun and not phrase.pronoun and phrase.role in ("pof__cn", "nmod__adj", "")
