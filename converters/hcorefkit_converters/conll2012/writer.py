"""Documents to CoNLL-2012."""

import re
from collections.abc import Sequence

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format
from hcorefkit.formats.flatten import flatten, flatten_entities
from hcorefkit_converters.brackets import bracketable, by_row
from hcorefkit_converters.conll2012.columns import sentences
from hcorefkit_converters.verbatim import verbatim


def document_text(format: Format, document: Document, diagnostics: Diagnostics) -> str:
    name = " ".join(document.id.split())
    header = f"#begin document ({name}); part {document.part or 0:03d}"
    kept = verbatim(document, format.name)
    if kept is None:
        document = flatten(document, format.holds, diagnostics)
        return f"{header}\n{_rows(document, _cells(document, diagnostics), diagnostics)}#end document\n"
    comments, own_header, body, ending = kept.content
    if not kept.has_entities_of(document):
        flat = flatten_entities(document, format.holds, diagnostics)
        body = _with_cells(body, _cells(flat, diagnostics))
    body += "\n" if body and not body.endswith("\n") else ""
    return f"{comments}{own_header if kept.id == document.id else header}\n{body}{ending}"


def _cells(document: Document, diagnostics: Diagnostics) -> list[str]:
    """The coreference column. Closing brackets come first, so that it reads from left to right."""
    entities = bracketable(document, lambda m: list(m.spans), diagnostics, touching=True).entities
    ranges = [(m.spans[0], str(n), str(n)) for n, entity in enumerate(entities) for m in entity.mentions]
    cells = ["-"] * len(document.words)
    for word, (closing, opening, single) in by_row(ranges).items():
        cells[word] = "|".join(closing + opening + single)
    return cells


def _with_cells(body: str, cells: list[str]) -> str:
    lines = body.split("\n")
    rows = (row for sentence in sentences(body) for row in sentence)
    for (offset, old), cell in zip(rows, cells, strict=True):
        line = lines[offset].rstrip(" \t")
        lines[offset] = line.removesuffix(old[-1]) + cell if old[-1] else f"{line}\t{cell}"
    return "\n".join(lines)


def _rows(document: Document, cells: list[str], diagnostics: Diagnostics) -> str:
    def column(name: str) -> Sequence[str]:
        values = document.layers.get(name)
        if not values:
            return ["-"] * len(cells)
        written = ["_".join(value.split()) for value in values]
        diagnostics.loss(
            f"values' spaces in the {name} layer (_ is written)", sum(map(str.__ne__, written, values))
        )
        return [value or "-" for value in written]

    # Tabs separate the columns, so a word keeps its spaces.
    words = [" ".join(word.split()) or "_" for word in document.words]
    diagnostics.loss("words' tabs, line breaks or outer spaces", sum(map(str.__ne__, words, document.words)))
    tags, lemmas, speakers, labels = column("xpos"), column("lemma"), column("speaker"), column("ner")
    name = re.sub(r"\s|^#|^$", "_", document.id)
    start_of_row = f"{name}\t{document.part or 0}"
    lines = []
    for start, end in document.sentences:
        named = _bracketed(labels[start:end])
        lines += [
            f"{start_of_row}\t{i - start}\t{words[i]}\t{tags[i]}\t-\t{lemmas[i]}\t-\t-\t{speakers[i]}\t"
            f"{named[i - start]}\t{cells[i]}\n"
            for i in range(start, end)
        ]
        lines.append("\n")
    return "".join(lines)


def _bracketed(labels: Sequence[str]) -> list[str]:
    """Runs of one named-entity label as `(LABEL*`, `*`, `*)`."""
    cells = []
    for before, label, after in zip(["-", *labels], labels, [*labels[1:], "-"], strict=False):
        opens, closes = label not in ("-", before), label not in ("-", after)
        cells.append(f"({label})" if opens and closes else f"({label}*" if opens else "*)" if closes else "*")
    return cells
