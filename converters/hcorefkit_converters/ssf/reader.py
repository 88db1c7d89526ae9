"""SSF to documents."""

import re
from collections.abc import Iterator
from functools import partial
from html import unescape
from pathlib import PurePath
from typing import NamedTuple

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Origin
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.source import Source
from hcorefkit.layers import Layers
from hcorefkit_converters.ssf.columns import Columns, decode_layers
from hcorefkit_converters.ssf.cref import read_crefs
from hcorefkit_converters.ssf.header import read_header
from hcorefkit_converters.ssf.mentions import build_entities
from hcorefkit_converters.ssf.ref import RefReader
from hcorefkit_converters.ssf.syntax import Parser

# The treebank's file names run on after the date with the names of the tools that they passed through.
_UP_TO_DATE = re.compile(r".*?_\d{1,2}_\d{1,2}_\d{4}")


class Native(NamedTuple):
    """The document as it was written."""

    text: str
    options: ReadOptions


def read_documents(source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
    parser = Parser(source, diagnostics)
    path = PurePath(source.path)
    dated = _UP_TO_DATE.match(path.name)
    stem = dated[0] if dated else path.stem.strip("<>-") or "stdin"
    for number, block in enumerate(parser.blocks(), 1):
        columns = Columns(block, options.wx, parser.report)
        marks = read_crefs(block.tokens, parser.report) + RefReader(block, parser.report).read()
        front = block.lines[: block.sentences[0].line - block.line] if block.sentences else block.lines
        yield Document(
            id=unescape(block.wrapper_id or "") or (stem if number == 1 else f"{stem}-{number}"),
            words=columns.words,
            sentences=tuple(columns.sentences),
            entities=build_entities(marks, columns, options.groups == "entity"),
            layers=Layers(partial(decode_layers, columns.draft())),
            empty_nodes=tuple(columns.empty_nodes),
            metadata=read_header("\n".join(front)),
            origin=Origin(
                "ssf",
                source.at(block.line),
                named=bool(block.wrapper_id or dated),
                native=Native("\n".join(block.lines), options),
            ),
        )
