"""A reader stops at an error. Where good documents may lie beyond it, the error has to say so."""

import re

from hcorefkit.errors import InputError
from hcorefkit.formats.boundaries import has_boundaries
from hcorefkit.formats.pieces import Piece

_NOT_READ = "were not read."
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*("[^"]*")?')
_MARKED_START = re.compile(rb"#\s*(?:begin\s+document|newdoc)|<document\b", re.IGNORECASE)


def with_rest_unread(error: InputError, piece: Piece | None = None) -> InputError:
    """The error, telling that the rest of the file was lost with it, or only the rest of `piece`."""
    extent = "of this file"
    if piece and has_boundaries(piece.data, piece.format):
        extent = f"up to line {piece.before.lines + len(piece.data.splitlines())}"
    remedy = f"{error.remedy} Any later documents {extent} {_NOT_READ}"
    return InputError(error.cause, remedy.strip(), error.place)


def leaves_rest_unread(error: InputError) -> bool:
    return error.remedy.endswith(_NOT_READ)


def may_hold_several(piece: Piece) -> bool:
    """Whether a piece that cannot be divided may have more than one document, as indented JSON lines do.

    Dividing must never be wrong, and so misses unusual layouts. This errs on the other side.
    """
    data = piece.data
    if not has_boundaries(data, piece.format):
        return True
    if not (start := _JSON_START.match(data)):
        return len(_MARKED_START.findall(data)) > 1
    next_object = rb"\}\s*\{" + (rb"|\{\s*" + re.escape(start[1]) if start[1] else b"")
    return re.search(next_object, data[start.end() :]) is not None
