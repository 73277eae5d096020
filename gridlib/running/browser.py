"""Run programs inside the one interpreter of a browser's worker, which has no processes or threads."""

import builtins
import gc
import json
import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import nullcontext, suppress
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any, Self

from gridlib.language import _
from gridlib.running import child, execution, flat_calls, stopwatch
from gridlib.running.outcome import Failure, Limits, Outcome
from gridlib.running.programs import NO_GRIDLIB, Command, ProgramError
from gridlib.running.runner import Job, Runner

lost: dict[int, Outcome] = {}
"""By its key, the outcome of each job for which the page had to end an earlier worker."""
has_overflowed = False
"""Whether a job has filled the stack of an earlier worker. All jobs then run with `flat_calls`."""


class BrowserRunner(Runner):
    """Runs Python where the judge itself runs. Its times are those of an ordinary computer."""

    def __init__(self, *, heartbeat: Callable[[], None] = lambda: None) -> None:
        """`heartbeat` is called before each run. It may raise."""
        self.seconds = 0.0
        self._heartbeat = heartbeat

    def sibling(self) -> Self:
        return type(self)(heartbeat=self._heartbeat)

    def warm_up(self) -> None:
        """There is nothing to start."""

    def restart(self) -> None:
        """A new interpreter would take seconds. Each run undoes what it can, and that must do."""

    def close(self) -> None:
        gc.unfreeze()

    def run_each(self, jobs: Iterable[Job]) -> Generator[Outcome, None, None]:
        for job in jobs:
            if isinstance(job.program, Command):
                raise ProgramError(_("a browser can run only Python"))
            self._heartbeat()
            message = job.as_message(sys.path[:])
            key = hash((*job.program.sources.values(), message["text"], *message["calls"], not job.observer))
            if key in lost:
                yield lost[key]
                continue
            limit = job.limits.seconds * (flat_calls.SLOWDOWN if has_overflowed else 1)
            watch = stopwatch.Stopwatch(key, message["filenames"], limit)
            watch.has_flooded = partial(_has_flooded, job.limits)
            with flat_calls.flat_calls() if has_overflowed else nullcontext():
                reply, seconds = _execute(message, watch)
            self.seconds += seconds
            yield _outcome(job, reply, watch)


def _execute(message: execution.Message, watch: stopwatch.Stopwatch) -> tuple[execution.Message, float]:
    """The reply, and the time with compiling. Tidying up is slow here, and must not use up a budget."""
    main, recursion_limit = sys.modules["__main__"], sys.getrecursionlimit()
    message["recursion_limit"] += sum(1 for _frame in traceback.walk_stack(sys._getframe()))
    gc.freeze()  # The collection after the run then looks only at what the run has made.
    with watch, execution.interpreter_restored(watch.note_loading), execution.threads_as_calls():
        if not message["pickled"]:
            vars(builtins)["__import__"] = partial(_import_without_gridlib, builtins.__import__)
        streams = child.open_streams(_files(), message["text"])
        started = perf_counter()
        reply = execution.execute(message, watch.start, lambda: _log().open("w", encoding="utf-8"))
        seconds = watch.since(started)
        watch.stop()
        for stream in (sys.stdout, *streams):
            with suppress(Exception):
                stream.flush()
        del stream, streams
    sys.modules["__main__"] = main
    sys.setrecursionlimit(recursion_limit)
    stopwatch.check_stop()
    return reply, seconds


def _import_without_gridlib(real_import: Callable[..., Any], name: str, *others: Any, **options: Any) -> Any:
    if name.partition(".")[0] == "gridlib":
        exec(NO_GRIDLIB, {})
    return real_import(name, *others, **options)


def _outcome(job: Job, reply: execution.Message, watch: stopwatch.Stopwatch) -> Outcome:
    longest = job.limits.output_megabytes * 2**20
    if watch.passed_limit and reply["ending"] != "memory":
        reply = {"ending": watch.passed_limit}
    reply["printed"] = child.read_end(_files()[1], 2000 if reply["ending"] == "output" else longest)
    if reply["ending"] != "finished":
        reply["stderr"] = child.read_end(_files()[2], child.STDERR_KEPT)
    # Results take the same way through JSON as a child's do, so that they are alike to the last tuple.
    fields = json.loads(child.encode(reply | {"is_spent": False}, longest))
    del fields["is_spent"]
    if failure := fields.get("failure"):
        fields["failure"] = Failure(failure[0], failure[1], tuple(map(tuple, failure[2])))
    log = _log().read_text(encoding="utf-8", errors="replace") if job.observer else ""
    return Outcome(**fields, seconds=watch.seconds, log=log)


def _has_flooded(limits: Limits) -> bool:
    printed, logged = (os.fstat(file).st_size / 2**20 for file in _files()[1:])
    return printed > limits.output_megabytes or logged > limits.stderr_megabytes


@cache
def _files() -> list[int]:
    """For standard input, output and error. In a browser, files are in memory."""
    # A program may close any low descriptor, as `open(4)` does.
    return [os.dup2(tempfile.mkstemp()[0], descriptor) for descriptor in (900, 901, 902)]


@cache
def _log() -> Path:
    return Path(tempfile.mkstemp()[1])
