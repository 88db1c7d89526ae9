"""The figures in docs/neural.md that `hcorefkit benchmark` does not give.

    python benchmarks/neural_figures.py CORPUS [--model FOLDER] [--only speed]

On CORPUS, on the CPU: what int8 loses, the calibration of the links, and the speed from raw text to chains
beside one bare float32 pass of XLM-R base over the same text. Then the sentences of lite_sentences.txt.
"""

import time

import click
import torch
from lite_figures import calibration, plain_sentences

import hcorefkit
from hcorefkit.hindi.detokenizer import with_text
from hcorefkit_baselines.learning.encoders import load_encoder, load_subwords
from hcorefkit_baselines.neural.components import SHIPPED

ROUNDS = 3


def load(model, precision="int8"):
    return hcorefkit.load(f'"{model}"[precision={precision}]', device="cpu")


def int8_loss(model, documents):
    for precision in ("float32", "int8"):
        scores = hcorefkit.score(documents, list(load(model, precision).run(documents)))
        click.echo(f"{precision}: CoNLL {100 * scores.conll:.2f}")


def speed(model, documents):
    """The bare pass gets ready-made windows without overlap or padding. Rounds alternate; the best counts."""
    system, encoder, subwords = load(model), load_encoder("xlm-r"), load_subwords("xlm-r")
    texts = [with_text(document).text for document in documents]
    windows = [torch.from_numpy(w.ids)[None] for document in documents for w in subwords.windows(document)]
    work = {
        "bare XLM-R base": torch.inference_mode()(lambda: [encoder(input_ids=ids) for ids in windows]),
        "neural": lambda: [result.strings for result in system.pipe(texts)],
    }
    seconds = {name: [] for name in work}
    for _ in range(ROUNDS):
        for name, run in work.items():
            start = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - start)
    words = sum(len(document.words) for document in documents)
    for name, taken in seconds.items():
        click.echo(f"{name}: {words / min(taken):,.0f} words a second on {torch.get_num_threads()} threads")
    click.echo(f"ratio: {min(seconds['bare XLM-R base']) / min(seconds['neural']):.2f}")


PARTS = {
    "int8": int8_loss,
    "calibration": lambda model, documents: calibration(load(model), documents),
    "speed": speed,
    "sentences": lambda model, documents: plain_sentences(load(model)),
}


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True))
@click.option("--model", type=click.Path(exists=True), default=SHIPPED)
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, default=list(PARTS))
def main(corpus, model, only):
    documents = hcorefkit.read(corpus, diagnostics=hcorefkit.Diagnostics())
    for part in only:
        PARTS[part](model, documents)


if __name__ == "__main__":
    main()
