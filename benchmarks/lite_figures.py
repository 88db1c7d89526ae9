"""The figures in docs/lite.md that `hcorefkit benchmark` does not give.

    python benchmarks/lite_figures.py CORPUS [--system FOLDER]

On CORPUS: the tagger's accuracy, and the calibration of the links. Then the plain sentences of
lite_sentences.txt, with those that go wrong.
"""

from pathlib import Path

import click

import hcorefkit
from hcorefkit_baselines.calibration import calibration_error, judge_links
from hcorefkit_baselines.tagger.training import accuracies


def plain_sentences(system) -> None:
    lines = Path(__file__).with_name("lite_sentences.txt").read_text(encoding="utf-8").splitlines()
    right = []
    for text, _, answers in (line.partition(" | ") for line in lines if not line.startswith("#")):
        chains = system(text).strings
        for anaphor, _, antecedent in (answer.partition(">") for answer in answers.split(", ")):
            holding = [chain for chain in chains if anaphor in chain]
            right.append(any(m != anaphor and m.endswith(antecedent) for chain in holding for m in chain))
            if not right[-1]:
                click.echo(f"  {text}  wanted {anaphor} > {antecedent}, got {holding}")
    click.echo(f"plain sentences: {sum(right)} of {len(right)} links right")


def calibration(system, documents) -> None:
    for name, pipeline in {"detected": system, "gold": system.with_given_mentions()}.items():
        links = judge_links(documents, pipeline.run(documents))
        confidence, right = (sum(column) / len(links) for column in zip(*links, strict=True))
        click.echo(
            f"{name} mentions: {len(links)} links, {right:.1%} right, mean confidence {confidence:.1%}, "
            f"calibration error {calibration_error(links):.1%}"
        )


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True))
@click.option("--system", "spec", default="lite")
def main(corpus: str, spec: str) -> None:
    documents = hcorefkit.read(corpus, diagnostics=hcorefkit.Diagnostics())
    system = hcorefkit.load(spec)
    for task, accuracy in accuracies(system.stages[-1].component.model.tagger, documents).items():
        click.echo(f"tagger, {task}: {accuracy:.1%}")
    calibration(system, documents)
    plain_sentences(system)


if __name__ == "__main__":
    main()
