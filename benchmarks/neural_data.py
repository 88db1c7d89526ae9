"""Lay out the data on which ideas for `neural` are ranked, and the articles that its teachers label.

    python benchmarks/neural_data.py DATA WORK

WORK/four-fifths and WORK/held-out share out train and dev: every fifth training document is held out with
dev. WORK/unlabelled.jsonl has the words of the anaphora articles that repeat none of those documents.
"""

import shutil
from pathlib import Path

import click

import hcorefkit
from hcorefkit.corpus.duplicates import duplicate_groups


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(data: Path, work: Path) -> None:
    quiet = hcorefkit.Diagnostics()
    train, dev, anaphora = (
        hcorefkit.read(data / folder, diagnostics=quiet)
        for folder in ("hdtb-coref/train", "hdtb-coref/dev", "hdtb-anaphora")
    )
    shares = {"four-fifths": [d for n, d in enumerate(train) if n % 5 != 4], "held-out": train[4::5] + dev}
    for name, documents in shares.items():
        (work / name).mkdir(parents=True, exist_ok=True)
        for document in documents:
            shutil.copyfile(document.place.path, work / name / Path(document.place.path).name)

    known = train + dev
    repeats = {number for group in duplicate_groups(known + anaphora) for number in group[1:]}
    fresh = [d.with_entities(()) for number, d in enumerate(anaphora, len(known)) if number not in repeats]
    hcorefkit.write(fresh, work / "unlabelled.jsonl", diagnostics=quiet)
    for name, documents in {**shares, "unlabelled": fresh}.items():
        click.echo(f"{name}: {len(documents)} documents, {sum(len(d.words) for d in documents):,} words")


if __name__ == "__main__":
    main()
