"""The scores on dev, a little under what the docs report."""

import pytest

import hcorefkit
from hcorefkit.benchmarking.parts import score_detector
from support.parses import links


@pytest.fixture(scope="module")
def dev(data):
    return hcorefkit.read(data / "hdtb-coref" / "dev", diagnostics=hcorefkit.Diagnostics())


@pytest.mark.parametrize(("spec", "conll", "muc"), [("sieve", 0.63, 0.685), ("gold+sieve", 0.78, 0.83)])
def test_dev_scores_hold(dev, spec, conll, muc):
    scores = hcorefkit.score(dev, list(hcorefkit.load(spec).run(dev)))
    assert scores.conll > conll
    assert scores["muc"].f1 > muc


def test_the_detector_keeps_its_recall(dev):
    assert score_detector(dev, hcorefkit.load("rules").run(dev)).recall > 0.88


def test_a_real_universal_treebank_resolves_by_its_tree(data):
    documents = hcorefkit.read(data / "wild" / "hindi-pud" / "hi_pud-ud-test.conllu")
    right = clauses = 0
    kinds = set()
    for result in hcorefkit.load("sieve").run(documents):
        kinds |= {kind for _, _, kind in links(result)}
        parents, relations = result.layers["head"], result.layers["deprel"]
        targets = {mention.start: link.target[0] for mention in result.mentions for link in mention.links}
        for word, verb in enumerate(parents):
            if result.words[word] == "जो" and relations[word] == "nsubj" and relations[verb] == "acl:relcl":
                clauses += 1
                right += parents[verb] in range(*targets.get(word, (0, 0)))
    assert clauses > 40
    assert right / clauses > 0.85
    assert kinds >= {"title", "same-name", "short-name", "reflexive", "first", "second", "third", "locative"}
