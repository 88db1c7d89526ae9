"""The `<fs …>` column, which looks like XML and is not."""

import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import quote

#: Records damage of a kind, with a detail, at a line.
Report = Callable[[str, int, str], None]

_KEY = re.compile(r" +([A-Za-z][\w-]*)=")
_ITEM = re.compile(
    r"""(?P<key>[A-Za-z][\w-]*)
        (?: \s*=\s* (?: '(?P<single>[^']*|\S*)' | "(?P<double>[^"]*)" ) (?=\s|$)
          | (?P<unquoted>'?=\S*) )
      | \S+""",
    re.VERBOSE,
)
_ALTERNATIVE = re.compile(r">\s*\|\s*<fs\b", re.IGNORECASE)
_UNSAFE = re.compile(r"""[%'"<>,\s\x00-\x1f]""")
#: Where the column starts in a row.
STRUCTURE = re.compile(r"<fs(?![\w-])", re.IGNORECASE)
COREFERENCE_KEYS = re.compile(r"a?cref\w*|ref|refmod|reftype", re.IGNORECASE)
_CAMEL_CASE = "chunkId chunkType crefHead crefType crefChainHead crefMod acrefMod acrefModHead"
#: How the treebank spells the names that we read in lower case.
USUAL_CASE = {key.lower(): key for key in _CAMEL_CASE.split()}
# The Shakti pipeline writes these without quotes.
_OFTEN_BARE = {"name", "head", "drel", "dmrel"}


def parse_attributes(column: str, line: int, report: Report) -> dict[str, str]:
    """The attributes by lower-case name. Of alternatives joined by `|`, the first to give one wins."""
    pieces = column.split("'")
    if keys := _well_formed_keys(tuple(pieces[::2])):
        return dict(zip(keys, pieces[1::2]))  # noqa: B905 (the keyword slows every row)
    if not column.endswith(">"):
        report("feature structure that is not closed", line, "")
    attributes: dict[str, str] = {}
    for alternative in reversed(_ALTERNATIVE.split(column[3:].removesuffix(">"))):
        attributes |= _salvage(alternative.removesuffix("/"), line, report)
    return attributes


@lru_cache(maxsize=4096)
def _well_formed_keys(between_values: tuple[str, ...]) -> tuple[str, ...]:
    """The keys, if every value is in single quotes. A corpus has few shapes, so each is checked once."""
    if between_values[-1].lstrip() != ">":
        return ()
    matches = [_KEY.fullmatch(piece) for piece in (between_values[0][3:], *between_values[1:-1])]
    keys = tuple(match[1].lower() for match in matches if match)
    return keys if len(set(keys)) == len(matches) else ()


def _salvage(text: str, line: int, report: Report) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for item in _ITEM.finditer(text):
        if not item["key"]:
            report("stray characters in a feature structure", line, item[0][:40])
            continue
        key = item["key"].lower()
        value = item["single"] or item["double"] or ""
        if unquoted := item["unquoted"]:
            value = unquoted.lstrip("'")[1:].strip("'\"")
            if key not in _OFTEN_BARE or unquoted != f"={value}":
                report("attribute with missing quotes", line, item[0][:40])
        if key in attributes:
            report("repeated attribute", line, item["key"])
            if key == "cref":  # each copy may name other mentions
                value = f"{attributes[key]},{value}"
        attributes[key] = value
    return attributes


def count_alternatives(text: str) -> int:
    """The feature structures in `text` that follow another's `|`."""
    return len(_ALTERNATIVE.findall(text)) if "|" in text else 0


def without_attributes(column: str, keys: re.Pattern[str]) -> str:
    """The column less the attributes whose names match, and otherwise as written."""
    kept = []
    for alternative in _ALTERNATIVE.split(column[3:].removesuffix(">")):
        items = _ITEM.finditer(alternative.removesuffix("/"))
        kept.append("".join(f" {item[0]}" for item in items if not keys.fullmatch(item["key"] or "")))
    return "|".join(f"<fs{alternative}>" for alternative in kept)


def escape(value: str) -> str:
    """Percent-encode what would end a value or a list item. `urllib.parse.unquote` undoes it."""
    return _UNSAFE.sub(lambda match: quote(match[0]), value)


def render_attributes(attributes: dict[str, str]) -> str:
    """The attributes as they stand inside `<fs …>`, each after a space."""
    return "".join(f" {key}='{value}'" for key, value in attributes.items())
