"""Whether two documents have the same words, without which their offsets mean different things."""

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import MismatchError, Place
from hcorefkit.hindi.spelling import canonical


def same_words(gold: Document, response: Document) -> bool:
    return len(gold.words) == len(response.words) and _first_difference(gold, response) is None


def check_words(gold: Document, response: Document, tolerant: Diagnostics | None = None) -> None:
    """Raise `MismatchError` at the first difference. With `tolerant`, a changed word is only reported."""
    source = f" ({gold.place})" if gold.place else ""
    if (word := _first_difference(gold, response)) is not None:
        detail = (
            f"document {gold.name}, {_position(gold, word)}: "
            f"{gold.words[word]!r} in gold{source}, {response.words[word]!r} in the response"
        )
        if tolerant is None:
            remedy = "Run the system on the gold file's own words."
            raise MismatchError(f"the words differ in {detail}", remedy, response.place)
        tolerant.damage("the words differ", response.place or Place(response.name), detail)
    shorter, longer = sorted((gold, response), key=lambda document: len(document.words))
    # Other tokens change the number of words too, but they take no sentence away.
    is_cut = word is None or len(shorter.sentences) < len(longer.sentences)
    if is_cut and len(shorter.words) < len(longer.words):
        raise MismatchError(
            f"document {gold.name} has {len(gold.words):,} words in gold{source} and "
            f"{len(response.words):,} in the response: {'gold' if shorter is gold else 'the response'} "
            f"stops before {_position(longer, len(shorter.words))}",
            "Check that the file was written to its end.",
            response.place,
        )


def _first_difference(gold: Document, response: Document) -> int | None:
    if not (gold.has_words and response.has_words) or gold.words == response.words:
        return None
    for index, (wanted, found) in enumerate(zip(gold.words, response.words, strict=False)):
        if wanted != found and _spelling(wanted) != _spelling(found):
            return index
    return None


def _spelling(word: str) -> str:
    # Columns that are separated by spaces hold a word's own spaces as underscores.
    return canonical("_".join(word.split()) or "_")


def _position(document: Document, word: int) -> str:
    sentence = document.sentence_of(word)
    return f"sentence {sentence + 1}, word {word - document.sentences[sentence][0] + 1}"
