"""Documents as training examples, and the dev results that rank a resolver's epochs."""

from collections.abc import Iterable, Sequence

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.evaluation.scoring import score
from hcorefkit_baselines.learning.checkpoint import Results


def learnable(documents: Iterable[Document]) -> list[Document]:
    return [document for document in documents if document.words]


def chain_results(gold: Sequence[Document], predicted: Sequence[Document]) -> Results:
    """Exact match with singletons dropped."""
    scores = score(gold, predicted, diagnostics=Diagnostics())
    return {"CoNLL": scores.conll, "MUC F1": scores["muc"].f1, "mention F1": scores["mentions"].f1}
