"""The one engine behind every check: find a failure, shrink it, name it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain, takewhile
from math import prod
from typing import Literal

from gridlib.judge.diagnosis import Diagnosis
from gridlib.judge.examiner import Attempt, Examiner
from gridlib.judge.minimising import smallest_failure
from gridlib.judge.reference import SHORT_SECONDS, Reference, Test, is_called
from gridlib.judge.report import UNREADABLE, Report
from gridlib.judge.scaling import ScalingTest
from gridlib.judge.suite import LargeTest, Tests
from gridlib.running import Command, Function, Program, Runner

Stage = Literal["preparing", "small", "large", "shrinking", "naming"]

EARLY_SECONDS = 0.02
"""The families are tried early up to this time of the plain solution, where an explosion shows as one."""
PROBE_SECONDS = 0.05
"""Up to this time of the plain solution, a run that has to be stopped takes little over two seconds."""
CLIMBED_SIDE = 64
"""No side up to this is skipped. A program with two slow habits is then stopped by the worse one alone."""
EARLY_CELLS = 64


def judge(
    tests: Tests, program: Program, runner: Runner, *, on_stage: Callable[[Stage], None] = lambda stage: None
) -> Report:
    """Check a program. The runner runs it, and a sibling of the runner runs the plain solution."""
    with runner.trusted_sibling() as ours:
        return Check(tests, Examiner(Reference(tests.problem, ours), program, runner), on_stage).report()


class Check:
    def __init__(
        self, tests: Tests, examiner: Examiner, on_stage: Callable[[Stage], None] = lambda stage: None
    ) -> None:
        self.tests, self.examiner, self.on_stage = tests, examiner, on_stage
        self.scaling = ScalingTest(examiner, tests)
        self.largest_tried = (0, 0)
        # A failure on a family can be explained by how it grows, so the families come before their rivals.
        self.untried = deque(sorted(tests.suite.large, key=lambda one: one.family is None))

    def report(self) -> Report:
        failure, known = self.first_failure(is_timed=True), self.examiner.known.values()
        report = partial(
            Report,
            problem=self.tests.problem,
            program=self.examiner.program,
            tried=len(known),
            dropped=self.tests.dropped,
        )
        if failure is None:
            shapes = [self.largest_tried, *(case.shape for one in known for case in one.test.cases)]
            largest = self.largest_tried if self.tests.suite.large else max(shapes, key=prod)
            return report(timings=self.scaling.slowest(), largest_tried=largest)
        if failure.symptom in UNREADABLE or failure.outcome.is_costly:
            self.examiner.reference.expected(failure.test)
            return report(failure=failure)
        self.on_stage("shrinking")
        failure = (
            self.scaling.narrowed(failure)
            if self.scaling.has_failed
            else self.examiner.overflowed(smallest_failure(self.tests, self.examiner, failure))
        )
        if failure.verdict != "slow":  # Of a large test's answer, only the digest may be known so far.
            self.examiner.reference.expected(failure.test)
        self.on_stage("naming")
        diagnosis = Diagnosis(self.scaling, failure)
        return report(
            failure=failure,
            cause=diagnosis.mistake(),
            family=self.scaling.failed_on,
            timings=self.scaling.growth,
            endless_loop=diagnosis.endless_loop(),
            changed_globals=diagnosis.changed_globals(),
        )

    def first_failure(self, *, is_timed: bool = False) -> Attempt | None:
        """None if the program passes every test. `is_timed` prepares for a report on its speed."""
        tests = self.tests
        # A new process for each test is so costly that a command gets less time: it is not its own.
        seconds = 1.2 if isinstance(self.examiner.program, Command) else 2.0
        first = _smallest(tests.first)
        if failure := (
            self._on_small(lambda: first, seconds=seconds, at_least=len(first))
            or self._on_small(lambda: tests.pairs if self._is_called_again() else (), seconds=seconds)
            or self._on_small(lambda: _smallest(tests.tiny), seconds=seconds / 2)
            or self._on_large(self._early())
            or self._on_small(lambda: tests.first, seconds=seconds, at_least=len(tests.first))
        ):
            return failure
        with self._heaviest_meanwhile() as heaviest:
            return (
                self._on_small(lambda: chain(tests.tiny, tests.small()), seconds=seconds, at_least=10)
                or self._on_small(lambda: tests.medium, seconds=seconds / 2, at_least=10)
                or self._on_large(self._late(is_timed))
                or self._on_large(heaviest())
            )

    def _early(self) -> Iterator[LargeTest]:
        """The families' quick tests. A program that lags on one goes to those that stop it soonest."""
        families = [one for one in self.untried if one.family is not None]
        early = [one for one in families if one.seconds <= EARLY_SECONDS]
        probes = sorted((one for one in families if one.seconds <= PROBE_SECONDS), key=lambda one: -one.side)
        for stored in chain(
            takewhile(lambda one: one.side <= CLIMBED_SIDE or not self.scaling.is_lagging, early),
            (one for one in probes if self.scaling.is_lagging),
        ):
            if stored in self.untried:
                self.untried.remove(stored)
                yield stored

    def _late(self, is_timed: bool) -> Iterator[LargeTest]:
        heaviest = max(self.tests.suite.large, key=lambda one: one.seconds, default=None)
        # The heaviest is most often the slowest run, which the report compares with the plain solution's.
        if (
            is_timed
            and heaviest
            and heaviest.seconds > SHORT_SECONDS
            and (test := self.tests.large(heaviest))
        ):
            self.examiner.reference.seconds(test)
        yield from _drained(self.untried.popleft)

    @contextmanager
    def _heaviest_meanwhile(self) -> Iterator[Callable[[], list[LargeTest]]]:
        """Another core works back from the last large test. The block can wait for those that it took."""
        runner, taken = self.examiner.runner, list[LargeTest]()

        def take() -> LargeTest:
            taken.insert(0, self.untried.pop())
            return taken[0]

        def finished() -> list[LargeTest]:
            wait()
            runner.seconds += helper.seconds
            return taken

        # A command would have to be built again, and its small tests keep both cores busy.
        large = () if isinstance(self.examiner.program, Command) else _drained(take)
        with (
            runner.sibling() as helper,
            helper.meanwhile(partial(self.scaling.run_ahead, large, helper)) as wait,
        ):
            yield finished

    def _is_called_again(self) -> bool:
        """Whether its judge, or its author in a notebook, calls it again without starting afresh."""
        program = self.examiner.program
        is_one_of_many = (
            isinstance(program, Function)
            or "." in getattr(program, "entry", "")
            or bool(getattr(program, "pickled", b""))
        )
        return (
            is_one_of_many and is_called(self.examiner.reference.program) and not self.tests.problem.accepts
        )

    def _on_small(
        self, tests: Callable[[], Iterable[Test]], *, seconds: float, at_least: int = 0
    ) -> Attempt | None:
        self.on_stage("small")
        while True:
            with closing(self.examiner.attempts(tests(), seconds=seconds, at_least=at_least)) as attempts:
                failure = next((attempt for attempt in attempts if not attempt.passed), None)
            if failure is None or not (failure := self.examiner.confirmed(failure)).passed:
                return failure

    def _on_large(self, large: Iterable[LargeTest]) -> Attempt | None:
        self.on_stage("large")
        for stored in filter(self._is_worth_a_run, large):
            attempt = self.scaling.attempt(stored)
            if attempt and not attempt.passed and attempt.verdict != "slow":
                attempt = self.examiner.confirmed(attempt)
            if attempt and not attempt.passed:
                return attempt
            if attempt:
                self.largest_tried = max(
                    self.largest_tried, stored.shape, key=lambda shape: shape[0] * shape[1]
                )
        return None

    def _is_worth_a_run(self, stored: LargeTest) -> bool:
        """A program with a slow start skips the low rungs of a family, whose times would be lost in it."""
        has_next = any(
            one.family == stored.family and one.side > stored.side for one in self.tests.suite.large
        )
        return not has_next or self.examiner.overhead < max(0.02, 3 * stored.seconds)


def _smallest(tests: list[Test]) -> list[Test]:
    """Those on which even a search that explodes comes to an end. The families will show that it does."""
    return [test for test in tests if test.cells <= EARLY_CELLS]


def _drained(pop: Callable[[], LargeTest]) -> Iterator[LargeTest]:
    """One end of a deque, while another thread may take from the other."""
    with suppress(IndexError):
        while True:
            yield pop()
