"""The plain solution's answers and times. It is run as a learner's program is, by a runner of its own."""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from statistics import median
from typing import Any

from gridlib.grids.case import Input
from gridlib.judge.answers import Answer
from gridlib.language import _
from gridlib.problems import Problem, ProblemError
from gridlib.problems.handout import Handout
from gridlib.running import Function, Given, Job, Limits, Outcome, Program, Runner, Script

LIMITS = Limits(seconds=120, megabytes=4096, output_megabytes=256)
SMALL_LIMITS = Limits(seconds=10)
SHORT_SECONDS = 0.1
SMALL_CELLS = 1000
LONGEST_SHOWN = 200
PATIENCE_SECONDS = 0.15
NO_ANSWER = re.compile(r"\s*(-?(inf|10{9,}(\.0)?|9{9,}|987654321|214748364[78]|922337203685477580[78]))?\s*")
"""Nothing, or what programs use for infinity. A search for a minimum prints that if it had no choice."""


class Test:
    """An input, with its text and whatever is known of the plain solution on it."""

    __test__ = False  # pytest must not collect it.

    def __init__(self, problem: Problem, cases: Input) -> None:
        self.cases, self.text = cases, problem.format.write(cases)
        self.cells = sum(case.shape[0] * case.shape[1] for case in cases)
        self.expected: Answer | None = None
        self.times: list[float] = []
        self.steps = 0
        self.batch_seconds = 0.0
        """Its share of the time of a run that answered many tests."""
        self.dropped_by: Outcome | None = None
        """In an inferred problem, the run without an answer which suggests that the input is not legal."""
        if isinstance(problem, Handout):  # Nothing can be run, so an input that it lacks is dropped too.
            answer, depth, seconds = problem.contents.known.get(self.text, ("", None, 0))
            self.expected, self.times = Answer(answer, depth), [seconds] * 3
            self.dropped_by = None if self.text in problem.contents.known else Outcome("finished")

    @property
    def rough_seconds(self) -> float:
        """The plain solution's time, as far as it is known without another run."""
        return max([self.batch_seconds, *self.times[:1]])


def is_called(program: Program) -> bool:
    """Whether it gets arguments, and not standard input."""
    return isinstance(program, Function) or bool(getattr(program, "entry", ""))


class Reference:
    def __init__(self, problem: Problem, runner: Runner) -> None:
        self.problem, self.runner, self.program = problem, runner, _program(problem)

    @cached_property
    def patience(self) -> Limits:
        """The limits in an inferred problem, where many inputs may be hopeless. No sample may be."""
        tests = [Test(self.problem, cases) for cases in self.problem.sample_inputs]
        outcomes = list(
            self.runner.run_each(Job(self.program, self.given(test), SMALL_LIMITS) for test in tests)
        )
        for test, outcome in zip(tests, outcomes, strict=True):
            if outcome.ending != "finished":
                raise self._failure(test, outcome)
        return Limits(PATIENCE_SECONDS + 3 * max(outcome.seconds for outcome in outcomes))

    def given(self, test: Test) -> str | list[tuple[Any, ...]]:
        """What the plain solution, or a mutant of it, gets."""
        format = self.problem.format
        if callable(self.problem.plain):
            return list(map(format.plain_arguments, test.cases))
        return list(map(format.arguments, test.cases)) if format.call else test.text

    def answer(self, outcome: Outcome) -> Answer:
        if is_called(self.program):
            return Answer.returned(outcome.returned, self.problem.format)
        return Answer(outcome.printed)

    def expected(self, test: Test) -> Answer:
        if test.expected is None:
            self._run([test])
        assert test.expected is not None
        return test.expected

    def seconds(self, test: Test) -> float:
        """Its time on this machine."""
        if not test.times:
            self._run([test])
        return median(test.times)

    def steady_seconds(self, test: Test) -> float:
        """The middle of three runs if they are short, since one short time can mislead."""
        while len(test.times) < (1 if self.seconds(test) > SHORT_SECONDS else 3):
            self._run([test])
        return self.seconds(test)

    def accepts(self, test: Test, got: str) -> bool:
        """Whether an output is right."""
        return self.expected(test).equals(got) or (
            bool(self.problem.accepts) and self.passes_own_test(test, got)
        )

    def passes_own_test(self, test: Test, got: str) -> bool:
        """Whether the problem's `accepts` finds nothing wrong. Each of several cases has one line."""
        accepts, format = self.problem.accepts, self.problem.format
        texts = got, self.expected(test).text
        parts = ([text] if len(test.cases) == 1 else text.strip().split("\n") for text in texts)
        with suppress(ValueError, LookupError, TypeError):  # The output is not even in the right form.
            return accepts is None or all(
                accepts(theirs, ours, *deepcopy(format.plain_arguments(case)))
                for theirs, ours, case in zip(*parts, test.cases, strict=True)
            )
        return False

    def count_steps(self, tests: Sequence[Test]) -> None:
        """Note how many steps it takes, which tells a mutant that is merely busy from one that never ends."""
        if isinstance(self.program, Script):
            jobs = [Job(self.program, self.given(test), replace(LIMITS, steps=2**40)) for test in tests]
            for test, outcome in zip(tests, self.runner.run_each(jobs), strict=True):
                test.steps = max((count for _line, count in outcome.steps), default=0)

    def prepare(self, tests: Sequence[Test]) -> None:
        """Work out many answers at once."""
        tests = [test for test in tests if test.expected is None]
        if is_called(self.program) and len(tests) > 1 and not self.problem.is_inferred:
            outcome = self.runner.run(self.program, self.series(tests), limits=SMALL_LIMITS)
            if outcome.ending == "finished":
                cells = sum(test.cells for test in tests)
                for test, answer in zip(tests, self.answers(outcome, tests), strict=True):
                    test.expected, test.batch_seconds = answer, outcome.seconds * test.cells / cells
                return
        self._run(tests)

    def series(self, tests: Sequence[Test]) -> Given:
        """One run that calls a function on every case of many tests. That is far cheaper than a run each."""
        return [arguments for test in tests for arguments in self.given(test) if isinstance(arguments, tuple)]

    def answers(self, outcome: Outcome, tests: Sequence[Test]) -> list[Answer]:
        """Each test's answer, from such a run."""
        results = iter(outcome.returned)
        return [
            Answer.returned([next(results) for _case in test.cases], self.problem.format) for test in tests
        ]

    def _run(self, tests: Sequence[Test]) -> None:
        patience = self.patience if self.problem.is_inferred and tests else None
        jobs = (
            Job(
                self.program,
                self.given(test),
                patience or (SMALL_LIMITS if test.cells <= SMALL_CELLS else LIMITS),
            )
            for test in tests
        )
        for outcome, test in zip(self.runner.run_each(jobs), tests, strict=True):
            if outcome.ending != "finished" and not patience:
                raise self._failure(test, outcome)
            test.expected = self.answer(outcome) if outcome.ending == "finished" else Answer("")
            if patience and NO_ANSWER.fullmatch(test.expected.text):
                test.dropped_by = outcome
            test.times.append(outcome.seconds)

    def _failure(self, test: Test, outcome: Outcome) -> ProblemError:
        cause = outcome.stderr[:600].strip() or outcome.ending
        if failure := outcome.failure:
            cause = f"{failure.kind}: {failure.message}"
            for filename, line, _function in failure.frames[-1:]:
                filename, line = place_in(self.problem.reference, filename, line)
                cause = _("{file}, line {line}: {error}").format(
                    file=Path(filename).name, line=line, error=cause
                )
        message = _("the plain solution of {name} fails on the input {input!r} ({cause})")
        if self.problem.is_inferred and outcome.ending == "unbuilt":
            message = _("the reference does not compile: {cause}")
        elif self.problem.is_inferred:
            message = _("the reference fails on the sample {input!r} ({cause})")
        elif outcome.ending == "unbuilt":
            message = _("the plain solution of {name} does not compile: {cause}")
        elif outcome.was_stopped:
            message = _("the plain solution of {name} had to be stopped on the input {input!r}")
        return ProblemError(message.format(name=self.problem.name, input=shown(test), cause=cause))


def shown(test: Test) -> str:
    """The start of an input, on one line."""
    text = test.text.strip().replace("\n", "/")
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}..."


def place_in(program: Program, filename: str, line: int) -> tuple[str, int]:
    """Where a line of a function's script really stands."""
    if isinstance(program, Function) and program.script and filename == program.script.name:
        return program.places[min(max(line, 1), len(program.places)) - 1]
    return filename, line


@lru_cache(maxsize=64)
def _program(problem: Problem) -> Program:
    reference = problem.reference
    return reference.script or reference if isinstance(reference, Function) else reference
