"""Where one document's bytes end and the next one's begin, found without reading either."""

import re
from collections.abc import Callable, Iterator

_MARK = b"\xef\xbb\xbf"
_LINE = rb"\n(?:\xef\xbb\xbf)?"

_ANY_RECORD = re.compile(rb"\n(?=[^\s\]}])")
_WHOLE_LINE = re.compile(_LINE + rb"\{.*\}[ \t\r]*$", re.MULTILINE)
_OBJECT = re.compile(_LINE + rb"\{")
# A quote inside a string is escaped, so this is never text.
_JOINED = re.compile(rb'\}[ \t]*(?=\{"\w)')
_CONLL_MARKER = re.compile(_LINE + rb"[ \t]*#[ \t]*(begin|end)[ \t]+document[^\n]*", re.IGNORECASE)
_NEWDOC = re.compile(_LINE + rb"#[ \t]*newdoc(?:_id)?\b")
# Documents without an id are numbered by their reader, which must then see the whole file.
_SSF_DOCUMENT = re.compile(rb"""<document\s+id\s*=\s*['"]?[^'"\s>]""", re.IGNORECASE)
_WRAPPER = re.compile(_LINE + rb"[ \t]*<document(?![\w-])", re.IGNORECASE)


def _json(data: bytes) -> Iterator[int]:
    # Any one line may be damaged. An object spread over lines starts with a brace alone.
    one_a_line = _WHOLE_LINE.search(b"\n" + data) and not re.match(rb"(?:\xef\xbb\xbf)?\s*\{[ \t\r]*\n", data)
    starts = [found.end() for found in _JOINED.finditer(data)]
    for found in (_ANY_RECORD if one_a_line else _OBJECT).finditer(data):
        before = data[max(0, found.start() - 80) : found.start()].removeprefix(_MARK).rstrip()
        if one_a_line or not before.endswith((b"[", b",", b":")):
            starts.append(found.start() + 1)
    first = re.match(rb"(?:\xef\xbb\xbf)?\s*", data)
    return (start for start in sorted(starts) if first and start > first.end())


def _conll2012(data: bytes) -> Iterator[int]:
    """Comments between an end line and a begin line belong to the later document."""
    previous = None
    for marker in _CONLL_MARKER.finditer(b"\n" + data):
        if previous and marker[1].lower() == b"begin":
            yield previous.end() if previous[1].lower() == b"end" else marker.start()
        previous = marker


def _corefud(data: bytes) -> Iterator[int]:
    """All the comments above a document's first row are its own, even those before `# newdoc`."""
    floor = 0
    for found in _NEWDOC.finditer(data):
        end, start = found.start(), None
        while end > floor:
            above = data.rfind(b"\n", 0, end)
            line = data[above + 1 : end].removeprefix(_MARK).strip()
            if line and not line.startswith(b"#"):
                yield from [start] if start else []
                break
            end, start = above, None if line else end + 1
        floor = data.find(b"\n", found.end())


def _ssf(data: bytes) -> Iterator[int]:
    for number, found in enumerate(_WRAPPER.finditer(data)):
        # What stands above the first wrapper may be only its XML declaration.
        if number or re.search(rb"(?i)<(sentence|document)", data[: found.start()]):
            yield found.start() + 1


_JSON_FORMATS = ("jsonl", "wl-coref", "fastcoref", "scorch")
_FINDERS: dict[str, Callable[[bytes], Iterator[int]]] = {
    **dict.fromkeys(_JSON_FORMATS, _json),
    "conll2012": _conll2012,
    "corefud": _corefud,
    "ssf": _ssf,
}


def has_boundaries(data: bytes, format: str) -> bool:
    """Whether documents can be told apart in a file that starts with `data`. Else only its reader can."""
    if format in _JSON_FORMATS:
        return re.match(rb"(?:\xef\xbb\xbf)?\s*\[", data) is None
    return _SSF_DOCUMENT.search(data) is not None if format == "ssf" else format in _FINDERS


def later_starts(data: bytes, format: str) -> list[int]:
    """The offset of each document but the first."""
    return list(_FINDERS[format](data)) if has_boundaries(data, format) else []
