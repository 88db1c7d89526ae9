"""The result of an analysis."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import json, to_builtins

from hcorefkit.analysis import report
from hcorefkit.analysis.breakdowns import BREAKDOWNS, Group, Outcome, break_down
from hcorefkit.analysis.comparison import Comparison
from hcorefkit.analysis.costs import Rescorer
from hcorefkit.analysis.kinds import KINDS, kinds_named
from hcorefkit.analysis.records import Errors
from hcorefkit.analysis.traits import UNTAGGED
from hcorefkit.evaluation.results import Scores

if TYPE_CHECKING:
    from pandas import DataFrame


class Analysis:
    """A response's `errors`, with the `scores` that `score` gives it under the same settings."""

    def __init__(self, scores: Scores, comparisons: Sequence[Comparison]) -> None:
        self.scores = scores
        self.comparisons = comparisons
        self.errors = Errors(error for comparison in comparisons for error in comparison.errors)

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of errors of each kind."""
        return dict.fromkeys(KINDS, 0) | Counter(error.kind for error in self.errors)

    @cached_property
    def gains(self) -> dict[str, float]:
        """What the CoNLL score, a fraction, would gain from repairing each kind alone."""
        before = self.scores.conll
        return {
            kind: self.conll_after(kind) - before if count else 0.0 for kind, count in self.counts.items()
        }

    def conll_after(self, kinds: str | Iterable[str] = tuple(KINDS)) -> float:
        """The CoNLL score, as a fraction, with all errors of these kinds repaired."""
        return self._rescorer.conll_after(kinds_named(kinds))

    def breakdown(self, by: str) -> list[Group]:
        """Recall and errors by "mention_type", "pronoun_class", "link_type", "distance" or "chain_length"."""
        return break_down(by, self._outcomes, self.errors)

    @cached_property
    def _rescorer(self) -> Rescorer:
        return Rescorer(self.comparisons, self.scores.settings.singletons)

    @cached_property
    def _outcomes(self) -> Counter[Outcome]:
        return Counter(outcome for comparison in self.comparisons for outcome in comparison.outcomes())

    @property
    def notes(self) -> list[str]:
        """What the files lack, and what was done to make them comparable."""
        notes = list(self.scores.adjustments.values())
        traits = [outcome.traits for outcome in self._outcomes]
        if not all(comparison.text.has_words for comparison in self.comparisons):
            notes.append("the files give no words, so pronouns and postpositions are not recognised")
        if any(found.mention_type == UNTAGGED for found in traits):
            notes.append("where gold has no part-of-speech tags, names are not told from common nouns")
        if not any(found.link_type for found in traits):
            notes.append("gold has no link types")
        if all(found.chain_length == 1 for found in traits):
            notes.append("gold has no chain of two mentions, so MUC is 0 and no repair reaches 100")
        return notes

    def to_dict(self) -> dict[str, Any]:
        """What `hcorefkit analyze --json` prints. Scores and gains are fractions."""
        return {
            "conll": self.scores.conll,
            "conll_repaired": self.conll_after(),
            "signature": self.scores.signature,
            "documents": len(self.comparisons),
            "notes": self.notes,
            "kinds": {kind: {"count": self.counts[kind], "gain": self.gains[kind]} for kind in KINDS},
            "breakdowns": {by: to_builtins(self.breakdown(by)) for by in BREAKDOWNS},
            "errors": [error.to_dict() for error in self.errors],
        }

    def to_dataframe(self) -> "DataFrame":
        """A row an error."""
        return self.errors.to_dataframe()

    def render(self, style: str = "text", *, examples: int = 3) -> str:
        """The report as "text", "markdown", "latex", "html" or "json", or every error as "csv"."""
        if style == "json":
            return json.format(json.encode(self.to_dict())).decode()
        if style == "html":
            from hcorefkit.views.report import analysis_page

            return analysis_page(self, examples).html
        return report.render(self, style, examples)

    def __repr__(self) -> str:
        return report.summary_table(self).to_text()

    def _repr_html_(self) -> str:
        from hcorefkit.views.report import analysis_page

        return analysis_page(self, 3)._repr_html_()
