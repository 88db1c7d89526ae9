"""A mention's links, score and attributes as the keys and values of its bracket, in both directions."""

from itertools import zip_longest
from typing import NamedTuple

from hcorefkit.document import Attributes, Link, Mention
from hcorefkit_converters.corefud.notation import escape_field, unescape

Pairs = list[tuple[str, str]]
_LINK_KEYS = ("linkto", "linktype", "linkconf")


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


class Details(NamedTuple):
    """What a mention has besides its nodes and head."""

    links: tuple[Link, ...]
    score: float | None
    attributes: Attributes


def from_pairs(values: dict[str, str]) -> Details:
    """The reverse of `to_pairs`. Values that are not in our notation stay attributes."""
    links: tuple[Link, ...] = ()
    score = None
    try:
        if "linkto" in values:
            links = _links(values["linkto"], values.get("linktype", ""), values.get("linkconf", ""))
            values = {key: value for key, value in values.items() if key not in _LINK_KEYS}
        if "score" in values:
            score = float(unescape(values["score"]))
            del values["score"]
    except ValueError:
        pass
    return Details(links, score, tuple([(unescape(key), unescape(value)) for key, value in values.items()]))


def _links(targets: str, kinds: str, confidences: str) -> tuple[Link, ...]:
    links = []
    lists = targets.split(";"), kinds.split(";"), confidences.split(";")
    for target, kind, confidence in zip_longest(*lists, fillvalue=""):
        spans = []
        for part in target.split("+") if target != "none" else ():
            first, last = part.split("..")
            spans.append((int(first) - 1, int(last)))
        links.append(Link(tuple(spans), unescape(kind), float(unescape(confidence)) if confidence else None))
    return tuple(links)


def _number(value: float | None) -> str:
    return "" if value is None else str(float(value)).replace("-", "%2D")
