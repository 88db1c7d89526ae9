import json
import os
import signal

import pytest

from hcorefkit import Diagnostics, Document, InputError, convert, read, resolve_files, sample_path, train
from hcorefkit.errors import UsageError
from hcorefkit.scaling.shards import ShardFolder
from support.components import install_toys, story
from support.scale import records, shards, wait_for


@pytest.fixture
def source(tmp_path):
    """Twelve documents, of which the last six repeat the ids of the first."""
    (path := tmp_path / "in.jsonl").write_text(records(6) * 2)
    return path


def sharded(source, folder, **options):
    report = Diagnostics()
    return convert(source, f"{folder}/", **{"shard_words": 18, "diagnostics": report} | options), report


def interrupted(source, folder, monkeypatch, after=2):
    """Stop between writing a shard and recording it."""
    commit = ShardFolder.commit

    def failing(self, record):
        if record.shard.startswith(f"part-{after:06}"):
            raise KeyboardInterrupt
        commit(self, record)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ShardFolder, "commit", failing)
        sharded(source, folder)


@pytest.mark.parametrize("to", ["jsonl", "wl-coref", "conll2012", "corefud", "ssf"])
def test_shards_read_back_as_the_whole(to, run, tmp_path):
    options = ("--to", to, "--shard-words", 20)
    assert run("convert", sample_path(), "-o", f"{tmp_path}/out/", *options).exit_code == 0
    assert len(shards(tmp_path / "out")) == 3
    run("convert", sample_path(), "-o", tmp_path / "whole", "--to", to)
    back, whole = run("convert", tmp_path / "out"), run("convert", tmp_path / "whole")
    assert (back.stdout, back.stderr) == (whole.stdout, whole.stderr)
    assert "100.00" in run("score", sample_path(), tmp_path / "out").stdout


def test_shards_do_not_depend_on_the_workers(source, tmp_path):
    sharded(source, tmp_path / "alone", to="corefud")
    sharded(source, tmp_path / "two", to="corefud", jobs=2)
    assert shards(tmp_path / "two") == shards(tmp_path / "alone")


@pytest.mark.parametrize("after", [0, 2, 4])
def test_a_resumed_run_equals_a_whole_one(after, source, tmp_path, monkeypatch):
    _, whole = sharded(source, tmp_path / "whole")
    interrupted(source, tmp_path / "out", monkeypatch, after)
    with pytest.raises(InputError, match="has not finished"):
        read(tmp_path / "out", diagnostics=Diagnostics(strict=True))
    run, report = sharded(source, tmp_path / "out")
    assert (run.resumed, run.documents, run.words) == (2 * after, 12, 108)
    assert run.shards == sorted((tmp_path / "out").glob("part-*"))
    assert shards(tmp_path / "out") == shards(tmp_path / "whole")
    assert report.summary() == whole.summary()
    assert len({d.id for d in read(tmp_path / "out", diagnostics=Diagnostics(strict=True))}) == 12
    assert sharded(source, tmp_path / "out")[0].resumed == 12


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_signal_loses_and_repeats_nothing(shell, how, jobs):
    (shell.folder / "in.jsonl").write_text(records(12, {7: "wait"}))
    arguments = ("resolve", "in.jsonl", "--system", "probe", "--shard-words", 18, "-o")
    process = shell.start(*arguments, "out/", "--jobs", jobs)
    worker = shell.waiting_worker()
    wait_for((shell.folder / "out" / "part-000002.jsonl").exists)
    assert "another run is writing" in shell(*arguments, "out/").stderr
    os.killpg(process.pid, how)
    if how == signal.SIGKILL and jobs > 1:
        os.kill(worker, how)  # or it would finish its batch first
    assert shell.finish(process).returncode != 0
    assert "resumed: 6 of 12 documents" in shell(*arguments, "out/").stderr
    shell(*arguments, "whole/")
    assert shards(shell.folder / "out") == shards(shell.folder / "whole")


def test_a_full_disk_resumes(shell):
    import resource

    (shell.folder / "in.jsonl").write_text(records(4) + records(1, sentences=200) + records(3))
    arguments = ("convert", "in.jsonl", "--shard-words", 18, "-o")
    full = shell(
        *arguments, "out/", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    assert (full.returncode, full.stderr) == (1, "Error: out/part-000002.jsonl: File too large\n")
    assert "resumed: 4 of 8" in shell(*arguments, "out/").stderr
    shell(*arguments, "whole/")
    assert shards(shell.folder / "out") == shards(shell.folder / "whole")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"to": "corefud"}, "--to was jsonl, and is corefud"),
        ({"wx": True}, "--wx was not given"),
        ({"shard_words": 1}, "--shard-words was 18, and is 1"),
        ({}, "the input changed"),
    ],
)
def test_another_run_is_refused(options, message, source, tmp_path, monkeypatch):
    interrupted(source, tmp_path / "out", monkeypatch)
    before = shards(tmp_path / "out")
    if not options:
        source.write_text(source.read_text().replace("d5", "d7"))
    with pytest.raises(UsageError, match=message):
        sharded(source, tmp_path / "out", **options)
    assert shards(tmp_path / "out") == before


def test_another_system_or_model_is_refused(run, tmp_path, monkeypatch):
    install_toys(monkeypatch)
    model, output = tmp_path / "model", f"{tmp_path}/out/"
    train("learner", [story("a")], [Document.from_sentences([["क", "ख"]], [[(0, 1), (1, 2)]])], model)
    assert run("resolve", sample_path(), "-o", output, "--system", "nonesuch").exit_code == 1
    assert run("resolve", sample_path(), "-o", output, "--system", model).exit_code == 0
    with pytest.raises(UsageError, match=r"--system was .*model, and is same"):
        resolve_files(sample_path(), output, system="same")
    (model / "step-0").write_text("retrained")
    with pytest.raises(UsageError, match="the model's files changed"):
        resolve_files(sample_path(), output, system=model)


def test_a_pipe_is_sharded_but_never_resumed(run, tmp_path):
    assert run("convert", "-", "-o", tmp_path, stdin=records(2)).exit_code == 0
    assert "the input changed" in run("convert", "-", "-o", tmp_path, stdin=records(3)).stderr


def test_keep_going_takes_over_from_a_stopped_run_and_remembers(source, tmp_path):
    source.write_text(records(7).replace('"d4", ', '"d4" '))
    with pytest.raises(InputError, match="document d4"):
        sharded(source, tmp_path / "out")
    for resumed in (4, 6):
        run, _ = sharded(source, tmp_path / "out", keep_going=True)
        assert (run.resumed, run.documents) == (resumed, 6)
        assert [str(failure.place) for failure in run.failures] == [f"{source}:5"]


def test_a_lost_shard_is_made_again_and_a_changed_one_is_kept(source, tmp_path):
    run, _ = sharded(source, tmp_path / "out")
    before = shards(tmp_path / "out")
    run.shards[1].unlink()
    run.shards[3].write_text("mine")
    with pytest.raises(UsageError, match=r"part-000003\.jsonl: the shard was changed"):
        sharded(source, tmp_path / "out")
    run.shards[3].unlink()
    sharded(source, tmp_path / "out")
    assert shards(tmp_path / "out") == before


def test_a_folder_of_other_files_is_left_alone(source, run, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "part-000000.jsonl").write_text("mine")
    assert "holds other files" in run("convert", source, "-o", folder).stderr
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]
    for inputs in (source, tmp_path):
        assert "is or holds an input" in run("convert", inputs, "-o", tmp_path).stderr


def test_shards_inside_the_input_folder_are_not_input(source, tmp_path, monkeypatch):
    interrupted(tmp_path, tmp_path / "deep" / "out", monkeypatch)
    assert sharded(tmp_path, tmp_path / "deep" / "out")[0].documents == 12


def test_the_bookkeeping_has_a_version(source, tmp_path):
    sharded(source, tmp_path / "out")
    manifest = tmp_path / "out" / ".hcorefkit" / "run.json"
    assert json.loads(manifest.read_text())["format_version"] == 1
    for text, message in [('{"format_version": 2}', "newer than this"), ("{", "bookkeeping is damaged")]:
        manifest.write_text(text)
        with pytest.raises(InputError, match=message):
            sharded(source, tmp_path / "out")
