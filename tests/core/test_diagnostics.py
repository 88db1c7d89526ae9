import pickle

import pytest

from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.errors import DataWarning, InputError, Place


def test_the_summary_counts_everything_and_shows_a_few():
    diagnostics = Diagnostics(examples=2)
    diagnostics.damage("rare", Place("a"))
    for line in range(1, 1001):
        diagnostics.damage("common", Place("a", line), "x")
        diagnostics.loss("heads", 2)
        diagnostics.loss("links", 0)
        diagnostics.note("assumed")
    assert diagnostics.summary().splitlines() == [
        "damage: common (1,000)",
        "  a:1  x",
        "  a:2  x",
        "damage: rare (1)",
        "  a",
        "lost: 2,000 heads",
        "note: assumed",
    ]


def test_strict_refuses_damage_with_an_error_that_can_leave_its_process():
    diagnostics = Diagnostics(strict=True)
    diagnostics.loss("heads")
    with pytest.raises(InputError, match=r"^a:3: stray quote \(x\)\. Correct the file") as caught:
        diagnostics.damage("stray quote", Place("a", 3), "x")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_findings_are_one_warning_unless_collected(recwarn):
    for collector in (Diagnostics(), None):
        with collected_or_warned(collector) as found:
            found.loss("heads")
            found.note("assumed")
    assert [(w.category, str(w.message)) for w in recwarn] == [(DataWarning, "lost: 1 heads\nnote: assumed")]
