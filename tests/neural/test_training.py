import pytest

import hcorefkit
from hcorefkit.errors import UsageError
from hcorefkit.systems.model_folder import read_config
from support.bracketed import bracketed
from support.encoders import DEV, STORIES, interrupt_at, save_encoder


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


@pytest.mark.parametrize("masking", [0, 0.2])
def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, train, masking):
    whole = train(tmp_path / "whole", {"masking": masking})
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "again", {"masking": masking}, progress=interrupt_at("epoch 3"))
    assert weights(train(tmp_path / "again", {"masking": masking})) == weights(whole)


def test_fine_tuning_keeps_the_shape_and_the_skill_of_its_start(tmp_path, model):
    tuned = hcorefkit.train(
        "neural", STORIES, DEV, tmp_path / "tuned", start_from=model, settings={"epochs": 1}
    )
    assert read_config(tuned).settings["rank"] == 4
    assert weights(tuned) != weights(model)
    assert hcorefkit.score(STORIES, list(hcorefkit.load(tuned).run(STORIES))).conll > 0.9


def test_a_student_learns_from_soft_labels_that_went_through_a_file(tmp_path, model, train):
    text = bracketed("कमला बाज़ार गई ।\nवहाँ उसने एक छाता ख़रीदा ।", id="unlabelled")
    labelled = hcorefkit.load(f'"{model}"[labels=soft]').run([text], singletons="keep")
    hcorefkit.write(labelled, tmp_path / "soft.jsonl")
    (pronoun,) = (m for m in hcorefkit.read(tmp_path / "soft.jsonl")[0].mentions if m.spans == ((5, 6),))
    assert max(pronoun.links, key=lambda link: link.confidence).target == ((0, 1),)
    taught = train(tmp_path / "taught", extra=tmp_path / "soft.jsonl")
    assert weights(taught) != weights(train(tmp_path / "untaught"))


def test_a_bert_encoder_trains_and_runs(tmp_path, train):
    model = train(tmp_path / "model", {"encoder": save_encoder(tmp_path / "bert")})
    assert next(hcorefkit.load(f'neural-mentions[model="{model}",threshold=0]').run(STORIES)).mentions


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"layers": 9}, "fewer layers"), ({"frozen_layers": 3}, "frozen"), ({"rank": 0}, "rank")],
)
def test_impossible_settings_are_refused_and_leave_nothing(tmp_path, train, settings, cause):
    with pytest.raises(UsageError, match=cause):
        train(tmp_path / "model", settings)
    assert not list(tmp_path.iterdir())


def test_an_encoder_of_another_architecture_is_refused(tmp_path, train):
    with pytest.raises(UsageError, match="cannot adapt"):
        train(tmp_path / "model", {"encoder": save_encoder(tmp_path / "albert", "albert")})


@pytest.mark.parametrize("settings", [{"layers": 2, "frozen_layers": 0}, {"rank": 8}])
def test_fine_tuning_cannot_move_or_resize_the_adapters(tmp_path, train, settings):
    start = train(tmp_path / "start", {"epochs": 1})
    with pytest.raises(UsageError, match=f"cannot change {next(iter(settings))}"):
        train(tmp_path / "tuned", settings, start_from=start)
