"""A page on which to read documents with their chains, or a response beside its gold."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from hcorefkit.analysis.analyzing import analyze
from hcorefkit.analysis.kinds import KINDS
from hcorefkit.analysis.results import Analysis
from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.evaluation.inputs import Side
from hcorefkit.evaluation.settings import Match, Singletons
from hcorefkit.formats.reading import Paths, read
from hcorefkit.views.content import comparison_content, document_content
from hcorefkit.views.page import Page
from hcorefkit.views.templates import asset, render

if TYPE_CHECKING:
    from hcorefkit.resolution.results import Resolution

    Viewable = Paths | Document | Resolution | Iterable[Document | Resolution] | Analysis


def view(
    source: "Viewable",
    pred: Side | None = None,
    *,
    title: str | None = None,
    match: Match | None = None,
    singletons: Singletons | None = None,
    preset: str | None = None,
    format: str | None = None,
    wx: bool = False,
    groups: Literal["entity", "first"] = "entity",
    clusters: Literal["gold", "predicted"] | None = None,
    diagnostics: Diagnostics | None = None,
) -> Page:
    """A page of `source`: paths, documents, results of `resolve`, or an `Analysis`. Call `.save(path)` on it.

    With `pred`, `source` is gold and the two stand side by side, as `analyze` finds them under `match`,
    `singletons` and `preset`. The other options are those of `read`.
    """
    if pred is None and (match or singletons or preset):
        raise UsageError("match, singletons and preset apply only to a comparison", "Give a response too.")
    if pred is not None and (format or clusters):
        raise UsageError(
            "a comparison tells each side's format and clusters itself", "Leave those options out."
        )
    if isinstance(source, Analysis) and pred is None:
        return _comparison_page(source, title)
    title = title or " and ".join(_file_name(side) for side in (source, pred) if _is_path(side))
    items = _listed(source)
    with collected_or_warned(diagnostics) as found:
        if pred is not None:
            settings: dict[str, Any] = {"match": match, "singletons": singletons, "preset": preset}
            return _comparison_page(
                analyze(items, pred, wx=wx, groups=groups, diagnostics=found, **settings), title
            )
        if items and _is_path(items[0]):
            items = read(items, format=format, wx=wx, groups=groups, clusters=clusters, diagnostics=found)
        return _documents_page(items, title)


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _file_name(path: Any) -> str:
    return "standard input" if path == "-" else Path(path).absolute().name


def _listed(source: Any) -> list[Any]:
    """Paths or documents."""
    single = _is_path(source) or not isinstance(source, Iterable)
    items = [getattr(item, "document", item) for item in ([source] if single else source)]
    if not (all(map(_is_path, items)) or all(isinstance(item, Document) for item in items)):
        raise UsageError(
            "this cannot be viewed", "Give paths, documents, results of resolve, or an analysis."
        )
    return items


def _documents_page(documents: Sequence[Document], title: str | None) -> Page:
    sizes = [len(entity.mentions) for entity in chain.from_iterable(d.entities for d in documents)]
    return _page(
        title or (documents[0].name if len(documents) == 1 else "Coreference"),
        f"mentions: {sum(sizes):,} · chains: {sum(size > 1 for size in sizes):,}",
        index=[{"name": document.name, "errors": {}} for document in documents],
        documents=[document_content(document) for document in documents],
        kinds=[],
    )


def _comparison_page(analysis: Analysis, title: str | None) -> Page:
    comparisons = analysis.comparisons
    return _page(
        title or "Gold and response",
        f"CoNLL {100 * analysis.scores.conll:.2f} · {analysis.scores.signature}",
        index=[
            {"name": each.gold.document.name, "errors": Counter(KINDS[e.kind].code for e in each.errors)}
            for each in comparisons
        ],
        documents=[comparison_content(each) for each in comparisons],
        kinds=[
            {"name": name, "total": analysis.counts[name], **kind._asdict()} for name, kind in KINDS.items()
        ],
    )


def _page(title: str, summary: str, documents: list[dict[str, Any]], **values: object) -> Page:
    script = asset("text.js", "viewer.js")
    html = render("viewer.html", title=title, summary=summary, documents=documents, script=script, **values)
    rows = max((len(document["rows"]) for document in documents), default=0)
    return Page(html, title, height=min(640, 300 + 50 * rows))
