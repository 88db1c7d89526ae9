"""Documents to SSF, each in a `<document>` wrapper that keeps its id and keeps it apart from the next."""

import re
from collections.abc import Iterable
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.flatten import flatten, flatten_entities
from hcorefkit_converters.ssf.header import quoted, render_header
from hcorefkit_converters.ssf.native_writer import has_new_entities, native_of, render_native
from hcorefkit_converters.ssf.reader import Native
from hcorefkit_converters.ssf.row_writer import render_sentences
from hcorefkit_converters.ssf.syntax import ID

_WRAPPER = re.compile(r"^([ \t]*<document)(?![\w-])([^>\n]*)>", re.IGNORECASE | re.MULTILINE)


def write_documents(
    documents: Iterable[Document], out: TextIO, holds: frozenset[str], diagnostics: Diagnostics
) -> None:
    iterator = iter(documents)
    document = next(iterator, None)
    first = True
    while document is not None:
        following = next(iterator, None)
        if native := native_of(document):
            if has_new_entities(document, native):
                flatten_entities(document, holds, diagnostics)
            text = render_native(document, native, diagnostics)
            out.write(_wrapped(text, document, native, alone=first and following is None) + "\n")
        else:
            out.write(f"{_opening_tag(document)}\n{render_header(document.metadata)}")
            out.writelines(render_sentences(flatten(document, holds, diagnostics), diagnostics))
            out.write("</document>\n")
        document, first = following, False


def _opening_tag(document: Document) -> str:
    part = "" if document.part is None else f' part="{document.part}"'
    return f"<document id={quoted(document.id)}{part}>"


def _wrapped(text: str, document: Document, native: Native, alone: bool) -> str:
    """The text with the document's id. A lone document that has no id of its own needs none."""
    named = document.origin is not None and document.origin.named
    renamed = document.id != native.document.id
    if alone and not named and not renamed:
        return text
    if not (tag := _WRAPPER.search(text)):
        return f"{_opening_tag(document)}\n{text}\n</document>"
    if not renamed and (given := ID.search(tag[2])) and any(given.groups()):
        return text
    opening = f"{tag[1]} id={quoted(document.id)}{ID.sub('', tag[2])}>"
    return text[: tag.start()] + opening + text[tag.end() :]
