"""What a run may use, and how it ended."""

from dataclasses import dataclass, field
from typing import Any, Literal

Ending = Literal[
    "finished", "raised", "exited", "crashed", "unbuilt", "time", "waiting", "steps", "memory", "output"
]


@dataclass(frozen=True)
class Limits:
    """A run is stopped when it passes any of these."""

    seconds: float = 2.0
    """CPU time, so that a busy machine changes nothing."""
    megabytes: int = 1024
    output_megabytes: int = 16
    stderr_megabytes: int = 256
    """Standard error gets more room: a right program may log every step."""
    steps: int | None = None
    """How often the body of any one loop, branch or function of a script may start. None counts nothing."""
    recursion_limit: int | None = None
    """The highest that Python code can set. None allows any."""

    @property
    def waiting_seconds(self) -> float:
        """How long a program may sleep or wait, which costs no CPU time."""
        return 2 + self.seconds


@dataclass(frozen=True)
class Failure:
    """An exception that the learner's code did not catch."""

    kind: str
    message: str
    frames: tuple[tuple[str, int, str], ...]
    """The learner's own frames, outermost first: file name, line number and function."""


@dataclass
class Outcome:
    """How one run ended.

    "exited" is a function that called `exit()`, or a program that ended with a status other than 0.
    "crashed" is the death of the process, and "unbuilt" a program that does not compile.
    The other endings name the limit that was passed.
    """

    ending: Ending
    seconds: float = 0
    printed: str = ""
    returned: Any = None
    """What a function returned, as JSON would carry it: tuples and arrays have become lists."""
    returned_text: str = ""
    """The start of its repr, in an observed run."""
    failure: Failure | None = None
    status: int | None = None
    stderr: str = ""
    """The end of what went to standard error, if the run did not finish."""
    steps: list[tuple[int, int]] = field(default_factory=list)
    """Under a limit on steps: the line of each loop, branch and function, and how often its body started."""
    log: str = ""
    """What an observer wrote, up to the moment that the run ended."""
    is_costly: bool = False
    """Whether the run took the judge's own interpreter with it, as it can in a browser."""

    @property
    def was_stopped(self) -> bool:
        return self.ending in ("time", "waiting", "steps", "memory", "output")
