"""Check a learner's code, and show the report in a notebook."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridlib.course.journalling import note_check
from gridlib.course.lesson_cells import lesson_statements, statements
from gridlib.course.status_line import StatusLine, on_terminal
from gridlib.course.suites import tests_of
from gridlib.grids.case import Input
from gridlib.judge.checking import judge
from gridlib.judge.examiner import script_of
from gridlib.judge.repair import Repair, find_repair
from gridlib.judge.report import Report
from gridlib.judge.scaling import FIRST_SIDE
from gridlib.judge.suite import Tests
from gridlib.language import _
from gridlib.language.choice import current_copy
from gridlib.problems import Problem, ProblemError, find_problem
from gridlib.running import Command, Function, Program, ProgramError, Script
from gridlib.running.default import DefaultRunner
from gridlib.views import report_words as words
from gridlib.views.report_panels import panels
from gridlib.views.report_text import report_text

if TYPE_CHECKING:
    from gridlib.views.player import Player


class CheckStopped(KeyboardInterrupt):
    """An interrupt that a notebook shows as one line, without our frames."""

    def _render_traceback_(self) -> list[str]:
        return [_("The check was stopped before it reached a verdict.")]


class Feedback(Report):
    """A report that displays itself. It is true if the program passed."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return report_text(self)

    @property
    def message(self) -> str:
        """The report in words, without its grids."""
        return words.message(self)

    @cached_property
    def repair(self) -> Repair | None:
        """A small change with which the code passes. The first use searches for it, for some seconds."""
        if self.passed:
            return None
        with StatusLine(on_terminal) as status, DefaultRunner(heartbeat=status.beat) as runner:
            status.begin("repairing")
            return find_repair(tests_of(self.problem, runner), self, runner, given=_given_cells(self.program))

    @property
    def line(self) -> int | None:
        """The first line that the repair changes, counted from 1 in its file or cell."""
        return self.repair.places[0][1] if self.repair else None

    @property
    def fix(self) -> str | None:
        """The repair as text."""
        return words.repair_text(self.repair) if self.repair else None

    def as_json(self) -> dict[str, str | int | None]:
        """The object that `gridlib check --json` prints."""
        failure = self.failure
        return {
            "verdict": self.verdict,
            "input": failure.test.text if failure else None,
            "expected": failure.expected if failure else None,
            "got": failure.got if failure else None,
            "mistake": self.mistake,
            "message": self.message,
            "line": self.line,
            "fix": self.fix,
        }

    def replay(self) -> "Player":
        """The player, with the checked code on the input that breaks it, and the line to change marked."""
        from gridlib.course.replaying import replay_input

        cases = self.input_to_replay
        if cases is None or isinstance(self.program, Command):
            raise ProgramError(
                _("there is nothing to replay: that takes Python code, and a small grid that fails")
            )
        suspect = self.repair.places[0] if self.repair else None
        return replay_input(self.program, cases, self.problem.format, look=self.problem.look, suspect=suspect)

    @cached_property
    def input_to_replay(self) -> Input | None:
        if self.passed:
            return None
        with DefaultRunner() as runner:
            return input_to_replay(self, tests_of(self.problem, runner))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from gridlib.views.pictures import show
        from gridlib.views.report_html import is_drawn, report_html

        display({"text/html": report_html(self), "text/plain": repr(self)}, raw=True)
        if self.grid and not all(map(is_drawn, panels(self))):
            show(self.grid, look=self.problem.look, title=_("The grid on which it fails"))
        if not self.passed and not self.is_unreadable:
            self._offer_next_steps()

    def _offer_next_steps(self) -> None:
        """The report is on screen by now, so the reader can think while the line is searched for."""
        from gridlib.views.next_steps import NextSteps

        label = (
            _("Replay the code on a small grid of this shape")
            if self.family
            else _("Replay the code on this grid")
        )
        can_replay, can_repair = bool(self.input_to_replay), bool(script_of(self.program))
        if (not can_replay and not can_repair) or (self.failure and self.failure.outcome.is_costly):
            return
        steps = NextSteps(
            label=label * can_replay, hint={"headline": _("Looking for the line ...")} if can_repair else {}
        )
        steps.offer(self.replay)
        hint: dict[str, object] = {}
        with suppress(KeyboardInterrupt):
            if repair := self.repair:
                hint = {
                    "headline": words.repair_headline(repair),
                    "lines": words.suspect_rows(self, repair),
                    "change": words.change_rows(repair),
                }
            elif can_repair:
                hint = {"headline": _("The search found no small change that makes every test pass.")}
        # A search that was interrupted is not begun again for the replay.
        vars(self).setdefault("repair", None)
        steps.hint = hint


def input_to_replay(report: Report, tests: Tests) -> Input | None:
    """The failing input, if it fits the player. Wasted work is easier to watch on a small grid."""
    from gridlib.tracing import can_replay

    if report.failure is None or report.is_unreadable or isinstance(report.program, Command):
        return None
    test = (report.family and tests.of_family(report.family, FIRST_SIDE + 1)) or report.failure.test
    return test.cases if all(can_replay(case.grid) for case in test.cases) else None


def _given_cells(program: Program) -> set[str]:
    """The lesson's unchanged cells that a learner's function draws on. A repair there would hide the slip."""
    if not isinstance(program, Function) or len(used := {name for name, _line in program.places}) < 2:
        return set()
    lessons = lesson_statements(current_copy() or Path.cwd())
    cells = used & {name for name, text in program.sources.items() if lessons.issuperset(statements(text))}
    # Where all the code is the lesson's, it is a mistake that the lesson shows on purpose.
    return cells if cells != used else set()


def check(problem: str | int | Path | Problem, function: Callable[..., Any] | Program) -> Feedback:
    """Try a function on many grids. If it fails, find the smallest grid that shows it and name the mistake.

    Args:
        problem: A problem's name or number, the path of a teacher's .py file, or a `Problem`.
        function: It gets a fresh list of lists, then any parameters, and returns the answer. It runs in
            another process. A `gridlib.running.Script` is a whole program that reads standard input.

    Returns:
        A report with `passed`, `verdict`, `mistake`, `grid`, `message`, `line`, `fix` and `replay()`.

    Raises:
        ProblemError: If there is no such problem, or its definition does not work.
        ProgramError: If the function cannot be sent to another process.

    Example:
        >>> def count_ones(grid):
        ...     return sum(map(sum, grid))
        >>> report = check("banner", count_ones)
        >>> report.passed, report.grid
        (False, [[1, 1]])
    """
    chosen = find_problem(problem)
    program = function if isinstance(function, Program) else Function.of(function)
    try:
        with StatusLine() as status, DefaultRunner(heartbeat=status.beat) as runner:
            if not isinstance(program, Command):
                runner.warm_up()
            tests = tests_of(chosen, runner, on_preparing=lambda: status.begin("preparing"))
            report = judge(tests, program, runner, on_stage=status.begin)
        note_check(report)
    except KeyboardInterrupt:
        raise CheckStopped from None
    return Feedback(**vars(report))


def check_cell(line: str, cell: str) -> Feedback:
    """The `%%check PROBLEM` magic: the rest of the cell is a whole program."""
    from IPython.core.error import UsageError

    name = line.partition("#")[0].strip().strip("\"'")
    if not name:
        raise UsageError(_("write the problem's name after %%check, as in: %%check banner"))
    try:
        # With the magic as its first line, the program's lines have the numbers that the cell shows.
        return check(name, Script(f"# %%check {name}\n{cell}", _("the program")))
    except (ProblemError, OSError) as error:
        raise UsageError(str(error)) from None
