"""Run programs that cannot be trusted, each in a sandbox of bubblewrap. That takes Linux.

Nothing that comes from inside is believed. A program shares its process with child.py, and so can forge a
reply. But it cannot see the right answer, and its time and memory are measured from outside.
"""

import os
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self, get_args

import psutil

from gridlib.language import _
from gridlib.running.local import LocalRunner, PythonChild
from gridlib.running.outcome import Ending, Limits, Outcome
from gridlib.running.process import POLL_SECONDS, Event, Process
from gridlib.running.programs import Command, Script
from gridlib.running.runner import Job
from gridlib.running.sandbox import IsolationError, Sandbox, own_user
from gridlib.running.system_calls import system_call_rules

WRITABLE = ("input", "output", "stderr", "log", "loading")
LONGEST_READ = 32 * 2**20
"""The most bytes that are taken from a reply or from a file."""
LONG_LINE, MOST_LINES_AHEAD = 100_000, 1000
FREE_LOADING_SECONDS = 0.25
"""Any longer wait before a run counts as part of it, since code from an earlier run may be at work."""
WATCH_SECONDS = 0.05
SIGNALLED = range(129, 160)
"""Bubblewrap reports death by a signal as a shell does: 128 and its number."""
# A build works on a copy in its scratch folder, whose size is limited, and hands out an archive.
BUILDING = "/bin/sh", "-c", 'cp -R /sources/. . && "$@" >&2 && tar -cf - .', "sh"

# A sandbox dies with the thread that started it, so one thread that lasts starts them all.
_starter = ThreadPoolExecutor(1)


class IsolatedRunner(LocalRunner):
    """Runs scripts and commands so that they see only a scratch folder and what the sandbox shows."""

    def __init__(self, sandbox: Sandbox, *, heartbeat: Callable[[], None] = lambda: None) -> None:
        super().__init__(heartbeat=heartbeat)
        self.sandbox = sandbox

    def sibling(self) -> Self:
        return type(self)(self.sandbox, heartbeat=self._on_heartbeat)

    def trusted_sibling(self) -> LocalRunner:
        return LocalRunner(heartbeat=self._on_heartbeat)

    def _new_process(self, heartbeat: Callable[[], None]) -> Process:
        return _Isolated(heartbeat, self.sandbox)

    def _new_python(self) -> PythonChild:
        return _IsolatedPython(self._heartbeat, self.sandbox)

    def _build(self, command: Command) -> Command | Outcome:
        # A command's folder is shown to it, so that must be one of ours, and never the current folder.
        built = super()._build(replace(command, files=command.files or ((".empty", b""),)))
        if isinstance(built, Command):
            _hand_over(built.folder, *built.folder.rglob("*"))
        return built


def require_isolation(sandbox: Sandbox) -> None:
    """Try the sandbox with a program of our own.

    Raises:
        IsolationError: If it does not work. The message gives the cause alone.
    """
    if sys.platform != "linux":
        raise IsolationError(_("this system is not Linux"))
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        raise IsolationError(_("this Linux does not list the children of a process"))
    with IsolatedRunner(sandbox) as runner:
        outcome = runner.run(Script("print(input())"), "ready", limits=Limits(seconds=30))
    if outcome.printed != "ready\n":
        raise IsolationError(outcome.stderr.strip()[-300:] or outcome.ending)


class _Isolated(Process):
    """Inside, the folder is read-only but for a few files. So no file that we open can become a link."""

    def __init__(self, heartbeat: Callable[[], None], sandbox: Sandbox) -> None:
        self._sandbox, self._is_building = sandbox, False
        self._megabytes, self._has_overrun = Limits().megabytes, False
        self._is_closed = threading.Event()
        super().__init__(heartbeat)

    def _launch(self, words: Sequence[str], built: Path | None, **options: Any) -> subprocess.Popen[bytes]:
        files = [self.folder / name for name in WRITABLE]
        (self.folder / "loading").write_bytes(b"0")
        _hand_over(self.folder, *self.folder.rglob("*"))
        mounts = ["--dir", str(self.folder), "--ro-bind", str(self.folder), str(self.folder)]
        mounts += ["--dir", str(built), "--ro-bind", str(built), str(built)] if built else []
        mounts += ["--ro-bind", str(self.work), "/sources"] if self._is_building else []
        for file in files if isinstance(self, PythonChild) else ():
            mounts += ["--bind", str(file), str(file)]
        options["env"]["JDK_JAVA_OPTIONS"] += " -XX:ActiveProcessorCount=2"  # It starts threads for each.
        with tempfile.TemporaryFile(buffering=0) as rules:
            rules.write(system_call_rules())
            rules.seek(0)
            command = self._sandbox.command(words, mounts=mounts, work=self.work, rules=rules.fileno())
            popen: subprocess.Popen[bytes] = _starter.submit(
                lambda: subprocess.Popen(command, pass_fds=[rules.fileno()], **options)
            ).result()
        threading.Thread(target=self._watch_memory, args=(popen,), daemon=True).start()
        return popen

    def build(self, words: Sequence[str], limits: Limits) -> Event:
        self._is_building, self._megabytes = True, limits.megabytes
        with tempfile.TemporaryFile() as archive:
            # Paths in the words lead to `work`, where the scratch folder is.
            self.start([*BUILDING, *words], subprocess.DEVNULL, archive)
            event = self.wait(time.perf_counter(), limits)
            if not event.limit:
                archive.seek(0)
                _unpack(archive, self.work)
        return event

    def wait(self, since: float, limits: Limits) -> Event:
        event = super().wait(since, limits)
        if self.popen and (status := self.popen.returncode) in SIGNALLED:
            self.popen.returncode = 128 - (status or 0)
        return event._replace(limit="memory") if self._has_overrun and event.line is None else event

    def read(self, name: str, *, most: int) -> str:
        return super().read(name, most=min(most, LONGEST_READ))

    def close(self) -> None:
        self._is_closed.set()
        super().close()

    def _watch_memory(self, popen: subprocess.Popen[bytes]) -> None:
        """`wait` watches only a run that takes a while. A program can also grow between runs."""
        while not self._is_closed.wait(WATCH_SECONDS) and popen.returncode is None:
            pages = 0
            for pid in _family(popen.pid):
                with suppress(OSError):
                    pages += int(Path(f"/proc/{pid}/statm").read_bytes().split()[1])
            if pages * os.sysconf("SC_PAGESIZE") > self._megabytes * 2**20:
                self._has_overrun = True
                popen.kill()

    def _meet_family(self) -> None:
        """Nothing can leave the family here: an orphan passes to the sandbox's first process."""
        if self.popen and self.popen.returncode is None:
            for pid in set(_family(self.popen.pid)) - {member.pid for member in self._family}:
                with suppress(psutil.Error):
                    self._family.add(psutil.Process(pid))

    def _lines(self, pipe: IO[bytes]) -> Iterator[bytes]:
        """A flood is left in the pipe, where it stops its writer."""
        while not self._is_closed.is_set() and (line := pipe.readline(LONGEST_READ)):
            yield line
            while self.events.qsize() > (1 if len(line) > LONG_LINE else MOST_LINES_AHEAD):
                if self._is_closed.wait(POLL_SECONDS):
                    return


class _IsolatedPython(_Isolated, PythonChild):
    def __init__(self, heartbeat: Callable[[], None], sandbox: Sandbox) -> None:
        self._jobs, self._has_run = deque[Job](), False
        super().__init__(heartbeat, sandbox)

    def send(self, jobs: list[Job]) -> None:
        self._jobs += jobs
        super().send([self._with_observer_inside(job) for job in jobs])

    def _with_observer_inside(self, job: Job) -> Job:
        if job.observer is None:
            return job
        copy = self.folder / f"observer-{job.observer.path.name}"
        copy.write_bytes(job.observer.path.read_bytes())
        _hand_over(copy)
        return job._replace(observer=replace(job.observer, path=copy))

    def outcome(self, limits: Limits) -> Outcome:
        try:
            outcome = super().outcome(limits)
        except (LookupError, RecursionError):
            outcome = None
        job = self._jobs.popleft()
        if outcome is None or not _is_well_formed(outcome, job):
            self.is_spent = True
            return Outcome("crashed")
        if self._has_run and self.loading_seconds > FREE_LOADING_SECONDS:
            outcome.seconds += self.loading_seconds - FREE_LOADING_SECONDS
            if outcome.seconds > limits.seconds:
                self.is_spent = True
                return Outcome("time", outcome.seconds)
        self._has_run = True
        return outcome


def _is_well_formed(outcome: Outcome, job: Job) -> bool:
    """Whether child.py could have sent it. The judge relies on these types, and on lines that exist."""

    def is_place(file: object = None, line: object = None, function: object = None, *others: object) -> bool:
        is_typed = isinstance(file, str) and isinstance(line, int) and isinstance(function, str)
        return is_typed and not others and file in job.program.sources

    failure, texts = outcome.failure, [outcome.printed, outcome.returned_text, outcome.stderr, outcome.log]
    texts += [failure.kind, failure.message] if failure else []
    is_series = isinstance(job.given, list) and outcome.ending == "finished" and outcome.status is None
    with suppress(TypeError, ValueError):
        return (
            outcome.ending in get_args(Ending)
            and not outcome.is_costly
            and all(isinstance(text, str) for text in texts)
            and isinstance(outcome.status, int | None)
            and all(isinstance(line, int) and isinstance(count, int) for line, count in outcome.steps)
            and (failure is None or all(is_place(*frame) for frame in failure.frames))
            and (not is_series or (type(outcome.returned), len(outcome.returned)) == (list, len(job.given)))
        )
    return False


def _family(pid: int) -> list[int]:
    """A process and all its descendants."""
    family = [pid]
    for member in family:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{member}/task"):  # noqa: PTH208 (this runs 20 times a second)
                with suppress(OSError):
                    family += map(int, Path(f"/proc/{member}/task/{thread}/children").read_bytes().split())
    return family


def _hand_over(*paths: Path) -> None:
    """Let the user inside have these. Root has no special rights there, and comes in by its group."""
    if user := own_user():
        for path in paths:
            os.chown(path, user, -1)
            path.chmod(0o750)


def _unpack(archive: IO[bytes], folder: Path) -> None:
    """Only ordinary files come out of a build, and only into its folder."""
    with suppress(tarfile.TarError, OSError, ValueError), tarfile.open(fileobj=archive, mode="r:") as members:
        for member in members:
            name = PurePosixPath(member.name)
            is_inside = not name.is_absolute() and ".." not in name.parts
            if (
                is_inside
                and member.isreg()
                and not member.issparse()
                and (file := members.extractfile(member))
            ):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(file.read())
                (folder / name).chmod(0o700)
