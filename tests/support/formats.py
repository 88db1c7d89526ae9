"""Reading and writing strings, and the outside readers that check our CorefUD."""

import io
import subprocess
import sys

from hcorefkit import Diagnostics, ReadOptions
from hcorefkit.formats.detection import format_named, input_format
from hcorefkit.formats.source import Source


def parse(text, diagnostics=None, format=None, **options):
    diagnostics = diagnostics or Diagnostics()
    source = Source("input", io.BytesIO(text.encode()))
    reader = format_named(format) if format else input_format(source, diagnostics)
    return list(reader.read(source, ReadOptions(**options), diagnostics))


def render(documents, format, diagnostics=None):
    out = io.StringIO()
    format_named(format).write(documents, out, diagnostics or Diagnostics())
    return out.getvalue()


def chains(document):
    """The entities as sets, whatever their order and ids."""
    return {frozenset((m.spans, m.empty_nodes) for m in entity.mentions) for entity in document.entities}


def essence(documents):
    return [(d.name, list(d.words), list(d.sentences), chains(d)) for d in documents]


def conllu(*sentences, header="# newdoc id = d\n# global.Entity = eid-etype-head-other\n"):
    """Sentences of rows written as "ID FORM MISC", each word under the first."""

    def row(text):
        id, form, misc = text.split(" ")
        tree = (
            "0\troot\t_"
            if id == "1"
            else "1\tdep\t_"
            if id.isdigit()
            else "_\t_\t1:dep"
            if "." in id
            else "_\t_\t_"
        )
        return f"{id}\t{form}\t_\t_\t_\t_\t{tree}\t{misc}\n"

    return header + "".join("".join(map(row, sentence)) + "\n" for sentence in sentences)


def assert_valid_corefud(path):
    command = [sys.executable, "-m", "udtools.cli", "--level", "2", "--coref", "--lang", "hi", str(path)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "*** PASSED ***" in result.stderr, result.stderr[-3000:]


def assert_udapi_agrees(path, documents):
    """udapi finds the same mentions, heads and groups in the file as `documents` have."""
    import udapi

    theirs = udapi.Document(str(path))
    index = {node: number for number, node in enumerate(theirs.nodes)}

    def their_mentions(entity):
        return frozenset(
            (tuple(index[w] for w in m.words if w in index), len(m.words), index.get(m.head))
            for m in entity.mentions
        )

    def our_mentions(entity, first):
        words = ([first + word for word in m.word_indexes] for m in entity.mentions)
        return frozenset(
            (tuple(inside), len(inside) + len(m.empty_nodes), None if m.head is None else first + m.head)
            for m, inside in zip(entity.mentions, words, strict=True)
        )

    ours, first = set(), 0
    for document in documents:
        ours |= {(our_mentions(e, first), len(e.split_antecedents)) for e in document.entities}
        first += len(document.words)
    assert {(their_mentions(e), len(e.split_ante)) for e in theirs.coref_entities} == ours
