"""How far the tokenizer agrees with two treebanks on words and sentences.

    python benchmarks/tokenizer_agreement.py DATA [--show SET]

DATA holds hdtb-coref/{train,dev,test} and wild/hindi-pud. The Hindi treebank has no raw text, so its words
are spaced as in print; PUD has its own. Either way a document's sentences are joined by one space, so that
no line break gives a boundary away. A word or sentence is right when both its ends are.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import conllu

import hcorefkit
from hcorefkit.document import Document, Span
from hcorefkit.hindi.detokenizer import with_text
from hcorefkit.hindi.tokenizer import tokenize

#: A sentence's text, and the ranges of its words in it.
Sentence = tuple[str, list[Span]]


def treebank(folder: Path) -> Iterator[list[Sentence]]:
    for document in hcorefkit.stream(folder, diagnostics=hcorefkit.Diagnostics()):
        printed = (with_text(Document.from_sentences([document.words[a:b]])) for a, b in document.sentences)
        yield [(sentence.text or "", list(sentence.layers["offsets"])) for sentence in printed]


def pud(path: Path) -> Iterator[list[Sentence]]:
    document: list[Sentence] = []
    for sentence in conllu.parse(path.read_text(encoding="utf-8")):
        if "newdoc id" in sentence.metadata and document:
            yield document
            document = []
        text, spans, end = sentence.metadata["text"], [], 0
        for token in sentence.filter(id=lambda id: isinstance(id, int)):
            start = text.index(token["form"], end)
            spans.append((start, end := start + len(token["form"])))
        document.append((text, spans))
    yield document


def compare(sentences: list[Sentence]) -> tuple[str, dict[str, tuple[set[Span], set[Span]]]]:
    """The joined text, and the treebank's and our ranges for each unit."""
    words, ranges, position = set(), set(), 0
    for text, spans in sentences:
        words |= {(position + start, position + end) for start, end in spans}
        ranges.add((position, position + len(text)))
        position += len(text) + 1
    joined = " ".join(text for text, _ in sentences)
    document = tokenize(joined)
    offsets = document.layers["offsets"]
    found = {(offsets[start][0], offsets[end - 1][1]) for start, end in document.sentences}
    return joined, {"words": (words, set(offsets)), "sentences": (ranges, found)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", metavar="SET", help="print the disagreements in train, dev, test or PUD")
    arguments = parser.parse_args()
    sets = {split: treebank(arguments.data / "hdtb-coref" / split) for split in ("train", "dev", "test")}
    sets["PUD"] = pud(arguments.data / "wild" / "hindi-pud" / "hi_pud-ud-test.conllu")
    print("| set | words | word F1 | sentences | sentence F1 |\n|---|---|---|---|---|")
    for name, documents in sets.items():
        results = list(map(compare, documents))
        cells = [name]
        for unit in ("words", "sentences"):
            pairs = [units[unit] for _, units in results]
            right = sum(len(gold & ours) for gold, ours in pairs)
            total = sum(len(gold) + len(ours) for gold, ours in pairs)
            cells += [f"{sum(len(gold) for gold, _ in pairs):,}", f"{200 * right / total:.2f}"]
        print("|", " | ".join(cells), "|")
        for text, units in results if name == arguments.show else ():
            for unit, (gold, ours) in units.items():
                for end in sorted({end for _, end in gold} ^ {end for _, end in ours}):
                    side = "missed" if any(end == other for _, other in gold) else "added"
                    print(f"  {unit}, {side}: {text[max(end - 25, 0) : end]}¦{text[end : end + 25]}")


if __name__ == "__main__":
    main()
