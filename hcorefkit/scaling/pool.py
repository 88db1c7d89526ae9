"""Worker processes on this machine.

The standard pools do not say which batch killed a worker, cannot give workers an environment of their own,
and leave them running when the parent is killed. Here a worker ends when its pipe does.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Lock

from hcorefkit.errors import InputError, UnavailableError
from hcorefkit.formats.pieces import Piece
from hcorefkit.scaling.batches import Batch, place_of, single_documents
from hcorefkit.scaling.findings import add
from hcorefkit.scaling.messages import outcome_of, reply_to, request
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.threads import ONE_THREAD
from hcorefkit.scaling.worker import Outcome

#: How many batches for each worker may wait behind a slow one.
_AHEAD = 4


def outcomes(task: Task, batches: Iterable[Batch], jobs: int) -> Generator[Outcome, None, None]:
    """Each batch's outcome, in order.

    A worker that finishes gets no more work until what is ready has been written. This process thus runs on
    the core that the worker left, and no more than `jobs` are ever busy.
    """
    processes = [_Process(task) for _ in range(jobs)]
    idle = processes.copy()
    busy: dict[Future[Outcome], _Process] = {}
    pending: deque[Future[Outcome]] = deque()
    remaining = iter(batches)
    with ThreadPoolExecutor(jobs) as threads:
        try:
            while True:
                while idle and len(pending) < _AHEAD * jobs and (batch := next(remaining, None)):
                    process = idle.pop()
                    pending.append(threads.submit(process.outcome, batch))
                    busy[pending[-1]] = process
                if not pending:
                    return
                idle += [busy.pop(future) for future in wait(busy, return_when=FIRST_COMPLETED).done]
                while pending and pending[0] not in busy:
                    yield pending.popleft().result()
        finally:
            for process in processes:
                process.close()


class _Process:
    """A worker that starts on first use, and again when it has died."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = Lock()

    def outcome(self, batch: Batch) -> Outcome:
        """After a death the batch is tried once more; after a second, each document by itself."""
        if outcome := self._attempt(batch) or self._attempt(batch):
            return outcome
        whole = self._attempt([])
        if whole is None:
            raise UnavailableError("the workers die as they start", "Try without --jobs, to see why.")
        for single in single_documents(batch):
            part = self._attempt(single) or Outcome(self._task.collector(), [_deadly(single)])
            add(whole.diagnostics, part.diagnostics)
            whole.entries += part.entries
            whole.lacks_mentions &= part.lacks_mentions
            if not self._task.keep_going and any(isinstance(entry, InputError) for entry in part.entries):
                break
        return whole

    def _attempt(self, batch: Batch) -> Outcome | None:
        message = request(self._task, batch)
        with self._lock:
            if self._closed:
                return None
            child = self._child = self._child or _start()
        assert child.stdin and child.stdout
        try:
            pickle.dump(message, child.stdin)
            child.stdin.flush()
            reply = pickle.load(child.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self._stop()
            return None
        return outcome_of(reply)

    def _stop(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            with suppress(BrokenPipeError), child:
                child.kill()
            child.wait()

    def close(self) -> None:
        self._closed = True
        self._stop()


def _start() -> subprocess.Popen[bytes]:
    # In a session of its own, a worker does not get the terminal's Ctrl-C: the parent ends it.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    )


def _deadly(single: Batch) -> InputError:
    id = single[0].apparent_id() if isinstance(single[0], Piece) else None
    cause = f"{f'document {id}' if id else 'this document'} kills the worker that it is given to"
    return InputError(cause, "Memory may have run out: use fewer jobs, or divide it.", place_of(single))


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a component prints must not be taken for a reply
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:  # the parent has gone
        while True:
            pickle.dump(reply_to(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
