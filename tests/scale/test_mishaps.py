"""Ctrl-C, a full disk, a closed pipe and an output that is an input. `shell` fails on any traceback."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from support.scale import ids, is_running, records, wait_for

needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(params=["convert", "resolve -s probe", "convert -j 2", "resolve -s probe -j 2"])
def command(request, shell):
    (shell.folder / "in.jsonl").write_text(records(2))
    return request.param.split()


@pytest.mark.parametrize(("stop", "ending"), [(signal.SIGINT, (1, "Aborted!")), (signal.SIGTERM, (143, ""))])
def test_ctrl_c_or_a_kill_keeps_the_old_output(shell, command, stop, ending):
    (output := shell.folder / "out.jsonl").write_text("old")
    process = shell.start(*command, "-", "-o", output, stdin=subprocess.PIPE)
    process.stdin.write(records(60, sentences=300))
    process.stdin.flush()
    wait_for(lambda: list(shell.folder.glob(".*.partial")))
    os.killpg(process.pid, stop)
    process.wait(30)
    result = shell.finish(process)
    assert (result.returncode, result.stderr.strip()) == ending
    assert output.read_text() == "old"
    assert not list(shell.folder.glob(".*"))
    assert "probe" not in command or not any(is_running(pid) for pid, _ in shell.loads())


@needs_full
def test_a_full_disk_is_one_line(shell, command):
    result = shell(*command, "in.jsonl", "-o", "/dev/full")
    assert (result.returncode, result.stderr) == (1, "Error: /dev/full: No space left on device\n")
    with Path("/dev/full").open("w") as full:
        result = shell(*command, "in.jsonl", stdout=full)
    assert (result.returncode, result.stderr) == (1, "Error: <stdout>: No space left on device\n")


def test_a_failed_write_keeps_the_old_output(shell, command):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (output := shell.folder / "out.jsonl").write_text("old")
    result = shell(*command, "in.jsonl", "-o", "out.jsonl", preexec_fn=small_disk)
    assert (result.returncode, result.stderr) == (1, "Error: out.jsonl: File too large\n")
    assert output.read_text() == "old"
    assert not list(shell.folder.glob(".*"))


def test_a_closed_pipe_ends_the_run_quietly(shell, command):
    (shell.folder / "in.jsonl").write_text(records(40, sentences=300))
    process = shell.start(*command, "in.jsonl")
    assert ids(process.stdout.readline()) == ["d0"]
    process.stdout.close()
    assert (process.stderr.read(), process.wait(30)) == ("", 1)


@pytest.mark.parametrize("name", ["convert", "resolve"])
def test_an_input_is_never_written_to(shell, name):
    (path := shell.folder / "in.jsonl").write_text(records(2))
    with path.open() as reading, path.open("a") as appending:
        results = [
            shell(name, path, "-o", "in.jsonl"),
            shell(name, "-", "-o", path, stdin=reading),
            shell(name, path, stdout=appending),
        ]
    assert all(r.returncode == 1 and "the output is also an input" in r.stderr for r in results)
    assert path.read_text() == records(2)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/stderr"])
def test_a_descriptors_name_is_written_through(shell, name):
    (shell.folder / "in.jsonl").write_text(records(2))
    (log := shell.folder / "log").write_text(records(1))
    with log.open("a") as appending:
        assert (
            shell.start("convert", "in.jsonl", "-o", name, stdout=appending, stderr=appending).wait(30) == 0
        )
    assert ids(log.read_text()) == ["d0", "d0", "d1"]


@pytest.mark.parametrize("options", [("-o", "out.txt"), ("--to", "text")])
def test_resolving_into_plain_text_is_refused_before_any_work(run, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("resolve", "absent.txt", "--system", "absent", *options)
    assert result.exit_code == 1
    assert "--to resolved" in result.stderr
    assert run("resolve", "-", "-o", "out.txt", "--to", "resolved", stdin="राम घर गया।").exit_code == 0
