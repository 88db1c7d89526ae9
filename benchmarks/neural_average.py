"""Average the weights of `neural` models that were fine-tuned from one another, and calibrate the result.

    python benchmarks/neural_average.py DEV OUTPUT MODEL...

The settings and the card are the last model's, with the average's figures on DEV.
"""

import shutil
from pathlib import Path

import click
import torch
from msgspec.structs import replace

import hcorefkit
from hcorefkit.systems.model_folder import CARD, read_config, write_config
from hcorefkit_baselines.calibration import Calibration, judge_links
from hcorefkit_baselines.learning.examples import chain_results
from hcorefkit_baselines.learning.weights import read_weights, save_weights


def calibrated(config, calibration):
    return replace(config, settings=config.settings | {"calibration": tuple(calibration)})


@click.command(help=__doc__)
@click.argument("dev", type=click.Path(exists=True))
@click.argument("output", type=click.Path(path_type=Path))
@click.argument("models", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(dev, output, models):
    shutil.copytree(models[-1], output)
    each = [read_weights(model) for model in models]
    save_weights({name: torch.stack([w[name].float() for w in each]).mean(0) for name in each[0]}, output)
    config = read_config(output)
    write_config(output, calibrated(config, Calibration()))

    gold = hcorefkit.read(dev, diagnostics=hcorefkit.Diagnostics())
    predicted = list(hcorefkit.load(output).run(gold))
    results = chain_results(gold, predicted)
    calibration = Calibration.fit(judge_links(gold, predicted))
    write_config(output, replace(calibrated(config, calibration), results=results))

    card = (output / CARD).read_text(encoding="utf-8")
    for name, value in results.items():
        card = card.replace(f"| {name} | {config.results[name]:.4f} |", f"| {name} | {value:.4f} |")
        click.echo(f"{name}: {value:.4f}")
    note = (
        f"\nThese weights are the mean of {len(models)} models; the data and the seed are the last one's.\n"
    )
    (output / CARD).write_text(card + note, encoding="utf-8")


if __name__ == "__main__":
    main()
