"""Run programs in child processes of this machine."""

import json
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Self, TypeVar

from gridlib.running.outcome import Ending, Failure, Limits, Outcome
from gridlib.running.process import CLOCK_TICK, POLL_SECONDS, Event, Process
from gridlib.running.programs import Command, Program, resolve
from gridlib.running.runner import Job, Runner

CHILD = Path(__file__).with_name("child.py")
LOADING_LIMITS = Limits(seconds=60, megabytes=4096)
BUILD_LIMITS = Limits(seconds=60, megabytes=2048, stderr_megabytes=16)
LARGEST_BATCH = 64
CHECKED_EVERY = 0.05  # seconds
COMMANDS_AT_ONCE = 2
PROCESS_SECONDS = 0.001
"""About what it costs us to make a process and its folder, and to remove them."""
DRAINING_LIMITS = Limits(seconds=0.05)
"""For jobs whose outcomes nobody wants. A new child would take about as long."""
T = TypeVar("T")


class LocalRunner(Runner):
    r"""Runs Python in a warm child, which is replaced whenever a run leaves it dead or changed.

    >>> from gridlib.running import Script
    >>> with LocalRunner() as runner:
    ...     runner.run(Script("print(input()[::-1])"), "abc").printed
    'cba\n'
    """

    def __init__(self, *, heartbeat: Callable[[], None] = lambda: None) -> None:
        """`heartbeat` is called many times a second while code runs. It may raise, which ends the run."""
        self.seconds = 0.0
        self._on_heartbeat = heartbeat
        self._python: PythonChild | None = None
        self._builds: dict[Command, Command | Outcome] = {}
        self._folders = ExitStack()

    def sibling(self) -> Self:
        return type(self)(heartbeat=self._on_heartbeat)

    @contextmanager
    def meanwhile(self, work: Callable[[], object]) -> Iterator[Callable[[], object]]:
        usual, is_over = self._on_heartbeat, threading.Event()
        self._on_heartbeat = partial(_stop_if, is_over)  # The usual one belongs to the caller's thread.
        with ExitStack() as cleanup:
            cleanup.callback(setattr, self, "_on_heartbeat", usual)
            future = cleanup.enter_context(ThreadPoolExecutor(1)).submit(work)
            cleanup.callback(is_over.set)
            yield partial(_result, future, usual)

    def _heartbeat(self) -> None:
        self._on_heartbeat()

    def _new_process(self, heartbeat: Callable[[], None]) -> Process:
        return Process(heartbeat)

    def _new_python(self) -> "PythonChild":
        return PythonChild(self._heartbeat)

    def restart(self) -> None:
        if self._python:
            self._python.close()
            self._python = None

    def close(self) -> None:
        self.restart()
        self._folders.close()
        self._builds.clear()

    def warm_up(self) -> "PythonChild":
        """Start the child now, so that the next run need not wait for it."""
        if self._python and self._python.is_spent:
            self.restart()
        self._python = self._python or self._new_python()
        return self._python

    def run_each(self, jobs: Iterable[Job]) -> Generator[Outcome, None, None]:
        for is_command, group in groupby(jobs, lambda job: isinstance(job.program, Command)):
            run = self._run_commands if is_command else self._run_in_child
            with closing(run(group)) as outcomes:
                for outcome in outcomes:
                    self.seconds += outcome.seconds
                    yield outcome

    def _run_in_child(self, jobs: Iterator[Job]) -> Generator[Outcome, None, None]:
        taken, batch = deque[Job](), 1
        try:
            while True:
                if len(taken) <= batch:  # The child works on one batch while the next is being made.
                    taken.extend(islice(jobs, batch + 1))
                if not taken:
                    return
                outcome = self._run_python(taken)
                batch = 1 if outcome.seconds > 0.005 else min(2 * batch, LARGEST_BATCH)
                taken.popleft()
                yield outcome
        except GeneratorExit:
            while self._python and self._python.sent and not self._python.is_spent:
                self._python.outcome(DRAINING_LIMITS)
            if self._python and self._python.is_spent:
                self.restart()
            raise
        except BaseException:
            self.restart()
            raise

    def _run_python(self, taken: deque[Job]) -> Outcome:
        python = self.warm_up()
        if len(taken) > python.sent:
            self._heartbeat()
            python.send(list(islice(taken, python.sent, None)))
        job = taken[0]
        outcome = python.outcome(job.limits)
        if outcome.ending == "finished" and outcome.status is not None and not isinstance(job.given, str):
            outcome.ending = "exited"
        if job.observer:
            outcome.log = python.read("log", most=job.limits.megabytes * 2**20)
        self.seconds += python.loading_seconds - python.time_lost(python.loading_seconds + outcome.seconds)
        if python.is_spent:
            self.restart()
        return outcome

    def _run_commands(self, jobs: Iterator[Job]) -> Generator[Outcome, None, None]:
        """Most of a command's small run is its start, so the next one starts meanwhile."""
        running, is_over = deque[Future[Outcome]](), threading.Event()
        new_process = partial(self._new_process, partial(_stop_if, is_over))
        with ThreadPoolExecutor(COMMANDS_AT_ONCE) as pool, ExitStack() as cleanup:
            cleanup.callback(is_over.set)
            while True:
                for job in islice(jobs, COMMANDS_AT_ONCE - len(running)):
                    running.append(pool.submit(_run_command, self._built(job.program), job, new_process))
                if not running:
                    return
                self.seconds += PROCESS_SECONDS
                yield _result(running.popleft(), self._heartbeat)

    def _built(self, command: Program) -> Command | Outcome:
        assert isinstance(command, Command)
        if command not in self._builds:
            self._builds[command] = self._build(command)
        return self._builds[command]

    def _build(self, command: Command) -> Command | Outcome:
        """The command as it can be run, or the outcome of a build that failed."""
        if not command.files:
            return command
        process = self._folders.enter_context(closing(self._new_process(self._heartbeat)))
        for name, content in command.files:
            (process.work / name).write_bytes(content)
            (process.work / name).chmod(0o700)
        if command.build:
            ended = process.build(resolve(command.build, process.work), BUILD_LIMITS)
            built = _final_outcome(process, ended, BUILD_LIMITS)
            if built.ending != "finished":
                said = process.read("stderr", most=BUILD_LIMITS.stderr_megabytes * 2**20)
                return Outcome("unbuilt", stderr=said[:100_000].replace(str(process.work / "_")[:-1], ""))
        return replace(command, words=resolve(command.words, process.work), folder=process.work)


class PythonChild(Process):
    """A running child.py."""

    def __init__(self, heartbeat: Callable[[], None]) -> None:
        super().__init__(heartbeat)
        self.sent = 0
        """How many jobs it has been sent and has not answered."""
        self.is_spent = self._must_be_told = False
        self.loading_seconds = 0.0
        self._counted = self._unchecked = 0.0
        self._since = time.perf_counter()
        self._path = [str(Path(entry).absolute()) for entry in sys.path]
        self.start([sys.executable, "-P", "-B", str(CHILD)], subprocess.PIPE, subprocess.PIPE)

    def time_lost(self, seconds: float) -> float:
        """Count a run's time. Now and then, return how much of the count the child spent waiting for a core.

        Short runs are timed by the clock, so without this a busy machine would get less done in a budget.
        """
        self._counted += seconds
        self._unchecked += seconds
        if self._unchecked < CHECKED_EVERY or self.is_spent:
            return 0
        used, _memory = self._usage()
        lost = min(max(0, self._counted - used - CLOCK_TICK), 0.9 * self._unchecked)
        self._counted, self._unchecked = self._counted - lost, 0
        return lost

    def send(self, jobs: list[Job]) -> None:
        # A busy machine may show us the child's first line late. A job that is alone starts on our word.
        self._must_be_told = len(jobs) == 1 and not self.sent
        submitted_path = [str(self.folder), *self._path]
        requests = [
            job.as_message(self._path if getattr(job.program, "pickled", None) else submitted_path)
            | {"waits": self._must_be_told}
            for job in jobs
        ]
        if not self.sent:
            self._since = time.perf_counter()
        self.sent += len(jobs)
        self.requests.put(pickle.dumps(requests))

    def outcome(self, limits: Limits) -> Outcome:
        """The outcome of the oldest job."""
        self.sent -= 1
        event = self.wait(self._since, LOADING_LIMITS)
        self.loading_seconds = event.seconds
        if event.line == b"\n":
            if self._must_be_told:
                event = Event(time.perf_counter())
                self.requests.put(pickle.dumps([]))
            event = self.wait(event.time, limits)
        self._since = event.time
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            reply = json.loads(event.line or b"")
            self.is_spent = reply.pop("is_spent")
            if failure := reply.get("failure"):
                reply["failure"] = Failure(failure[0], failure[1], tuple(map(tuple, failure[2])))
            return Outcome(**reply, seconds=event.seconds)
        self.is_spent = True
        return _final_outcome(self, event, limits)


def _result(future: Future[T], heartbeat: Callable[[], None]) -> T:
    heartbeat()
    while not wait([future], timeout=5 * POLL_SECONDS).done:
        heartbeat()
    return future.result()


def _stop_if(is_over: threading.Event) -> None:
    if is_over.is_set():
        raise CancelledError


def _run_command(command: Command | Outcome, job: Job, new_process: Callable[[], Process]) -> Outcome:
    if isinstance(command, Outcome):
        return command
    with closing(new_process()) as process:
        (process.folder / "input").write_bytes(str(job.given).encode())
        started = time.perf_counter()
        with (process.folder / "input").open("rb") as stdin, (process.folder / "output").open("wb") as stdout:
            process.start(command.words, stdin, stdout, command.folder)
        return _final_outcome(process, process.wait(started, job.limits), job.limits)


def _final_outcome(process: Process, event: Event, limits: Limits) -> Outcome:
    """The outcome of a run that ended its process, or that must be stopped."""
    status = process.popen.returncode if process.popen else None
    ending: Ending
    if event.limit or process.has_flooded(limits):
        ending = event.limit or "output"
    elif status is None or not 0 <= status < 0xC0000000:  # a signal, or a Windows exception code
        ending = "crashed"
    else:
        ending = "exited" if status else "finished"
    printed = process.read("output", most=2000 if ending == "output" else limits.output_megabytes * 2**20)
    stderr = "" if ending == "finished" else process.read("stderr", most=100_000)
    return Outcome(ending, event.seconds, printed, status=status, stderr=stderr)
