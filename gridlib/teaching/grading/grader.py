"""Grade one submission."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gridlib.judge.examiner import Examiner
from gridlib.judge.reference import Reference
from gridlib.judge.suite import Suite, Tests
from gridlib.language import _
from gridlib.problems import find_problem
from gridlib.running import Command, Script
from gridlib.running.isolated import IsolatedRunner
from gridlib.running.local import LocalRunner
from gridlib.running.sandbox import Sandbox
from gridlib.teaching.grading.scoring import Groups, examine
from gridlib.teaching.grading.submissions import Submission
from gridlib.teaching.grading.table import Grade
from gridlib.teaching.grading.toolchain import require_compiler


@dataclass(frozen=True)
class Assignment:
    """All that is the same for every student."""

    problem: str
    suite: Suite
    seed: str
    points: Groups[int]
    sandbox: Sandbox | None
    """None runs the students' code with no isolation."""
    has_feedback: bool


@dataclass(frozen=True)
class Result:
    grade: Grade
    details: str = ""
    """For the student's page: the failure and its replay, as HTML."""


class _OnOneCore:
    """The other cores grade other students, so a check gains nothing by working ahead in a second process."""

    @contextmanager
    def meanwhile(self, work: Callable[[], object]) -> Iterator[Callable[[], object]]:
        yield lambda: None


class _Isolated(_OnOneCore, IsolatedRunner):
    pass


class _Unisolated(_OnOneCore, LocalRunner):
    pass


class Grader:
    """It keeps the tests, their answers and the plain solution's process from one student to the next."""

    def __init__(self, assignment: Assignment, heartbeat: Callable[[], None]) -> None:
        self.assignment, self._heartbeat = assignment, heartbeat
        self.tests = Tests(find_problem(assignment.problem), assignment.suite, assignment.seed)
        self.reference = Reference(self.tests.problem, LocalRunner(heartbeat=heartbeat))

    def grade(self, submission: Submission) -> Result:
        """The student's code runs with one runner and its siblings, and nowhere else."""
        program, sandbox = submission.program, self.assignment.sandbox
        assert program
        beat = self._heartbeat
        with _Isolated(sandbox, heartbeat=beat) if sandbox else _Unisolated(heartbeat=beat) as runner:
            report, passed = examine(self.tests, Examiner(self.reference, program, runner))
            if isinstance(program, Command) and report.verdict == "error":
                require_compiler(program, runner)
            details = ""
            if self.assignment.has_feedback:
                from gridlib.teaching.grading import feedback  # It loads the widgets.

                details = feedback.details(report, self.tests, runner)
        grade = Grade.of(submission, report).scored(passed, self.assignment.points)
        if isinstance(program, Script) and report.verdict == "error" and "\ufffd" in program.source:
            words = [grade.message, _("The file is not UTF-8, which may be the cause.")]
            grade = replace(grade, message=" ".join(words))
        return Result(grade, details)

    def close(self) -> None:
        self.reference.runner.close()
