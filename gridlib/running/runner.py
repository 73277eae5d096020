"""Run a program on one input after another."""

import json
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

from gridlib.grids.grid import Grid
from gridlib.running.outcome import Ending, Failure, Limits, Outcome
from gridlib.running.process import Process
from gridlib.running.programs import Command, Function, Program, ProgramError, Script

CHILD = Path(__file__).with_name("child.py")
USUAL_LIMITS = Limits()


@dataclass(frozen=True)
class Observer:
    """A standard-library-only file whose `watch(filenames, log, options)` is entered around the code."""

    path: Path
    options: dict[str, Any] = field(default_factory=dict)


class Runner:
    r"""Runs Python in a warm child, which is replaced whenever a run leaves it dead or untidy.

    >>> with Runner() as runner:
    ...     runner.run(Script("print(input()[::-1])"), "abc").printed
    'cba\n'
    """

    def __init__(self, *, heartbeat: Callable[[], None] = lambda: None) -> None:
        """`heartbeat` is called many times a second during a run. It may raise, which ends the run."""
        self._heartbeat = heartbeat
        self._python: _Python | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the child. The next run, if there is one, gets a fresh process."""
        if self._python:
            self._python.close()
            self._python = None

    def warm_up(self) -> "_Python":
        """Start the child now, so that the next run need not wait for it."""
        if self._python and not self._python.is_reusable():
            self.close()
        self._python = self._python or _Python()
        return self._python

    def run(
        self,
        program: Program,
        given: Grid | str,
        *,
        limits: Limits = USUAL_LIMITS,
        observer: Observer | None = None,
    ) -> Outcome:
        """Run once. `given` is a grid for a function, and the text of standard input otherwise."""
        if isinstance(program, Command):
            return self._run_command(program, str(given), limits)
        try:
            python = self.warm_up()
            python.send(program, given, limits, observer)
            passed = self._watch(python, python.has_replied, limits)
            outcome = _outcome(python, {"ending": passed} if passed else python.reply(program), limits)
        except BaseException:
            self.close()
            raise
        if passed or not python.is_reusable():
            self.close()
        return outcome

    def _run_command(self, command: Command, text: str, limits: Limits) -> Outcome:
        with closing(Process()) as process:
            (process.folder / "input").write_bytes(text.encode())
            with (
                (process.folder / "input").open("rb") as stdin,
                (process.folder / "output").open("wb") as stdout,
            ):
                try:
                    popen = process.start(command.words, stdin, stdout, CLASSPATH=str(command.folder))
                except OSError as error:
                    raise ProgramError(f"cannot run {command.name}: {error.strerror}") from None

            def has_ended(timeout: float) -> bool:
                with suppress(subprocess.TimeoutExpired):
                    popen.wait(timeout)
                return popen.returncode is not None

            passed = self._watch(process, has_ended, limits)
            return _outcome(process, {"ending": passed} if passed else _by_status(popen.returncode), limits)

    def _watch(self, process: Process, is_done: Callable[[float], bool], limits: Limits) -> Ending | None:
        def beat(timeout: float) -> bool:
            self._heartbeat()
            return is_done(timeout)

        return process.watch(beat, limits)


class _Python(Process):
    """A running child.py. Requests go in as pickles; replies come back as JSON, which cannot carry code."""

    def __init__(self) -> None:
        super().__init__()
        self._child = self.start([sys.executable, "-P", "-B", str(CHILD)], subprocess.PIPE, subprocess.PIPE)
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._line = b""
        self._is_tidy = True
        threading.Thread(target=_forward, args=(self._child.stdout, self._lines), daemon=True).start()

    def is_reusable(self) -> bool:
        is_alive = self._is_tidy and self._child.poll() is None
        return is_alive and self.work.is_dir() and not any(self.work.iterdir())

    def send(
        self, program: Function | Script, given: Grid | str, limits: Limits, observer: Observer | None
    ) -> None:
        is_function = isinstance(program, Function)
        (self.folder / "input").write_bytes(b"" if is_function else str(given).encode())
        path = [str(Path(entry).absolute()) for entry in sys.path]
        if not is_function:
            path = [str(self.folder), *path]
        request = vars(program) | {
            "grid": given if is_function else None,
            "filenames": list(program.sources),
            "path": path,
            "longest_reply": limits.output_megabytes * 2**20,
            "observer": observer and (str(observer.path), observer.options),
        }
        assert self._child.stdin
        with suppress(OSError):  # a dead child is noticed when its reply is due
            self._child.stdin.write(pickle.dumps(request))
            self._child.stdin.flush()

    def has_replied(self, timeout: float) -> bool:
        try:
            self._line = self._lines.get(timeout=timeout)
        except Empty:
            self._line = b""
            return self._child.poll() is not None
        return True

    def reply(self, program: Function | Script) -> dict[str, Any]:
        with suppress(ValueError, KeyError, TypeError):
            reply: dict[str, Any] = json.loads(self._line)
            self._is_tidy = reply.pop("is_tidy")
            if failure := reply.get("failure"):
                reply["failure"] = Failure(failure[0], failure[1], tuple(map(tuple, failure[2])))
            return reply
        self._is_tidy = False
        try:
            reply = _by_status(self._child.wait(1))
        except subprocess.TimeoutExpired:
            return {"ending": "crashed"}
        if reply["ending"] == "finished" and isinstance(program, Function):
            reply["ending"] = "exited"
        return reply


def _forward(pipe: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")


def _by_status(status: int) -> dict[str, Any]:
    has_crashed = status < 0 or status >= 0xC0000000  # a signal, or a Windows exception code
    return {"ending": "crashed" if has_crashed else "exited" if status else "finished", "status": status}


def _outcome(process: Process, reply: dict[str, Any], limits: Limits) -> Outcome:
    most = limits.output_megabytes * 2**20
    reply.setdefault("seconds", process.seconds)
    return Outcome(
        **reply,
        printed=process.read("output", most=2000 if reply["ending"] == "output" else most),
        complaints=process.read("complaints", most=100_000 if reply["ending"] != "finished" else 2000),
        log=process.read("log", most=limits.megabytes * 2**20),
    )
