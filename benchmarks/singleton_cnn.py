"""Rebuild Tables 3 and 4 of the CNN-FCN paper, and redraw the comparisons of its Figures 5 to 7.

    python benchmarks/singleton_cnn.py DATA/hdtb-coref -o results/singleton-cnn

Finished runs are kept in the output folder, so a second call only draws.
"""

import argparse
import hashlib
import json
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from statistics import mean

import torch
from singleton_cnn_figures import draw_contexts, draw_training

import hcorefkit
from hcorefkit.benchmarking.parts import FilterScores
from hcorefkit.output import text_output
from hcorefkit.systems.component import TrainingJob
from hcorefkit_baselines.learning.devices import pick_device
from hcorefkit_baselines.singleton_cnn.model import Model
from hcorefkit_baselines.singleton_cnn.network import CnnFcn
from hcorefkit_baselines.singleton_cnn.settings import WHOLE_SENTENCE, CnnSettings, chosen_settings
from hcorefkit_baselines.singleton_cnn.training import Candidates, fit_network, vector_table

SEEDS = (0, 1, 2)
FULL, FULL_SENTENCE = "word+context+syntactic", "word+sentence+syntactic"
TABLE_3 = ("word", "word+context", "word+syntactic", FULL)
TABLE_4 = ("word", "word+sentence", "word+syntactic", FULL_SENTENCE)
REGULARISED = {"features": "paper"}
DEPARTURES = {
    "the paper's features, threshold tuned on dev": ({"configuration": FULL}, "tuned"),
    "the paper's features, vector dropout and averaging": (REGULARISED, "test"),
    "the same, threshold tuned on dev": (REGULARISED, "tuned"),
    "extended features, vector dropout and averaging (the default)": ({}, "test"),
}
HEADER = "| features | non-singleton P | R | F1 | singleton P | R | F1 | accuracy |\n" + "|---" * 8 + "|"


def figures_of(scores):
    classes = (scores.non_singleton, scores.singleton)
    return [value for c in classes for value in (c.precision, c.recall, c.f1)] + [scores.accuracy]


class Runs:
    """Trains a network for given settings and seed, or reads what an earlier call found."""

    def __init__(self, data, folder, shared, device):
        self._folder, self._shared, self._device = folder, shared, pick_device(device)
        self.splits = {
            name: Candidates.detect(hcorefkit.read(data / name, diagnostics=hcorefkit.Diagnostics()), "rules")
            for name in ("train", "dev", "test")
        }
        self._data = [
            [(d.words, d.clusters) for d in s.documents] + s.singleton for s in self.splits.values()
        ]

    @cached_property
    def _table(self):
        documents = [document for split in self.splits.values() for document in split.documents]
        return vector_table(chosen_settings(CnnSettings(), self._shared), documents)

    def result(self, values, seed=0):
        settings = chosen_settings(CnnSettings(), self._shared | values)
        key = hashlib.sha256(repr((settings, seed, self._data)).encode()).hexdigest()[:16]
        path = self._folder / "runs" / f"{key}.json"
        if not path.exists():
            print(f"training {values}, seed {seed}", file=sys.stderr)
            result = {"settings": self._shared | values, "seed": seed} | self._train(settings, seed)
            with text_output(path) as stream:
                json.dump(result, stream)
        return json.loads(path.read_text(encoding="utf-8"))

    def means(self, values, kind="test"):
        return [
            mean(column) for column in zip(*(self.result(values, seed)[kind] for seed in SEEDS), strict=True)
        ]

    def _train(self, settings, seed):
        train, dev, test = self.splits.values()
        table = self._table
        torch.manual_seed(seed)
        model = Model(settings, table, CnnFcn(settings, table.rows.shape[1]).to(self._device))
        with tempfile.TemporaryDirectory() as folder:
            job = TrainingJob(train=(), dev=(), folder=Path(folder), checkpoints=Path(folder), seed=seed)
            outcome = fit_network(model, job, train, dev)
        on_dev, on_test = ([p for d in s.documents for p in model.probabilities(d)] for s in (dev, test))
        # The smaller class is the one that falls short, so its F1 picks the threshold.
        tuned = max(
            (step / 20 for step in range(6, 17)), key=lambda t: dev.scores(on_dev, t).non_singleton.f1
        )
        return {
            "curve": [epoch["accuracy"] for epoch in outcome.history],
            "test": figures_of(test.scores(on_test)),
            "tuned": figures_of(test.scores(on_test, tuned)),
        }


def tables(runs):
    def row(name, values):
        return f"| {name} | " + " | ".join(f"{100 * value:.1f}" for value in values) + " |"

    labels = runs.splits["test"].singleton
    majority = FilterScores.of((label, label) for label in labels).majority
    lines = [
        f"{len(labels):,} test candidates, {sum(labels):,} of them singletons; mean of {len(SEEDS)} seeds."
    ]
    for title, names in (("Table 3", TABLE_3), ("Table 4", TABLE_4)):
        lines += ["", title, "", HEADER, *(row(name, runs.means({"configuration": name})) for name in names)]
    lines += ["", "Departures", "", HEADER, row("majority class", figures_of(majority))]
    lines += [row(name, runs.means(values, kind)) for name, (values, kind) in DEPARTURES.items()]
    return "\n".join(lines) + "\n"


def figures(runs, folder):
    def curve(name, epochs, **values):
        return runs.result({"configuration": name, "epochs": epochs, "patience": epochs, **values})["curve"]

    whole = {"two words": curve(FULL, 20), "whole sentence": curve(FULL_SENTENCE, 20)}
    for number, names, adam in zip((5, 6), (TABLE_3, TABLE_4), whole.values(), strict=True):
        accuracies = {name: runs.means({"configuration": name})[-1] for name in names}
        curves = {"adam": adam[:10]} | {
            name: curve(names[-1], 10, optimizer=name) for name in ("rmsprop", "adagrad", "adadelta")
        }
        draw_training(folder / f"figure-{number}.png", accuracies, curves)
    widths = {
        "all" if width == WHOLE_SENTENCE else str(width): runs.means(
            {"configuration": FULL, "context": width}
        )
        for width in (0, 1, 2, 5, WHOLE_SENTENCE)
    }
    draw_contexts(folder / "figure-7.png", whole, widths)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="a folder that holds train, dev and test")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--vectors", help="a word2vec or fastText file, in place of XLM-R's embedding table")
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    shared = {"vectors": arguments.vectors} if arguments.vectors else {}
    runs = Runs(arguments.data, arguments.output, shared, arguments.device)
    report = tables(runs)
    with text_output(arguments.output / "tables.md") as stream:
        stream.write(report)
    print(report, flush=True)
    figures(runs, arguments.output)


if __name__ == "__main__":
    main()
