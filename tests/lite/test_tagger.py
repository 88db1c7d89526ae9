import pytest

import hcorefkit
from hcorefkit import Document
from hcorefkit_baselines.tagger.component import Tagger
from hcorefkit_baselines.tagger.stories import stories
from hcorefkit_baselines.tagger.tasks import labels_of, layers_of
from hcorefkit_baselines.tagger.training import accuracies

SENTENCE = ["मंत्री", "सुधा", "वर्मा", "ने", "सोमवार", "को", "भोपाल", "में", "नई", "योजना", "की", "घोषणा", "की", "।"]


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def test_tags_a_sentence(tagger):
    layers = tagger.process(Document.from_sentences([SENTENCE])).layers
    assert set(layers) == tagger.gives
    assert layers["xpos"][1:] == [
        "NNPC",
        "NNP",
        "PSP",
        "NNP",
        "PSP",
        "NNP",
        "PSP",
        "JJ",
        "NN",
        "PSP",
        "NN",
        "VM",
        "SYM",
    ]
    assert layers["upos"][-4:] == ["ADP", "NOUN", "VERB", "PUNCT"]
    assert layers["chunk"][6:11] == ["B-NP", "I-NP", "B-NP", "I-NP", "I-NP"]
    assert (layers["ner"][2], layers["ner"][6], layers["animacy"][2]) == ("person", "location", "h")
    assert "Gender=Fem" in layers["feats"][9]


def test_a_sentence_is_tagged_alike_anywhere_in_a_long_document(tagger):
    alone = tagger.process(Document.from_sentences([SENTENCE])).layers
    repeated = tagger.process(Document.from_sentences([SENTENCE] * 400)).layers
    assert all(repeated[name] == alone[name] * 400 for name in alone)


def test_a_chunk_always_begins_with_b():
    document = Document.from_sentences([["a", "b", "c"], ["d", "e"]])
    chunks = layers_of(document, {"chunk": ["I-NP", "I-NP", "I-VGF", "I-VGF", "I-VGF"]})["chunk"]
    assert chunks == ["B-NP", "I-NP", "B-VGF", "B-VGF", "I-VGF"]


def test_the_corpora_mark_animacy_alike_as_labels():
    document = Document.from_sentences([["a", "b", "c", "d"]], animacy=["h", "rest", "", None])
    assert labels_of(document)["animacy"] == ["h", "", "", None]


def test_the_rule_detector_runs_on_bare_words():
    (found,) = hcorefkit.load("tagger+rules").run([Document.from_sentences([SENTENCE])])
    assert {"भोपाल", "नई योजना"} <= {found.string(mention) for mention in found.mentions}


def test_stories_are_seeded_and_every_personal_pronoun_has_an_antecedent():
    generated = stories(200, seed=3)
    assert [story.words for story in generated] == [story.words for story in stories(200, seed=3)]
    firsts = {story.string(entity.mentions[0]) for story in generated for entity in story.entities}
    assert len(firsts) > 200
    assert not firsts & {"वह", "वे", "उसने", "उसे", "उन्होंने", "वहाँ", "अपना", "यह"}


def test_accuracy_on_dev(tagger, data):
    dev = hcorefkit.read(data / "hdtb-coref" / "dev", diagnostics=hcorefkit.Diagnostics())
    found = accuracies(tagger.model, dev)
    assert min(found["upos"], found["xpos"], found["chunk"]) > 0.945
