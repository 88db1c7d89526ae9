import json
import shutil
import unicodedata

import pytest

import hcorefkit
from hcorefkit import Document
from hcorefkit.errors import UsageError
from support.encoders import STORIES, chains

TEXT = "कमला बाज़ार गई। वहाँ उसने एक छाता ख़रीदा। कमला को वह छाता बहुत पसंद आया।"


def links(result):
    return [(m.word_start, m.word_end, m.confidence) for m in result.mentions]


@pytest.mark.parametrize("precision", ["int8", "float32"])
def test_it_overfits_a_few_documents(model, precision):
    system = hcorefkit.load(f'"{model}"[precision={precision},device=cpu]')
    assert hcorefkit.score(STORIES, list(system.run(STORIES))).conll > 0.95


def test_text_gives_chains_with_confidences(model):
    result = hcorefkit.resolve(TEXT, system=model)
    assert result.strings == [["कमला", "उसने", "कमला"], ["बाज़ार", "वहाँ"], ["एक छाता", "वह छाता"]]
    assert all(0.5 < mention.confidence <= 1 for chain in result.chains for mention in list(chain)[1:])


@pytest.mark.parametrize(
    "respelt",
    [
        unicodedata.normalize("NFD", TEXT).replace("ज\u093c", "\u095b").replace("ख\u093c", "\u0959"),
        TEXT.replace("।", "."),
        TEXT.replace("।", "|"),
    ],
)
def test_spelling_changes_no_link_or_confidence(model, respelt):
    system = hcorefkit.load(model)
    assert respelt != TEXT
    assert links(system(respelt)) == links(system(TEXT))


def test_a_result_does_not_depend_on_the_batch(model):
    system = hcorefkit.load(model, device="cpu")
    assert [d.entities for d in system.run(STORIES)] == [next(system.run([d])).entities for d in STORIES]


def test_a_chain_runs_through_a_document_of_many_windows(model):
    story = STORIES[1]
    long = Document.from_sentences([story.words[a:b] for a, b in story.sentences] * 60)
    (result,) = hcorefkit.load(model).run([long])
    assert max(chain[-1][0] - chain[0][0] for chain in result.clusters) > 3 * 128


@pytest.mark.parametrize("spec", ['gold+"{0}"', 'lite-mentions+"{0}"', 'neural-mentions[model="{0}"]+lite'])
def test_each_half_mixes_with_other_components(model, spec):
    predicted = list(hcorefkit.load(spec.format(model)).run(STORIES))
    assert hcorefkit.score(STORIES, predicted)["muc"].f1 > 0.4


def test_an_ensemble_of_one_model_twice_is_that_model(model):
    twice = hcorefkit.load(f'"{model}"[ensemble="{model}"]')
    assert chains(twice.run(STORIES)) == chains(hcorefkit.load(model).run(STORIES))


@pytest.mark.parametrize("text", ["", "।", "x" * 5000, "😀 😀"])
def test_text_with_nothing_to_link_has_no_chain_of_words(model, text):
    assert all(string == "😀" for chain in hcorefkit.resolve(text, system=model).strings for string in chain)


@pytest.mark.parametrize(
    ("option", "cause"),
    [("precision=int4", "no precision"), ("labels=x", "no labels"), ("device=abacus", "device")],
)
def test_a_bad_option_is_named(model, option, cause):
    with pytest.raises(UsageError, match=cause):
        hcorefkit.load(f'"{model}"[{option}]')


def test_links_among_given_mentions_are_not_discounted_for_false_mentions(model, tmp_path):
    config = shutil.copytree(model, tmp_path / "doubtful") / "config.json"
    stored = json.loads(config.read_text())
    stored["settings"]["calibration"] = [0, -2]
    config.write_text(json.dumps(stored))
    system = hcorefkit.load(config.parent)
    detected, given = (
        [link.confidence for m in next(pipeline.run(STORIES)).mentions for link in m.links]
        for pipeline in (system, system.with_given_mentions())
    )
    assert set(detected) == {0.1192}
    assert min(given) > 0.5
