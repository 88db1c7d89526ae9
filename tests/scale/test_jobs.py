import os
import signal

import pytest

from hcorefkit import Diagnostics, convert, load, resolve_files, sample_path
from hcorefkit.cli.commands.convert import command
from hcorefkit.errors import UsageError
from hcorefkit.samples import SAMPLES
from support.scale import ids, is_running, records, wait_for

#: Documents of this many sentences fill a batch in four.
LONG = 300


def result_of(function, path, **options):
    report = Diagnostics()
    run = function([sample_path(name) for name in SAMPLES] * 2, path, diagnostics=report, **options)
    return run, path.read_bytes(), report.summary()


@pytest.mark.parametrize(
    "to", ["jsonl", "wl-coref", "fastcoref", "scorch", "conll2012", "corefud", "ssf", "text"]
)
def test_workers_convert_as_one_process_does(to, tmp_path, small_batches):
    alone = result_of(convert, tmp_path / "alone", to=to)
    assert "document id used before" in alone[2]
    assert result_of(convert, tmp_path / "two", to=to, jobs=2) == alone


@pytest.mark.parametrize("to", ["jsonl", "corefud", "resolved"])
def test_workers_resolve_as_one_process_does(to, tmp_path, small_batches):
    alone = result_of(resolve_files, tmp_path / "alone", to=to)
    assert result_of(resolve_files, tmp_path / "two", to=to, jobs=2) == alone


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_worker_loads_once_with_one_thread(shell, jobs):
    (shell.folder / "in.jsonl").write_text(records(40, sentences=LONG))
    result = shell("resolve", "in.jsonl", "--system", "probe", "--jobs", jobs)
    assert ids(result.stdout) == [f"d{number}" for number in range(40)]
    assert len(shell.loads()) == len(set(shell.loads())) == jobs
    assert {threads for _, threads in shell.loads()} == {"1"}


def test_what_a_component_prints_stays_out_of_the_results(shell):
    (shell.folder / "in.jsonl").write_text(records(2, {0: "print"}))
    assert ids(shell("resolve", "in.jsonl", "--system", "probe", "--jobs", 2).stdout) == ["d0", "d1"]


def test_a_killed_worker_is_replaced(shell):
    (shell.folder / "in.jsonl").write_text(records(30, {13: "wait"}, LONG))
    process = shell.start("resolve", "in.jsonl", "--system", "probe", "--jobs", 2, "-o", "out.jsonl")
    os.kill(shell.waiting_worker(), signal.SIGKILL)
    assert shell.finish(process).returncode == 0
    assert (shell.folder / "out.jsonl").read_text() == shell("resolve", "in.jsonl", "-s", "probe").stdout


def test_a_document_that_kills_every_worker_is_named(shell):
    (shell.folder / "in.jsonl").write_text(records(4, {2: "die"}))
    result = shell("resolve", "in.jsonl", "--system", "probe", "--jobs", 2, "--keep-going")
    assert (result.returncode, ids(result.stdout)) == (1, ["d0", "d1", "d3"])
    assert "in.jsonl:3: document d2 kills the worker" in result.stderr


def test_workers_end_with_a_killed_parent(shell):
    process = shell.start("resolve", "-", "-s", "probe", "--jobs", 2, "-o", "out/", stdin=-1)
    process.stdin.write(records(14, sentences=LONG))
    process.stdin.flush()
    wait_for((shell.notes / "loads").exists)
    process.kill()
    shell.finish(process)
    wait_for(lambda: not any(is_running(pid) for pid, _ in shell.loads()))


def test_a_workers_refusal_is_the_usual_message(run):
    alone = run("resolve", sample_path(), "--system", "nonesuch", "--keep-going")
    assert "unknown component 'nonesuch'" in alone.stderr
    assert run("resolve", sample_path(), "--system", "nonesuch", "--jobs", 2).stderr == alone.stderr


@pytest.mark.parametrize(
    ("arguments", "address", "inputs"),
    [
        ("--ray a.jsonl", "local", ("a.jsonl",)),
        ("--ray corpus b", "local", ("corpus", "b")),
        ("--ray -", "local", ("-",)),
        ("a --ray", "local", ("a",)),
        ("--ray -o b a", "local", ("a",)),
        ("--ray notes:12", "local", ("notes:12",)),
        ("--ray head:6379 a", "head:6379", ("a",)),
        ("--ray auto a", "auto", ("a",)),
        ("--ray=head a", "head", ("a",)),
        ("-- --ray", None, ("--ray",)),
    ],
)
def test_ray_takes_only_an_address(arguments, address, inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes:12").touch()
    parameters = command.make_context("convert", arguments.split()).params
    assert (parameters["ray"], parameters["inputs"]) == (address, inputs)


def test_the_api_refuses_what_makes_no_sense(tmp_path):
    output = tmp_path / "out.jsonl"
    for options in ({"jobs": 0}, {"shard_words": 5}, {"groups": "all"}):
        with pytest.raises(UsageError):
            convert(sample_path(), output, **options)
    with pytest.raises(TypeError, match="'job'"):
        convert(sample_path(), output, job=2)
    with pytest.raises(UsageError, match="must be a SPEC"):
        resolve_files(sample_path(), output, system=load("gold"))


def test_ray_without_its_extra_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr("hcorefkit.extras.find_spec", lambda name: None)
    assert "--ray needs the extra 'ray'" in run("convert", "--ray", sample_path()).stderr
