"""Check a learner's code from a notebook, and show the report there."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridlib.course.progress import progress_line
from gridlib.grids.grid import Grid
from gridlib.judge.cases import SMALL_SIDE, Step
from gridlib.judge.checking import judge
from gridlib.judge.report import Report
from gridlib.problems import Problem, find_problem
from gridlib.running import Command, Function, Program, ProgramError, Script
from gridlib.views.report_text import panels, report_text

if TYPE_CHECKING:
    from gridlib.views.player import Player


class CheckStopped(KeyboardInterrupt):
    """An interrupt that a notebook shows as one line, without our frames."""

    def _render_traceback_(self) -> list[str]:
        return ["The check was stopped before it reached a verdict."]


class Feedback(Report):
    """A report that displays itself. It is true if the program passed."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return report_text(self)

    def replay(self) -> "Player":
        """The player, with the checked code on the grid that breaks it."""
        from gridlib.course.replaying import replay

        grid = self.grid_to_replay
        if grid is None or isinstance(self.program, Command):
            raise ProgramError(
                "there is nothing to replay: that takes Python code, and a small grid that fails"
            )
        return replay(self.program, grid, look=self.problem.look, input_format=self.problem.format)

    @property
    def grid_to_replay(self) -> Grid | None:
        """Wasted work is easier to watch on a small grid of the same shape."""
        from gridlib.tracing import can_replay

        grid = Step(self.family, SMALL_SIDE + 1).grid(self.problem) if self.family else self.grid
        is_python = not (isinstance(self.program, Command) or self.is_unreadable)
        return grid if grid and is_python and can_replay(grid) else None

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from gridlib.views.button import Button
        from gridlib.views.pictures import show
        from gridlib.views.report_html import is_drawn, report_html

        display({"text/html": report_html(self), "text/plain": repr(self)}, raw=True)
        if self.failure and not all(map(is_drawn, panels(self))):
            show(self.failure.grid, look=self.problem.look, title="The grid on which it fails")
        if self.grid_to_replay:
            label = f"Replay the code on {'a small grid of this shape' if self.family else 'this grid'}"
            Button(label, instead="Run this cell to get a button that replays the code.").offer(self.replay)


def check(problem: str | Path | Problem, function: Callable[[Grid], Any] | Program) -> Feedback:
    """Try a function on many grids. If it fails, find the smallest grid that shows it and name the mistake.

    The function gets a fresh list of lists each time, and returns the answer. It runs in another process.

    >>> def count_ones(grid):
    ...     return sum(map(sum, grid))
    >>> report = check("banner", count_ones)
    >>> report.passed, report.grid
    (False, [[1, 1]])
    """
    chosen = find_problem(problem)
    program = function if isinstance(function, Program) else Function.of(function)
    try:
        with progress_line() as progress:
            return Feedback(**vars(judge(chosen, program, progress=progress)))
    except KeyboardInterrupt:
        raise CheckStopped from None


def check_cell(line: str, cell: str) -> Feedback:
    """The `%%check PROBLEM` magic: the rest of the cell is a whole program that reads standard input."""
    return check(line.strip(), Script(cell, "the program"))
