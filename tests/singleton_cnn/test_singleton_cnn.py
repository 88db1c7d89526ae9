import json
import random
import shutil

import pytest

import hcorefkit
from hcorefkit import Mention
from hcorefkit.benchmarking.parts import score_filter
from hcorefkit.errors import InputError, UsageError
from hcorefkit.systems.training import train
from support.encoders import save_encoder
from support.parses import paninian

torch = pytest.importorskip("torch")
pytest.importorskip("gensim")

from hcorefkit_baselines.singleton_cnn import component, features, network, settings, vectors  # noqa: E402

NAMES = ["मीरा", "रवि", "मोहन", "सीमा", "गीता", "अमन"]
THINGS = ["चाय", "रोटी", "खीर", "दाल", "लस्सी", "मिठाई"]


def story(name, thing):
    """The name and its pronoun form a chain, and the thing is a singleton."""
    document = paninian(f"{name}/NNP आए/VM ।/SYM", f"उन्होंने/PRP आज/RB {thing}/NN चखी/VM ।/SYM")
    return document.with_clusters([[Mention.of(0, 1), Mention.of(3, 4)]])


STORIES = [story(name, thing) for name in NAMES for thing in THINGS]
TRAIN, DEV = [s for i, s in enumerate(STORIES) if i % 7], STORIES[::7]


@pytest.fixture(scope="module")
def vector_file(tmp_path_factory):
    words, rng = [*NAMES, *THINGS, "उन्होंने", "आए", "चखी", "अनदेखा"], random.Random(0)
    rows = [" ".join([word, *(f"{rng.gauss(0, 1):.3f}" for _ in range(12))]) for word in words]
    path = tmp_path_factory.mktemp("vectors") / "words.vec"
    path.write_text("\n".join([f"{len(words)} 12", *rows, ""]), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def fit(vector_file):
    def trained(folder, *, values=(), **options):
        quick = {"vectors": str(vector_file), "epochs": 4, "batch_size": 8, "learning_rate": 0.02}
        return train(
            "singleton-cnn", TRAIN, DEV, folder, settings=quick | dict(values), device="cpu", **options
        )

    return trained


@pytest.fixture(scope="module")
def model(fit, tmp_path_factory):
    return fit(tmp_path_factory.mktemp("models") / "model", values={"threshold": 0.5})


def kept(spec, document):
    (result,) = hcorefkit.load(spec).run([document])
    return [result.string(mention) for mention in result.mentions]


@pytest.mark.parametrize("configuration", settings.CONFIGURATIONS)
def test_each_configuration_of_the_paper_learns(fit, tmp_path, configuration):
    folder = fit(tmp_path / "model", values={"configuration": configuration, "threshold": 0.5})
    assert kept(["rules", folder], DEV[0]) == ["मीरा", "उन्होंने"]


def test_fine_tuning_tunes_the_threshold_for_the_linker(model, tmp_path):
    # The sieves would link the thing to its repeat, which gold leaves apart.
    stories = [story(name, f"{thing}/NN और/CC {thing}") for name in NAMES for thing in THINGS]
    folder = train("singleton-cnn", stories[6:], stories[:6], tmp_path / "tuned", start_from=model)
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    assert config["results"]["CoNLL with the filter"] > config["results"]["CoNLL without the filter"]
    assert component.SingletonFilter(folder).threshold == config["settings"]["threshold"] < 1


def test_an_interrupted_run_resumes_to_the_same_weights(fit, model, tmp_path):
    def interrupt(line):
        if line.startswith("epoch 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "model", values={"threshold": 0.5}, log=interrupt)
    lines = []
    folder = fit(tmp_path / "model", values={"threshold": 0.5}, log=lines.append)
    assert "resuming after epoch 2" in lines
    assert (folder / "weights.safetensors").read_bytes() == (model / "weights.safetensors").read_bytes()


def test_a_model_carries_the_common_words_of_its_vector_file(model):
    table = component.SingletonFilter(model).model.table
    assert table.lookup(["अनदेखा", "अनदेखापन"]).any(dim=1).tolist() == [True, False]


def test_a_word_is_the_mean_of_its_longest_pieces():
    table = vectors.VectorTable(["▁घ", "▁घर", "ों"], torch.tensor([[9.0], [1.0], [3.0]]))
    assert table.lookup(["घर", "घरों", "x"]).tolist() == [[1.0], [2.0], [0.0]]


def test_an_encoder_gives_its_devanagari_pieces(tmp_path):
    pytest.importorskip("transformers")
    table = vectors.VectorTable.from_encoder(save_encoder(tmp_path), 4)
    assert table.rows.shape == (len(table.keys), 4)
    assert {"▁क", "क"} <= set(table.keys)
    torch.testing.assert_close(table.lookup(["रवि"])[0], table.rows[table.keys.index("▁रवि")])
    assert not table.lookup(["house"]).any()


def test_the_filters_equal_a_plain_convolution():
    torch.manual_seed(0)
    cnn, table = network.WordCnn(6, 0.0), torch.cat([torch.zeros(1, 6), torch.randn(9, 6)])
    words = torch.tensor([[1, 2, 3, 4, 5], [7, 0, 0, 0, 0], [0, 0, 0, 0, 0]])
    padded = table[torch.nn.functional.pad(words, (0, 5))].transpose(1, 2)
    pooled = torch.cat([convolution(padded).relu().amax(dim=2) for convolution in cnn.filters], dim=1)
    torch.testing.assert_close(cnn(table, words), cnn.dense(pooled).relu())
    torch.testing.assert_close(cnn(table, words[1:2]), cnn(table, words)[1:2])


def test_the_three_features_of_the_paper():
    document = paninian("मैं/PRP उसे/PRP पुणे/NNP घर/NN")
    mentions = [Mention.of(word, word + 1) for word in range(4)]
    rows = features.binary_features(document, mentions, "paper")
    assert rows == [[True, False, True], [True, False, False], [False, True, False], [False, False, False]]


def test_the_shipped_model_keeps_a_chain_and_drops_a_set_phrase():
    document = paninian(
        "विधायक/NN मीरा/NNPC जोशी/NNP ने/PSP इस/DEM साल/NN काम/NN किया/VM ।/SYM",
        "उन्होंने/PRP कहा/VM कि/CC जोशी/NNP लौटेंगी/VM ।/SYM",
    )
    assert kept("rules+singleton-cnn", document) == ["विधायक", "मीरा जोशी", "उन्होंने", "जोशी"]
    assert kept("rules+singleton-cnn[threshold=1]", document) == kept("rules", document)
    assert kept("rules+singleton-cnn", paninian("चलो/VM")) == []


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"configuration": "best"}, "word\\+context"),
        ({"context": "-1"}, "context"),
        ({"vectors": "missing.vec"}, "missing.vec"),
        ({"linker": "seive"}, "seive"),
    ],
)
def test_bad_settings_are_named(fit, tmp_path, values, message):
    with pytest.raises(hcorefkit.HcorefkitError, match=message):
        fit(tmp_path / "model", values=values)


def test_fine_tuning_cannot_change_the_shape(fit, model, tmp_path):
    with pytest.raises(UsageError, match="context"):
        fit(tmp_path / "model", values={"context": 0}, start_from=model)


def test_a_threshold_is_a_probability():
    with pytest.raises(UsageError, match="threshold"):
        hcorefkit.load("singleton-cnn[threshold=70]")


@pytest.mark.parametrize("name", ["vocabulary.json", "weights.safetensors"])
def test_a_damaged_model_names_its_file(model, tmp_path, name):
    folder = shutil.copytree(model, tmp_path / "model")
    (folder / name).write_text("[]")
    with pytest.raises(InputError, match=name):
        hcorefkit.load(folder)


def test_the_shipped_model_holds_its_dev_scores(data):
    dev = hcorefkit.read(data / "hdtb-coref" / "dev", diagnostics=hcorefkit.Diagnostics())

    def run(spec):
        return list(hcorefkit.load(spec).run(dev))

    scores = score_filter(dev, run("rules"), run("rules+singleton-cnn[threshold=0.5]"))
    assert min(scores.accuracy, scores.singleton.f1, scores.non_singleton.f1) > 0.8
    assert (
        hcorefkit.score(dev, run("rules+singleton-cnn+sieve")).conll
        > hcorefkit.score(dev, run("sieve")).conll
    )
