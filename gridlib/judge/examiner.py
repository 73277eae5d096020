"""Try one program on tests, and compare its answers with the plain solution's."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median
from typing import Literal

from gridlib.judge.answers import Answer, has_digest
from gridlib.judge.reference import Reference, Test, is_called
from gridlib.running import Command, Function, Given, Job, Limits, Outcome, Program, Runner, Script

Verdict = Literal["accepted", "wrong", "error", "slow"]

MARGIN = 30
"""A program may take this many times the plain solution's CPU time, on top of an allowance."""
LARGEST_BATCH = 256
LARGEST_INFERRED_BATCH = 16
"""The plain solution answers a whole batch before the time is looked at, and here it may hang on each."""
SMALL_TEST_SECONDS = 0.4
FIRST_RUN_SECONDS = 1
"""What the first run gets beyond that, for its imports. A command gets more: `java Main.java` compiles."""
FIRST_COMMAND_SECONDS = 4
STEPS_A_SECOND = 20_000_000
FEWEST_CELLS_TO_OVERFLOW = 250
"""On a smaller grid, a recursion that overflows would never have ended."""
ENDLESS_DEPTH = 100_000
"""On such a grid, a run that had to be stopped and that goes so many calls deep is an endless recursion."""


@dataclass(frozen=True)
class Attempt:
    test: Test
    outcome: Outcome
    got: str | None
    """None if the run did not end with an answer."""
    passed: bool

    @property
    def expected(self) -> str:
        return self.test.expected.text if self.test.expected else ""

    @property
    def verdict(self) -> Verdict:
        if self.got is not None:
            return "accepted" if self.passed else "wrong"
        return "slow" if self.outcome.was_stopped and self.outcome.ending != "output" else "error"

    @property
    def symptom(self) -> str:
        """What must stay the same while a failure is shrunk."""
        return symptom_of(self.outcome, self.test) if self.got is None else self.verdict


def symptom_of(outcome: Outcome, test: Test) -> str:
    """How a run without an answer ended: "endless", the name of an exception, or else its ending."""
    kind = outcome.failure.kind if outcome.failure else outcome.ending
    is_endless = outcome.was_stopped or (kind == "RecursionError" and test.cells < FEWEST_CELLS_TO_OVERFLOW)
    return "endless" if is_endless else kind


def script_of(program: Program) -> Script | None:
    """The program as a text that can be changed or can have its steps counted, if it is Python."""
    return (
        program.script if isinstance(program, Function) else None if isinstance(program, Command) else program
    )


class Examiner:
    """One program, one problem, and what is known so far about the two."""

    def __init__(self, reference: Reference, program: Program, runner: Runner) -> None:
        self.reference, self.problem, self.runner = reference, reference.problem, runner
        self.program = self.problem.posed(program)
        self.known: dict[str, Attempt] = {}
        self._finished_in: list[float] = []
        self._runs = 0
        self._is_always_fresh = False
        self._set_up_steps: int | None = None

    @property
    def overhead(self) -> float:
        """The time that even a small test costs."""
        return median(self._finished_in[:25] or [0])

    def limits(self, seconds: float) -> Limits:
        """So much time beyond what the program needs to start, which its first run shows."""
        if self._finished_in:
            return Limits(seconds + 3 * self._finished_in[0])
        return Limits(
            seconds + (FIRST_COMMAND_SECONDS if isinstance(self.program, Command) else FIRST_RUN_SECONDS)
        )

    def budget(self, seconds: float) -> Callable[[], bool]:
        """A test that holds until the program and the plain solution have run for this much longer."""

        def spent() -> float:
            return self.runner.seconds + self.reference.runner.seconds

        end = spent() + seconds
        return lambda: spent() < end

    def given(self, test: Test) -> Given:
        return list(map(self.problem.format.arguments, test.cases)) if is_called(self.program) else test.text

    def attempts(
        self, tests: Iterable[Test], *, seconds: float, at_least: int = 0, in_haste: bool = False
    ) -> Generator[Attempt, None, None]:
        """Results on as many small tests as the time allows, those that are known already first."""
        has_time, tests, count, size = self.budget(seconds), iter(tests), 0, 1
        largest = LARGEST_INFERRED_BATCH if self.problem.is_inferred else LARGEST_BATCH
        while batch := list(islice(tests, size)):
            self.reference.prepare(batch)
            if not (batch := [test for test in batch if not test.dropped_by]) and not has_time():
                return
            new = [test for test in batch if test.text not in self.known]
            count += len(batch) - len(new)
            yield from [self.known[test.text] for test in batch if test.text in self.known]
            with closing(self.runner.run_each([self._job(test, in_haste) for test in new])) as outcomes:
                for test, outcome in zip(new, outcomes, strict=True):
                    self.known[test.text] = attempt = self._judged(test, outcome)
                    yield attempt
                    if (count := count + 1) >= at_least and not has_time():
                        return
            size = 1 if self._is_always_fresh else min(4 * size, largest)

    def attempt(self, test: Test, *, in_haste: bool = False) -> Attempt:
        """The result on one test. No program fails a test that is dropped."""
        attempts = list(self.attempts([test], seconds=0, in_haste=in_haste))
        return attempts[0] if attempts else Attempt(test, Outcome("finished"), "", passed=True)

    def _job(self, test: Test, in_haste: bool) -> Job:
        """In haste, Python is stopped after some thousands of steps, which is long before its time is up."""
        if self._is_always_fresh:
            self.runner.restart()
        limits = self.limits(SMALL_TEST_SECONDS + MARGIN * test.rough_seconds)
        if in_haste and (script := script_of(self.program)):
            return Job(script, self.given(test), replace(limits, steps=self.step_limit(test)))
        return Job(self.program, self.given(test), limits)

    def step_limit(self, test: Test) -> int:
        """Far more steps than the program should need. A run that did end shows what its set-up costs."""
        ended = next((attempt for attempt in self.known.values() if attempt.got is not None), None)
        if self._set_up_steps is None and ended and (script := script_of(self.program)):
            limits = replace(self.limits(2 * SMALL_TEST_SECONDS), steps=2**40)
            counts = self.runner.run(script, self.given(ended.test), limits=limits).steps
            self._set_up_steps = max((count for _line, count in counts), default=0)
        return step_limit(test) + 20 * (self._set_up_steps or 0)

    def confirmed(self, attempt: Attempt) -> Attempt:
        """The result in a new process and with the real limits.

        An earlier run may have left something behind in the warm one, or the machine may have stalled.
        """
        was_fresh = self._is_always_fresh or self._runs == 1 or isinstance(self.program, Command)
        if attempt.passed or (
            was_fresh and attempt.outcome.ending != "waiting" and not attempt.outcome.steps
        ):
            return attempt
        self.runner.restart()
        [outcome] = self.runner.run_each([self._job(attempt.test, in_haste=False)])
        again = self._judged(attempt.test, outcome)
        if again.passed and not attempt.outcome.was_stopped:
            self._is_always_fresh = True
            self.known.clear()
        self.known[again.test.text] = again
        return again

    def overflowed(self, attempt: Attempt) -> Attempt:
        """An endless recursion as its RecursionError. Any other attempt stays as it is.

        Under a high recursion limit it may run out of time or memory first, which depends on the machine.
        """
        test, script = attempt.test, script_of(self.program)
        if script is None or attempt.verdict != "slow" or test.cells >= FEWEST_CELLS_TO_OVERFLOW:
            return attempt
        limits = self.limits(FIRST_RUN_SECONDS)
        # The first run is short, and spares an endless loop the second.
        for program, steps, depth in (
            (script, 10 * step_limit(test), 300),
            (self.program, None, ENDLESS_DEPTH),
        ):
            tight = replace(limits, steps=steps, recursion_limit=depth)
            outcome = self.runner.run(program, self.given(test), limits=tight)
            if outcome.failure is None or outcome.failure.kind != "RecursionError":
                return attempt
        return self.compared(test, outcome)

    def run(self, test: Test, *, seconds: float, digest: str = "") -> Attempt:
        """Run once on a large test. An answer that has the digest needs no run of the plain solution."""
        if self._is_always_fresh:
            self.runner.restart()
        outcome = self.runner.run(self.program, self.given(test), limits=self.limits(seconds))
        if outcome.ending == "waiting":  # The machine may have stalled.
            outcome = self.runner.run(self.program, self.given(test), limits=self.limits(seconds))
        return self._judged(test, outcome, digest)

    def _judged(self, test: Test, outcome: Outcome, digest: str = "") -> Attempt:
        self._runs += 1
        if outcome.ending == "steps" or not outcome.was_stopped:
            self._finished_in.append(outcome.seconds)
        return self.compared(test, outcome, digest)

    def compared(self, test: Test, outcome: Outcome, digest: str = "") -> Attempt:
        """The attempt, for a run of the program or of a changed copy of it."""
        if outcome.ending != "finished":
            return Attempt(test, outcome, None, passed=False)
        got = outcome.printed
        if is_called(self.program):
            got = Answer.returned(outcome.returned, self.problem.format, like=test.expected).text
        return Attempt(
            test,
            outcome,
            got,
            (bool(digest) and has_digest(got, digest)) or self.reference.accepts(test, got),
        )


def step_limit(test: Test) -> int:
    """Far more steps than a test needs, by its size and by the time that the plain solution took on it."""
    return 2000 + 300 * test.cells + int(STEPS_A_SECOND * test.rough_seconds)
