"""What a run may use, and how it ended."""

from dataclasses import dataclass
from typing import Any, Literal

Ending = Literal["finished", "raised", "exited", "crashed", "time", "memory", "output"]


@dataclass(frozen=True)
class Limits:
    """A run is stopped when it passes any of these."""

    seconds: float = 2.0
    """CPU time, so that a busy machine changes nothing."""
    megabytes: int = 1024
    output_megabytes: int = 16
    complaint_megabytes: int = 256
    """Standard error gets more room: a right program may log every step."""

    @property
    def waiting_seconds(self) -> float:
        """How long a program may sleep or wait, which costs no CPU time."""
        return 3 + self.seconds


@dataclass(frozen=True)
class Failure:
    """An exception that the learner's code did not catch."""

    kind: str
    message: str
    frames: tuple[tuple[str, int, str], ...]
    """The learner's own frames, outermost first: file name, line number and function."""


@dataclass(frozen=True)
class Outcome:
    """How one run ended.

    "exited" is a function that called `exit()`, or a program that ended with a status other than 0.
    "crashed" is the death of the interpreter. "time", "memory" and "output" name the limit that was passed.
    """

    ending: Ending
    seconds: float
    printed: str = ""
    returned: Any = None
    """What a function returned, as JSON would carry it: tuples and arrays have become lists."""
    returned_text: str = ""
    """The start of its repr, in an observed run."""
    failure: Failure | None = None
    status: int | None = None
    complaints: str = ""
    """The end of what went to standard error."""
    log: str = ""
    """What an observer wrote, up to the moment that the run ended."""
