import json
import re

import hcorefkit
from hcorefkit.document import Document
from hcorefkit.samples import sample_path


def test_counts_of_the_sample(run):
    assert json.loads(run("stats", sample_path("sample.ssf"), "--json").stdout) == {
        "documents": 3,
        "sentences": 11,
        "words": 105,
        "empty_nodes": 1,
        "mentions": 34,
        "discontinuous_mentions": 0,
        "entities": 12,
        "singletons": 2,
        "groups": 1,
        "link_types": {
            "Anaphora-C": 14,
            "Coreference-Identity": 7,
            "Coreference-RPartOf": 2,
            "Coreference-NounComplement": 1,
        },
        "chain_lengths": {"1": 2, "2": 3, "3": 3, "4": 3, "5": 1},
    }


def test_the_table(run):
    text = run("stats", sample_path("sample.ssf")).stdout
    assert re.search(r"^words +105$", text, re.MULTILINE)
    assert re.search(r"^Anaphora-C +14 +58\.3$", text, re.MULTILINE)
    assert "mean 2.83, longest 5" in text


def test_paths_and_documents_count_alike():
    path = sample_path("sample.ssf")
    assert hcorefkit.stats(path) == hcorefkit.stats([path]) == hcorefkit.stats(hcorefkit.stream(path))


def test_long_chains_are_banded_and_no_chains_give_no_table():
    words = [["क"] * 30]
    assert "21+" in str(hcorefkit.stats(Document.from_sentences(words, [[(n, n + 1) for n in range(30)]])))
    assert len(hcorefkit.stats(Document.from_sentences(words)).tables()) == 1
