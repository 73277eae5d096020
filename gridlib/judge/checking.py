"""The one engine behind every check: find a failure, shrink it, name it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from gridlib.grids.grid import Grid
from gridlib.judge.cases import Step, ladder, medium_cases, small_cases, weight
from gridlib.judge.growth import EARLY_SIDE, Climb
from gridlib.judge.naming import name_mistake
from gridlib.judge.references import References
from gridlib.judge.rehearsal import rehearse
from gridlib.judge.report import Report
from gridlib.judge.shrinking import shrink
from gridlib.judge.trying import Attempt, Examiner
from gridlib.problems import Problem
from gridlib.running import Program

SHRINKING_SECONDS = 3


def judge(
    problem: Problem, program: Program, *, progress: Callable[[str], None] = lambda stage: None
) -> Report:
    """Check a program. `progress` is called many times a second with the stage, and may raise to stop.

    >>> from gridlib.problems import find_problem
    >>> from gridlib.running import Script
    >>> report = judge(find_problem("banner"), Script("print(1)"))
    >>> report.verdict, report.grid
    ('wrong', [[0]])
    """
    rehearse(problem)
    return _Check(problem, program, progress).report()


class _Check:
    def __init__(self, problem: Problem, program: Program, progress: Callable[[str], None]) -> None:
        self.problem, self.program = problem, program
        self.stage = "Trying small grids"
        self.examiner = Examiner(problem, program, lambda: progress(self.stage))
        self.climb = Climb(self.examiner, References(problem, lambda: progress(self.stage)))

    def report(self) -> Report:
        with self.examiner.runner, closing(self.climb.references):
            failure = next((attempt for attempt in self.attempts() if not attempt.passed), None)
            if failure is None:
                timings = [timing for family in self.climb.timings.values() for timing in family]
                slowest = sorted(timings, key=lambda timing: timing.seconds)[-1:]
                return Report(problem=self.problem, program=self.program, timings=slowest)
            self.stage = "Looking for a smaller grid that fails"
            failure = self.climb.narrowed(failure) if self.climb.failed_at else self.shrunk(failure)
            self.stage = "Looking for the cause"
            step = self.climb.failed_at
            return Report(
                problem=self.problem,
                program=self.program,
                failure=failure,
                cause=name_mistake(self.climb, failure),
                family=step.family if step else None,
                timings=self.climb.growth,
            )

    def attempts(self) -> Iterator[Attempt]:
        examiner, steps = self.examiner, ladder(self.problem)
        yield from map(
            examiner.confirmed, examiner.attempts(small_cases(self.problem), seconds=10, at_least=60)
        )
        self.climb.references.prepare(steps)
        # Small steps come before the medium grids, where an explosion would look like an endless loop.
        yield from self.climbed(step for step in steps if step.side <= EARLY_SIDE)
        self.stage = "Trying random grids"
        yield from map(examiner.confirmed, map(examiner.attempt, medium_cases(self.problem)))
        yield from self.climbed(step for step in steps if step.side > EARLY_SIDE)

    def climbed(self, steps: Iterable[Step]) -> Iterator[Attempt]:
        for step in steps:
            self.stage = f"Trying {step.family.description} of side {step.side}"
            if attempt := self.climb.attempt(step):
                yield attempt if attempt.verdict == "slow" else self.examiner.confirmed(attempt)

    def shrunk(self, failure: Attempt) -> Attempt:
        examiner = self.examiner
        self.climb.references.close()
        # Cutting a grid down can get stuck, so first see whether a known smaller grid fails too.
        to_beat = weight(failure.grid)
        smaller = sorted((grid for grid in small_cases(self.problem) if weight(grid) < to_beat), key=weight)
        attempts = examiner.attempts(smaller, seconds=SHRINKING_SECONDS, at_least=10)
        start = next((attempt for attempt in attempts if not attempt.passed), failure)

        def fails(grid: Grid) -> bool:
            return self.problem.allows(grid) and examiner.attempt(grid).symptom == start.symptom

        grid = shrink(start.grid, fails, has_time=examiner.budget(SHRINKING_SECONDS))
        if grid == failure.grid:
            return failure
        smallest = examiner.confirmed(examiner.attempt(grid))
        return failure if smallest.passed else smallest
