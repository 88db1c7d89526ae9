"""Sieves for pronouns that stand for a clause."""

from hcorefkit_baselines.rules.clauses import clause_references
from hcorefkit_baselines.sieve.discourse import Discourse, Links


def event(discourse: Discourse) -> Links:
    """यह and its कि clause; इसलिए or इसके बाद and the clause before."""
    return _references(discourse, "event")


def time_clause(discourse: Discourse) -> Links:
    """जब and the clause that it opens."""
    return _references(discourse, "time")


def _references(discourse: Discourse, wanted: str) -> Links:
    by_span = {(phrase.start, phrase.end): phrase for phrase in discourse.phrases}
    # Another detector may start the clause elsewhere.
    by_end = {phrase.end: phrase for phrase in discourse.phrases if phrase.form == "other"}
    for kind, word, clause in clause_references(discourse.document, discourse.classes):
        anaphor, antecedent = by_span.get((word, word + 1)), by_span.get(clause) or by_end.get(clause[1])
        if kind == wanted and anaphor and antecedent:
            yield anaphor, antecedent
