"""Accuracy, speed and peak memory of each system, from one `hcorefkit benchmark` process each.

    OMP_NUM_THREADS=1 python benchmarks/systems.py DATA/hdtb-coref/test [SPEC...]

Run `neural` once beforehand, so that building its int8 encoder is not measured.
"""

import tempfile
from pathlib import Path

import click
from speed import HCOREFKIT
from speed_timing import measure

from hcorefkit import load_results

SYSTEMS = ("lite", "neural", "sieve", "rules+singleton-cnn+sieve", "deephcoref")


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True))
@click.argument("specs", nargs=-1)
def main(corpus, specs):
    click.echo("| system | MUC | B³ | CEAFφ4 | LEA | CoNLL | words a second | peak MB |\n" + "|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        for spec in specs or SYSTEMS:
            cost = measure([[HCOREFKIT, "benchmark", corpus, "--system", spec, "-o", report]], 1, 3600)
            row = load_results(report).rows[0]
            cells = [f"{100 * row.metrics[name].f1:.1f}" for name in ("muc", "bcub", "ceafe", "lea", "conll")]
            cells[-1] += " ({:.1f}–{:.1f})".format(*(100 * end for end in row.metrics["conll"].f1_interval))
            cells += [f"{row.words_per_second:,.0f}", f"{cost.megabytes:,.0f}"]
            click.echo(f"| {row.label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
