"""A mention's links, score and attributes as the keys and values of its bracket, in both directions."""

from contextlib import suppress
from itertools import zip_longest
from urllib.parse import unquote

from msgspec.structs import replace

from hcorefkit.document import Link, Mention, Span
from hcorefkit_converters.corefud.notation import escape_field

Pairs = list[tuple[str, str]]


def to_pairs(mention: Mention) -> Pairs:
    """Escaped keys and values. Each link is one item in each of three lists, with `;` between items.

    A link's target is ranges of word numbers, counted from 1 over the document: `4..5+8..8`.
    """
    pairs = [(escape_field(k), escape_field(v)) for k, v in mention.attributes if k != "Bridge"]
    if links := mention.links:
        targets = ("+".join(f"{start + 1}..{end}" for start, end in link.target) or "none" for link in links)
        pairs.append(("linkto", ";".join(targets)))
        if any(link.kind for link in links):
            pairs.append(("linktype", ";".join(escape_field(link.kind) for link in links)))
        if any(link.confidence is not None for link in links):
            pairs.append(("linkconf", ";".join(_number(link.confidence) for link in links)))
    if mention.score is not None:
        pairs.append(("score", _number(mention.score)))
    return pairs


def with_pairs(mention: Mention, pairs: Pairs) -> Mention:
    """The reverse of `to_pairs`. Values that are not in our notation stay attributes."""
    values = dict(pairs)
    links: tuple[Link, ...] = ()
    score, used = None, []
    if "linkto" in values:
        with suppress(ValueError):
            lists = (values.get(key, "").split(";") for key in ("linkto", "linktype", "linkconf"))
            links = tuple(
                Link(_target(target), unquote(kind), float(unquote(confidence)) if confidence else None)
                for target, kind, confidence in zip_longest(*lists, fillvalue="")
            )
            used += ["linkto", "linktype", "linkconf"]
    if "score" in values:
        with suppress(ValueError):
            score = float(unquote(values["score"]))
            used.append("score")
    attributes = tuple((unquote(key), unquote(value)) for key, value in pairs if key not in used)
    return replace(mention, links=links, score=score, attributes=attributes)


def _number(value: float | None) -> str:
    return "" if value is None else str(float(value)).replace("-", "%2D")


def _target(text: str) -> tuple[Span, ...]:
    ranges = [] if text == "none" else [part.split("..") for part in text.split("+")]
    return tuple((int(first) - 1, int(last)) for first, last in ranges)
