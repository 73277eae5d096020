"""Say what a check is doing, once it has taken more than a second."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A function to call with the current stage. The line is gone at the end."""
    write, start, last = _writer(), time.monotonic(), ""

    def update(stage: str) -> None:
        nonlocal last
        seconds = int(time.monotonic() - start)
        line = f"{stage} ... {seconds} s"
        if seconds >= QUIET_SECONDS and line != last:
            write(last := line)

    try:
        yield update
    finally:
        if last:
            write("")


def _writer() -> Callable[[str], object]:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if hasattr(shell, "kernel"):
        # Made even if it stays empty, so that a notebook has the same outputs on a slow machine.
        place = sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)
        return lambda line: place.update({"text/plain": line}, raw=True)
    if sys.stderr.isatty():
        return lambda line: print(f"\r{line:78}\r", end="", file=sys.stderr, flush=True)
    return lambda line: None
