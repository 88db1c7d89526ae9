"""What the words round a mention show, without a parse."""

from hcorefkit.document import Document, Mention
from hcorefkit.hindi import nouns
from hcorefkit.hindi.function_words import CLAUSE_ENDS, CONJUNCTIONS
from hcorefkit.hindi.inflection import is_common_noun
from hcorefkit.hindi.spelling import folded, lexicon
from hcorefkit.resolution.representatives import tag_at

_LONGEST_CLAUSE = 40  # words, which keeps the time linear
_BREAKS = CONJUNCTIONS | lexicon("कि लेकिन मगर परंतु किंतु क्योंकि इसलिए तो जो जब ताकि")
_COPULAS = lexicon("है हैं था थी थे थीं")
_PLURAL_VERBS = lexicon("हैं थे थीं होंगे होंगी गए गये गईं गयीं आईं बोले बोलीं")
_SINGULAR_VERBS = lexicon("है था थी होगा होगी गया गई गयी आया आई बोला बोली")
_PLURAL_FUTURES = ("ेंगे", "एंगे", "ेंगी", "एंगी")
_PARTICIPLES = ("ता", "ती", "ते")


def clause_after(document: Document, word: int) -> range:
    """The words after `word`, up to punctuation or a conjunction. Empty if they go on for too long."""
    end = document.sentences[document.sentence_of(word)][1]
    for index in range(word + 1, min(end, word + _LONGEST_CLAUSE) + 1):
        key = folded(document.words[index]) if index < end else ""
        if key in _BREAKS or not (key[:1].isalnum() or key == "-"):
            return range(word + 1, index)
    return range(0)


def agreement(document: Document, clause: range) -> bool | None:
    """Whether the verb that ends the clause is plural, or `None` if it does not show."""
    verb = folded(document.words[clause[-1]]) if clause else ""
    if verb in _PLURAL_VERBS or verb.endswith(_PLURAL_FUTURES):
        return True
    return False if verb in _SINGULAR_VERBS else None


def opens_described_noun(document: Document, word: int) -> bool:
    """Whether the clause is like वह घर बहुत पुराना था, and unlike वह घर गया or वह डॉक्टर है."""
    clause = clause_after(document, word)
    keys = [folded(document.words[index]) for index in clause]
    if len(keys) < 3 or keys[-1] not in _COPULAS:
        return False
    tags = tag_at(document, clause[-2])
    has_verb = bool(tags & {"VERB", "AUX", "VM", "VAUX"}) if tags else keys[-2].endswith(_PARTICIPLES)
    is_noun = is_common_noun(keys[0]) or bool(tag_at(document, clause[0]) & {"NOUN", "NN"})
    return is_noun and not has_verb and keys[-2] not in CLAUSE_ENDS


def is_in_list(document: Document, mention: Mention) -> bool:
    """Whether a conjunction joins the mention to another noun, as in अमित और सुमित."""
    start, end = document.sentences[document.sentence_of(mention.start)]
    if mention.end < end and folded(document.words[mention.end]) in CONJUNCTIONS:
        return True
    other = mention.start - 2
    if other < start or folded(document.words[other + 1]) not in CONJUNCTIONS:
        return False
    key = folded(document.words[other])
    return (
        key in nouns.NAMES
        or is_common_noun(key)
        or bool(tag_at(document, other) & {"NOUN", "PROPN", "NN", "NNP"})
    )
