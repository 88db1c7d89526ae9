import pytest

from hcorefkit import Document, load, write
from hcorefkit.errors import HcorefkitError, UsageError
from hcorefkit.systems.model_folder import read_config
from hcorefkit.systems.training import train
from support.components import Learner, story

pytestmark = pytest.mark.usefixtures("toys")
DEV = Document.from_sentences([["मोहन", "आया", "।"], ["वह", "सोया", "।"]], [[(0, 1), (3, 4)]], id="dev")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def interrupted(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Learner, "stop_at", 2)
        train("learner", story(), DEV, tmp_path / "model")
    assert names(tmp_path) == ["model.checkpoints"]
    return tmp_path / "model"


def test_a_trained_folder_is_a_spec(tmp_path):
    folder = train("learner", story(), DEV, tmp_path / "a+b[1]", settings={"steps": "5"})
    assert names(tmp_path) == ["a+b[1]"]
    for spec in (folder, str(folder), f'gold+"{folder}"[skip=x]', f'learner[model="{folder}"]'):
        linker = load(spec).stages[-1].component
        assert (linker.model, linker.settings.steps) == (folder, 5)


def test_the_same_run_resumes(interrupted):
    train("learner", story(), DEV, interrupted)
    assert read_config(interrupted).results == {"first_step": 2}
    assert names(interrupted) == ["README.md", "config.json", "step-2"]
    assert names(interrupted.parent) == ["model"]


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"settings": {"steps": "4"}},
        {"extra": story("more")},
        {"train": story(upos=["X"] * 13)},
        {"train": story().with_clusters([story().mentions])},
    ],
)
def test_another_run_starts_afresh_and_spares_the_checkpoints(interrupted, change):
    lines = []
    train("learner", **{"train": story(), "dev": DEV, **change}, output=interrupted, log=lines.append)
    assert read_config(interrupted).results == {"first_step": 0}
    assert "starting afresh" in lines[0]
    assert names(interrupted.parent) == ["model", "model.checkpoints"]


def test_only_a_model_is_replaced_and_only_by_force(tmp_path, monkeypatch):
    model = train("learner", story(), DEV, tmp_path / "model")
    with pytest.raises(UsageError, match="--force"):
        train("learner", story(), DEV, model)
    train("learner", story(), DEV, model, start_from=model, settings={"steps": 1}, force=True)
    assert names(model) == ["README.md", "config.json", "step-0"]
    monkeypatch.setattr(Learner, "stop_at", 0)
    with pytest.raises(KeyboardInterrupt):
        train("learner", story(), DEV, model, force=True)
    assert read_config(model).settings == {"steps": 1}

    (tmp_path / "config.json").write_text('{"mine": true}')
    for target in (tmp_path, tmp_path / "config.json"):
        with pytest.raises(UsageError, match="is not a model"):
            train("learner", story(), DEV, target, force=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dev": story("copy")}, "train document story has the same text as dev document copy"),
        ({"extra": DEV}, "extra document dev has the same text"),
        ({"dev": []}, "the dev data has no words"),
        ({"train": story().with_entities([])}, "no coreference annotation"),
        ({"component": "same"}, "nothing to train"),
        ({"settings": {"stepz": "1"}}, "unknown setting 'stepz'"),
        ({"start_from": "no/such/model"}, "no such model folder"),
    ],
)
def test_a_refusal_leaves_nothing(tmp_path, change, message):
    with pytest.raises(HcorefkitError, match=message):
        train(**{"component": "learner", "train": story(), "dev": DEV, **change}, output=tmp_path / "model")
    assert names(tmp_path) == []


def test_a_dev_document_that_is_nearly_in_train_gets_a_warning(tmp_path):
    lines = []
    longer = Document.from_sentences([[*story().words, "फिर"]], story().clusters, id="longer")
    train("learner", story(), longer, tmp_path / "model", log=lines.append)
    assert lines == ["warning: dev document 'longer' is much like train document 'story'"]


def test_command(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(story(), "train.jsonl")
    write(DEV, "dev.jsonl")
    arguments = ["train", "learner", "--train", "train.jsonl", "--dev", "dev.jsonl", "-o", "learner"]
    result = run(*arguments, "--set", "steps=2")
    assert (result.exit_code, result.stdout) == (0, "first_step\t0.0000\n")
    assert "50% step 1" in result.stderr
    assert "--system ./learner" in result.stderr
    assert load("./learner").stages[-1].component.settings.steps == 2
    assert "KEY=VALUE" in run(*arguments, "--set", "steps").stderr
