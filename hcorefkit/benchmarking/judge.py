"""From prediction files to rows of figures."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hcorefkit.benchmarking.entrants import Entrant, figure_of
from hcorefkit.benchmarking.parts import score_detector
from hcorefkit.benchmarking.results import DetectorFigures, Figure, Row
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import MismatchError
from hcorefkit.evaluation.pairing import pair_documents
from hcorefkit.evaluation.results import Scores
from hcorefkit.evaluation.scoring import Scorer
from hcorefkit.evaluation.settings import Settings
from hcorefkit.evaluation.significance import paired_bootstrap
from hcorefkit.evaluation.words import check_words
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.reading import stream


class Judge:
    """Scores each entrant against one gold, as `score` would score its file.

    With `drop_unlinked`, a system's unlinked mentions go even where singletons count, as in `resolve`.
    """

    def __init__(
        self,
        gold: Sequence[Document],
        settings: Settings,
        drop_unlinked: bool,
        options: ReadOptions,
        diagnostics: Diagnostics,
    ) -> None:
        self.gold, self.settings, self.options = gold, settings, options
        self.drop_unlinked = drop_unlinked and settings.singletons == "keep"
        self.diagnostics = diagnostics
        self.entrants: dict[str, Entrant] = {}
        #: By row name, for the rows that link.
        self.scores: dict[str, Scores] = {}

    def admit(self, entrant: Entrant) -> None:
        """Score the entrant's file, and remember it by its row's name."""
        wx, groups = self.options.wx, self.options.groups
        response = stream(
            entrant.path, wx=wx, groups=groups, clusters="predicted", diagnostics=self.diagnostics
        )
        scored = self._as_linker if entrant.links else self._as_detector
        try:
            self.entrants[entrant.row.name] = entrant._replace(row=scored(entrant.row, response))
        except MismatchError as error:
            cause = f"{entrant.row.name!r} does not fit the gold data: {error.cause}"
            raise MismatchError(cause, error.remedy, error.place) from None

    def _as_detector(self, row: Row, response: Iterator[Document]) -> Row:
        pairs = list(pair_documents(self.gold, response))
        for wanted, found in pairs:
            check_words(wanted, found, None)
        scores = score_detector(*zip(*pairs, strict=True), keep_singletons=self.settings.singletons == "keep")
        return replace(row, detector=DetectorFigures(figure_of(scores), scores.spans_per_word))

    def _as_linker(self, row: Row, response: Iterator[Document]) -> Row:
        notes = []
        if self.drop_unlinked and row.parts:
            notes.append("unlinked mentions were dropped before scoring; --singletons keep keeps them")
            response = (d.with_entities(e for e in d.entities if len(e.mentions) > 1) for d in response)
        # Repeats are counted in the table, where gold's appear once and not once a row.
        scorer = Scorer(self.settings, Diagnostics(strict=self.diagnostics.strict))
        scores = self.scores[row.name] = scorer.score(scorer.overlaps(self.gold, response))
        notes += scores.adjustments.values()
        return replace(
            row, signature=scores.signature, removed=removed(scores, "response"), notes=tuple(notes)
        )

    def labels(self) -> dict[str, str]:
        """Each metric's heading."""
        labels = {
            name: metric.label for scores in self.scores.values() for name, metric in scores.metrics.items()
        }
        return labels | {"conll": "CoNLL"} if labels else {}

    def row(self, name: str, baseline: str | None, samples: int, seed: int) -> Row:
        """An entrant's row with every metric, its interval, and its test against the row `baseline`."""
        row = self.entrants[name].row
        if (scores := self.scores.get(name)) is None:
            return row
        intervals = scores.intervals(samples, seed=seed)
        metrics = {metric: Figure(*scores[metric], intervals[metric][:]) for metric in scores}
        metrics["conll"] = replace(metrics["conll"], recall=None, precision=None)
        if baseline is not None and baseline != name:
            tests = paired_bootstrap(scores, self.scores[baseline], samples=samples, seed=seed)
            for metric, (difference, interval, p_value) in tests.items():
                metrics[metric] = replace(
                    metrics[metric], difference=difference, difference_interval=interval[:], p_value=p_value
                )
        return replace(row, metrics=metrics)


def removed(scores: Scores, side: str) -> dict[str, int]:
    return {kind: scores.removed[side, kind] for kind in ("singletons", "repeats")}
