"""Scores laid out as the CoNLL reference scorer prints them, which training scripts parse."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from hcorefkit.evaluation.metric import Counts, Figures
from hcorefkit.evaluation.results import Scores
from hcorefkit.tables import printable

PERL_METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc")
_RULE = "-" * 74


def perl_report(scores: Scores, metrics: Iterable[str], *, headings: bool, detail: bool) -> Iterator[str]:
    """The lines that follow the version line. `detail` puts each document before the totals."""
    for metric in metrics:
        if headings:
            yield from ("", f"METRIC {metric}:")
        for index, document in enumerate(scores.documents if detail else ()):
            yield f"{printable(document)}:"
            yield from _mention_detail(scores.counts["mentions"][index])
            if metric != "blanc":
                yield from _result("", scores.counts[metric][index])
        yield from ("", "====== TOTALS =======")
        yield from _result("Identification of Mentions: ", scores.totals["mentions"])
        if metric == "blanc":
            yield from _blanc(scores.totals[metric], scores[metric])
        else:
            yield from _result("Coreference: ", scores.totals[metric])


def _mention_detail(counts: Counts) -> Iterator[str]:
    found, key, _, response = counts
    yield f"Total key mentions: {key}"
    yield f"Total response mentions: {response}"
    yield f"Strictly correct identified mentions: {found}"
    yield "Partially correct identified mentions: 0"
    yield f"No identified: {key - found}"
    yield f"Invented: {response - found}"


def _blanc(counts: Counts, figures: Figures) -> Iterator[str]:
    yield from ("", "Coreference:")
    yield from _result("Coreference links: ", counts[:4])
    yield from _result("Non-coreference links: ", counts[4:])
    yield from _result("BLANC: ", (figures.recall, 1, figures.precision, 1), figures)


def _result(label: str, counts: Counts, figures: Figures | None = None) -> tuple[str, str]:
    recalled, key, precise, response = map(_number, counts)
    recall, precision, f1 = (_number(int(x * 10000) / 100) for x in figures or Figures.from_counts(*counts))
    cells = f"Recall: ({recalled} / {key}) {recall}%", f"Precision: ({precise} / {response}) {precision}%"
    return label + "\t".join([*cells, f"F1: {f1}%"]), _RULE


def _number(value: float) -> str:
    """Up to 15 significant digits, as Perl gives, but never an exponent, which e2e-coref cannot parse."""
    return f"{Decimal(f'{value:.15g}'):f}"
