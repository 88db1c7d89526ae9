"""Each gold document with its response. Both sides stream: only documents out of order are held."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from unicodedata import normalize

from hcorefkit.document import Document
from hcorefkit.errors import InputError, MismatchError, Place
from hcorefkit.evaluation.words import same_words

Name = tuple[str, int]


def pair_documents(
    gold: Iterable[Document], response: Iterable[Document]
) -> Iterator[tuple[Document, Document]]:
    """Pair by name and part, or by position where a document has no name. Leftovers are an error."""
    golds, responses = _Waiting("gold"), _Waiting("the response")
    for wanted, found in zip_longest(gold, response):
        golds.admit(wanted)
        responses.admit(found)
        if (
            wanted
            and found
            and not (_is_named(wanted) and _is_named(found) and _name(wanted) != _name(found))
        ):
            yield wanted, found
            continue
        if wanted and (partner := responses.take_or_leave(wanted, golds)):
            yield wanted, partner
        if found and (partner := golds.take_or_leave(found, responses)):
            yield partner, found
    # What is left with a similar name has other words; passing it on lets the caller say which.
    for wanted in golds.documents():
        if partner := responses.take(wanted, any_words=True):
            golds.remove(wanted)
            yield wanted, partner
    golds.refuse_leftovers(responses)
    responses.refuse_leftovers(golds)
    if not golds.count:
        raise InputError("there is no document to score on either side", "Check the paths.")


def _is_named(document: Document) -> bool:
    # Document.from_sentences calls every document "document" unless told otherwise.
    return document.origin.named if document.origin else document.id != "document"


def _name(document: Document) -> Name:
    return normalize("NFC", document.id), document.part or 0


def _names(document: Document) -> list[Name]:
    """Its name and, for a key such as `mela_0`, the name and part that the key may stand for."""
    name = _name(document)
    stem, _, part = name[0].rpartition("_")
    has_part = not document.part and stem and part.isdecimal() and len(part) < 10
    return [name, (stem, int(part))] if has_part else [name]


class _Waiting:
    """One side's documents that have not met their partners yet."""

    def __init__(self, side: str) -> None:
        self.side = side
        self.count = 0
        self._seen: dict[Name, Place | None] = {}
        self._stood_in: dict[Name, str] = {}  # names of the other side, and who answered to them here
        self._held: dict[int, Document] = {}
        self._by_name: dict[Name, list[Document]] = {}

    def admit(self, document: Document | None) -> None:
        if document is None:
            return
        self.count += 1
        if not _is_named(document):
            return
        if (name := _name(document)) in self._seen:
            first = f" (first at {self._seen[name]})" if self._seen[name] else ""
            raise MismatchError(
                f"document {document.name} occurs twice in {self.side}{first}",
                "Remove one, or give each its own name or part.",
                document.place,
            )
        if name in self._stood_in:
            cause = f"{document.name} and {self._stood_in[name]} in {self.side} could both be {document.name}"
            raise MismatchError(cause, "Rename one, or put both sides in the same order.", document.place)
        self._seen[name] = document.place

    def documents(self) -> list[Document]:
        return list(self._held.values())

    def take_or_leave(self, document: Document, own_side: "_Waiting") -> Document | None:
        """The partner of `document`, which waits on its own side if that has not come yet."""
        partner = self.take(document)
        if partner is None:
            own_side._held[id(document)] = document
            for name in _names(document):
                own_side._by_name.setdefault(name, []).append(document)
        elif _name(partner) != _name(document):
            self._stood_in[_name(document)] = partner.name
            own_side._stood_in[_name(partner)] = document.name
        return partner

    def take(self, document: Document, *, any_words: bool = False) -> Document | None:
        """`mela` and `mela_0` may be two documents, so a name that is only similar needs the same words."""
        similar = [held for name in _names(document) for held in self._by_name.get(name, ())]
        fitting = [held for held in similar if _name(held) == _name(document)] or [
            held for held in similar if any_words or same_words(held, document)
        ]
        if not fitting:
            return None
        self.remove(fitting[0])
        return fitting[0]

    def remove(self, document: Document) -> None:
        del self._held[id(document)]
        for name in _names(document):
            self._by_name[name] = [held for held in self._by_name[name] if held is not document]

    def refuse_leftovers(self, other: "_Waiting") -> None:
        if not self._held:
            return
        first, *more = self.documents()
        cause = f"document {first.name} is in {self.side} but missing from {other.side}"
        if more:
            cause += (
                f", and so {'is' if len(more) == 1 else 'are'} {len(more):,} more, such as {more[0].name}"
            )
        if other._held:
            cause += f"; {other.side} has {other.documents()[0].name}, which {self.side} lacks"
        counts = f"documents: {self.count:,} in {self.side}, {other.count:,} in {other.side}"
        raise MismatchError(
            f"{cause} ({counts})", "Give both sides the same documents and names.", first.place
        )
