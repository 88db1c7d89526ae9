"""What the singleton filter does to each linker, at its own threshold and at one tuned on dev for each.

python benchmarks/singleton_filter.py DATA/hdtb-coref sieve lite deephcoref neural
"""

import argparse
from pathlib import Path

import hcorefkit
from hcorefkit.systems.pipeline import Pipeline
from hcorefkit.systems.stage import Stage
from hcorefkit_baselines.singleton_cnn.component import SHIPPED, SingletonFilter
from hcorefkit_baselines.singleton_cnn.training import best_threshold

#: Fewer than training tries, since the linker runs once for each. At 1 nothing is removed.
THRESHOLDS = (0.5, 0.7, 0.8, 0.9, 1.0)


class EncodedOnce(hcorefkit.Component):
    """Hands on the private layers that a linker makes, so that its encoder reads each document once."""

    kind = "annotator"

    def __init__(self, linker, documents):
        results = linker([document.with_mentions([]) for document in documents])
        self.layers = {d.name: {n: d.layers[n] for n in d.layers if n.startswith("_")} for d in results}

    def process(self, document):
        return document.with_layers(**self.layers[document.name])


def conll(gold, stages, model, threshold):
    singleton_filter = Stage("singleton-cnn", SingletonFilter(model, threshold))
    pipeline = Pipeline([*stages[:-1], singleton_filter, stages[-1]])
    return hcorefkit.score(gold, list(pipeline.run(gold))).conll


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds dev and test")
    parser.add_argument("linkers", nargs="+", help="names or model folders")
    parser.add_argument("--model", type=Path, default=SHIPPED, help="the filter's model folder")
    arguments = parser.parse_args()
    dev, test = (
        hcorefkit.read(arguments.data / name, diagnostics=hcorefkit.Diagnostics()) for name in ("dev", "test")
    )
    model = arguments.model
    default = SingletonFilter(model).threshold
    print(f"| linker | detector | no filter | at {default} | threshold tuned for it | at that |")
    print("|---|---|---|---|---|---|")
    for linker in arguments.linkers:
        # The filter was trained on the candidates of `rules`, so each linker gets those as well as its own.
        pipelines = (hcorefkit.load(linker), hcorefkit.load(["rules", linker]))
        once = Stage("once", EncodedOnce(pipelines[0].stages[-1].component, dev + test))
        for stages in {pipeline.parts: (once, *pipeline.stages) for pipeline in pipelines}.values():
            tuned = best_threshold({t: conll(dev, stages, model, t) for t in {*THRESHOLDS, default}})
            found = {t: f"{100 * conll(test, stages, model, t):.1f}" for t in {1.0, default, tuned}}
            detector = next(stage.name for stage in stages if stage.kind == "detector")
            cells = (f"`{linker}`", f"`{detector}`", found[1.0], found[default], str(tuned), found[tuned])
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
