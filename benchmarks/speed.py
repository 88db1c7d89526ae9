"""Time scoring and conversion as whole processes, beside the peers, and print the results as Markdown.

    python benchmarks/speed.py CORPUS [--rows many few] [--perl scorer.pl] [--corefud corefud-scorer.py]

CORPUS is the folder of the Hindi coreference corpus in SSF. scorch and udapi come with the extra "dev".
"""

import argparse
import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from speed_timing import measure

from hcorefkit.tables import Column, Table

SCRIPTS = Path(sysconfig.get_path("scripts"))
HCOREFKIT = SCRIPTS / "hcorefkit"


class Inputs:
    """Files of one shape and size, made on first use.

    Another process makes them, because a child's peak memory starts from that of its parent.
    """

    def __init__(self, options, shape, size):
        self.arguments = [options.corpus, shape, str(size)]
        self.folder = options.inputs / f"{shape}-{size}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def files(self, *names):
        paths = [self.folder / name for name in names]
        if missing := [path for path in paths if not path.exists()]:
            maker = Path(__file__).with_name("speed_inputs.py")
            subprocess.run([sys.executable, maker, *self.arguments, *missing], check=True)
        return paths

    def pair(self, extension):
        return self.files(f"gold.{extension}", f"response.{extension}")


def score_conll(inputs, options):
    """Each work yields its tools, ours first: a name, and the commands that do the job."""
    files = inputs.pair("conll")
    yield "hcorefkit", [[HCOREFKIT, "score", *files, "--preset", "conll2012"]]
    folders = [inputs.folder / f"scorch-{file.stem}" for file in files]
    for folder in folders:
        folder.mkdir(exist_ok=True)
    conversions = [[sys.executable, "-m", "scorch.conll", *pair] for pair in zip(files, folders, strict=True)]
    yield "scorch", [*conversions, [SCRIPTS / "scorch", *folders]]
    if options.perl:
        yield "Perl scorer", [["perl", options.perl, "all", *files, "none"]]


def score_few(inputs, options):
    yield from score_conll(inputs, options)
    yield "import click, numpy", [[sys.executable, "-c", "import click, numpy"]]


def score_corefud(inputs, options):
    files = inputs.pair("conllu")
    yield "hcorefkit", [[HCOREFKIT, "score", *files, "--preset", "corefud"]]
    if options.corefud:
        yield "CorefUD scorer", [[sys.executable, options.corefud, *files]]


def corefud_to_corefud(inputs, options):
    (source,), target = inputs.files("gold.conllu"), inputs.folder / "out.conllu"
    yield "hcorefkit", [[HCOREFKIT, "convert", source, "-o", target]]
    # udapi reads the coreference annotation only when a block asks for it.
    blocks = ["read.Conllu", f"files={source}", "split_docs=1", "corefud.Load", "write.Conllu"]
    yield "udapi", [[SCRIPTS / "udapy", "-q", *blocks]]


def ssf_to(extension):
    def work(inputs, options):
        target = inputs.folder / f"out.{extension}"
        yield "hcorefkit", [[HCOREFKIT, "convert", *inputs.files("corpus"), "-o", target]]

    return work


#: What a row does, the shape and size of its input (see speed_inputs.py), and its tools.
ROWS = {
    "many": ("score 700,000 words of CoNLL-2012", "many", 700_000, score_conll),
    "long": ("score one 30,000-word document", "long", 30_000, score_conll),
    "tangled": ("score it against random chains", "tangled", 30_000, score_conll),
    "few": ("score 30 documents", "few", 30, score_few),
    "many-corefud": ("score 700,000 words of CorefUD", "many", 700_000, score_corefud),
    "long-corefud": ("score one 30,000-word CorefUD document", "long", 30_000, score_corefud),
    "corefud": ("CorefUD to CorefUD, 700,000 words", "many", 700_000, corefud_to_corefud),
    "ssf-jsonl": ("SSF to JSONL, 70,000 words", "ssf", 70_000, ssf_to("jsonl")),
    "ssf-corefud": ("SSF to CorefUD, 70,000 words", "ssf", 70_000, ssf_to("conllu")),
}


def measure_row(name, options):
    work, shape, size, tools = ROWS[name]
    jobs = list(tools(Inputs(options, shape, size), options))[: 1 if options.no_peers else None]
    if not options.no_tenfold:
        jobs.append(
            ("hcorefkit, ten times the input", next(tools(Inputs(options, shape, 10 * size), options))[1])
        )
    ours = None
    for tool, steps in jobs:
        cost = measure(steps, options.repeats, options.limit)
        print(f"{work}: {tool}: {cost.cpu:.2f} s of CPU", file=sys.stderr)
        label, ours = ("", ours) if ours else (work, cost)
        tool += " (stopped)" if cost.stopped else ""
        yield (
            label,
            tool,
            cost.wall,
            cost.cpu,
            round(cost.megabytes),
            cost.wall / ours.wall,
            cost.cpu / ours.cpu,
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--perl", type=Path, help="the reference scorer's scorer.pl")
    parser.add_argument("--corefud", type=Path, help="the CorefUD scorer's corefud-scorer.py")
    parser.add_argument("--inputs", type=Path, help="keep the generated inputs here, and reuse them")
    parser.add_argument("--repeats", type=int, default=5, help="take the best of this many short runs")
    parser.add_argument("--limit", type=float, default=100, help="stop a process after this many seconds")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--no-tenfold", action="store_true", help="skip the inputs of ten times the size")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.inputs = options.inputs or Path(scratch)
        rows = [row for name in options.rows for row in measure_row(name, options)]
    columns = [
        "work",
        "tool",
        "seconds",
        "CPU seconds",
        "peak MB",
        Column("ratio", 1),
        Column("CPU ratio", 1),
    ]
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(Table(columns, rows, notes=[machine]).to_markdown())


if __name__ == "__main__":
    main()
