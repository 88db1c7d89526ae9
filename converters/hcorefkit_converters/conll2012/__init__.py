"""CoNLL-2012, and GUM's three-column variant of it."""

import re
from collections.abc import Iterator

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format, ReadOptions
from hcorefkit.formats.source import Source


class Conll2012(Format):
    name = "conll2012"
    extensions = (".conll", ".conll2012", ".gold_conll", ".v4_gold_conll", ".key", ".response")
    holds = frozenset({"cross_sentence", "xpos", "lemma", "speaker", "ner"})

    def recognises(self, head: str) -> bool:
        return re.search(r"^[ \t]*#[ \t]*begin document", head, re.MULTILINE | re.IGNORECASE) is not None

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        from hcorefkit_converters.conll2012.reader import read_documents

        return read_documents(source, diagnostics)

    def render(self, document: Document, diagnostics: Diagnostics) -> str:
        from hcorefkit_converters.conll2012.writer import document_text

        return document_text(self, document, diagnostics)
