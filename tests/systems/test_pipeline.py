import itertools

import numpy as np
import pytest
from msgspec.structs import replace

from hcorefkit import Component, Document, EmptyNode, Entity, Link, Mention, load
from hcorefkit.document import Origin
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.layers import Layers
from hcorefkit.systems import pipeline as pipeline_module
from hcorefkit.systems.functions import FunctionComponent
from support.components import story

pytestmark = pytest.mark.usefixtures("toys")
WORDS = len(story().words)


class Spy(Component):
    def __init__(self, kind="linker", uses=()):
        self.kind, self.uses, self.batches = kind, frozenset(uses), []

    def __call__(self, documents):
        self.batches.append(documents)
        return list(documents)

    @property
    def seen(self):
        return self.batches[0][0]


def annotated(chains):
    """The story, with its chains told in every place that can hold them."""
    secret = str(chains)
    entities = tuple(
        Entity(
            f"secret{number}",
            tuple(
                Mention(
                    ((i, i + 1),),
                    i,
                    links=(Link(((chain[0], chain[0] + 1),)),),
                    score=number,
                    attributes=(("c", secret),),
                )
                for i in chain
            ),
            ("secret0",),
            (("c", secret),),
        )
        for number, chain in enumerate(chains)
    )
    return replace(
        story(upos=["X"] * WORDS, lemma=["l"] * WORDS, misc=[secret] * WORDS, _private=[secret] * WORDS),
        entities=entities,
        empty_nodes=(EmptyNode(0, 1, "1.1", misc=secret),),
        metadata=(("clusters", secret),),
        origin=Origin("jsonl", Place("gold.jsonl"), native=secret),
    )


def predict(spec, document=None, **options):
    (result,) = load(spec).run([document or story()], **options)
    return result


def test_no_component_sees_any_annotation():
    spies = [
        Spy(kind, uses={"upos", "misc", "_private"}) for kind in ("annotator", "detector", "filter", "linker")
    ]
    assert predict(spies, annotated([[0, 6], [4, 10]])).entities == ()
    assert [spy.seen for spy in spies] == [story(upos=["X"] * WORDS).with_entities([])] * 4


def test_gold_mentions_look_the_same_whatever_their_chains():
    seen = []
    for chains in ([[0, 6], [4, 10]], [[10, 0], [6], [4]], [[4, 6, 10], [0, 4]]):
        spy = Spy()
        predict(["gold", spy], annotated(chains))
        seen.append(spy.seen)
    assert seen == [story().with_mentions(Mention.of(i, i + 1, i, 1.0) for i in (0, 4, 6, 10))] * 3


def test_gold_mentions_get_their_empty_nodes_back():
    elided = Mention(((0, 1),), empty_nodes=(0,), empty_head=0)
    chain = Entity("e1", (elided, Mention((), empty_nodes=(0,)), Mention.of(6, 7)))
    result = predict("gold+same", replace(annotated([]), entities=(chain,)))
    assert result.entities[0].mentions == (replace(elided, score=1.0), Mention.of(6, 7, score=1.0))


def test_the_result_is_the_input_with_predicted_entities():
    given = annotated([[0, 4]])
    result = predict("keep-names+same", given)
    assert result.clusters == [[(0, 1), (6, 7)]]
    assert (result.layers, result.metadata, result.empty_nodes) == (
        given.layers,
        given.metadata,
        given.empty_nodes,
    )
    assert result.origin.edited


def test_unlinked_mentions_are_dropped_only_after_a_linker():
    assert predict("keep-names+same", singletons="keep").clusters == [[(0, 1), (6, 7)], [(4, 5)]]
    assert predict("keep-names").clusters == [[(0, 1)], [(4, 5)], [(6, 7)]]


def test_an_annotator_hides_the_gold_layer_but_does_not_overwrite_it():
    gold = story(upos=["PROPN"] * WORDS)
    result = predict("name-tagger+tagged-names", gold)
    assert len(result.mentions) == 3
    assert result.layers == gold.layers
    assert load("name-tagger+tagged-names").input_layers(gold) == set()
    assert load("tagged-names").input_layers(gold) == {"upos"}
    assert predict("name-tagger+tagged-names").layers["upos"][:2] == ["PROPN", "X"]


def test_private_layers_travel_and_are_dropped():
    spy = Spy()
    result = predict([lambda document: document.with_layers(_work=[1], stray=[2]), spy])
    assert dict(spy.seen.layers) == {"_work": [1]}
    assert not result.layers


def test_a_missing_layer_fails_before_any_component_runs():
    spy = Spy("annotator")
    with pytest.raises(InputError, match=r"tagged-names needs the layer 'upos'.*Put name-tagger first"):
        predict([spy, "tagged-names+same"])
    assert not spy.batches
    with pytest.raises(InputError, match="No installed annotator gives karaka"):
        predict(["gold", FunctionComponent(print, needs=["karaka"])])
    with pytest.raises(UsageError, match="needs the layer 'senses'"):
        load(["gold", FunctionComponent(print, needs=["senses"])])


def test_documents_without_words():
    assert predict("tagged-names+same", Document("empty", (), ())).entities == ()
    with pytest.raises(InputError, match="has no words"):
        predict("same", replace(story(), has_words=False))


def test_given_mentions_replace_the_detector():
    (result,) = load("tagged-names+keep-names+same").with_given_mentions().run([story()], singletons="keep")
    assert result.clusters == [[(0, 1), (6, 7)], [(4, 5)], [(10, 11)]]


def test_batches_are_bounded_by_words_and_streamed(monkeypatch):
    monkeypatch.setattr(pipeline_module, "BATCH_WORDS", 2 * WORDS + 1)
    spy = Spy()
    endless = (story(str(number)) for number in itertools.count())
    results = itertools.islice(load(["gold", spy]).run(endless), 4)
    assert [document.id for document in results] == ["0", "1", "2", "3"]
    assert [len(batch) for batch in spy.batches] == [2, 2]


def test_plain_functions_take_their_role_from_their_place():
    def detect(document):
        assert set(document.layers) == {"upos", "lemma"}
        return [(0, 1), np.array([4, 5]), Mention.of(6, 8, head=6), (0, 1)]

    def sift(document):
        return (mention for mention in document.mentions if mention.start != 4)

    def link(document):
        return [[(0, 1), (6, 8)]]

    assert [stage.kind for stage in load([detect, sift, link]).stages] == ["detector", "filter", "linker"]
    (entity,) = predict([detect, sift, link], annotated([])).entities
    assert entity.mentions == (Mention.of(0, 1), Mention.of(6, 8, head=6))


@pytest.mark.parametrize(
    ("kind", "function", "message"),
    [
        ("linker", lambda d: None, "the wrong shape"),
        ("linker", lambda d: [(0, 1)], "a list of clusters"),
        ("linker", lambda d: [[(0, 99)]], "within the 13 words"),
        ("linker", lambda d: [[(3, 3)]], "within the 13 words"),
        ("linker", lambda d: [[Mention.of(0, 1, head=5)]], "within the 13 words"),
        ("linker", lambda d: [[Mention.of(np.int64(0), 1)]], "plain integers"),
        ("linker", lambda d: replace(d, words=d.words[::-1]), "changed the words"),
        ("filter", lambda d: [(1, 2)], "added a mention"),
        ("filter", lambda d: d.with_layers(upos=["X"]), "gave 1 values"),
    ],
)
def test_a_wrong_result_names_the_component(kind, function, message):
    with pytest.raises(UsageError, match=f"the {kind} '<lambda>' .*{message}"):
        predict(["gold", FunctionComponent(function, kind, gives=["upos"])])


@pytest.mark.parametrize(
    ("results", "message"), [([], "a list of 1 documents"), ([None], "returned NoneType")]
)
def test_a_wrong_batch_names_the_component(results, message):
    class Careless(Component):
        kind = "detector"

        def __call__(self, documents):
            return results

    with pytest.raises(UsageError, match=f"the detector 'Careless' .*{message}"):
        predict(Careless)


def test_a_crash_keeps_its_traceback_and_names_the_component():
    with pytest.raises(ZeroDivisionError, match="in the linker '<lambda>'"):
        predict(["gold", lambda document: 1 / 0])


def test_predicted_layers_leave_the_documents_own_undecoded():
    decoded = []
    lazy = replace(story(), layers=Layers(lambda: decoded.append("now") or {"lemma": ["l"] * WORDS}))
    result = predict("name-tagger+tagged-names", lazy)
    assert not decoded
    assert list(result.layers) == ["lemma", "upos"]
