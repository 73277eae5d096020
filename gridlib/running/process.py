"""A child process with a scratch folder of its own, watched from outside and removed without trace."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

import psutil

from gridlib.language import _
from gridlib.running.outcome import Ending, Limits
from gridlib.running.programs import NO_GRIDLIB, STACK_BYTES, ProgramError

POLL_SECONDS = 0.02
CLOCK_TICK = 0.016  # seconds: the coarsest step of a CPU clock, which is Windows'
LOADING_SECONDS = 6  # at most, for importing libraries, or for Numba to compile
# What programs need in order to start. Every other variable is the user's own business.
KEPT_VARIABLES = ("PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC", "JAVA_HOME", "LD_LIBRARY_PATH")
# A new shell may raise the limit where a running Python may not, as on macOS. It then becomes the program.
DEEP_STACK = (
    "/bin/sh",
    "-c",
    f'ulimit -s {STACK_BYTES // 1024} 2>&- || ulimit -s "$(ulimit -Hs)"; exec "$@"',
    "sh",
)


class Event(NamedTuple):
    """What ended a wait: a line from the child, a limit, or else the child's own end."""

    time: float
    line: bytes | None = None
    limit: Ending | None = None
    seconds: float = 0
    """How long the child worked during the wait."""


class Process:
    """The child starts in the empty folder `work`. Its input and output are files beside that folder."""

    def __init__(self, heartbeat: Callable[[], None]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="gridlib-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self.work = self.folder / "work"
        self.work.mkdir()
        # First on the child's module path, this file hides the real package.
        (self.folder / "gridlib.py").write_text(NO_GRIDLIB, encoding="utf-8")
        for name in ("input", "output", "stderr", "log"):
            (self.folder / name).touch()
        self.popen: subprocess.Popen[bytes] | None = None
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.requests: SimpleQueue[bytes] = SimpleQueue()
        """What to write to the child's pipe. A thread does that, since a busy child may never read it."""
        self._heartbeat = heartbeat
        self._family: set[psutil.Process] = set()
        self._polls = 0

    def start(
        self, words: Sequence[str], stdin: IO[bytes] | int, stdout: IO[bytes] | int, built: Path | None = None
    ) -> None:
        """`built` is the folder that holds a command's own files."""
        environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(self.work))
        environment |= {"PYTHONPATH": str(self.folder), "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
        environment["JDK_JAVA_OPTIONS"] = f"-Xss{STACK_BYTES}"
        # A pool of spinning threads would count as the program's own CPU time.
        environment |= {"OPENBLAS_NUM_THREADS": "1", "LANG": "C.UTF-8"}
        environment |= {"CLASSPATH": str(built)} if built else {}
        with (self.folder / "stderr").open("ab") as stderr:
            try:
                self.popen = self._launch(
                    words if sys.platform == "win32" else [*DEEP_STACK, *words],
                    built,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=self.work,
                    env=environment,
                    start_new_session=True,
                )
            except OSError as error:
                message = _("cannot run {name}: {cause}")
                raise ProgramError(message.format(name=Path(words[0]).name, cause=error.strerror)) from None
        threading.Thread(target=_listen, args=(self.popen, self.events, self._lines), daemon=True).start()
        if self.popen.stdin:
            threading.Thread(target=_feed, args=(self.popen.stdin, self.requests), daemon=True).start()

    def _launch(self, words: Sequence[str], built: Path | None, **options: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(words, **options)

    def _lines(self, pipe: IO[bytes]) -> Iterable[bytes]:
        return pipe

    def build(self, words: Sequence[str], limits: Limits) -> Event:
        """Run a command that makes files in `work`. All that it says goes to `stderr`."""
        with (self.folder / "stderr").open("ab") as messages:
            self.start(words, subprocess.DEVNULL, messages)
        return self.wait(time.perf_counter(), limits)

    def wait(self, since: float, limits: Limits) -> Event:
        """The next event of a run that began at `since`.

        The work is the time on the clock, less whatever the CPU clock shows that the child did not use.
        So a short run is timed finely, and a long one rightly on a busy machine.
        """
        seconds = idle = allowance = 0.0
        first_used, checkpoint, polled = None, (0.0, 0.0), since
        while True:
            with suppress(Empty):
                event = self.events.get(timeout=POLL_SECONDS)
                return event._replace(seconds=seconds + max(0, event.time - polled))
            self._heartbeat()
            used, memory = self._usage()
            polled = time.perf_counter()
            if first_used is None:  # Quick runs never pay for a measurement.
                first_used, checkpoint = used, (polled, used)
            seconds = min(polled - since, used - first_used + POLL_SECONDS + CLOCK_TICK)
            if polled - checkpoint[0] >= 1:
                idle += used - checkpoint[1] < 0.02
                checkpoint = polled, used
            allowance = self._loading_seconds() or allowance  # The note is gone just before the reply comes.
            passed: dict[Ending, bool] = {
                "memory": memory > limits.megabytes * 2**20,
                "output": self.has_flooded(limits),
                "time": seconds > limits.seconds + allowance,
                "waiting": idle > limits.waiting_seconds,
            }
            if any(passed.values()):
                return Event(polled, limit=max(passed, key=passed.__getitem__), seconds=seconds)

    def _loading_seconds(self) -> float:
        try:
            return min(LOADING_SECONDS, float(self.read("loading", most=30)))
        except ValueError:  # The child is just writing it.
            return LOADING_SECONDS
        except OSError:
            return 0

    def read(self, name: str, *, most: int) -> str:
        """The last `most` bytes of one of the child's files, as text."""
        with (self.folder / name).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return file.read().decode("utf-8", "replace").replace("\r\n", "\n")

    def has_flooded(self, limits: Limits) -> bool:
        printed, logged = ((self.folder / name).stat().st_size / 2**20 for name in ("output", "stderr"))
        return printed > limits.output_megabytes or logged > limits.stderr_megabytes

    def close(self) -> None:
        """End the child and all that it started, and delete the folder."""
        if self.popen:
            self._meet_family()
            for member in self._family:
                with suppress(psutil.Error):
                    member.kill()
            if sys.platform != "win32":  # Here even orphans can be found, by their process group.
                with suppress(OSError):
                    os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
            self.requests.put(b"")
            self.popen = None
        self._scratch.cleanup()

    def _meet_family(self) -> None:
        if self.popen and self.popen.returncode is None:
            with suppress(psutil.Error):
                child = psutil.Process(self.popen.pid)
                self._family.update([child, *child.children(recursive=True)])

    def _usage(self) -> tuple[float, int]:
        """CPU seconds and bytes of memory, summed over the child and its descendants."""
        if self._polls % 5 == 0:  # Finding descendants means reading about every process of the machine.
            self._meet_family()
        self._polls += 1
        seconds, memory = 0.0, 0
        for member in self._family:
            with suppress(psutil.Error):
                times = member.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                memory += member.memory_info().rss
        return seconds, memory


def _feed(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    with suppress(OSError), pipe:  # A dead child is noticed when its reply is due.
        while request := requests.get():
            pipe.write(request)
            pipe.flush()


def _listen(
    popen: subprocess.Popen[bytes], events: SimpleQueue[Event], lines: Callable[[IO[bytes]], Iterable[bytes]]
) -> None:
    if popen.stdout:
        with popen.stdout:
            for line in lines(popen.stdout):
                events.put(Event(time.perf_counter(), line))
    popen.wait()
    events.put(Event(time.perf_counter()))
