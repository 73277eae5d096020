"""Time a program against the plain solution on growing grids.

A program is too slow on a grid when its CPU time passes one second plus MARGIN times the plain solution's.
That forgives a poor constant and a slow machine alike. A compiled program can hide a quadratic algorithm
within that margin, so a program that falls far behind at two doublings in a row is too slow as well.
"""

from collections import defaultdict
from dataclasses import dataclass

from gridlib.judge.cases import SMALL_SIDE, Step
from gridlib.judge.references import References
from gridlib.judge.trying import MARGIN, Attempt, Examiner
from gridlib.problems.patterns import Family

ALLOWANCE_SECONDS = 1
FALLING_BEHIND = 2.5
"""How much a doubling may raise the ratio of the two times. For a quadratic algorithm it rises fourfold."""
MEASURABLE_SECONDS = 0.05
EARLY_SIDE = 40
"""A program that is too slow at this side or below is timed again, one side at a time."""


@dataclass(frozen=True)
class Timing:
    side: int
    seconds: float
    """Without the time that the program needs for even the smallest grid."""
    plain_seconds: float
    was_stopped: bool

    @property
    def ratio(self) -> float:
        return self.seconds / max(self.plain_seconds, 0.001)


class Climb:
    """A program's way up the ladder of growing grids."""

    def __init__(self, examiner: Examiner, references: References) -> None:
        self.examiner, self.references = examiner, references
        self.timings: dict[Family, list[Timing]] = defaultdict(list)
        self.failed_at: Step | None = None

    def attempt(self, step: Step) -> Attempt | None:
        """The result on one step, or None if the problem does not allow its grid."""
        reference = self.references[step]
        if reference is None:
            return None
        timings = self.timings[step.family]
        seconds = ALLOWANCE_SECONDS + _margin(timings) * reference.seconds
        attempt = self.examiner.run(reference.grid, reference.expected, seconds=seconds)
        net = max(0, attempt.outcome.seconds - self.examiner.overhead)
        timings.append(Timing(step.side, net, reference.seconds, attempt.verdict == "slow"))
        if attempt.verdict == "slow":
            self.failed_at = step
        return attempt

    def narrowed(self, slow: Attempt) -> Attempt:
        """The first side at which an early failure shows. Doubling says nothing about how that came."""
        step = self.failed_at
        self.references.drop_pending()
        if step is None or step.side > EARLY_SIDE:
            return slow
        timings = self.timings[step.family]
        stopped, has_time = timings.pop(), self.examiner.budget(6)
        timings.clear()
        for side in range(SMALL_SIDE, step.side):
            attempt = self.attempt(Step(step.family, side)) if has_time() else None
            if attempt and attempt.verdict == "slow":
                return attempt
        timings.append(stopped)
        return slow

    @property
    def growth(self) -> list[Timing]:
        """The timings of the family on which the program was too slow."""
        return self.timings[self.failed_at.family] if self.failed_at else []

    def is_far_quicker_on(self, family: Family) -> bool:
        """Than where it was stopped, at the same size."""
        stopped = self.growth[-1]
        reference = self.references[Step(family, stopped.side)]
        if reference is None:
            return False
        seconds = stopped.seconds / 3
        attempt = self.examiner.run(reference.grid, reference.expected, seconds=seconds)
        return attempt.got is not None and attempt.outcome.seconds - self.examiner.overhead < seconds


def _margin(timings: list[Timing]) -> float:
    if len(timings) >= 2:
        before, last = timings[-2:]
        has_doubled = last.side >= 2 * before.side - 1
        if has_doubled and last.seconds > MEASURABLE_SECONDS and last.ratio > FALLING_BEHIND * before.ratio:
            return min(MARGIN, FALLING_BEHIND * max(last.ratio, 1))
    return MARGIN
