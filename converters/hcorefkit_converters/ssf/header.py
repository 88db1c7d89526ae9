"""Metadata in the `<head>` of the XML wrapper."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from hcorefkit.document import Attributes

_START = re.compile(r"<head\b", re.IGNORECASE)
_END = re.compile(r"</head\s*>", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")


def read_header(text: str) -> Attributes:
    """Each element's text and attributes under its path, such as `publication.date`."""
    start, end = _extent(text)
    if start == end:
        return ()
    from lxml import etree

    markup = _BARE_AMPERSAND.sub("&amp;", text[start:end])
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, remove_comments=True)
    head = etree.fromstring(markup.encode(), parser)
    return () if head is None else tuple(_fields(head, ""))


def without_header(text: str) -> str:
    start, end = _extent(text)
    return text[:start] + text[end:]


def _extent(text: str) -> tuple[int, int]:
    if not (start := _START.search(text)):
        return 0, 0
    end = _END.search(text, start.start())
    return start.start(), end.end() if end else len(text)


def _fields(parent: Any, prefix: str) -> Iterator[tuple[str, str]]:
    for element in parent.iterchildren("*"):
        path = prefix + element.tag
        if element.tag == "meta" and "name" in element.attrib:
            yield element.get("name"), element.get("content", "")
            continue
        if text := (element.text or "").strip():
            yield path, text
        yield from ((f"{path}.{key}", value) for key, value in element.items() if value)
        yield from _fields(element, f"{path}.")


def render_header(metadata: Attributes) -> str:
    fields = "".join(f"<meta name={quoted(name)} content={quoted(value)}/>\n" for name, value in metadata)
    return f"<head>\n{fields}</head>\n" if fields else ""


def quoted(value: str) -> str:
    """An XML attribute value, on one line."""
    return '"' + re.sub(r"[\t\n\r]", lambda match: f"&#{ord(match[0])};", escape(value)) + '"'
