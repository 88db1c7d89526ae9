"""The JSON objects of a file, whether one a line, pretty-printed or in an array."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from hcorefkit.errors import InputError, Place
from hcorefkit.formats.source import Source

#: Keys that other programs derive from the clusters. They go when the clusters change.
DERIVED_KEYS = {
    *("clusters", "predicted_clusters", "span_clusters", "word_clusters", "head2span", "clusters_strings"),
    *("top_spans", "head_scores", "chains", "links", "mention_scores"),
}

_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


class Record:
    """One object. A value stays undecoded until it is asked for."""

    def __init__(self, fields: dict[str, msgspec.Raw], place: Place) -> None:
        self.fields = fields
        self.place = place
        self._taken: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self.fields and self.fields[key] != msgspec.Raw(b"null")

    def take(self, key: str, type: Any, wanted: str) -> Any:
        """The value of `key`, which must be of `type`; `wanted` says that in words."""
        if key not in self:
            raise InputError(f"the key {key!r} is missing", f"It must be {wanted}.", self.place)
        self._taken.add(key)
        try:
            return _decoder(type, strict=False).decode(self.fields[key])  # pandas writes 3 as 3.0
        except msgspec.DecodeError as error:
            raise InputError(
                f"wrong value for {key!r}: {error}", f"It must be {wanted}.", self.place
            ) from None

    def take_if(self, key: str, type: Any) -> Any:
        """The value of `key` if it is of `type`, else `None`: others use the same names for other things."""
        try:
            value = _decoder(type).decode(self.fields[key]) if key in self else None
        except msgspec.DecodeError:
            return None
        self._taken.add(key)
        return value

    def others(self) -> tuple[tuple[str, str], ...]:
        """The keys not taken, each with its string or its JSON."""
        keys = [key for key in self.fields if key not in self._taken and key not in DERIVED_KEYS]
        return tuple((key, self.take_if(key, str) or bytes(self.fields[key]).decode()) for key in keys)


@cache
def _decoder(type: Any, strict: bool = True) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(type, strict=strict)


def records(source: Source) -> Iterator[Record]:
    lines = source.lines()
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        try:
            fields = _FIELDS.decode(line)
        except (msgspec.DecodeError, RecursionError):
            yield from _free_layout("\n".join([line, *lines]), number, source)
            return
        yield Record(fields, source.at(number))


def _free_layout(text: str, first_line: int, source: Source) -> Iterator[Record]:
    """Objects over several lines or in arrays. The standard parser finds their ends and their errors."""
    import json

    decoder = json.JSONDecoder(parse_constant=lambda _: None)  # Python writes NaN, which is not JSON
    between = re.compile(r"[\s,\[\]]*")
    line, counted, position, depth = first_line, 0, 0, 0
    while gap := between.match(text, position):
        depth += gap[0].count("[") - gap[0].count("]")
        line += text.count("\n", counted, gap.end())
        counted, place = gap.end(), source.at(line)
        if gap.end() == len(text):
            break
        try:
            value, position = decoder.raw_decode(text, gap.end())
            fields = _FIELDS.decode(msgspec.json.encode(value))
        except json.JSONDecodeError as error:
            where = f"line {source.at(first_line + error.lineno - 1).line}, column {error.colno}"
            cause = f"the record that starts here is not JSON: {error.msg.removesuffix(' at')} at {where}"
            raise InputError(cause, "Look for a cut-off record, or single quotes.", place) from None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            cause = f"this is not a document: {error}"
            raise InputError(cause, "Give one JSON object for each document.", place) from None
        yield Record(fields, place)
    if depth:
        raise InputError("the array's brackets do not match", "Is the file cut off?", source.at(line))
