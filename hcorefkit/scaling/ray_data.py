"""Workers on Ray Data: on a cluster, or on a Ray of our own that nothing outside this machine can reach."""

import logging
import os
import socket
import sys
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from typing import Any
from unittest.mock import patch

import pyarrow  # type: ignore[import-untyped]
import ray

from hcorefkit.errors import UnavailableError, UsageError
from hcorefkit.scaling import pool
from hcorefkit.scaling.batches import Batch, place_of
from hcorefkit.scaling.messages import outcome_of, reply_to, request
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.threads import ONE_THREAD, environment
from hcorefkit.scaling.worker import Outcome

#: A dataset cannot be fed from a stream, so one is made of so many batches for each core, and then the next.
_WINDOW = 64
_STORE_BYTES_A_CORE = 1 << 28
_QUIET = {"logging_level": logging.ERROR, "log_to_driver": False}
_NO_REPORTS = {"RAY_USAGE_STATS_ENABLED": "0"}
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # despite its name, it does so on Linux too


def outcomes(
    task: Task, batches: Iterable[Batch], address: str | None, jobs: int | None
) -> Generator[Outcome, None, None]:
    """Each batch's outcome, in order. Without an `address`, a local Ray runs for as long as this does."""
    if _device(task).startswith("cuda") and _device(task) not in ("cuda", "cuda:0"):
        raise UsageError("Ray chooses each worker's GPU", "Give --device cuda, without a number.")
    with (
        redirect_stdout(sys.stderr),  # where Ray tells of a worker's death, among the results
        environment(_NO_REPORTS),
        _cluster(address) if address else local_ray(jobs),
    ):
        # A cluster may grow. Our own Ray would wait for a GPU for ever, in silence.
        if _device(task).startswith("cuda") and not address and not ray.cluster_resources().get("GPU"):
            raise UnavailableError("Ray finds no GPU on this machine", "Give --device cpu.")
        remaining, run = iter(batches), os.urandom(8).hex()
        attempts = ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=-1)(_Attempts).remote()
        while True:
            cores = jobs or max(1, int(ray.cluster_resources().get("CPU", 0)))
            if not (window := list(islice(remaining, _WINDOW * cores))):
                return
            yield from _mapped(task, window, run, jobs, attempts)


def _device(task: Task) -> str:
    return (task.system and task.system.device) or "auto"


@contextmanager
def local_ray(cores: int | None) -> Iterator[str]:
    """Start a Ray on the loopback interface, whatever `RAY_ADDRESS` says, and give its address."""
    with environment(_LOOPBACK_ONLY | ONE_THREAD | _NO_REPORTS):
        if ray.is_initialized():
            raise UsageError("this process is connected to a Ray already", "Pass ray='auto' to use it.")
        try:
            # With the dashboard and usage reports off, Ray would still start the dashboard's process, which
            # asks the clouds' metadata services where it is running.
            with (
                patch("ray._private.node.Node.start_api_server"),
                patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
            ):
                started = ray.init(
                    address="local",
                    num_cpus=cores,
                    include_dashboard=False,
                    object_store_memory=_STORE_BYTES_A_CORE * (cores or os.cpu_count() or 1),
                    **_QUIET,
                )
            yield started.address_info["gcs_address"]
        finally:
            ray.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    if "://" in address:
        raise UsageError(
            "Ray Data does not run through Ray Client", "Give HOST:PORT, on a node of the cluster."
        )
    if ray.is_initialized():
        if address != "auto":
            raise UsageError("this process is connected to a Ray already", "Pass ray='auto' to use it.")
        yield
        return
    try:
        try:
            if address != "auto":  # Ray would wait many minutes for a mistyped one
                host, _, port = address.rpartition(":")
                socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
            ray.init(address=address, **_QUIET)
        except (OSError, OverflowError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            cause = f"cannot join the Ray at {address}: {_last_line(error)}"
            raise UnavailableError(cause, "Check HOST:PORT, or give none to start a local Ray.") from None
        yield
    finally:
        ray.shutdown()


class _Attempts:
    """Ray Data tries a batch whose worker died again without end, so the tries are counted."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def begin(self, batch: str) -> int:
        self._counts[batch] += 1
        return self._counts[batch]

    def end(self, batch: str) -> None:
        del self._counts[batch]


def _mapped(task: Task, window: list[Batch], run: str, jobs: int | None, attempts: Any) -> Iterator[Outcome]:
    rows = ({"id": [os.urandom(8).hex()], "message": [request(task, batch, run)]} for batch in window)
    try:
        with _ordered_and_quiet():
            replies = ray.data.from_arrow(list(map(pyarrow.table, rows))).map_batches(
                _reply,
                fn_args=[attempts],
                batch_size=1,
                batch_format="pyarrow",
                compute=ray.data.TaskPoolStrategy(size=jobs),
                num_cpus=1,
                num_gpus=int(_device(task).startswith("cuda")),
                max_calls=0,  # a worker with a GPU would otherwise end, and lose its model, after each batch
                runtime_env={"env_vars": ONE_THREAD},
            )
            for table in replies.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
                yield from map(outcome_of, table["message"].to_pylist())
    except ray.exceptions.RayError as error:
        remedy = "Check that each node is up, and has hcorefkit and enough memory."
        raise UnavailableError(f"Ray failed: {_last_line(error)}", remedy) from None


def _reply(table: Any, attempts: Any) -> Any:
    (row,) = table.to_pylist()
    attempt = ray.get(attempts.begin.remote(row["id"]))
    if attempt <= 2:
        reply = reply_to(row["message"])
    else:
        reply = reply_to(row["message"], _in_a_child if attempt <= 5 else _give_up)
    attempts.end.remote(row["id"])
    return pyarrow.table({"message": [reply]})


def _in_a_child(task: Task, batch: Batch, run: str) -> Outcome:
    """Which finds the document that kills workers, if there is one."""
    (outcome,) = pool.outcomes(task, [batch], 1)
    return outcome


def _give_up(task: Task, batch: Batch, run: str) -> Outcome:
    cause = "Ray's workers keep dying on the documents from here on"
    raise UnavailableError(cause, "Give each worker more memory, or use fewer jobs.", place_of(batch))


@contextmanager
def _ordered_and_quiet() -> Iterator[None]:
    """Settings for our datasets, which leave a caller's own as they were."""
    context = ray.data.DataContext.get_current().copy()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    with (
        ray.data.DataContext.current(context),
        patch.object(logging.getLogger("ray.data"), "handlers", [logging.NullHandler()]),
    ):
        yield


def _last_line(error: Exception) -> str:
    """Ray puts a remote traceback in the message."""
    return (str(error).strip() or type(error).__name__).splitlines()[-1].rstrip(".")
