"""Short ways to write SSF in a test, and to compare what was read."""

import io

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.source import Source
from hcorefkit.samples import sample_path
from hcorefkit_converters.ssf import Ssf

SAMPLE = sample_path("sample.ssf").read_text("utf-8")


def sentence(*rows, id=1):
    """Each row is `form tag attributes…`, or `))`."""
    lines = [f"<Sentence id='{id}'>"]
    for number, row in enumerate(rows, 1):
        form, tag, attributes = [*row.split(" ", 2), "", ""][:3]
        lines.append("\t))" if row == "))" else f"{number}\t{form}\t{tag}\t<fs {attributes}>")
    return "\n".join([*lines, "</Sentence>", ""])


def read_ssf(text, diagnostics=None, name="test.ssf", **options):
    """Without `diagnostics`, any damage fails the test."""
    source = Source(name, io.StringIO(text))
    return list(Ssf().read(source, ReadOptions(**options), diagnostics or Diagnostics(strict=True)))


def write_ssf(documents, diagnostics=None):
    out = io.StringIO()
    Ssf().write(documents, out, diagnostics or Diagnostics())
    return out.getvalue()


def damage_in(text, **options):
    """The documents, and each fault as `(line, kind)`."""
    found = Diagnostics(examples=None)
    documents = read_ssf(text, found, **options)
    return documents, sorted((f.place.line, f.kind) for faults in found.faults.values() for f in faults)


def strings(document):
    return [[document.string(mention) for mention in entity.mentions] for entity in document.entities]


def chains(document):
    """The entities without their ids, order and attributes; a group with its members' mentions."""

    def mentions(entity):
        return frozenset((m.spans, m.empty_nodes, m.head, m.empty_head, m.links) for m in entity.mentions)

    by_id = {entity.id: mentions(entity) for entity in document.entities}
    return {(by_id[e.id], frozenset(by_id[id] for id in e.split_antecedents)) for e in document.entities}


def content(document):
    layers = {name: tuple(column) for name, column in document.layers.items()}
    text = document.id, tuple(document.words), tuple(document.sentences), document.empty_nodes
    return *text, chains(document), layers, document.metadata


def assert_trees(document):
    parents, relations = document.layers["head"], document.layers["deprel"]
    for start, end in document.sentences:
        assert parents[start:end].count(-1) == relations[start:end].count("root") == 1
        for word in range(start, end):
            for _ in range(end - start):
                if parents[word] != -1:
                    word = parents[word]
                    assert start <= word < end
            assert parents[word] == -1
