"""Time and peak memory of whole processes."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple


class Cost(NamedTuple):
    """Seconds by the clock and of CPU, and peak memory. A run that was `stopped` would have cost more."""

    wall: float
    cpu: float
    megabytes: float
    stopped: bool = False


def measure(steps, repeats, limit):
    """The best of `repeats` runs of the commands in `steps`. Runs of over five seconds are not repeated."""
    runs = []
    while len(runs) < repeats and not (runs and runs[0].wall > 5):
        wall, cpu, megabytes, stopped = zip(*(_run(command, limit) for command in steps), strict=True)
        runs.append(Cost(sum(wall), sum(cpu), max(megabytes), any(stopped)))
    return Cost(*map(min, zip(*runs, strict=True)))


def _run(command, limit):
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        timer = threading.Timer(limit, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaints = errors.read().decode(errors="replace")
    # udapi exits with 0 even after an exception.
    if wall < limit and (process.returncode or "Traceback" in complaints):
        sys.exit(f"{' '.join(process.args)} failed:\n{complaints[-2000:]}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(wall, usage.ru_utime + usage.ru_stime, peak / 1e6, wall >= limit)
