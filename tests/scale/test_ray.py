"""A test that starts a Ray of its own is slow, and so checks several things."""

import ipaddress
import os
import signal
import socket
import tempfile
from contextlib import nullcontext

import pytest

from support.scale import ids, is_running, records, shards, wait_for

pytest.importorskip("ray")
psutil = pytest.importorskip("psutil")


@pytest.fixture
def shell(shell):
    # The paths of Ray's sockets must be short, and it keeps a token in the home folder.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        shell.environment |= {"RAY_TMPDIR": folder, "HOME": folder}
        yield shell


def is_loopback(address):
    return ipaddress.ip_address(address.ip.removeprefix("::ffff:")).is_loopback


def test_a_local_ray_is_private_and_survives_a_killed_worker(shell):
    (shell.folder / "in.jsonl").write_text(records(24, {9: "wait", 17: "die"}, 300) + records(2))
    arguments = ("resolve", "--system", "probe", "--keep-going", "--to", "corefud", "--jobs", 2)
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        shell.environment["RAY_ADDRESS"] = f"127.0.0.1:{decoy.getsockname()[1]}"
        process = shell.start(*arguments, "-o", "ray", "--ray", "in.jsonl")
        worker = shell.waiting_worker()
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
        pids = {member.pid for member in family}
        sockets = [each for each in psutil.net_connections() if each.pid in pids]
        commands = [
            " ".join(each.info["cmdline"] or ())
            for each in psutil.process_iter(["cmdline"])
            if each.pid in pids
        ]
        os.kill(worker, signal.SIGKILL)
        result = shell.finish(process)
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()
    assert any(each.status == psutil.CONN_LISTEN for each in sockets)
    assert all(is_loopback(each.laddr) for each in sockets)
    assert not any("dashboard.py" in command for command in commands)
    wait_for(lambda: not any(map(is_running, pids)))

    assert len(shell.loads()) == len(set(shell.loads()))
    assert {threads for _, threads in shell.loads()} == {"1"}
    pool = shell(*arguments, "-o", "pool", "in.jsonl")
    assert "document d17 kills the worker" in pool.stderr
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.endswith(pool.stderr)
    assert (shell.folder / "ray").read_bytes() == (shell.folder / "pool").read_bytes()


def test_an_address_where_nothing_listens_is_refused_at_once(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run("convert", "-", "--ray", f"127.0.0.1:{unused.getsockname()[1]}", stdin=records(1))
    assert result.exit_code == 1
    assert "cannot join the Ray at 127.0.0.1" in result.stderr


@pytest.mark.parametrize(("device", "cause"), [("cuda", "Ray finds no GPU"), ("cuda:1", "without a number")])
def test_a_gpu_that_no_worker_can_get_is_refused(device, cause, run, monkeypatch):
    monkeypatch.setattr("hcorefkit.scaling.ray_data.local_ray", nullcontext)
    monkeypatch.setattr("ray.cluster_resources", lambda: {"CPU": 2})
    monkeypatch.setattr("ray.remote", lambda **_: pytest.fail("work was handed out"))
    result = run("resolve", "-", "--ray", "--device", device, stdin=records(1))
    assert result.exit_code == 1 and cause in result.stderr


def test_ctrl_c_stops_ray_and_a_cluster_resumes_the_shards(shell):
    (shell.folder / "in.jsonl").write_text(records(150, {7: "wait"}))
    arguments = ("resolve", "in.jsonl", "--system", "probe", "--shard-words", 9, "-o")
    process = shell.start(*arguments, "out/", "--ray", "--jobs", 2)
    worker = shell.waiting_worker()
    wait_for((shell.folder / "out" / "part-000002.jsonl").exists)
    os.killpg(process.pid, signal.SIGINT)
    assert shell.finish(process).stderr.endswith("Aborted!\n")
    wait_for(lambda: not is_running(worker))

    # A client must be told to stay on the loopback interface, as this Ray does.
    shell.environment["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    holder = "from hcorefkit.scaling.ray_data import local_ray\nwith local_ray(2) as at: input(at + '\\n')"
    cluster = shell.start(program=holder, stdin=-1)
    result = shell(*arguments, "out/", "--ray", cluster.stdout.readline().strip())
    cluster.communicate("\n", timeout=60)
    assert result.returncode == 0 and "resumed:" in result.stderr
    shell(*arguments, "whole/")
    assert shards(shell.folder / "out") == shards(shell.folder / "whole")
    assert len(ids(b"".join(shards(shell.folder / "out").values()).decode())) == 150
