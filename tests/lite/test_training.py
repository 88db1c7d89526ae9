import pytest
from msgspec.structs import replace

import hcorefkit
from hcorefkit import Document, InputError
from hcorefkit.layers import Layers
from hcorefkit.systems.model_folder import read_config
from hcorefkit.systems.training import train
from hcorefkit_baselines.lite.settings import SHIPPED
from hcorefkit_baselines.tagger.component import SHIPPED as SHIPPED_TAGGER
from hcorefkit_baselines.tagger.stories import stories
from support.bracketed import GOLD, bracketed

QUICK = {"detectors": 2, "detector_epochs": 4, "linker_epochs": 4}
TAGGED = [
    replace(story, layers=story.layers.only(["xpos"]))
    for story in stories(90, seed=7)
    if len(story.words) > 9
]
BARE = [replace(story, layers=Layers()) for story in TAGGED]


def weights(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.safetensors")}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return train("lite", BARE[15:], BARE[:15], tmp_path_factory.mktemp("lite") / "model", settings=QUICK)


def test_learns_from_bare_words_and_keeps_the_shipped_tagger(model):
    assert read_config(model).results["CoNLL"] > 0.5
    assert weights(model / "tagger") == weights(SHIPPED_TAGGER)


def test_a_trained_folder_brings_its_own_detector(model):
    pipeline = hcorefkit.load(model)
    assert [stage.component.folder for stage in pipeline.stages] == [model, model]
    conll = hcorefkit.score(BARE[:15], list(pipeline.run(BARE[:15])), singletons="drop").conll
    assert conll == pytest.approx(read_config(model).results["CoNLL"])


def test_an_interrupted_run_resumes_to_the_same_weights(model, tmp_path):
    def interrupt(done, status):
        if status == "linker-1":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train("lite", BARE[15:], BARE[:15], tmp_path / "again", settings=QUICK, progress=interrupt)
    lines = []
    train("lite", BARE[15:], BARE[:15], tmp_path / "again", settings=QUICK, log=lines.append)
    assert "detector-2: resumed from its checkpoint" in lines
    assert weights(tmp_path / "again") == weights(model)


def test_fine_tuning_on_one_document_through_the_command_line(run, tmp_path):
    hcorefkit.write([GOLD], tmp_path / "train.jsonl")
    hcorefkit.write([bracketed("a[ मीरा ] आई ।\na[ उसने ] दवा दी ।")], tmp_path / "dev.jsonl")
    data = "--train", tmp_path / "train.jsonl", "--dev", tmp_path / "dev.jsonl"
    assert run("train", "lite", *data, "--from-model", SHIPPED, "-o", tmp_path / "tuned").exit_code == 0
    assert weights(tmp_path / "tuned").items().isdisjoint(weights(SHIPPED).items())
    assert hcorefkit.load(tmp_path / "tuned")("राम घर गया। उसने खाना खाया।").strings == [["राम", "उसने"]]


def test_tags_in_the_data_tune_the_tagger_without_losing_its_other_layers(tmp_path):
    folder = train("lite", TAGGED[15:], TAGGED[:15], tmp_path / "model", settings=QUICK)
    assert weights(folder / "tagger") != weights(SHIPPED_TAGGER)
    (tagged,) = hcorefkit.load(folder / "tagger").run(
        [Document.from_sentences([["वह", "दिल्ली", "गया", "।"]])]
    )
    assert (tagged.layers["chunk"][2], tagged.layers["ner"][1]) == ("B-VGF", "location")


def test_a_tagger_learns_from_nothing(tmp_path):
    folder = train("tagger", TAGGED[15:], TAGGED[:15], tmp_path / "tagger", settings={"epochs": 4})
    assert read_config(folder).results["xpos accuracy"] > 0.75


@pytest.mark.parametrize(
    ("component", "documents", "extra", "message"),
    [
        ("tagger", BARE[15:], [], "no part-of-speech tags"),
        ("lite", [GOLD.with_mentions(GOLD.mentions)], [], "no chain of two"),
        ("lite", BARE[15:], [GOLD.with_clusters([GOLD.mentions[:2]])], "far fewer chains"),
    ],
)
def test_data_that_cannot_teach_is_refused(tmp_path, component, documents, extra, message):
    with pytest.raises(InputError, match=message):
        train(component, documents, BARE[:15], tmp_path / "model", extra=extra)
    assert not list(tmp_path.iterdir())
