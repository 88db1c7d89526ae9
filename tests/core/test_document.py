import pickle
from functools import partial

import pytest
from msgspec.structs import replace

from hcorefkit import Document, EmptyNode, Entity, InputError, Mention
from hcorefkit.layers import Layers

SENTENCES = [["राम", "का", "भाई", "आया"], [], ["वह", "थका"]]


def test_sentences_and_entities_are_put_in_reading_order():
    document = Document.from_sentences(SENTENCES, [[(0, 1)], [(4, 5), (0, 3)], []])
    assert document.sentences == ((0, 4), (4, 6))
    assert [document.sentence_of(word) for word in (0, 3, 4, 5)] == [0, 0, 1, 1]
    assert document.clusters == [[(0, 3), (4, 5)], [(0, 1)]]
    assert list(map(document.string, document.mentions)) == ["राम का भाई", "राम", "वह"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sentences": ["राम आया"]}, "a sentence is a string"),
        ({"clusters": [[(5, 7)]]}, "not within its 6 words"),
        ({"clusters": [[(2, 2)]]}, "end excluded"),
        ({"upos": [["X"] * 4, ["X"] * 2]}, "'upos' has 2 values for 6 words"),
    ],
)
def test_what_does_not_fit_the_words_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        Document.from_sentences(**{"sentences": SENTENCES} | arguments)


def test_a_head_is_given_or_nearest_the_root_or_last():
    bare = Document.from_sentences(SENTENCES)
    parsed = bare.with_layers(head=[2, 0, 3, -1, 5, -1])
    assert parsed.head_of(Mention.of(0, 2, head=1)) == bare.head_of(Mention.of(0, 2)) == 1
    assert parsed.head_of(Mention.of(0, 2)) == 0
    assert parsed.head_of(Mention(((0, 1), (3, 4)))) == 3
    assert bare.with_layers(head=[1, 0, 3, -1, 5, -1]).head_of(Mention.of(0, 2)) == 1  # a cycle


def test_a_zero_sorts_at_its_place_and_is_in_no_cluster():
    before, zero, after = Mention.of(3, 4), Mention((), empty_nodes=(0,)), Mention.of(4, 5)
    document = replace(
        Document.from_sentences(SENTENCES),
        entities=(Entity("a", (after, before)), Entity("b", (zero,))),
        empty_nodes=(EmptyNode(1, 4, "0.1"),),
    )
    assert document.mentions == [before, zero, after]
    assert document.clusters == [[(4, 5), (3, 4)]]


def test_layers_are_decoded_once_and_only_on_use():
    calls = []
    layers = Layers(lambda: calls.append(1) or {"upos": ["X"]})
    assert (layers.only([]), calls) == ({}, [])
    assert (layers.get("upos"), layers.get("head"), layers.get("head", ())) == (["X"], None, ())
    assert "upos" in layers
    assert "head" not in layers
    assert (layers.only(["head", "upos"]), calls) == ({"upos": ["X"]}, [1])


def test_undecoded_layers_can_be_pickled():
    assert pickle.loads(pickle.dumps(Layers(partial(dict, upos=["X"]))))["upos"] == ["X"]
