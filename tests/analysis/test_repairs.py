"""Properties of repairs, on clusterings with nested, crossing and repeated spans."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hcorefkit import Diagnostics, Document, analyze, score
from hcorefkit.analysis.breakdowns import BREAKDOWNS
from hcorefkit.analysis.kinds import KINDS

WORDS = ["राम", "ने", "वह", "किताब", "उसे", "दी", ",", "जो", "सीता", "की", "थी", "उसने"]
spans = st.tuples(st.integers(0, len(WORDS) - 3), st.integers(1, 3)).map(lambda pair: (pair[0], sum(pair)))
documents = st.lists(st.lists(spans, min_size=1, max_size=6), max_size=5).map(
    lambda clusters: Document.from_sentences([WORDS[:6], WORDS[6:]], clusters)
)
corpora = st.lists(st.tuples(documents, documents), min_size=1, max_size=2).map(
    lambda pairs: list(zip(*pairs, strict=True))
)
singleton_rules = st.sampled_from(["keep", "drop"])
matches = st.sampled_from(["exact", "head", "partial"])


def repaired_clusters(comparison, kinds):
    mentions = comparison.response.mentions | comparison.gold.mentions
    return [
        [mentions[number].spans[0] for number in chain] for chain in comparison.transformation.repaired(kinds)
    ]


@settings(max_examples=200)
@given(corpora, singleton_rules, matches)
def test_repairing_every_kind_gives_100(corpus, singletons, match):
    analysis = analyze(*corpus, singletons=singletons, match=match, diagnostics=Diagnostics())
    for comparison in analysis.comparisons:
        repaired = comparison.transformation.repaired(KINDS)
        assert sorted(map(sorted, repaired)) == sorted(map(sorted, comparison.gold.chains))
    # MUC needs a link in gold to be above 0.
    if any(len(chain) > 1 for comparison in analysis.comparisons for chain in comparison.gold.chains):
        assert analysis.conll_after(KINDS) == pytest.approx(1)


@given(corpora, singleton_rules, matches)
def test_repairing_nothing_gives_the_score(corpus, singletons, match):
    options = {"singletons": singletons, "match": match, "diagnostics": Diagnostics()}
    assert analyze(*corpus, **options).conll_after([]) == pytest.approx(score(*corpus, **options).conll)


@settings(max_examples=120)
@given(documents, documents, singleton_rules, st.sets(st.sampled_from(list(KINDS))))
def test_any_repair_scores_as_the_repaired_clusters_do(gold, response, singletons, kinds):
    options = {"singletons": singletons, "diagnostics": Diagnostics()}
    analysis = analyze(gold, response, **options)
    repaired = Document.from_sentences(
        [WORDS[:6], WORDS[6:]], repaired_clusters(analysis.comparisons[0], kinds)
    )
    assert analysis.conll_after(kinds) == pytest.approx(score(gold, repaired, **options).conll)


@given(corpora, singleton_rules, matches)
def test_breakdowns_add_up_to_the_counts_and_to_mention_recall(corpus, singletons, match):
    analysis = analyze(*corpus, singletons=singletons, match=match, diagnostics=Diagnostics())
    found, mentions, *_ = analysis.scores.totals["mentions"]
    for by in BREAKDOWNS.keys() - {"pronoun_class"}:
        groups = analysis.breakdown(by)
        assert {kind: sum(group.errors[kind] for group in groups) for kind in KINDS} == analysis.counts
        assert (sum(group.found for group in groups), sum(group.mentions for group in groups)) == (
            found,
            mentions,
        )
