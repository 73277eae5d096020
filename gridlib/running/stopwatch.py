"""Time code that runs in this very interpreter, and stop it at its limit.

A browser's worker calls `tick` many times a second, as a signal handler. Only a long call into C escapes it.
So each stopwatch tells the page what starts, and the page ends a worker that falls silent.
"""

import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, Protocol, Self, cast

from gridlib.running.outcome import Ending

ORDINARY_SECONDS = 0.017
"""What `_yardstick` takes on an ordinary computer."""
PAUSE_SECONDS = 1
"""A longer gap between two ticks may be a browser that was not running at all."""
NEAREST_FRAMES = 200
TOOL = 4
"""A number that `sys.monitoring` leaves free."""


class Page(Protocol):
    """What the worker offers of the page that started it."""

    def announce(self, key: int | None, seconds: float) -> None:
        """Say what runs now, and how long it may take on the clock. None is the library's own work."""

    def wants_stop(self) -> bool:
        """Whether the reader has pressed Stop. To ask is also a sign of life."""


class Overrun(BaseException):
    """Ends code that has passed a limit."""


page = cast(Page, None)
"""The worker sets this as it starts."""
_running: "list[Stopwatch]" = []
_is_ticking = False
_samples = deque[float](maxlen=3)
_measured_at = -float("inf")


class Stopwatch:
    """Times one run, in the seconds of an ordinary computer. A slow browser therefore calls nothing slow."""

    def __init__(self, key: int, filenames: Collection[str], limit: float, *, own_only: bool = False) -> None:
        """`filenames` are those of the code. With `own_only`, its calls of the library take no time."""
        self.key, self.filenames, self.limit, self.own_only = key, filenames, limit, own_only
        self.has_flooded: Callable[[], bool] = lambda: False
        self.passed_limit: Ending | None = None
        self._last: float | None = None
        self._elapsed = self._pause = self._loading = 0.0
        self._slowness = fmean(_slowness_samples(newer_than=3))
        self._trapped: set[CodeType] = set()
        self._caller: FrameType | None = None
        self._has_raised = False

    def __enter__(self) -> Self:
        self._caller = sys._getframe(1)
        _running.append(self)
        self._announce()
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()
        _running.pop()
        self._caller = None
        if _running:
            _running[-1]._announce()
            _running[-1].start()
        else:
            page.announce(None, 0)

    def _announce(self) -> None:
        page.announce(self.key, self.limit * self._slowness)

    def start(self) -> None:
        self._last = perf_counter()

    def stop(self) -> None:
        self._check_limits()
        self._last = None
        while self._trapped:
            _monitoring().set_local_events(TOOL, self._trapped.pop(), 0)

    def note_loading(self, seconds: float) -> None:
        """Importing a library does not count against the limit. The time is infinite while one loads."""
        self._loading = seconds

    @property
    def seconds(self) -> float:
        """The time of the code, without its one longest pause."""
        return (self._elapsed - self._pause) / self._slowness

    def since(self, moment: float) -> float:
        """The time since a reading of `perf_counter`."""
        return (perf_counter() - moment) / self._slowness

    def _check_limits(self) -> None:
        if self._last is None:
            return
        gap = perf_counter() - self._last
        self._elapsed += gap
        self._pause = max(self._pause, gap * (gap > PAUSE_SECONDS * self._slowness))
        if not self.passed_limit and self._is_over_time():  # The computer may have become busy.
            self._slowness = max(self._slowness, _slowness_samples(newer_than=1)[-1])
        if not self.passed_limit:
            self.passed_limit = "output" if self.has_flooded() else "time" if self._is_over_time() else None
        self.start()

    def _is_over_time(self) -> bool:
        return self.seconds - self._loading / self._slowness > self.limit

    def look(self, frame: FrameType | None, must_stop: bool) -> None:
        """Count the time, and raise in the code if it has to end."""
        if self._last is None:
            return
        nearest = list(islice(_frames(frame, self._caller), NEAREST_FRAMES))
        if self.own_only and self._is_in_library(nearest):
            self.start()
            if must_stop:
                raise KeyboardInterrupt
            return
        self._check_limits()
        own = {one.f_code for one in nearest if one.f_code.co_filename in self.filenames}
        if own and (self.passed_limit or must_stop):
            if self._has_raised:
                self._trap(own)
            self._has_raised = True
            raise Overrun

    def _is_in_library(self, frames: list[FrameType]) -> bool:
        for frame in frames:
            if frame.f_code.co_filename in self.filenames:
                return False
            if str(frame.f_globals.get("__name__")).startswith("gridlib."):
                break
        return True

    def _trap(self, codes: set[CodeType]) -> None:
        """A bare `except:` has caught the exception. From now on every line raises, that one too."""
        monitoring = _monitoring()
        with suppress(ValueError):  # It is ours already.
            monitoring.use_tool_id(TOOL, "gridlib")
        for event in (monitoring.events.LINE, monitoring.events.JUMP):
            monitoring.register_callback(TOOL, event, _overrun)
        self._trapped |= codes
        for code in codes:
            monitoring.set_local_events(TOOL, code, monitoring.events.LINE | monitoring.events.JUMP)


def tick(_signal: int, frame: FrameType | None) -> None:
    """The signal handler."""
    global _is_ticking
    must_stop = page.wants_stop()
    if _running and not _is_ticking and frame and frame.f_globals is not globals():
        _is_ticking = True
        try:
            _running[-1].look(frame, must_stop)
        except RecursionError:  # The code is near its limit, and will meet it by itself.
            pass
        finally:
            _is_ticking = False


def check_stop() -> None:
    """Raise KeyboardInterrupt if the reader has pressed Stop."""
    if page.wants_stop():
        raise KeyboardInterrupt


def _slowness_samples(*, newer_than: float) -> deque[float]:
    """How many times slower this Python was than an ordinary computer's. The last one is at most so old."""
    global _measured_at
    if perf_counter() - _measured_at > newer_than:
        _measured_at = perf_counter()
        _yardstick()
        _samples.append(max(1, (perf_counter() - _measured_at) / ORDINARY_SECONDS))
        _measured_at = perf_counter()
    return _samples


def _yardstick(side: int = 170) -> None:
    """A flood fill, which is the kind of work that is to be timed."""
    seen, queue = [[False] * side for _row in range(side)], deque([(0, 0)])
    while queue:
        row, column = queue.popleft()
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if 0 <= row + down < side and 0 <= column + right < side and not seen[row + down][column + right]:
                seen[row + down][column + right] = True
                queue.append((row + down, column + right))


def _frames(frame: FrameType | None, outer: FrameType | None) -> Iterator[FrameType]:
    """From the innermost outwards, up to `outer` and without it."""
    while frame and frame is not outer:
        yield frame
        frame = frame.f_back


def _overrun(*_place: object) -> None:
    raise Overrun


def _monitoring() -> Any:
    """It came with Python 3.12. A browser's Python has it, but the one that checks the types may not."""
    return vars(sys)["monitoring"]
