"""Write one input of the speed benchmark, made from the corpus: gold, and a response with seeded errors.

    python benchmarks/speed_inputs.py CORPUS SHAPE SIZE OUTPUT...

An output's extension gives its format, and one whose name starts with "response" gets the errors.
"""

import random
import sys
from itertools import accumulate, cycle, islice
from pathlib import Path

from msgspec.structs import replace

import hcorefkit
from hcorefkit import Diagnostics, Document, Mention
from hcorefkit.formats.flatten import flatten


def copies(corpus, words):
    """The corpus over and over, under new names, until there are that many words."""
    for number, document in enumerate(cycle(corpus)):
        if words <= 0:
            return
        words -= len(document.words)
        yield replace(document, id=f"d{number:06}", origin=None)


def joined(documents):
    """One document of them all, with no chain that crosses from one into the next."""
    documents = list(documents)
    offsets = accumulate((len(document.words) for document in documents), initial=0)
    clusters = [
        [(start + offset, end + offset) for start, end in cluster]
        for document, offset in zip(documents, offsets, strict=False)
        for cluster in document.clusters
    ]
    sentences = [document.words[start:end] for document in documents for start, end in document.sentences]
    return Document.from_sentences(sentences, clusters, id="long")


def with_errors(document, moved):
    """Miss one mention in ten, widen one in ten, and move the share `moved` to any other chain."""
    generator = random.Random(document.id)
    chains = [[] for _ in document.entities]
    taken = {mention.spans for entity in document.entities for mention in entity.mentions}
    starts = {start for start, _ in document.sentences}
    covered = {word for spans in taken for word in range(*spans[0])}
    for own, entity in zip(chains, document.entities, strict=True):
        for mention in entity.mentions:
            fate = generator.random()
            if fate < 0.1:
                continue
            wider = Mention.of(mention.start - 1, mention.end, mention.head)
            if fate < 0.2 and mention.start not in starts and wider.start not in covered:
                mention = wider
            chain = generator.choice(chains) if generator.random() < moved else own
            chain.append(replace(mention, links=()))
    return document.with_clusters(chains)


def documents_of(shape, corpus, size):
    """`size` counts documents for the shape "few", and words for "many", "long" and "tangled"."""
    if shape == "few":
        return islice(copies(corpus, float("inf")), size)
    return copies(corpus, size) if shape == "many" else [joined(copies(corpus, size))]


def link_ssf(corpus, words, folder):
    """A folder of links to the corpus's own files, damage and all."""
    folder.mkdir()
    for number, document in enumerate(cycle(corpus)):
        if words <= 0:
            return
        words -= len(document.words)
        (folder / f"d{number:06}").symlink_to(Path(document.place.path).resolve())


def main(folder, shape, size, *outputs):
    splits = [Path(folder, split) for split in ("test", "dev", "train") if Path(folder, split).is_dir()]
    corpus = hcorefkit.read(splits or folder, diagnostics=Diagnostics())
    if shape == "ssf":
        link_ssf(corpus, int(size), Path(outputs[0]))
        return
    # Every peer can read mentions that are continuous and lie in one sentence.
    corpus = [flatten(document, holds=()) for document in corpus]
    for output in map(Path, outputs):
        documents = documents_of(shape, corpus, int(size))
        if output.name.startswith("response"):
            documents = (with_errors(document, 1 if shape == "tangled" else 0.2) for document in documents)
        hcorefkit.write(documents, output, diagnostics=Diagnostics())


if __name__ == "__main__":
    main(*sys.argv[1:])
