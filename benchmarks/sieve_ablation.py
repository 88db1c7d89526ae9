"""The sieves' scores by kind of input, the worth of each sieve, and their speed.

python benchmarks/sieve_ablation.py DATA/hdtb-coref/test
"""

import argparse
import time
from collections import Counter
from itertools import accumulate, chain, cycle

from msgspec.structs import replace

import hcorefkit
from hcorefkit.benchmarking.parts import score_detector
from hcorefkit.document import Document, sentence_ranges
from hcorefkit_baselines.sieve.component import SIEVES

#: For each row, the system and the layers that it is given (None for all).
INPUTS = {
    "treebank tags and Paninian trees": ("sieve", None),
    "the same, with gold mentions": ("gold+sieve", None),
    "universal tags, features and relations": ("sieve", ["upos", "feats", "head", "deprel"]),
    "treebank tags and chunks, no tree": ("sieve", ["upos", "xpos", "chunk"]),
    "universal tags alone": ("sieve", ["upos"]),
    "words alone": ("tagger+rules+sieve", []),
}


def run(spec, documents, layers=None):
    if layers is not None:
        documents = [replace(document, layers=document.layers.only(layers)) for document in documents]
    return list(hcorefkit.load(spec).run(documents))


def by_input(gold):
    print("| input | MUC | B³ | CEAFφ4 | CoNLL |\n|---|---|---|---|---|")
    for name, (spec, layers) in INPUTS.items():
        scores = hcorefkit.score(gold, run(spec, gold, layers))
        values = [scores[metric].f1 for metric in ("muc", "bcub", "ceafe")] + [scores.conll]
        print(f"| {name} | " + " | ".join(f"{100 * value:.1f}" for value in values) + " |")
    found = score_detector(gold, run("rules", gold))
    print(f"\nrules: recall {100 * found.recall:.1f}, precision {100 * found.precision:.1f}\n")


def link_counts(gold, predicted):
    """How many links each sieve made, and how many of them join two mentions of one gold entity."""
    made, right = Counter(), Counter()
    for key, response in zip(gold, predicted, strict=True):
        entity_of = {mention.spans: entity.id for entity in key.entities for mention in entity.mentions}
        for mention in response.mentions:
            for link in mention.links:
                made[link.kind] += 1
                right[link.kind] += mention.spans in entity_of and entity_of[mention.spans] == entity_of.get(
                    link.target
                )
    return made, right


def ablation(gold):
    made, right = link_counts(gold, run("sieve", gold))
    full = {
        detector: hcorefkit.score(gold, run(f"{detector}+sieve", gold)).conll
        for detector in ("rules", "gold")
    }
    print("| sieve | links | right | CoNLL without it | the same, gold mentions |\n|---|---|---|---|---|")
    for sieve in SIEVES:
        changes = [
            hcorefkit.score(gold, run(f"{detector}+sieve[off={sieve}]", gold)).conll - conll
            for detector, conll in full.items()
        ]
        cells = " | ".join(f"{100 * change:+.1f}" for change in changes)
        print(f"| `{sieve}` | {made[sieve]} | {right[sieve]} | {cells} |")


def joined(documents, size):
    """One document of at least `size` words, made by repeating `documents`."""
    parts, words = [], 0
    for document in cycle(documents):
        if words >= size:
            break
        parts.append(document)
        words += len(document.words)
    names = set.intersection(*(set(document.layers) for document in documents))
    layers = {name: list(chain.from_iterable(part.layers[name] for part in parts)) for name in names}
    offsets = accumulate((len(part.words) for part in parts), initial=0)
    layers["head"] = [
        parent if parent < 0 else parent + offset
        for part, offset in zip(parts, offsets, strict=False)
        for parent in part.layers["head"]
    ]
    sentences = sentence_ranges(end - start for part in parts for start, end in part.sentences)
    return Document("long", [word for part in parts for word in part.words], sentences).with_layers(**layers)


def speed(gold):
    inputs = {"the documents as they are": gold}
    inputs |= {f"one of {size:,} words": [joined(gold, size)] for size in (10_000, 100_000, 1_000_000)}
    (long,) = inputs["one of 100,000 words"]
    inputs["the same as one sentence, tags alone"] = [
        replace(long, sentences=[(0, len(long.words))], layers=long.layers.only(["upos"]))
    ]
    pipeline = hcorefkit.load("sieve")
    print("| input | words a second of CPU, detector included |\n|---|---|")
    for name, documents in inputs.items():
        started = time.process_time()
        words = sum(len(document.words) for document in pipeline.run(documents))
        print(f"| {name} | {words / (time.process_time() - started):,.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", help="a folder of SSF files with gold coreference")
    parser.add_argument("--speed", action="store_true", help="time the sieves instead of scoring them")
    arguments = parser.parse_args()
    gold = hcorefkit.read(arguments.split, diagnostics=hcorefkit.Diagnostics())
    if arguments.speed:
        speed(gold)
    else:
        by_input(gold)
        ablation(gold)


if __name__ == "__main__":
    main()
