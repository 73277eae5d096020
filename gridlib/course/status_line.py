"""Say what a check is doing, once it has taken more than a second."""

import sys
import time
from collections.abc import Callable
from typing import Self

from gridlib.language import N_, _
from gridlib.language.width import ljust

QUIET_SECONDS = 1
STAGES = {
    "preparing": N_("Making the tests for this problem, which happens only once ... {seconds} s"),
    "inferring": N_("Working out the form of the input ... {seconds} s"),
    "small": N_("Trying small grids ... {seconds} s"),
    "large": N_("Trying large grids ... {seconds} s"),
    "shrinking": N_("Looking for a smaller grid that fails ... {seconds} s"),
    "naming": N_("Looking for the cause ... {seconds} s"),
    "repairing": N_("Looking for the line ... {seconds} s"),
}


class StatusLine:
    """A line of text that is gone at the end."""

    def __init__(self, write: Callable[[str], object] | None = None) -> None:
        self._write, self._start = write or _writer(), time.monotonic()
        self._stage, self._last = "small", ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._last:
            self._write("")

    def begin(self, stage: str) -> None:
        self._stage = stage

    def beat(self) -> None:
        seconds = int(time.monotonic() - self._start)
        line = _(STAGES[self._stage]).format(seconds=seconds)
        if seconds >= QUIET_SECONDS and line != self._last:
            self._last = line
            self._write(line)


def on_terminal(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{ljust(line, 78)}\r", end="", file=sys.stderr, flush=True)


def _writer() -> Callable[[str], object]:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not hasattr(shell, "kernel"):
        return on_terminal
    # It is made even if it stays empty, so that a notebook has the same outputs on a slow machine.
    place = sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)
    return lambda line: place.update({"text/plain": line}, raw=True)
