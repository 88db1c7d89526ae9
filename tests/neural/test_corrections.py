import runpy
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from hcorefkit import Link, Mention
from support.bracketed import bracketed

pytest.importorskip("torch")

corrected = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/neural_corrections.py"))["corrected"]

TEXT = bracketed("दल नेता ने रवि से कहा कि वह अपना काम करे")
PARTY, LEADER, RAVI, HE, OWN = (0, 1), (0, 2), (3, 4), (7, 8), (8, 9)


def mention(span, score=None, links=()):
    weighed = tuple(Link((target,), "neural", confidence) for target, confidence in dict(links).items())
    return replace(Mention.of(*span, score=score), links=weighed)


LABELLED = TEXT.with_mentions(
    [
        mention(LEADER, 0.4),
        mention(PARTY, 0.9),
        mention(RAVI, 0.9),
        mention(HE, 0.9, {LEADER: 0.1, RAVI: 0.8}),
        mention(OWN, 0.9, {HE: 0.6, LEADER: 0.2, RAVI: 0.2}),
    ]
)


def correct(*pronouns):
    counts = Counter()
    result = corrected(LABELLED, TEXT.with_mentions(pronouns), counts)
    return {
        m.spans[0]: (m.score, {k.target[0]: k.confidence for k in m.links}) for m in result.mentions
    }, counts


def test_a_pronoun_keeps_only_its_links_into_the_annotated_entity():
    labels, counts = correct(mention(HE, links={LEADER: None}), mention(OWN, links={HE: None}))
    assert labels[HE] == (0.9999, {LEADER: 1.0})
    assert labels[OWN] == (0.9999, {HE: 0.75, LEADER: 0.25})
    assert (labels[LEADER][0], labels[PARTY][0]) == (0.9999, 0.9)
    assert counts == {"corrected": 1, "confirmed": 1}


@pytest.mark.parametrize(
    "targets", [[(9, 10)], [(5, 6)], [LEADER, RAVI]], ids=["later", "no candidate", "two"]
)
def test_other_links_are_left_to_the_teachers(targets):
    labels, counts = correct(mention(HE, links=dict.fromkeys(targets)))
    assert labels == correct()[0]
    assert counts == {"left": 1}
