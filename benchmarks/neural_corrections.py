"""Correct the teachers' soft labels of the anaphora articles with the annotators' pronoun links.

    python benchmarks/neural_corrections.py DATA SOFT.jsonl CORRECTED.jsonl

A pronoun with one earlier antecedent keeps only its links into that antecedent's entity, and both become
sure mentions. The annotators link chunks, so the antecedent is the likeliest candidate that ends with theirs.
"""

from collections import Counter
from pathlib import Path

import click
from msgspec.structs import replace

import hcorefkit
from hcorefkit.document import Document, Link, Mention, Span
from hcorefkit_baselines.learning.decoding import Choices, join_entities
from hcorefkit_baselines.learning.pruning import SUREST
from hcorefkit_baselines.neural.prediction import soft_labels

#: The annotators' own antecedent has this share at least, before the shares are scaled to sum to 1.
_LEAST_SHARE = 0.05


def corrected(labelled: Document, annotated: Document, counts: Counter[str]) -> Document:
    mentions = list(labelled.mentions)
    numbers = {mention.spans: number for number, mention in enumerate(mentions)}
    choices = [_choices(mention.links, numbers) for mention in mentions]
    for pronoun in (mention for mention in annotated.mentions if mention.links):
        readings = _readings(pronoun, mentions)
        if pronoun.spans not in numbers or not readings:
            counts["left"] += 1
            continue
        number, antecedent = numbers[pronoun.spans], readings[0]
        entities = [joining.entity for joining in join_entities(choices[: number + 1], summed=True)]
        counts["confirmed" if entities[number] == entities[antecedent] else "corrected"] += 1
        shares = {n: p for n, p in choices[number].antecedents.items() if entities[n] == entities[antecedent]}
        shares[antecedent] = max(_LEAST_SHARE, shares.get(antecedent, 0))
        choices[number] = Choices(0.0, {n: p / sum(shares.values()) for n, p in shares.items()})

        best, *others = (mentions[n].score or 0.0 for n in readings)
        mentions[antecedent] = replace(mentions[antecedent], score=round(max(best, SUREST - sum(others)), 4))
        mentions[number] = replace(mentions[number], score=SUREST)
    return labelled.with_mentions(soft_labels(mentions, choices))


def _choices(links: tuple[Link, ...], numbers: dict[tuple[Span, ...], int]) -> Choices:
    antecedents = {numbers[link.target]: link.confidence or 0.0 for link in links}
    return Choices(1 - sum(antecedents.values()), antecedents)


def _readings(pronoun: Mention, mentions: list[Mention]) -> list[int]:
    """The candidates that may be the pronoun's only antecedent, likeliest first."""
    link, *more = pronoun.links
    if more or not link.target:
        return []
    end = link.target[-1][1]
    found = (number for number, mention in enumerate(mentions) if mention.end == end <= pronoun.start)
    return sorted(found, key=lambda number: -(mentions[number].score or 0))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("soft", type=click.Path(exists=True, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
def main(data: Path, soft: Path, output: Path) -> None:
    quiet, counts = hcorefkit.Diagnostics(), Counter[str]()
    annotated = {d.id: d for d in hcorefkit.read(data / "hdtb-anaphora", diagnostics=quiet)}
    labelled = hcorefkit.read(soft, diagnostics=quiet)
    documents = [corrected(d, annotated[d.id], counts) if d.id in annotated else d for d in labelled]
    hcorefkit.write(documents, output, diagnostics=quiet)
    click.echo("pronoun links: " + ", ".join(f"{count:,} {name}" for name, count in counts.most_common()))


if __name__ == "__main__":
    main()
