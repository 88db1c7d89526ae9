"""Time every command but `train`, and its API call, at four sizes, and print the results as Markdown.

    python benchmarks/commands.py CORPUS [--sizes sentence corpus] [--commands score resolve-lite]

CORPUS is the folder of the Hindi coreference corpus in SSF. The inputs are made from it, in CorefUD, but for
the one sentence, which is the shipped sample's first.
"""

import argparse
import os
import platform
import shlex
import subprocess
import sys
import tempfile
from itertools import takewhile
from pathlib import Path

from speed import HCOREFKIT, Inputs
from speed_timing import measure

from hcorefkit.samples import sample_path
from hcorefkit.tables import Column, Table

SIZES = {
    "sentence": "one sentence",
    "corpus": "the corpus",
    "tenfold": "ten times the corpus",
    "long": "one long document",
}
#: A command's arguments, and the call that does the same.
WORKS = {
    "sample": ("sample sample.ssf", "sample_path('sample.ssf').read_bytes()"),
    "systems": ("systems", "components()"),
    "convert": ("convert gold.conllu -o out.jsonl", "convert('gold.conllu', 'out.jsonl')"),
    "validate": ("validate gold.conllu", "validate('gold.conllu')"),
    "stats": ("stats gold.conllu", "stats('gold.conllu')"),
    "split": (
        "split gold.conllu -o sets --ratios 1/0/0",  # one document can fill only one set
        "split('gold.conllu', ratios=(1, 0, 0)).write('sets')",
    ),
    "score": ("score gold.conllu response.conllu", "score('gold.conllu', 'response.conllu').render('text')"),
    "compare": (
        "compare gold.conllu gold.conllu response.conllu",
        "compare('gold.conllu', ['gold.conllu', 'response.conllu']).render('text')",
    ),
    "analyze": ("analyze gold.conllu response.conllu", "analyze('gold.conllu', 'response.conllu').render()"),
    "view": (
        "view gold.conllu response.conllu -o page.html",
        "view('gold.conllu', 'response.conllu').save('page.html')",
    ),
    "resolve-lite": ("resolve gold.conllu -o out.jsonl", "resolve_files('gold.conllu', 'out.jsonl')"),
    "resolve-sieve": (
        "resolve gold.conllu -o out.jsonl --system sieve",
        "resolve_files('gold.conllu', 'out.jsonl', system='sieve')",
    ),
    "resolve-text": (
        "resolve gold.txt --to resolved",
        "resolve(Path('gold.txt').read_text('utf-8')).resolved_text()",
    ),
    "benchmark": (
        "benchmark gold.conllu --system lite --system sieve",
        "benchmark('gold.conllu', ['lite', 'sieve']).render('text')",
    ),
}
WITHOUT_INPUT = ("sample", "systems")
#: `validate` exits with 1 when it finds a fault, which is no failure here.
ANY_STATUS = "from hcorefkit.cli.main import main\ntry: main()\nexcept SystemExit: pass"
#: The first call, on one sentence, pays for imports and models.
TIMED_CALL = """
import os, time, warnings
from pathlib import Path
from hcorefkit import *
from hcorefkit.systems.catalogue import components
warnings.simplefilter("ignore")
for folder in {folders!r}:
    os.chdir(folder)
    start = time.perf_counter()
    {call}
print(time.perf_counter() - start, file=open("seconds", "a"), flush=True)
"""


def folder_of(size, options):
    """Where gold.conllu, response.conllu and gold.txt of that size are, made on first use."""
    folder = options.inputs / size
    if (folder / "gold.txt").exists():
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    for source, name in zip(sources(size, options), ("gold.conllu", "response.conllu"), strict=True):
        with source.open("rb") as lines, (folder / name).open("wb") as out:
            out.writelines(reshaped(lines, size))
    command = [HCOREFKIT, "convert", folder / "gold.conllu", "-o", folder / "gold.txt"]
    subprocess.run(command, check=True, capture_output=True)
    return folder


def sources(size, options):
    if size == "sentence":
        return sample_path("sample.conllu"), sample_path("response.conllu")
    if size == "long":
        return Inputs(options, "many", 100_000).pair("conllu")
    documents = sum(path.is_file() for path in options.corpus.rglob("*"))
    return Inputs(options, "few", documents * (10 if size == "tenfold" else 1)).pair("conllu")


def reshaped(lines, size):
    """Cutting and joining lines keeps the syntax, which the sieves need."""
    if size == "sentence":
        return [*takewhile(bytes.strip, lines), b"\n"]
    if size == "long":
        return (line for number, line in enumerate(lines) if not (number and line.startswith(b"# newdoc")))
    return lines


def row(name, size, options):
    arguments, call = WORKS[name]
    folders = [str(folder_of(each, options)) for each in ("sentence", size)]
    os.chdir(folders[1])
    program = [sys.executable, "-c", ANY_STATUS] if name == "validate" else [HCOREFKIT]
    cost = measure([[*program, *shlex.split(arguments)]], options.repeats, options.limit)
    (record := Path("seconds")).write_text("")
    script = TIMED_CALL.format(folders=folders, call=call)
    measure([[sys.executable, "-c", script]], options.repeats, options.limit)
    with Path("gold.conllu").open("rb") as lines:
        words = None if name in WITHOUT_INPUT else sum(line.split(b"\t")[0].isdigit() for line in lines)
    print(f"{name}, {size}: {cost.wall:.2f} s", file=sys.stderr)
    seconds = min(map(float, record.read_text().split()), default=None)
    label = "none" if name in WITHOUT_INPUT else SIZES[size]
    return name + " (stopped)" * cost.stopped, label, words, cost.wall, round(cost.megabytes), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=lambda path: Path(path).resolve())
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--commands", nargs="+", choices=WORKS, default=list(WORKS))
    parser.add_argument("--inputs", type=Path, help="keep the generated inputs here, and reuse them")
    parser.add_argument("--repeats", type=int, default=3, help="take the best of this many short runs")
    parser.add_argument("--limit", type=float, default=600, help="stop a process after this many seconds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.inputs = Path(options.inputs or scratch).resolve()
        rows = [
            row(name, size, options)
            for name in options.commands
            for size in (["sentence"] if name in WITHOUT_INPUT else options.sizes)
        ]
    notes = [
        "command: the whole process; API call: in a process that has made the same call on one sentence",
        "resolve-text takes all the words as one raw text",
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}",
    ]
    columns = ["work", "input", "words", "command, s", "peak MB", Column("API call, s", 3)]
    print(Table(columns, rows, notes=notes).to_markdown())


if __name__ == "__main__":
    main()
