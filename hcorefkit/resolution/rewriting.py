"""A text with its third-person pronouns replaced by what they refer to."""

from collections.abc import Iterator, Sequence

from hcorefkit.document import Document, Entity, Mention, Span
from hcorefkit.errors import UsageError
from hcorefkit.hindi import nouns
from hcorefkit.hindi.detokenizer import with_text
from hcorefkit.hindi.function_words import AUXILIARIES, CLAUSE_ENDS, OPENERS, PARTICLES, POSTPOSITIONS
from hcorefkit.hindi.inflection import inflect, is_common_noun
from hcorefkit.hindi.pronouns import Pronoun, pronoun
from hcorefkit.hindi.spelling import folded, lexicon
from hcorefkit.linking import DisjointSets
from hcorefkit.resolution.context import agreement, clause_after, is_in_list, opens_described_noun
from hcorefkit.resolution.representatives import Representative, representatives, tag_at

MIN_CONFIDENCE = 0.5

_TRIED = 6  # representatives for each pronoun, which keeps the time linear
_REACH = 40  # words back to a relative pronoun
_EMPHATIC = ("वही", "यही", "उसी", "इसी", "उन्हीं", "इन्हीं")
_RELATIVE_PLACES = lexicon("जहाँ जिधर")
#: "इसके बाद" and its like join sentences, and rarely mean a person or thing.
_CONNECTIVES = {
    *(("इसके", word) for word in lexicon("बाद अलावा बावजूद चलते साथ अतिरिक्त विपरीत पहले")),
    *((word, after) for word in ("इससे", "उससे") for after in ("पहले", "पूर्व")),
    ("उसके", "बाद"),
}
#: After वह or वे, these are the noun that it points at rather than the start of the predicate.
_POINTED_AT = nouns.PLURAL_QUANTIFIERS - {"कुछ", "कई"} | lexicon("""
    आदमी व्यक्ति शख्स इंसान लोग लड़का लड़के लड़की लड़कियाँ बच्चा बच्चे बच्ची औरत महिला बात चीज़ दिन समय जगह
""")


def resolved_text(document: Document, min_confidence: float = MIN_CONFIDENCE) -> str:
    """The document's text, changed only at the pronouns that can be replaced safely."""
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"min_confidence {min_confidence} is not a probability", "Give one from 0 to 1.")
    document = with_text(document)
    text, offsets = document.text or "", document.layers["offsets"]
    pieces: list[str] = []
    position = 0
    for word, replacement in sorted(replacements(document, min_confidence).items()):
        pieces += (text[position : offsets[word][0]], replacement)
        position = offsets[word][1]
    return "".join(pieces) + text[position:]


def replacements(document: Document, min_confidence: float = MIN_CONFIDENCE) -> dict[int, str]:
    """What to write for each replaceable pronoun, by word index. The document must have its text."""
    inside_phrase = {
        m.start for e in document.entities for m in e.mentions if m.spans and m.end - m.start > 1
    }
    found: dict[int, str] = {}
    claimed: dict[int, Entity] = {}
    for entity in document.entities:
        for chain in _confident_parts(document, entity, min_confidence):
            for word, replacement in _chain_replacements(document, chain, inside_phrase):
                found[word] = replacement
        for word in (m.start for m in entity.mentions if m.spans and m.end - m.start == 1):
            if claimed.setdefault(word, entity) is not entity:  # it means a group, not one member
                found.pop(word, None)
    return found


def _confident_parts(document: Document, entity: Entity, min_confidence: float) -> list[list[Mention]]:
    """The entity's mentions in reading order, cut apart at its doubtful links."""
    mentions = sorted((m for m in entity.mentions if m.spans), key=document.reading_order)
    links = [(mention, link) for mention in mentions for link in mention.links]
    if all(link.confidence is None or link.confidence >= min_confidence for _, link in links):
        return [mentions]
    parts: DisjointSets[tuple[Span, ...]] = DisjointSets()
    for mention, link in links:
        if link.target and (link.confidence is None or link.confidence >= min_confidence):
            parts.join(link.target, mention.spans)
    by_spans = {mention.spans: mention for mention in mentions}
    return [[by_spans[spans] for spans in part] for part in parts.groups(by_spans)]


def _chain_replacements(
    document: Document, chain: Sequence[Mention], inside_phrase: set[int]
) -> Iterator[tuple[int, str]]:
    forms = [_as_pronoun(document, mention) for mention in chain]
    pronouns = {mention.start: form for mention, form in zip(chain, forms, strict=True) if form}
    nominals = [mention for mention, form in zip(chain, forms, strict=True) if not form]
    if not nominals or not any(form.category == "third" for form in pronouns.values()):
        return
    phrases = representatives(document, nominals)[:_TRIED]
    named_from = min(mention.end for mention in nominals)
    heads = {folded(document.words[mention.end - 1]) for mention in nominals}
    relatives = {document.sentence_of(word) for word, form in pronouns.items() if form.category == "relative"}
    respected = any(form.plural for form in pronouns.values() if form.category == "third")
    starts, ends = {m.start for m in nominals}, {m.end for m in nominals}
    latest = nominals[0]
    for mention, form in zip(chain, forms, strict=True):
        word = mention.start
        if form is None:
            latest = mention
            continue
        if form.category != "third" or word < named_from or document.sentence_of(word) in relatives:
            continue
        if not _stands_alone(document, word, form, heads, word in inside_phrase):
            continue
        # उसका नाम मोहन था and तथ्य यह है would say that a thing is itself.
        clause = clause_after(document, word)
        follows_noun = word in ends and document.sentence_of(word - 1) == document.sentence_of(word)
        if follows_noun or not starts.isdisjoint(clause):
            continue
        plural = bool(form.plural)
        if not form.oblique:  # writers use वह for वे: the verb tells, or else the chain's other pronouns
            verb = agreement(document, clause)
            plural = plural or respected if verb is None else verb
        if plural and is_in_list(document, latest):  # it may mean the whole list
            continue
        if phrase := _inflected(document, phrases, form.oblique, plural):
            yield word, f"{phrase} {form.postposition}".rstrip()


def _as_pronoun(document: Document, mention: Mention) -> Pronoun | None:
    """The pronoun that the mention is, alone or with its postposition."""
    size = mention.end - mention.start
    if size == 1 or (size == 2 and folded(document.words[mention.end - 1]) in POSTPOSITIONS):
        return pronoun(document.words[mention.start])
    return None


def _stands_alone(document: Document, word: int, form: Pronoun, heads: set[str], starts_phrase: bool) -> bool:
    """Whether the word is a plain pronoun: no determiner, correlative, emphasis or connective."""
    start, end = document.sentences[document.sentence_of(word)]
    key, following, second = [*map(folded, document.words[word : min(word + 3, end)]), "", ""][:3]
    if key.startswith(_EMPHATIC) or (key, following) in _CONNECTIVES or following == "-":
        return False
    before = list(map(folded, document.words[max(start, word - _REACH) : word]))
    if before[-1:] == ["-"] or any(_is_relative(earlier) for earlier in before):
        return False
    if form.postposition:
        return True
    if form.oblique:
        return following in POSTPOSITIONS
    if following in PARTICLES or following in AUXILIARIES:
        return True
    tags = tag_at(document, word)
    if starts_phrase or tags & {"DET", "DEM"}:
        return False
    # Before a noun with a postposition, the determiner would be उस.
    if second in POSTPOSITIONS and following not in nouns.PLURAL_QUANTIFIERS:
        return not form.proximal or bool(tags)
    if following in heads or following in _POINTED_AT or opens_described_noun(document, word):
        return False
    if form.proximal and not tags:
        return (
            following in OPENERS
            or following in CLAUSE_ENDS
            or (following in nouns.ADJECTIVES and not is_common_noun(second))
        )
    return True


def _is_relative(key: str) -> bool:
    form = pronoun(key)
    return form is not None and form.category == "relative" and key not in _RELATIVE_PLACES


def _inflected(
    document: Document, phrases: Sequence[Representative], oblique: bool, plural: bool
) -> str | None:
    """The first of `phrases` that can be put in the pronoun's case, spaced as in the text."""
    text, offsets = document.text or "", document.layers["offsets"]
    for (start, end), words, was_oblique in phrases:
        if forms := inflect(words, was_oblique=was_oblique, oblique=oblique, plural=plural):
            gaps = ["", *(" " * (offsets[i - 1][1] < offsets[i][0]) for i in range(start + 1, end))]
            written = (
                text[slice(*offsets[i])] if f == document.words[i] else f for i, f in enumerate(forms, start)
            )
            return "".join(gap + part for gap, part in zip(gaps, written, strict=True))
    return None
