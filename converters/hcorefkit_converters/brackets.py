"""What bracket notation can say, in CoNLL-2012 and CorefUD alike."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Mention, Span
from hcorefkit.formats.flatten import keep_mentions


def bracketable(
    document: Document, parts: Callable[[Mention], list[Span]], diagnostics: Diagnostics, *, touching: bool
) -> Document:
    """Drop the mentions that would be misread: repeats of a span, and those that cross within an entity.

    A repeat stays in its first entity. `parts` gives a mention's ranges of rows. With `touching`, two
    mentions may cross by one row, where the first closes and the second opens.
    """
    seen = set()
    chains = []
    for entity in document.entities:
        distinct = []
        for mention in entity.mentions:
            if (key := (mention.spans, mention.empty_nodes)) not in seen:
                seen.add(key)
                distinct.append(mention)
        chains.append(list(_uncrossed(distinct, parts, touching)) if len(distinct) > 1 else distinct)
        diagnostics.loss(
            "repeats of a mention (the first entity keeps it)", len(entity.mentions) - len(distinct)
        )
        diagnostics.loss("mentions that cross another of their entity", len(distinct) - len(chains[-1]))
    return replace(document, entities=keep_mentions(document.entities, chains))


def _uncrossed(
    mentions: list[Mention], parts: Callable[[Mention], list[Span]], touching: bool
) -> Iterator[Mention]:
    placed = sorted(((parts(m), m) for m in mentions), key=lambda pair: (pair[0][0][0], -pair[0][-1][1]))
    around: list[list[Span]] = []
    for ranges, mention in placed:
        start = ranges[0][0]
        around = [other for other in around if other[-1][1] > start]
        if not any(_cross(other, ranges, touching) for other in around):
            around.append(ranges)
            yield mention


def _cross(first: list[Span], second: list[Span], touching: bool) -> bool:
    """Whether two mentions whose extents overlap, `first` starting no later, cannot both be written."""
    if len(first) == len(second) == 1:
        return second[0][1] > first[0][1] and not (touching and second[0][0] == first[0][1] - 1)
    if len(first) > 1 and len(second) > 1:
        return True  # readers disagree on which of the two a later part belongs to
    one, other = ({row for start, end in ranges for row in range(start, end)} for ranges in (first, second))
    return not (one.isdisjoint(other) or one <= other or other <= one)


def by_row(ranges: list[tuple[Span, str, str]]) -> dict[int, tuple[list[str], list[str], list[str]]]:
    """For `(range, opening text, closing text)`s, each row's closing, opening and one-row brackets.

    They nest: longer ranges open first, and the last opened closes first.
    """
    rows: dict[int, tuple[list[str], list[str], list[str]]] = {}
    for (start, end), opening, closing in sorted(ranges, key=lambda item: (item[0][0], -item[0][1])):
        if end - start == 1:
            rows.setdefault(start, ([], [], []))[2].append(f"({opening})")
        else:
            rows.setdefault(start, ([], [], []))[1].append(f"({opening}")
            rows.setdefault(end - 1, ([], [], []))[0].insert(0, f"{closing})")
    return rows
