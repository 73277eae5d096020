"""Partial credit. A check ends at the first failure, so the other groups of tests are tried after it."""

from contextlib import closing
from math import inf, prod
from typing import Generic, NamedTuple, TypeVar

from gridlib.judge.checking import Check
from gridlib.judge.examiner import Attempt, Examiner
from gridlib.judge.report import Report
from gridlib.judge.scaling import ScalingTest, Timing
from gridlib.judge.suite import MEDIUM_SIDE, LargeTest, Tests

MOST_SMALL_CELLS = MEDIUM_SIDE**2
SMALL_SECONDS = 2.0
MOST_STOPS = 2
"""A run that has to be stopped takes seconds."""
T = TypeVar("T")


class Groups(NamedTuple, Generic[T]):
    """One value for each group of tests."""

    small: T
    large: T
    fast: T


USUAL_POINTS = Groups(40, 40, 20)
NO_GROUP = Groups(False, False, False)


def examine(tests: Tests, examiner: Examiner) -> tuple[Report, Groups[bool]]:
    """The report of a check, and which groups the program passes."""
    check = Check(tests, examiner)
    check.scaling = scaling = _Scaling(examiner, tests)
    report = check.report()
    if report.failure is None:
        return report, Groups(True, True, True)
    if report.is_unreadable:
        return report, NO_GROUP
    is_small = report.failure.test.cells <= MOST_SMALL_CELLS
    small = (scaling.has_failed or not is_small) and _passes_small(tests, examiner)
    if report.verdict != "slow" and not is_small:
        return report, Groups(small, False, False)
    is_right, is_fast = _on_large(scaling, report.failure if report.verdict == "slow" else None, small)
    return report, Groups(small, is_right, is_right and is_fast)


class _Scaling(ScalingTest):
    """It runs no test twice."""

    def __init__(self, examiner: Examiner, tests: Tests) -> None:
        super().__init__(examiner, tests)
        self.attempts: dict[LargeTest, Attempt | None] = {}

    def attempt(self, stored: LargeTest) -> Attempt | None:
        if stored not in self.attempts:
            self.attempts[stored] = super().attempt(stored)
        return self.attempts[stored]

    def slowest(self) -> list[Timing]:
        """A grade does not need the time of a program that is fast enough."""
        return []


def _passes_small(tests: Tests, examiner: Examiner) -> bool:
    for some, at_least in (tests.first, len(tests.first)), (tests.medium, 10), (tests.small(), 10):
        small = [test for test in some if test.cells <= MOST_SMALL_CELLS]
        while True:
            with closing(examiner.attempts(small, seconds=SMALL_SECONDS / 2, at_least=at_least)) as attempts:
                failure = next((attempt for attempt in attempts if not attempt.passed), None)
            if failure is None:
                break
            if not examiner.confirmed(failure).passed:
                return False
    return True


def _on_large(scaling: _Scaling, slow: Attempt | None, is_right_on_small: bool) -> tuple[bool, bool]:
    """Whether it is right on the large tests, and whether it finishes them all.

    A program that is too slow is judged on those that it does finish, if it is right on small inputs.
    """
    suite = scaling.tests.suite
    # Some problems have no input that is really large.
    large = [one for one in suite.large if prod(one.shape) > MOST_SMALL_CELLS] or suite.large
    stops, too_many_cells, has_answered = int(bool(slow)), slow.test.cells if slow else inf, False
    for stored in sorted(large, key=lambda one: (one not in scaling.attempts, prod(one.shape), one.seconds)):
        if stops and not is_right_on_small:
            return False, False
        if stored not in scaling.attempts and (prod(stored.shape) >= too_many_cells or stops >= MOST_STOPS):
            continue
        attempt = scaling.attempt(stored)
        if attempt and attempt.verdict == "slow":
            stops += prod(stored.shape) < too_many_cells
            too_many_cells = min(too_many_cells, prod(stored.shape))
        elif attempt and not scaling.examiner.confirmed(attempt).passed:
            return False, False
        elif attempt:
            has_answered = True
    is_right = has_answered if large else is_right_on_small
    return is_right and (is_right_on_small or not stops), not stops
