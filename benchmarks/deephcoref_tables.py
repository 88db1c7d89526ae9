"""Rebuild Table 3, 4 or 5 of the DeepHCoref paper on the test split.

    python benchmarks/deephcoref_tables.py DATA/hdtb-coref WORK [--table 5] [--encoder xlm-r]

The models that a table needs are trained into WORK/ENCODER, unless they are there already.
"""

from pathlib import Path

import click

import hcorefkit
from hcorefkit.benchmarking.parts import score_detector
from hcorefkit.tables import Table

RESOLVERS = {"joint": "joint model", "annealed": "hmd+deephcoref"}
METRICS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAFφ4"}


class Models:
    def __init__(self, corpus, work, encoder):
        self.corpus, self.folder, self.encoder = corpus, work / Path(encoder).name, encoder
        self.test = hcorefkit.read(corpus / "test", diagnostics=hcorefkit.Diagnostics())

    def trained(self, name):
        """The quoted folder of `hmd`, `joint` or `annealed`."""
        if not (self.folder / name).is_dir():
            settings = {"encoder": self.encoder}
            if name == "annealed":
                settings["detector"] = self.trained("hmd").strip('"')
            hcorefkit.train(
                "hmd" if name == "hmd" else "deephcoref",
                self.corpus / "train",
                self.corpus / "dev",
                self.folder / name,
                settings=settings,
                log=lambda line: click.echo(f"{name}: {line}", err=True),
                diagnostics=hcorefkit.Diagnostics(),
            )
        return f'"{self.folder / name}"'

    def predict(self, spec):
        return list(hcorefkit.load(spec).run(self.test))


def detection_table(models, specs):
    rows = []
    for name, spec in specs.items():
        found = models.predict(spec)
        for singletons in ("drop", "keep"):
            scores = score_detector(models.test, found, keep_singletons=singletons == "keep")
            rows.append([name, singletons, *(100 * x for x in (scores.recall, scores.precision, scores.f1))])
    return Table(["detector", "singletons", "recall", "precision", "F1"], rows)


def table_3(models):
    joint = f"deephcoref-mentions[model={models.trained('joint')}]"
    return detection_table(models, {"joint": joint, "separate": models.trained("hmd")})


def table_4(models):
    return detection_table(models, {"separate, high F1": f"{models.trained('hmd')}[setting=f1]"})


def table_5(models):
    rows = []
    for folder, name in RESOLVERS.items():
        predicted = models.predict(models.trained(folder))
        for singletons in ("drop", "keep"):
            scores = hcorefkit.score(models.test, predicted, singletons=singletons)
            figures = [*(figure for metric in METRICS for figure in scores[metric]), scores.conll]
            rows.append([name, singletons, *(100 * figure for figure in figures)])
    headings = [f"{label} {part}" for label in METRICS.values() for part in ("R", "P", "F1")]
    return Table(["system", "singletons", *headings, "CoNLL"], rows)


TABLES = {"3": table_3, "4": table_4, "5": table_5}


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
@click.option("--table", "tables", type=click.Choice(list(TABLES)), multiple=True, default=list(TABLES))
@click.option("--encoder", default="mbert")
def main(corpus, work, tables, encoder):
    models = Models(corpus, work, encoder)
    for number in tables:
        click.echo(f"Table {number}\n\n{TABLES[number](models).to_markdown()}\n")


if __name__ == "__main__":
    main()
