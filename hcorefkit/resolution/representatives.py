"""The mentions of a chain that can stand for it, best first."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hcorefkit.document import Document, Mention, Span
from hcorefkit.hindi import nouns
from hcorefkit.hindi.function_words import CLAUSE_ENDS, GENITIVES, PARTICLES, POSTPOSITIONS
from hcorefkit.hindi.inflection import DETERMINERS, Word, is_common_noun, is_name
from hcorefkit.hindi.pronouns import pronoun
from hcorefkit.hindi.spelling import folded, lexicon

_LONGEST = 8  # words; a longer phrase is a description, which nobody would repeat
_LONGEST_NAME = 4
_RELATIVE_SUFFIXES = lexicon("वाला वाली वाले")
_TRAILING = POSTPOSITIONS - _RELATIVE_SUFFIXES | PARTICLES
_VERB_ENDINGS = ("ने", "ेगा", "ेगी", "एगा", "एगी", "ेंगे", "एंगे")
_INDEFINITE = lexicon("एक कोई किसी")
_NOT_AFTER_ARTICLE = nouns.MEASURES | {"-", "ही"}
#: A phrase with one of these picks out nobody, so repeating it says something else.
_UNREPEATABLE = lexicon("हर हरेक प्रत्येक कौन क्या किस किन किसे किसको किसका किसकी किसके कितना कितने कितनी")
_FEMININE_VERBS = lexicon("थी थीं गई गयी गईं आई आयी आईं रही रहीं बोली बोलीं पहुंची पहुंचीं लौटी चली लगी बैठी")
_OTHER_SUBJECTS = lexicon("ने को कि और ,")


class Representative(NamedTuple):
    """A noun phrase of the text. `oblique` says that a postposition follows it there."""

    span: Span
    words: tuple[Word, ...]
    oblique: bool


def word_at(document: Document, index: int) -> Word:
    """A word with what the document's tags, of either tag set, say of it."""
    upos, xpos, feats, lemma = (
        document.layers[name][index] if name in document.layers else ""
        for name in ("upos", "xpos", "feats", "lemma")
    )
    return Word(
        document.words[index],
        is_name=(upos == "PROPN" or "NNP" in xpos) if upos or xpos else None,
        feminine="Gender=Fem" in feats if "Gender=" in feats else None,
        plural="Number=Plur" in feats if "Number=" in feats else None,
        lemma=lemma,
        is_adjective=upos == "ADJ" or xpos == "JJ",
    )


def tag_at(document: Document, index: int) -> set[str]:
    return {document.layers[name][index] for name in ("upos", "xpos") if name in document.layers} - {""}


def representatives(document: Document, mentions: Iterable[Mention]) -> list[Representative]:
    """The plain noun phrases among `mentions`: names, then what may be names, then the rest."""
    found: dict[tuple[str | bool, ...], Representative] = {}
    for mention in mentions:
        if len(mention.spans) == 1 and (phrase := _noun_phrase(document, *mention.spans[0])):
            found.setdefault((phrase.oblique, *(word.key for word in phrase.words)), phrase)
    full_names = [phrase.words for phrase in found.values() if _is_full_name(phrase.words)]
    parts_of_names = {word.key for words in full_names for word in words}
    return sorted(found.values(), key=lambda phrase: _rank(phrase, parts_of_names))


def best_name(document: Document, mentions: Sequence[Mention]) -> Span:
    """The words that best name a chain, whose `mentions` are in reading order."""
    if phrases := representatives(document, mentions):
        return phrases[0].span
    first = next((m for m in mentions if not pronoun(document.words[m.end - 1])), mentions[0])
    return first.start, first.end


def _is_described(words: Sequence[Word]) -> bool:
    return len(words) > _LONGEST_NAME or any(word.key in POSTPOSITIONS for word in words)


def _is_full_name(words: Sequence[Word]) -> bool:
    return len(words) > 1 and is_name(words) and not _is_described(words)


def _rank(phrase: Representative, parts_of_names: set[str]) -> tuple[int, bool, bool, bool, int]:
    words, head = phrase.words, phrase.words[-1]
    # The treebank tags titles as names, and "मंत्री जी" is a title too.
    noun = words[-2] if len(words) > 1 and head.key in nouns.HONORIFICS else head
    is_common = is_common_noun(noun.form) or noun.key.endswith("ों")
    may_be_name = head.is_name is None and not is_common
    kind = (1 if is_common else 0) if is_name(words) else (1 if may_be_name else 2)
    is_shortened = len(words) == 1 and head.key in parts_of_names
    return kind, words[0].key in DETERMINERS, _is_described(words), is_shortened, phrase.span[0]


def _is_clause(keys: Sequence[str]) -> bool:
    """Whether the words look like an event rather than a thing, without the help of tags."""
    if not _RELATIVE_SUFFIXES.isdisjoint(keys):
        return False
    is_verb = keys[-1].endswith(_VERB_ENDINGS) and not is_common_noun(keys[-1])
    return is_verb or "नहीं" in keys or any(key in POSTPOSITIONS and key not in GENITIVES for key in keys)


def _noun_phrase(document: Document, start: int, end: int) -> Representative | None:
    words = document.words
    while end - start > 1 and folded(words[end - 1]) in _TRAILING:
        end -= 1
    if (
        end - start > 1
        and folded(words[start]) in _INDEFINITE
        and folded(words[start + 1]) not in _NOT_AFTER_ARTICLE
    ):
        start += 1  # "एक लड़का" is "लड़का" from then on
    if end - start > _LONGEST or not all(_may_repeat(document, i, start, end) for i in range(start, end)):
        return None
    sentence_end = document.sentences[document.sentence_of(start)][1]
    if end > sentence_end or _is_clause([folded(word) for word in words[start:end]]):
        return None
    after = [folded(word) for word in words[end : min(end + 12, sentence_end)]]
    following = next((key for key in after if key not in PARTICLES and key not in ("'", "जी")), "")
    phrase = [word_at(document, index) for index in range(start, end)]
    oblique = following in POSTPOSITIONS
    if not oblique and phrase[-1].feminine is None and _has_feminine_verb(document, start, after):
        phrase[-1] = phrase[-1]._replace(feminine=True)
    return Representative((start, end), tuple(phrase), oblique)


def _may_repeat(document: Document, index: int, start: int, end: int) -> bool:
    """Pronouns would need resolving in their turn, and clauses and brackets do not take a postposition."""
    key, is_last = folded(document.words[index]), index == end - 1
    if key in DETERMINERS:
        return index == start and not is_last and folded(document.words[index + 1]) not in POSTPOSITIONS
    if key in _UNREPEATABLE:
        return False
    if key == "-" or key in GENITIVES:
        return start < index and not is_last
    if pronoun(key) or not key[:1].isalnum() or (key in CLAUSE_ENDS and (is_last or key != "हुआ")):
        return False
    if is_last:
        is_other_class = bool(
            tag_at(document, index) & {"VERB", "AUX", "VM", "VAUX", "ADJ", "JJ", "PRON", "PRP"}
        )
        return not (
            is_other_class or key in nouns.PLURAL_QUANTIFIERS or key in _INDEFINITE or key in _TRAILING
        )
    return True


def _has_feminine_verb(document: Document, start: int, after: Sequence[str]) -> bool:
    """Whether the phrase opens a simple clause whose verb is feminine, as in "अनुष्का घर गई"."""
    if start != document.sentences[document.sentence_of(start)][0]:
        return False
    for key, following in zip(after, [*after[1:], ""], strict=False):
        if key in _FEMININE_VERBS or (key.endswith("ती") and following in ("है", "हैं")):
            return True
        if key in _OTHER_SUBJECTS or key in CLAUSE_ENDS:
            return False
    return False
