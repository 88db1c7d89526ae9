"""Time `resolve` on one core, on several and on Ray, and work out the cost of a billion words.

    python benchmarks/scaling.py CORPUS [--words 2000000] [--jobs 2] [--price 0.05] [--system lite] [--no-ray]

CORPUS is any input with words. It is repeated as raw text: once as one JSONL file, once as a folder of files.
A rate is that after start-up: the same command is timed on a twentieth of the text, and that is subtracted.
"""

import argparse
import filecmp
import json
import os
import platform
import sys
import sysconfig
import tempfile
from pathlib import Path

from speed_inputs import copies
from speed_timing import measure

import hcorefkit
from hcorefkit.hindi.detokenizer import with_text
from hcorefkit.tables import Column, Table

HCOREFKIT = Path(sysconfig.get_path("scripts")) / "hcorefkit"
SHAPES = {"one JSONL file": "texts.jsonl", "a folder": "texts"}


def write_inputs(corpus, words, folder):
    """Both shapes, and the number of words in either."""
    (folder / "texts").mkdir(parents=True)
    with (folder / "texts.jsonl").open("w", encoding="utf-8") as lines:
        for document in copies(corpus, words):
            lines.write(json.dumps({"id": document.id, "text": document.text}, ensure_ascii=False) + "\n")
            (folder / "texts" / f"{document.id}.txt").write_text(document.text, "utf-8")
    return hcorefkit.convert(folder / "texts.jsonl", os.devnull).words


def rate_rows(shape, folder, small, large, options):
    ways = [("--jobs", 1), ("--jobs", options.jobs)] + [("--jobs", options.jobs, "--ray")] * options.ray
    outputs, rates = [], []
    for way in ways:
        outputs.append(folder / f"result-{len(outputs)}.jsonl")
        command = [HCOREFKIT, "resolve", "--system", options.system, "-o", outputs[-1], *way]
        short, long = (
            measure([[*command, folder / size / SHAPES[shape]]], 2, 3600).wall for size in ("small", "large")
        )
        if not filecmp.cmp(outputs[0], outputs[-1], shallow=False):
            sys.exit(f"{way} gave another result than {ways[0]}")
        if long <= short:
            sys.exit("Start-up drowns the work: raise --words.")
        rates.append(rate := (large - small) / (long - short))
        hours = way[1] * 1e9 / rate / 3600
        name = " ".join(map(str, way))
        yield [shape, name, short - small / rate, rate, rate / rates[0], hours, hours * options.price]


def share_row(shape, folder, options):
    """CPU time says what the clock cannot on a busy machine: how much of the work is left to the parent."""
    before = os.times()
    hcorefkit.resolve_files(
        folder / "large" / SHAPES[shape], os.devnull, system=options.system, jobs=options.jobs
    )
    user, system, workers_user, workers_system, _ = (b - a for a, b in zip(before, os.times(), strict=True))
    parent, workers = user + system, workers_user + workers_system
    return [shape, parent, workers, 100 * parent / (parent + workers)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--words", type=int, default=2_000_000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--price", type=float, default=0.05, help="assumed dollars for a core-hour")
    parser.add_argument("--system", default="lite")
    parser.add_argument("--no-ray", dest="ray", action="store_false")
    options = parser.parse_args()
    corpus = list(map(with_text, hcorefkit.stream(options.corpus, diagnostics=hcorefkit.Diagnostics())))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = write_inputs(corpus, options.words // 20, folder / "small")
        large = write_inputs(corpus, options.words, folder / "large")
        rates = [row for shape in SHAPES for row in rate_rows(shape, folder, small, large, options)]
        shares = [share_row(shape, folder, options) for shape in SHAPES]
    figures = {"start-up s": 1, "words/s": 0, "speed-up": 2, "core-hours a billion": 1, "$ a billion": 2}
    columns = [Column("input"), Column("options"), *(Column(*figure) for figure in figures.items())]
    notes = [
        f"{options.system} on {large:,} words; {platform.machine()}, {os.cpu_count()} cores.",
        f"The price assumes ${options.price} a core-hour.",
    ]
    print(Table(columns, rates, notes=notes).render("markdown"))
    columns = [Column("input"), Column("parent CPU s", 2), Column("workers' CPU s", 2), Column("parent %", 1)]
    print(Table(columns, shares, notes=[f"With --jobs {options.jobs}."]).render("markdown"))


if __name__ == "__main__":
    main()
