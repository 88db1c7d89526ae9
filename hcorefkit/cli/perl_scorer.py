"""`hcorefkit-scorer`, a drop-in for the CoNLL reference scorer's `scorer.pl`."""

from collections.abc import Iterator

import click
from msgspec.structs import replace

from hcorefkit.cli.main import errors_as_messages
from hcorefkit.cli.options import reported
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place
from hcorefkit.evaluation.perl_report import PERL_METRICS, perl_report
from hcorefkit.evaluation.scoring import Scorer
from hcorefkit.evaluation.settings import PRESETS
from hcorefkit.formats.reading import stream


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("metric", metavar="METRIC", type=click.Choice([*PERL_METRICS, "all"], case_sensitive=False))
@click.argument("key")
@click.argument("response")
@click.argument("name", metavar="[none|DOCUMENT]", required=False)
def command(metric: str, key: str, response: str, name: str | None) -> None:
    """Score RESPONSE against KEY, and print the result as scorer.pl 8.01 does.

    METRIC is muc, bcub, ceafm, ceafe, blanc or all. Mentions match exactly and singletons count. With
    `none`, only the totals are printed; with a document's name, only that document is scored.

    \b
    Examples:
      hcorefkit-scorer muc key.conll response.conll none
      hcorefkit-scorer all key.conll response.conll '(mela); part 000'
    """
    metrics = PERL_METRICS if metric == "all" else (metric,)
    with errors_as_messages(), reported() as diagnostics:
        scorer = Scorer(replace(PRESETS["conll2012"], metrics=("mentions", *metrics)), diagnostics)
        if name in (None, "none"):
            overlaps = scorer.overlaps(key, response, tolerate_words=True)
        else:
            wanted = _called(name, key, stream(key, clusters="gold", diagnostics=diagnostics))
            found = _called(name, response, stream(response, clusters="predicted", diagnostics=diagnostics))
            overlaps = scorer.overlaps(wanted, found, tolerate_words=True)
        scores = scorer.score(overlaps)
        for sentence in scores.adjustments.values():
            diagnostics.note(sentence)
    lines = perl_report(scores, metrics, headings=metric == "all", detail=name != "none")
    click.echo("\n".join([f"version: 8.01 {__file__}", *lines]).encode(errors="backslashreplace"))


def _called(name: str | None, path: str, documents: Iterator[Document]) -> list[Document]:
    def spellings(document: Document) -> tuple[str, ...]:
        return document.name, f"({document.id});", f"({document.id}); part {document.part or 0:03}"

    if chosen := [document for document in documents if name in spellings(document)]:
        return chosen
    raise InputError(
        f"no document is called {name!r}", "Name it as its header does, or say none.", Place(path)
    )


def main() -> None:
    command(prog_name="hcorefkit-scorer")
