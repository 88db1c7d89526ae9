"""Workers on Ray Data: on a cluster, or on a Ray of our own that nothing outside this machine can reach."""

import logging
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from unittest.mock import patch

from hcorefkit.errors import HcorefkitError, UnavailableError, UsageError
from hcorefkit.extras import require_extra
from hcorefkit.scaling.batches import Batch, place_of
from hcorefkit.scaling.messages import outcome_of, reply_to, request
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.threads import ONE_THREAD, environment
from hcorefkit.scaling.worker import Outcome

#: A dataset cannot be fed from a stream, so one is made of so many batches for each core, and then the next.
_WINDOW = 64
_RETRIES = 3
_STORE_BYTES_A_CORE = 1 << 28
_QUIET = {"logging_level": logging.ERROR, "log_to_driver": False}
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # despite its name, it does so on Linux too


def outcomes(
    task: Task, batches: Iterable[Batch], address: str | None, jobs: int | None
) -> Generator[Outcome, None, None]:
    """Each batch's outcome, in order. Without an `address`, a local Ray runs for as long as this does."""
    require_extra("ray", "--ray")
    with environment({"RAY_USAGE_STATS_ENABLED": "0"}), _cluster(address) if address else local_ray(jobs):
        import ray

        remaining, run = iter(batches), os.urandom(8).hex()
        while True:
            cores = jobs or max(1, int(ray.cluster_resources().get("CPU", 0)))
            if not (window := list(islice(remaining, _WINDOW * cores))):
                return
            yield from _mapped(task, window, run, jobs)


@contextmanager
def local_ray(cores: int | None) -> Iterator[str]:
    """Start a Ray on the loopback interface, whatever `RAY_ADDRESS` says, and give its address."""
    with environment(_LOOPBACK_ONLY | ONE_THREAD | {"RAY_USAGE_STATS_ENABLED": "0"}):
        import ray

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
    import ray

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
            ray.init(address=address, **_QUIET)
        except (ConnectionError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            cause = f"cannot join the Ray at {address}: {_first_line(error)}"
            raise UnavailableError(cause, "Check the address, or give none to start a local Ray.") from None
        yield
    finally:
        ray.shutdown()


def _mapped(task: Task, window: list[Batch], run: str, jobs: int | None) -> Iterator[Outcome]:
    import pyarrow
    import ray

    done = 0
    on_gpu = task.system is not None and (task.system.device or "").startswith("cuda")
    try:
        with _ordered_and_quiet():
            tables = [pyarrow.table({"message": [request(task, batch, run)]}) for batch in window]
            replies = ray.data.from_arrow(tables).map_batches(
                _replies,
                batch_size=None,
                batch_format="pyarrow",
                compute=ray.data.TaskPoolStrategy(size=jobs),
                num_cpus=1,
                num_gpus=int(on_gpu),
                max_retries=_RETRIES,
                runtime_env={"env_vars": ONE_THREAD},
            )
            for table in replies.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
                for reply in table["message"].to_pylist():
                    yield outcome_of(reply)
                    done += 1
    except ray.exceptions.RayError as error:
        raise HcorefkitError(
            f"Ray gave up on a batch at or after this place: {_first_line(error)}",
            "Check that each node has hcorefkit and enough memory. Without --ray, the document is named.",
            place_of(window[min(done, len(window) - 1)]),
        ) from None


def _replies(table: Any) -> Any:
    import pyarrow

    return pyarrow.table({"message": [reply_to(message) for message in table["message"].to_pylist()]})


@contextmanager
def _ordered_and_quiet() -> Iterator[None]:
    """Settings for our datasets, which leave a caller's own as they were."""
    from ray.data import DataContext

    context = DataContext.get_current().copy()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    with (
        DataContext.current(context),
        patch.object(logging.getLogger("ray.data"), "handlers", [logging.NullHandler()]),
    ):
        yield


def _first_line(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0].rstrip('.')}"
