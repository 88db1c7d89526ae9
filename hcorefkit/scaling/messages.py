"""Requests to a worker in another process, and its replies. Neither is ever stored."""

import pickle
import traceback
from collections.abc import Callable
from functools import lru_cache

from hcorefkit.document import Document
from hcorefkit.errors import HcorefkitError
from hcorefkit.scaling.batches import Batch
from hcorefkit.scaling.task import Task
from hcorefkit.scaling.worker import Finished, Outcome, Worker


def request(task: Task, batch: Batch, run: str = "") -> bytes:
    """`run` tells runs apart where a process may serve several, between which a model may have changed."""
    return pickle.dumps((task, batch, run))


@lru_cache(maxsize=1)
def _worker(task: Task, run: str) -> Worker:
    return Worker(task)


def _here(task: Task, batch: Batch, run: str) -> Outcome:
    return _worker(task, run)(batch)


def reply_to(request: bytes, work: Callable[[Task, Batch, str], Outcome] = _here) -> bytes:
    try:
        outcome = work(*pickle.loads(request))
        outcome.entries = [_packed(e) if isinstance(e, Finished) else e for e in outcome.entries]
        return pickle.dumps(outcome)
    except (HcorefkitError, OSError) as error:
        return pickle.dumps(error)
    except Exception:  # a fault of the program, whose own exception may not survive the journey
        return pickle.dumps(RuntimeError(f"a worker failed:\n{traceback.format_exc()}"))


def _packed(finished: Finished) -> Finished:
    content = finished.content
    return finished._replace(content=pickle.dumps(content)) if isinstance(content, Document) else finished


def outcome_of(reply: bytes) -> Outcome:
    outcome: Outcome | Exception = pickle.loads(reply)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
