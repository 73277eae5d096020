"""A child process with a scratch folder of its own, watched from outside and removed without trace."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

from gridlib.running.outcome import Ending, Limits

POLL_SECONDS = 0.02
COMPILING_SECONDS = 6  # for code that calls Numba, as gridlib.label does on a large grid
STACK_MEGABYTES = 512
_STACK_LOCK = threading.Lock()
# What programs need in order to start. Every other variable is the user's own business.
KEPT_VARIABLES = ("PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC", "JAVA_HOME", "LD_LIBRARY_PATH")
NO_GRIDLIB = 'raise ModuleNotFoundError("a submitted program cannot import gridlib", name="gridlib")\n'


class Process:
    """The child starts in the empty folder `work`. Its input and output are files beside that folder."""

    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="gridlib-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self.work = self.folder / "work"
        self.work.mkdir()
        # First on the child's module path, this file hides the real package.
        (self.folder / "gridlib.py").write_text(NO_GRIDLIB, encoding="utf-8")
        for name in ("input", "output", "complaints", "log"):
            (self.folder / name).touch()
        self.popen: subprocess.Popen[bytes] | None = None
        self.seconds = 0.0
        self._family: set[psutil.Process] = set()

    def start(
        self, words: Sequence[str], stdin: IO[bytes] | int, stdout: IO[bytes] | int, **variables: str
    ) -> subprocess.Popen[bytes]:
        environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(self.work))
        environment |= {"PYTHONPATH": str(self.folder), "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
        environment["JDK_JAVA_OPTIONS"] = f"-Xss{STACK_MEGABYTES}m"
        # A pool of spinning threads would count as the program's own CPU time.
        environment |= {"OPENBLAS_NUM_THREADS": "1", "LANG": "C.UTF-8"} | variables
        with (self.folder / "complaints").open("ab") as stderr, _deep_stack():
            self.popen = subprocess.Popen(
                words,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=self.work,
                env=environment,
                start_new_session=True,
            )
        return self.popen

    def watch(self, is_done: Callable[[float], bool], limits: Limits) -> Ending | None:
        """Wait until `is_done(timeout)`, or return the name of the first limit that is passed."""
        self.seconds = waited = 0.0
        start = None  # measured late, so that quick runs never pay for a measurement
        while not is_done(POLL_SECONDS):
            used, memory = self._usage()
            now = time.monotonic()
            if start is None:
                start, checkpoint = used, (now, used)
            self.seconds = max(self.seconds, used - start + POLL_SECONDS)
            if now - checkpoint[0] >= 1:
                waited += used - checkpoint[1] < 0.02
                checkpoint = now, used
            if memory > limits.megabytes * 2**20:
                return "memory"
            if self._has_flooded(limits):
                return "output"
            allowance = COMPILING_SECONDS * (self.folder / "compiling").exists()
            if self.seconds > limits.seconds + allowance or waited > limits.waiting_seconds:
                return "time"
        return "output" if self._has_flooded(limits) else None

    def read(self, name: str, *, most: int) -> str:
        """The last `most` bytes of one of the child's files, as text."""
        with (self.folder / name).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - most))
            return file.read().decode("utf-8", "replace").replace("\r\n", "\n")

    def close(self) -> None:
        """End the child and all that it started, and delete the folder."""
        if self.popen:
            self._meet_family()
            for member in self._family:
                with suppress(psutil.Error):
                    member.kill()
            if sys.platform != "win32":  # here even orphans can be found, by their process group
                with suppress(OSError):
                    os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
            if self.popen.stdin:
                with suppress(OSError):
                    self.popen.stdin.close()
            self.popen = None
        self._scratch.cleanup()

    def _has_flooded(self, limits: Limits) -> bool:
        printed, logged = ((self.folder / name).stat().st_size / 2**20 for name in ("output", "complaints"))
        return printed > limits.output_megabytes or logged > limits.complaint_megabytes

    def _meet_family(self) -> None:
        if self.popen and self.popen.returncode is None:
            with suppress(psutil.Error):
                child = psutil.Process(self.popen.pid)
                self._family.update([child, *child.children(recursive=True)])

    def _usage(self) -> tuple[float, int]:
        """CPU seconds and bytes of memory, summed over the child and its descendants."""
        self._meet_family()
        seconds, memory = 0.0, 0
        for member in self._family:
            with suppress(psutil.Error):
                times = member.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                memory += member.memory_info().rss
        return seconds, memory


@contextmanager
def _deep_stack() -> Iterator[None]:
    """Let a child inherit room for a recursive fill in C++, as judges do. On Windows the linker decides."""
    if sys.platform == "win32":
        yield
    else:
        import resource

        with _STACK_LOCK:
            soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
            wanted = STACK_MEGABYTES * 2**20
            with suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_STACK, (allowed, hard))
            try:
                yield
            finally:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))
