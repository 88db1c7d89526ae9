"""CorefUD: CoNLL-U with coreference in the MISC column."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.source import Source


class CorefUD(Format):
    name = "corefud"
    extensions = (".conllu",)
    holds = frozenset(
        {"gaps", "empty_nodes", "heads", "links", "groups", "attributes", "scores", "metadata"}
        | {"lemma", "upos", "xpos", "feats", "head", "deprel"}
        | {"misc", "karaka", "chunk", "animacy", "ner", "speaker"}
    )

    def recognises(self, head: str) -> bool:
        comment = r"#\s*(newdoc\b|sent_id\s*=|global\.(Entity|columns)\s*=)"
        first_row = r"(1|0\.1|1-[0-9]+)(\t[^\t\n]*){5}\t([0-9]+|_)(\t[^\t\n]*){3}\t*$"
        return re.match(rf"(#.*\n\s*)*?({comment}|{first_row})", head, re.MULTILINE) is not None

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        from hcorefkit_converters.corefud.reader import read_documents

        return read_documents(source, options, diagnostics)

    def write(self, documents: Iterable[Document], out: TextIO, diagnostics: Diagnostics) -> None:
        from hcorefkit_converters.corefud.writer import write_documents

        write_documents(self, documents, out, diagnostics)
