import json
import shutil

import pytest

import hcorefkit
from hcorefkit.benchmarking.parts import score_detector
from hcorefkit.errors import InputError, UnavailableError, UsageError
from hcorefkit.systems.model_folder import read_config
from support.encoders import DEV, SAME_AGAIN, STORIES, chains, interrupt_at, save_encoder

pytest.importorskip("torch")
pytest.importorskip("transformers")

SMALL = {"gru_size": 24, "gru_layers": 1, "ffnn_size": 32, "filters": 4, "max_span_width": 4}
OVERFIT = {"word_dropout": 0, "ffnn_dropout": 0, "learning_rate": 0.01, "average": 0, "patience": 99}


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("encoder"), positions=128)


def train(component, folder, encoder, dev=DEV, **options):
    settings = {"encoder": encoder, **SMALL, "epochs": 2, **options.pop("settings", {})}
    return hcorefkit.train(component, STORIES, dev, folder, settings=settings, **options)


@pytest.fixture(scope="module")
def detector(tmp_path_factory, encoder):
    folder = tmp_path_factory.mktemp("hmd") / "model"
    return train("hmd", folder, encoder, SAME_AGAIN, settings={**OVERFIT, "epochs": 40})


@pytest.fixture(scope="module")
def annealed(tmp_path_factory, encoder, detector):
    settings = {**OVERFIT, "epochs": 50, "detector": str(detector)}
    return train(
        "deephcoref", tmp_path_factory.mktemp("annealed") / "model", encoder, SAME_AGAIN, settings=settings
    )


def test_the_detector_overfits_and_has_two_settings(detector):
    high_f1, high_recall = (
        score_detector(STORIES, hcorefkit.load(f'"{detector}"[setting={setting}]').run(STORIES))
        for setting in ("f1", "recall")
    )
    assert high_f1.f1 > 0.95
    assert high_recall.recall > 0.95
    assert high_recall.spans_per_word == pytest.approx(0.4, abs=0.02)


def test_the_annealed_resolver_overfits_and_brings_its_detector(annealed):
    system = hcorefkit.load(annealed)
    assert type(system.stages[0].component).__name__ == "HindiMentionDetector"
    assert hcorefkit.score(STORIES, list(system.run(STORIES))).conll > 0.9


def test_the_joint_model_prunes_for_itself_and_learns(tmp_path, encoder):
    settings = {**OVERFIT, "epochs": 40, "mention_ratio": 1.5}
    system = hcorefkit.load(train("deephcoref", tmp_path / "joint", encoder, SAME_AGAIN, settings=settings))
    assert type(system.stages[0].component).__name__ == "JointPruner"
    assert hcorefkit.score(STORIES, list(system.run(STORIES))).conll > 0.6


@pytest.mark.parametrize("spec", ['gold+"{annealed}"', 'lite-mentions+"{annealed}"', '"{detector}"+lite'])
def test_each_half_mixes_with_other_components(spec, detector, annealed):
    system = hcorefkit.load(spec.format(detector=detector, annealed=annealed))
    assert hcorefkit.score(STORIES, list(system.run(STORIES)))["muc"].f1 > 0.3


def test_a_document_longer_than_the_encoder_is_read_to_its_end(annealed):
    story = STORIES[0]
    long = hcorefkit.Document.from_sentences([story.words[a:b] for a, b in story.sentences] * 12)
    (result,) = hcorefkit.load(annealed).run([long])
    assert result.mentions[-1].start > len(long.words) - len(story.words)


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, encoder):
    whole = train("deephcoref", tmp_path / "whole", encoder, settings={"epochs": 3})
    with pytest.raises(KeyboardInterrupt):
        train(
            "deephcoref",
            tmp_path / "again",
            encoder,
            settings={"epochs": 3},
            progress=interrupt_at("epoch 3"),
        )
    lines = []
    again = train("deephcoref", tmp_path / "again", encoder, settings={"epochs": 3}, log=lines.append)
    assert "resuming after epoch 2" in lines
    assert (again / "weights.safetensors").read_bytes() == (whole / "weights.safetensors").read_bytes()


def test_the_encoder_reads_a_corpus_once(tmp_path, encoder, detector, monkeypatch):
    monkeypatch.delattr("hcorefkit_baselines.deephcoref.features.FrozenEncoder._compute")
    assert read_config(train("deephcoref", tmp_path / "model", encoder, SAME_AGAIN)).component == "deephcoref"


@pytest.mark.parametrize("family", ["albert", "xlm-roberta"])
def test_other_families_of_encoder_train_and_run(tmp_path, family):
    model = train("hmd", tmp_path / "model", save_encoder(tmp_path / family, family))
    assert len(next(hcorefkit.load(model).run(STORIES)).mentions) > 20


def test_word_vectors_are_read_and_a_model_refuses_others(tmp_path, encoder):
    pytest.importorskip("gensim")
    (tmp_path / "two.vec").write_text("2 2\nमीरा 1 0\nरवि 0 1\n", encoding="utf-8")
    (tmp_path / "three.vec").write_text("1 3\nमीरा 1 0 0\n", encoding="utf-8")
    model = train("hmd", tmp_path / "model", encoder, settings={"vectors": str(tmp_path / "two.vec")})
    assert read_config(model).settings["vector_size"] == 2
    with pytest.raises(UsageError, match="not what this model was trained with"):
        hcorefkit.load(f'"{model}"[vectors="{tmp_path / "three.vec"}"]')


def test_a_moved_encoder_can_be_named(tmp_path, encoder, annealed):
    moved = shutil.copytree(encoder, tmp_path / "moved")
    systems = hcorefkit.load(annealed), hcorefkit.load(f'"{annealed}"[encoder="{moved}"]')
    assert chains(systems[0].run(STORIES)) == chains(systems[1].run(STORIES))


def test_annealing_takes_a_copy_of_the_detectors_encoder(tmp_path):
    first = save_encoder(tmp_path / "first")
    settings = {"detector": str(train("hmd", tmp_path / "hmd", first))}
    (tmp_path / "first" / "model.safetensors").rename(tmp_path / "away")
    moved = save_encoder(tmp_path / "moved")
    with pytest.raises(UnavailableError, match="the detector cannot load the encoder") as refusal:
        train("deephcoref", tmp_path / "model", moved, settings=settings)
    assert "detector_encoder=FOLDER" in refusal.value.remedy
    model = train("deephcoref", tmp_path / "model", moved, settings=settings | {"detector_encoder": moved})
    assert hcorefkit.load(model).stages[0].component.maker.encoder.layer_name.endswith("moved")


def test_annealing_takes_a_copy_of_the_detectors_vectors(tmp_path, encoder):
    pytest.importorskip("gensim")
    (first := tmp_path / "first.vec").write_text("1 2\nमीरा 1 0\n", encoding="utf-8")
    settings = {"detector": str(train("hmd", tmp_path / "hmd", encoder, settings={"vectors": str(first)}))}
    moved = str(first.rename(tmp_path / "moved.vec"))
    with pytest.raises(UnavailableError, match="detector_vectors=FILE"):
        train("deephcoref", tmp_path / "model", encoder, settings=settings)
    model = train("deephcoref", tmp_path / "model", encoder, settings=settings | {"detector_vectors": moved})
    assert read_config(model / "detector").settings["vectors"] == moved


def test_a_missing_extra_of_the_detector_keeps_its_own_remedy(tmp_path, encoder, detector, monkeypatch):
    def refuse(*arguments, **options):
        raise UnavailableError("needs gensim", "Install the extra.")

    monkeypatch.setattr("hcorefkit_baselines.deephcoref.training.HindiMentionDetector", refuse)
    with pytest.raises(UnavailableError, match="Install the extra"):
        train("deephcoref", tmp_path / "model", encoder, settings={"detector": str(detector)})


def test_the_copy_of_a_read_only_detector_is_writable(tmp_path, encoder, detector):
    original = shutil.copytree(detector, tmp_path / "hmd")
    for path in original.iterdir():
        path.chmod(0o444)
    model = train("deephcoref", tmp_path / "model", encoder, settings={"detector": str(original)})
    assert [bool(path.stat().st_mode & 0o200) for path in (model / "detector").iterdir()] == [True] * 3


def test_a_vector_file_and_the_stand_in_cannot_replace_each_other(tmp_path, encoder):
    pytest.importorskip("gensim")
    (vectors := tmp_path / "two.vec").write_text("1 2\nमीरा 1 0\n", encoding="utf-8")
    stand_in = train("deephcoref", tmp_path / "stand-in", encoder, settings={"stand_in_size": 2})
    file = train(
        "deephcoref", tmp_path / "file", encoder, settings={"stand_in_size": 2, "vectors": str(vectors)}
    )
    with pytest.raises(UsageError, match="not what this model was trained with"):
        hcorefkit.load(f'lite-mentions+"{stand_in}"[vectors="{vectors}"]')
    with pytest.raises(UsageError, match="not what this model was trained with"):
        train("deephcoref", tmp_path / "tuned", encoder, settings={"vectors": ""}, start_from=file)


def test_a_checkpoint_made_under_other_defaults_is_not_resumed(tmp_path, encoder, monkeypatch):
    from hcorefkit_baselines.deephcoref import training

    class Earlier(training.ResolverSettings, frozen=True):
        stand_in_size: int = 0

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "ResolverSettings", Earlier)
        train("deephcoref", tmp_path / "model", encoder, progress=interrupt_at("epoch 2"))
    lines = []
    model = train("deephcoref", tmp_path / "model", encoder, log=lines.append)
    assert "starting afresh: the checkpoint is of another network" in lines
    assert read_config(model).settings["stand_in_size"] == 32


def test_a_folder_that_records_no_highway_or_stand_in_has_neither(tmp_path, encoder, detector):
    plain = {**OVERFIT, "highway": False, "stand_in_size": 0, "gru_layers": 2, "detector": str(detector)}
    model = train("deephcoref", tmp_path / "model", encoder, SAME_AGAIN, settings=plain | {"epochs": 15})
    expected = chains(hcorefkit.load(model).run(STORIES))
    for path in model.rglob("config.json"):
        config = json.loads(path.read_text())
        del config["settings"]["highway"], config["settings"]["stand_in_size"]
        path.write_text(json.dumps(config))
    assert any(expected)
    assert chains(hcorefkit.load(model).run(STORIES)) == expected
    tuned = train("deephcoref", tmp_path / "tuned", encoder, settings={"gru_layers": 2}, start_from=model)
    assert read_config(tuned).settings["highway"] is False


def test_a_shut_highway_gate_passes_the_lower_layer_on():
    import torch
    from torch.nn.utils.rnn import pack_sequence

    from hcorefkit_baselines.deephcoref.highway import HighwayGRU

    gru, sentences = HighwayGRU(5, 4, 3, dropout=0), pack_sequence([torch.randn(6, 5), torch.randn(2, 5)])
    assert not torch.allclose(gru(sentences)[0].data, gru.first(sentences)[0].data)
    for gate in gru.gates:
        torch.nn.init.constant_(gate.bias, -100)
    assert torch.allclose(gru(sentences)[0].data, gru.first(sentences)[0].data)


def test_stand_in_vectors_depend_on_the_word_alone(encoder, annealed):
    import torch

    from hcorefkit_baselines.deephcoref.features import frozen_encoder

    vectors = frozen_encoder(encoder, torch.device("cpu")).static_vectors(["नदी", "कमला", "नदी"], 20)
    assert vectors.shape == (3, 20)
    assert vectors[0].equal(vectors[2])
    assert not vectors[0].equal(vectors[1])
    assert read_config(annealed).settings["vector_size"] == 32  # all that the tiny encoder has


def test_cut_weights_are_named(tmp_path, detector):
    weights = shutil.copytree(detector, tmp_path / "model") / "weights.safetensors"
    weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(InputError, match=r"weights\.safetensors: cannot read the weights"):
        hcorefkit.load(weights.parent)


@pytest.mark.parametrize("fault", ["cut", "unwritable"])
def test_a_faulty_feature_cache_changes_no_weight(tmp_path, encoder, monkeypatch, fault):
    monkeypatch.setenv("HCOREFKIT_CACHE", str(cache := tmp_path / "cache"))
    first = train("hmd", tmp_path / "first", encoder)
    for path in cache.glob("features/*"):
        path.write_bytes(path.read_bytes()[:100])
    if fault == "unwritable":
        shutil.rmtree(cache)
        cache.write_text("a file, where the folder should be")
    again = train("hmd", tmp_path / "again", encoder)
    assert (again / "weights.safetensors").read_bytes() == (first / "weights.safetensors").read_bytes()


def test_filter_widths_are_read_from_text_and_checked(tmp_path, encoder):
    model = train("hmd", tmp_path / "model", encoder, settings={"filter_widths": "2, 16"})
    assert read_config(model).settings["filter_widths"] == [2, 16]
    with pytest.raises(UsageError, match="filter_widths"):
        train("hmd", tmp_path / "wide", encoder, settings={"filter_widths": "17"})
    with pytest.raises(UsageError, match="cannot change filter_widths"):
        train("hmd", tmp_path / "tuned", encoder, settings={"filter_widths": "3"}, start_from=model)


def test_a_huge_sentence_pads_no_others_to_its_length():
    from hcorefkit_baselines.deephcoref.words import sentence_groups

    assert list(sentence_groups([9] * 70 + [50_000, 9])) == [[9] * 64, [9] * 6, [50_000], [9]]


def test_a_diverging_joint_model_is_named(tmp_path, encoder):
    with pytest.raises(UsageError, match="diverged"):
        train("deephcoref", tmp_path / "model", encoder, settings={"learning_rate": 1e30})


def test_a_detector_over_another_encoder_keeps_its_own(tmp_path, encoder):
    other = save_encoder(tmp_path / "other", seed=1)
    detector = train("hmd", tmp_path / "hmd", other)
    model = train("deephcoref", tmp_path / "model", encoder, settings={"detector": str(detector)})
    system = hcorefkit.load(f'"{model}"[encoder="{encoder}"]')
    assert system.stages[0].component.maker.encoder.layer_name.endswith("other")
