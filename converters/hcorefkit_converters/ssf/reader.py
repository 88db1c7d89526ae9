"""SSF to documents."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from html import unescape
from operator import attrgetter
from pathlib import PurePath

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Origin
from hcorefkit.formats.base import ReadOptions, Remainder
from hcorefkit.formats.source import Source
from hcorefkit.hindi.wx import to_devanagari
from hcorefkit.layers import Layers
from hcorefkit_converters.ssf.attributes import Report, count_alternatives
from hcorefkit_converters.ssf.columns import Columns
from hcorefkit_converters.ssf.cref import read_crefs
from hcorefkit_converters.ssf.header import read_header
from hcorefkit_converters.ssf.layers import count_unused, decode_layers, draft_layers
from hcorefkit_converters.ssf.leftovers import Leftovers, count_structure, markup_losses
from hcorefkit_converters.ssf.mentions import build_entities
from hcorefkit_converters.ssf.ref import RefReader
from hcorefkit_converters.ssf.syntax import Block, Parser
from hcorefkit_converters.ssf.tags import morphology

# The treebank's file names run on after the date with the names of the tools that they passed through.
_UP_TO_DATE = re.compile(r".*?_\d{1,2}_\d{1,2}_\d{4}")
_COMMON_IN_WX = frozenset({"hE", "hEM", "meM", "kA", "kI", "WA", "Ora", "vaha", "yaha"})


class Native(Remainder, frozen=True):
    """The document as it was written, and what was read from it, by which the writer sees changes."""

    text: str
    wx: bool
    merged_groups: bool
    document: Document
    leftovers: Leftovers
    # Losses in these two take longer to count, so that waits for a writer.
    markup: str
    analyses: list[str]

    def losses(self) -> Counter[str]:
        losses = self.leftovers.of_chains + self.leftovers.others + markup_losses(self.markup)
        partly_read = sum(map(attrgetter("has_more"), map(morphology, self.analyses)))
        losses["words' categories or features such as 'any' in the SSF attribute af"] = partly_read
        losses["alternative SSF feature structures"] = count_alternatives(self.text)
        return losses


def read_documents(source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
    parser = Parser(source, diagnostics, persistent=options.thorough)
    dated = _UP_TO_DATE.match(PurePath(source.path).name)
    stem = dated[0] if dated else source.stem
    for number, block in enumerate(parser.blocks(), 1):
        if not block.sentences:
            parser.report("document without sentences", block.line)
        wx = _is_wx(block, options.wx, diagnostics)
        for token in block.tokens if wx else ():
            token.form = token.form if token.is_null else to_devanagari(token.form)
        columns = Columns(block, wx, parser.report)
        leftovers = columns.leftovers
        marks = (
            read_crefs(block, parser.report, leftovers) + RefReader(block, parser.report, leftovers).read()
        )
        if marks:
            _check_sentence_ids(block, parser.report)
        draft = draft_layers(columns)
        columns.count_leftovers(draft.keys)
        count_unused(columns, draft)
        count_structure(block, leftovers)
        document = Document(
            id=unescape(block.wrapper_id or "") or (stem if number == 1 else f"{stem}_{number}"),
            words=columns.words,
            sentences=tuple(columns.sentences),
            entities=build_entities(marks, columns, options.groups == "entity", leftovers.of_chains),
            layers=Layers(partial(decode_layers, draft)),
            empty_nodes=tuple(columns.empty_nodes),
            part=block.part,
            metadata=read_header("\n".join(block.lines) if block.header is None else block.header),
        )
        merged = options.groups == "first" and document.entities != build_entities(
            marks, columns, True, Counter()
        )
        native = Native(
            "\n".join(block.lines), wx, merged, document, leftovers, "\n".join(block.markup), draft.analyses
        )
        named = bool(block.wrapper_id or dated)
        yield replace(document, origin=Origin("ssf", source.at(block.line), named, native))


def _check_sentence_ids(block: Block, report: Report) -> None:
    """A repeated id makes `ref` ambiguous, and may be the seam between two documents' chains."""
    seen = set()
    for sentence in block.sentences:
        if sentence.id and sentence.id in seen:
            report("sentence id used twice", sentence.line, sentence.id)
        seen.add(sentence.id)


def _is_wx(block: Block, asked: bool, diagnostics: Diagnostics) -> bool:
    """A document that is in Devanagari already keeps its Latin words, even beside others in WX."""
    forms = [token.form for token in block.tokens[:200] if token.form[0].isalpha()]
    romanised = 2 * sum(map(str.isascii, forms)) > len(forms)
    if romanised and not asked and not _COMMON_IN_WX.isdisjoint(forms):
        diagnostics.note("SSF words look like WX romanisation: --wx reads them as Devanagari")
    return asked and romanised
