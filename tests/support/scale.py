"""Inputs of many documents, and a linker that misbehaves on cue, for runs in other processes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from hcorefkit import Component, Mention

PROGRAM = "from hcorefkit.cli.main import main; main()"
SENTENCE = ["राम", "ने", "सीता", "को", "देखा", "और", "राम", "हँसा", "।"]


class Probe(Component):
    """Links the first word to the seventh. A document's last word can be a cue."""

    kind = "linker"
    usual_detector = ""

    def __init__(self):
        self.notes = Path(os.environ["PROBE_NOTES"])
        with (self.notes / "loads").open("a") as loads:
            loads.write(f"{os.getpid()} {os.environ.get('OMP_NUM_THREADS')}\n")

    def process(self, document):
        cue = document.words[-1]
        if cue == "raise":
            raise KeyError("no such word")
        if cue == "print":
            print("chatter")
        if cue == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        if cue == "wait" and not (self.notes / "waiting").exists():
            (self.notes / "pid").write_text(str(os.getpid()))
            (self.notes / "pid").rename(self.notes / "waiting")
            time.sleep(120)
        return document.with_clusters([[Mention.of(0, 1), Mention.of(6, 7)]])


def records(count, cues=None, sentences=1):
    """JSONL of the documents d0, d1, …, of which some end in a cue."""
    lines = []
    for number in range(count):
        cue = [[cues[number]]] if number in (cues or {}) else []
        record = {"doc_key": f"d{number}", "sentences": [SENTENCE] * sentences + cue, "clusters": []}
        lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    return "".join(lines)


def ids(text):
    return [json.loads(line)["doc_key"] for line in text.splitlines()]


def shards(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("part-*"))}


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


class Shell:
    """Runs the real program in `folder`, with `Probe` installed as the component `probe`."""

    def __init__(self, folder):
        self.folder = folder
        self.notes = folder / "notes"
        (plugin := self.notes / "probe-1.dist-info").mkdir(parents=True)
        (plugin / "METADATA").write_text("Name: probe\nVersion: 1\n")
        (plugin / "entry_points.txt").write_text(f"[hcorefkit.components]\nprobe = {__name__}:Probe\n")
        paths = os.pathsep.join([str(self.notes), str(Path(__file__).parents[1])])
        self.environment = {"PYTHONPATH": paths, "PROBE_NOTES": str(self.notes), "OMP_NUM_THREADS": "7"}
        self.started = []

    def start(self, *arguments, program=PROGRAM, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [sys.executable, "-c", program, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **self.environment},
            encoding="utf-8",
            start_new_session=True,
            **pipes | options,
        )
        self.started.append(process)
        return process

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=120)
        assert "Traceback" not in stderr and "Exception ignored" not in stderr, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def __call__(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def waiting_worker(self):
        """The process that has reached the cue `wait`."""
        wait_for((self.notes / "waiting").exists)
        return int((self.notes / "waiting").read_text())

    def loads(self):
        """The process and its thread limit, for each time that `Probe` was loaded."""
        return [tuple(line.split()) for line in (self.notes / "loads").read_text().splitlines()]
