"""Partial credit. A check ends at the first failure, so the other groups of tests are tried after it."""

from contextlib import closing
from math import prod
from typing import Generic, NamedTuple, TypeVar

from gridlib.judge.checking import Check
from gridlib.judge.examiner import Attempt, Examiner
from gridlib.judge.report import Report
from gridlib.judge.scaling import ScalingTest, Timing
from gridlib.judge.suite import MEDIUM_SIDE, LargeTest, Tests

MOST_SMALL_CELLS = MEDIUM_SIDE**2
SMALL_SECONDS = 0.5
SLOW_SECONDS = 1.0
"""How much longer a program that is too slow may work on large tests."""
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
    if report.verdict == "slow" and small:
        return report, Groups(True, _is_right_while_it_lasts(scaling), False)
    large = is_small and not scaling.has_failed and _passes_large(scaling)
    return report, Groups(small, large, large)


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
            with closing(examiner.attempts(small, seconds=SMALL_SECONDS, at_least=at_least)) as attempts:
                failure = next((attempt for attempt in attempts if not attempt.passed), None)
            if failure is None:
                break
            if not examiner.confirmed(failure).passed:
                return False
    return True


def _passes_large(scaling: _Scaling) -> bool:
    """Whether it is right, and in time, on them all. Those with a known result come first."""
    large = sorted(_large(scaling.tests), key=lambda stored: stored not in scaling.attempts)
    return bool(large) and all(
        attempt.verdict != "slow" and scaling.examiner.confirmed(attempt).passed
        for attempt in filter(None, map(scaling.attempt, large))
    )


def _is_right_while_it_lasts(scaling: _Scaling) -> bool:
    """Whether a slow program answers some large tests, and all of those rightly. The smallest come first."""
    examiner, large = scaling.examiner, _large(scaling.tests)
    answered = [
        attempt.passed for stored in large if (attempt := scaling.attempts.get(stored)) and attempt.got
    ]
    has_time = examiner.budget(SLOW_SECONDS)
    for stored in (stored for stored in large if stored not in scaling.attempts):
        if has_time() and (test := scaling.tests.large(stored)):
            attempt = examiner.run(test, seconds=SLOW_SECONDS, digest=stored.digest)
            if attempt.verdict != "slow":
                answered.append(examiner.confirmed(attempt).passed)
    return bool(answered) and all(answered)


def _large(tests: Tests) -> list[LargeTest]:
    """By size. In a problem whose inputs are all small, the largest of them count as large."""
    large = sorted(tests.suite.large, key=lambda stored: (prod(stored.shape), stored.seconds))
    return [stored for stored in large if prod(stored.shape) > MOST_SMALL_CELLS] or large
