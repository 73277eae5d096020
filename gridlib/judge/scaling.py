"""Time a program against the plain solution on large tests.

A program is too slow on a test when its CPU time passes an allowance plus MARGIN times the plain solution's.
That forgives a poor constant and a slow machine alike. A compiled program can hide a quadratic algorithm
within that margin, so a program that falls far behind at two doublings in a row is too slow as well.

The suite remembers the plain solution's answers and rough times, so that it seldom has to be run.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from gridlib.judge.examiner import MARGIN, Attempt, Examiner
from gridlib.judge.reference import SHORT_SECONDS, Test
from gridlib.judge.suite import LargeTest, Tests
from gridlib.problems.shapes import Family
from gridlib.running import Outcome, Runner

ALLOWANCE_SECONDS = 0.75
FALLING_BEHIND = 2.5
"""How much a doubling may raise the ratio of the two times. For a quadratic algorithm it rises fourfold."""
MEASURABLE_SECONDS = 0.05
LAGGING_SECONDS, LAGGING_RATIO = 0.02, 6
FASTEST_MACHINE = 5
"""How many times quicker this machine may be than the one that made the suite."""
FIRST_SIDE, EARLY_SIDE = 6, 40
"""A program that is too slow at EARLY_SIDE or below is timed again, one side at a time."""


@dataclass(frozen=True)
class Timing:
    side: int
    seconds: float
    """Without the time that the program needs for even the smallest grid."""
    plain_seconds: float
    was_stopped: bool = False

    @property
    def ratio(self) -> float:
        return self.seconds / max(self.plain_seconds, 0.001)


class ScalingTest:
    """One program's runs on ever larger tests."""

    def __init__(self, examiner: Examiner, tests: Tests) -> None:
        self.examiner, self.tests, self.reference = examiner, tests, examiner.reference
        self.runs: defaultdict[Family | None, list[tuple[Test, Timing]]] = defaultdict(list)
        self.failed_on: Family | None = None
        self.has_failed = False
        self.is_lagging = False
        """Whether some run has been far slower than the plain solution's, though within its limit."""
        self._ahead: dict[Test, Outcome] = {}

    def attempt(self, stored: LargeTest) -> Attempt | None:
        """The result on one of the suite's tests, or None if it is no longer legal."""
        test = self.tests.large(stored)
        family = None if stored.family is None else self.tests.problem.families[stored.family]
        if test is None:
            return None
        return self._attempt(test, family, stored.side or max(stored.shape), stored.seconds, stored.digest)

    def run_ahead(self, large: Iterable[LargeTest], runner: Runner) -> None:
        """Run tests with another runner, and keep the outcomes until `attempt` comes to them."""
        examiner = self.examiner
        for stored in large:
            if test := self.tests.large(stored):
                limits = examiner.limits(ALLOWANCE_SECONDS + MARGIN * stored.seconds)
                self._ahead[test] = outcome = runner.run(
                    examiner.program, examiner.given(test), limits=limits
                )
                if outcome.ending != "finished":
                    return

    def _attempt(
        self, test: Test, family: Family | None, side: int, plain_seconds: float, digest: str = ""
    ) -> Attempt:
        examiner, known = self.examiner, self.runs[family]
        runs = [run for run in known if not family or run[1].side < side]
        larger = known[len(runs) :]

        def limit(plain_seconds: float) -> float:
            return (
                ALLOWANCE_SECONDS
                + (_margin([timing for _, timing in runs]) if family else MARGIN) * plain_seconds
            )

        first_limit = limit(plain_seconds)
        attempt = self._run_earlier(test, digest) or examiner.run(test, seconds=first_limit, digest=digest)
        if self._net(attempt) > limit(plain_seconds / FASTEST_MACHINE):
            runs[-2:] = self._measured(runs[-2:]) if family else runs[-2:]
            plain_seconds = self.reference.steady_seconds(test)
            if attempt.outcome.ending == "time" and limit(plain_seconds) > 1.2 * first_limit:
                attempt = examiner.run(test, seconds=limit(plain_seconds), digest=digest)
            elif (
                attempt.passed
                and attempt.outcome.seconds > 1.2 * examiner.limits(limit(plain_seconds)).seconds
            ):
                attempt = Attempt(test, Outcome("time", attempt.outcome.seconds), None, passed=False)
        timing = Timing(side, self._net(attempt), plain_seconds, attempt.verdict == "slow")
        self.runs[family] = [*runs, (test, timing), *(() if timing.was_stopped else larger)]
        self.is_lagging |= timing.seconds > LAGGING_SECONDS and timing.ratio > LAGGING_RATIO
        if timing.was_stopped:
            self.failed_on, self.has_failed = family, True
        return attempt

    def _run_earlier(self, test: Test, digest: str) -> Attempt | None:
        """Any failure but slowness is left to the examiner, which knows whether to trust its process."""
        outcome = self._ahead.pop(test, None)
        attempt = outcome and self.examiner.compared(test, outcome, digest)
        return attempt if attempt and (attempt.passed or attempt.outcome.ending == "time") else None

    def _net(self, attempt: Attempt) -> float:
        return max(0, attempt.outcome.seconds - self.examiner.overhead)

    def _measured(self, runs: list[tuple[Test, Timing]]) -> list[tuple[Test, Timing]]:
        return [
            (test, replace(timing, plain_seconds=self.reference.steady_seconds(test)))
            for test, timing in runs
        ]

    def narrowed(self, slow: Attempt) -> Attempt:
        """The first side at which an early failure shows. Doubling says nothing about how that came."""
        family, runs = self.failed_on, self.runs[self.failed_on]
        if family is None or runs[-1][1].side > EARLY_SIDE:
            return slow
        stopped, has_time = runs.pop(), self.examiner.budget(3)
        runs.clear()
        for side in range(FIRST_SIDE, stopped[1].side):
            test = self.tests.of_family(family, side) if has_time() else None
            attempt = self._attempt(test, family, side, self.reference.seconds(test)) if test else None
            if attempt and attempt.verdict == "slow":
                return attempt
        self.runs[family].append(stopped)
        return slow

    @property
    def growth(self) -> list[Timing]:
        """The timings of the family on which the program was too slow, or of that one test."""
        runs = self.runs[self.failed_on][None if self.failed_on else -1 :] if self.has_failed else []
        return [timing for _, timing in self._measured(runs)]

    def slowest(self) -> list[Timing]:
        """The timing of an accepted program's slowest run, if it had a large one."""
        runs = sorted((run for runs in self.runs.values() for run in runs), key=lambda run: run[1].seconds)[
            -1:
        ]
        for test, timing in runs:
            if timing.seconds + self.examiner.overhead < SHORT_SECONDS:
                again = [self._net(self.examiner.run(test, seconds=ALLOWANCE_SECONDS)) for _ in range(2)]
                # A short run is timed by the clock, which a busy machine can only make longer.
                runs = [(test, replace(timing, seconds=min(timing.seconds, *again)))]
        return [timing for _, timing in self._measured(runs)]

    def is_far_quicker_on(self, family: Family) -> bool:
        """Whether it answers this family at the same size in a third of the time at which it was stopped."""
        stopped = self.runs[self.failed_on][-1][1]
        test = self.tests.of_family(family, stopped.side)
        if test is None:
            return False
        attempt = self.examiner.run(test, seconds=stopped.seconds / 3)
        return attempt.got is not None and self._net(attempt) < stopped.seconds / 3


def _margin(timings: list[Timing]) -> float:
    if len(timings) >= 2:
        before, last = timings[-2:]
        has_doubled = last.side >= 2 * before.side - 1
        if has_doubled and last.seconds > MEASURABLE_SECONDS and last.ratio > FALLING_BEHIND * before.ratio:
            return min(MARGIN, FALLING_BEHIND * max(last.ratio, 1))
    return MARGIN
