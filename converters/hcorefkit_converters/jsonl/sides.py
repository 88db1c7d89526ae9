"""Which key of a record holds the clusters to read. One side must never stand in for the other."""

import re

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.errors import InputError
from hcorefkit.formats.source import Precedents
from hcorefkit_converters.jsonl.records import Record

_PREDICTED = "predicted_clusters"
_LIKE_PREDICTIONS = re.compile(
    "pred.*(cluster|chain|coref)|(cluster|chain|coref).*pred|^pred(icted|ictions?|s)?$", re.IGNORECASE
)
_REMEDY = "Put the system's chains in {!r}, with [] where it found none."


def chosen_key(
    record: Record,
    dialect: str,
    side: str | None,
    precedents: Precedents | None,
    diagnostics: Diagnostics,
) -> tuple[str, bool]:
    """The key to read the clusters from, and whether it is the one that a writer would put them in."""
    candidates = ["clusters", *["span_clusters"] * (dialect == "wl-coref"), _PREDICTED]
    keys = [key for key in candidates if key in record]
    if not keys:
        _refuse_misspelt_clusters(record)
    if side == "predicted":
        _check_response(record, dialect, keys[-1] if keys else "", precedents)
    elif side == "gold" and keys and precedents is not None:
        remedy = "Put gold's chains in 'clusters', with [] where there are none."
        _require_of_all("clusters", keys[0] != _PREDICTED, record, precedents, remedy, among="gold")
    if not keys:
        return "", True
    if side == "predicted" or keys == [_PREDICTED]:
        if side != "predicted":
            diagnostics.note("where a record has no 'clusters', read 'predicted_clusters'")
        return keys[-1], keys[-1] != _PREDICTED and len(keys) == 1
    if side is None and record.fields[keys[0]] != record.fields[keys[-1]]:
        diagnostics.note(
            f"where a record has both {keys[0]!r} and {keys[-1]!r}, read {keys[0]!r} "
            "(--clusters predicted reads the other)"
        )
    return keys[0], True


def _refuse_misspelt_clusters(record: Record) -> None:
    """A misspelt key would otherwise score a silent zero."""
    if near := [key for key in record.fields if re.search("cluster|coref|chain", key, re.IGNORECASE)]:
        cause = (
            "'clusters' is null" if "clusters" in near else f"the record has {near[0]!r} but no 'clusters'"
        )
        raise InputError(cause, "Put the mentions' offsets in 'clusters'.", record.place)


def _check_response(record: Record, dialect: str, key: str, precedents: Precedents | None) -> None:
    """Refuse to fall back on a key that may be gold's, which would score a silent 100."""
    remedy = _REMEDY.format(_PREDICTED)
    if key not in ("", _PREDICTED) and (near := next(filter(_LIKE_PREDICTIONS.search, record.fields), None)):
        found = "a null 'predicted_clusters'" if near == _PREDICTED else repr(near)
        raise InputError(f"beside {found}, {key!r} may be gold's", remedy, record.place)
    if precedents is None:
        # Other records, which this reader never sees, may have predictions.
        if key in ("", "clusters"):
            remedy += " If they are in 'clusters', leave out --clusters predicted."
            raise InputError("the record has no 'predicted_clusters'", remedy, record.place)
        return
    _require_of_all(_PREDICTED, key == _PREDICTED, record, precedents, remedy, among="response")
    if dialect == "wl-coref" and key != _PREDICTED:
        remedy = _REMEDY.format("span_clusters")
        _require_of_all("span_clusters", key == "span_clusters", record, precedents, remedy, among=dialect)


def _require_of_all(
    key: str, present: bool, record: Record, precedents: Precedents, remedy: str, among: str
) -> None:
    """Every record `among` those of its kind has the key, or none has."""
    precedents.setdefault((among, present), record.place)
    having, lacking = precedents.get((among, True)), precedents.get((among, False))
    if having and lacking:
        other = f"line {having.line}" if having.path == lacking.path else having
        raise InputError(f"the record has no {key!r}, though that of {other} has", remedy, lacking)
