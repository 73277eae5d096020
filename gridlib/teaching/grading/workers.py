"""Grade a class in parallel.

The judge does much of its work in Python, so each worker is a process. Each also has a pool to itself:
in a shared pool, the death of one worker would fail every student who was still waiting.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from multiprocessing.connection import Connection
from multiprocessing.connection import wait as wait_for_pipes

import psutil

from gridlib.language import _
from gridlib.problems import ProblemError
from gridlib.running import Command, Limits
from gridlib.teaching.grading.grader import Assignment, Grader, Result
from gridlib.teaching.grading.submissions import Submission
from gridlib.teaching.grading.table import Grade

_SPAWN = multiprocessing.get_context("spawn")
# These three belong to a worker.
_assignment: list[Assignment] = []
_stopping = threading.Event()
_at_work = threading.Lock()


def usual_jobs() -> int:
    """One for each core, but no more than could all reach their memory limit together."""
    room = psutil.virtual_memory().available // (Limits().megabytes * 2**20 * 3 // 2)
    return max(1, min(os.cpu_count() or 1, room))


def grade_all(
    assignment: Assignment, submissions: Sequence[Submission], *, jobs: int
) -> Generator[Result, None, None]:
    """Each student's grade as soon as it is known. Closing the generator ends every process."""
    # Commands take longest, so they start first and no worker is left with one at the end.
    waiting = sorted(submissions, key=lambda submission: not isinstance(submission.program, Command))[::-1]
    busy: dict[Future[Result], tuple[Submission, ProcessPoolExecutor]] = {}
    workers: list[ProcessPoolExecutor] = []
    # Nothing is ever sent. Workers see the pipe close, whether we close it or are killed.
    lifeline, our_end = _SPAWN.Pipe(duplex=False)

    def start_next(worker: ProcessPoolExecutor | None = None) -> None:
        if waiting:
            if worker is None:
                workers.append(
                    worker := ProcessPoolExecutor(1, _SPAWN, _start_worker, (assignment, lifeline))
                )
            submission = waiting.pop()
            with _deaf_to_ctrl_c():
                busy[worker.submit(_grade, submission)] = submission, worker

    try:
        for _worker in range(min(jobs, len(waiting))):
            start_next()
        while busy:
            # On Windows, Ctrl-C cannot break into a wait that has no time-out.
            for future in wait(busy, timeout=0.2, return_when=FIRST_COMPLETED).done:
                submission, worker = busy.pop(future)
                yield _result(future, submission)
                start_next(None if isinstance(future.exception(), BrokenProcessPool) else worker)
    finally:
        our_end.close()
        for worker in workers:
            worker.shutdown()
        lifeline.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker started now inherits this, and so prints no traceback if Ctrl-C comes during its imports."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _result(future: Future[Result], submission: Submission) -> Result:
    try:
        return future.result()
    except ProblemError:  # the teacher's to mend, and the same for every student
        raise
    except Exception as error:
        message = _("The check could not be finished. {error}").format(
            error=f"{type(error).__name__}: {error}"
        )
        return Result(replace(Grade.before_grading(submission), message=message))


def _start_worker(assignment: Assignment, lifeline: Connection) -> None:
    def leave_with_parent() -> None:
        wait_for_pipes([lifeline])
        _stopping.set()
        with _at_work:  # not before the student's process and folder are gone
            if _worker_grader.cache_info().currsize:
                _worker_grader().close()
            os._exit(0)

    _assignment.append(assignment)
    signal.signal(signal.SIGINT, lambda *_signal: None)  # Ctrl-C could land in the middle of tidying up
    threading.Thread(target=leave_with_parent).start()  # The worker's own end waits for this one.


def _heartbeat() -> None:
    if _stopping.is_set():
        raise CancelledError


def _grade(submission: Submission) -> Result:
    with _at_work:
        return _worker_grader().grade(submission)


@cache
def _worker_grader() -> Grader:
    return Grader(_assignment[0], _heartbeat)
