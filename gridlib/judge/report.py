"""The result of a check, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gridlib.judge.examiner import Attempt, Verdict
from gridlib.judge.scaling import Timing
from gridlib.problems import Problem
from gridlib.problems.mistakes import Mistake
from gridlib.problems.shapes import Family
from gridlib.running import Program
from gridlib.running.programs import Place


@dataclass(frozen=True, kw_only=True)
class Report:
    problem: Problem
    program: Program
    failure: Attempt | None = None
    """The smallest failure that was found."""
    cause: Mistake | None = None
    family: Family | None = None
    """The growing family on which the program was too slow."""
    timings: Sequence[Timing] = field(default=(), repr=False)
    """The growth on that family; or, if the program passed, its slowest run alone."""
    largest_tried: tuple[int, int] = (0, 0)
    """The shape of the largest grid that an accepted program answered."""
    tried: int = 0
    """How many small and medium inputs the program was given."""
    dropped: int = 0
    """On how many others the solution of an inferred problem failed."""
    to_look_up: Sequence[str] = ()
    """In a stress test, rules that the failing input breaks. No difference was found within them."""
    endless_loop: Place | None = None
    changed_globals: Sequence[str] = ()
    """The variables in which a function keeps something from one call to the next."""

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else "accepted"

    @property
    def mistake(self) -> str | None:
        return self.cause.name if self.cause else None

    @property
    def grid(self) -> list[list[Any]] | None:
        """The grid on which it fails. Of several cases, that is the last."""
        return [row[:] for row in self.failure.test.cases[-1].grid] if self.failure else None

    @property
    def is_unreadable(self) -> bool:
        """Whether it failed before it could look at any input."""
        return self.failure is not None and self.failure.symptom in UNREADABLE


UNREADABLE = ("SyntaxError", "IndentationError", "TabError", "unbuilt")
