"""The two kinds of checked exercise: write a function, and draw a grid that breaks one."""

import ast
import dis
import inspect
import textwrap
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

from gridlib.course.checking import Feedback, check
from gridlib.course.journalling import note_break
from gridlib.grids.case import Case, Input
from gridlib.grids.grid import GridError, GridLike, as_lists
from gridlib.grids.reading import parse_grid
from gridlib.judge.examiner import Attempt, Examiner
from gridlib.judge.reference import Reference, Test
from gridlib.language import _, ngettext
from gridlib.problems import Problem, find_problem
from gridlib.running import Function
from gridlib.running.default import DefaultRunner
from gridlib.views.painter import Painter, paint
from gridlib.views.printable import printable
from gridlib.views.report_html import card


@dataclass(frozen=True, repr=False)
class Note:
    """An exercise's result that needs no picture."""

    headline: str
    detail: str
    passed: bool = False

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.headline} {self.detail}"

    def _repr_html_(self) -> str:
        return card(self.headline, self.detail, edge="visited" if self.passed else "line")


def exercise(
    problem: str | Path | Problem, function: Callable[..., Any], *, starter: str = ""
) -> Feedback | Note:
    """Like `check`, but calm about a function that is not written yet.

    Args:
        problem: As for `check`.
        function: The learner's function. It is not written yet while a `...` is left in it or in its helpers.
        starter: The `fingerprint` of a function that has a bug to find. `gridlib tidy` fills it in.

    Returns:
        The report of the check, or a note that says what to do first. Both have `passed`.

    Raises:
        ProblemError: If there is no such problem, or its definition does not work.
        ProgramError: If the function cannot be sent to another process.

    Example:
        >>> exercise("banner", lambda grid: ...).passed
        False
    """
    chosen, program = find_problem(problem), Function.of(function)
    if starter and starter == fingerprint(inspect.getsource(function)):
        call = f'gridlib.check("{problem if isinstance(problem, str) else chosen.name}", {program.name})'
        detail = _("Fix the function and run this cell again. To see it fail, run {call}")
        return Note(_("Not attempted yet."), detail.format(call=call))
    blanks = [blank for start, source in _sources(function, program) for blank in _blanks(source, start)]
    if leftovers := [line for line, is_unreachable in blanks if is_unreachable]:
        detail = _(
            "Line {line} still has a ..., below your own code. Delete that line, then run this cell again."
        )
        return Note(_("Not checked yet."), detail.format(line=leftovers[0]))
    if blanks:
        detail = ngettext(
            "Put your own code in place of the ... that is left, then run this cell again.",
            "Put your own code in place of each ..., then run this cell again. There are {count} to fill in.",
            len(blanks),
        )
        return Note(_("Not attempted yet."), detail.format(count=len(blanks)))
    return check(chosen, program)


def fingerprint(source: str) -> str:
    """A short mark of a function's text, blind to spacing."""
    return f"{zlib.crc32(''.join(source.split()).encode()):08x}"


def break_it(problem: str | Path | Problem, function: Callable[..., Any], grid: str | GridLike = "") -> Note:
    """Say whether a grid is a legal input on which the function is wrong.

    Args:
        problem: As for `check`.
        function: The function to break.
        grid: Lists, or a text that is written like the problem's samples.

    Returns:
        A note, whose `passed` says whether the grid breaks the function.

    Raises:
        ProblemError: If there is no such problem, or its definition does not work.
        ProgramError: If the function cannot be sent to another process.

    Example:
        >>> break_it("banner", lambda grid: sum(map(sum, grid)), "11")
        You broke it. On this grid the answer is 1, and the function gives 2.
    """
    chosen = find_problem(problem)
    if isinstance(grid, str) and not grid.strip():
        detail = _('Write a grid between the quotes, such as "{sample}", and run this cell.')
        return Note(_("Not attempted yet."), detail.format(sample=chosen.samples[0]))
    try:
        cases = _as_input(chosen, grid)
    except GridError as error:
        return Note(_("That is not a grid."), _("The trouble: {error}.").format(error=error))
    note = _try_to_break(chosen, function, cases)
    if note.passed:
        note_break(chosen, Function.of(function))
    return note


def paint_to_break(
    problem: str | Path | Problem, function: Callable[..., Any], grid: str | GridLike
) -> Painter:
    """Give a grid to paint, with the verdict of `break_it` under it.

    Args:
        problem: As for `check`.
        function: The function to break.
        grid: What the painting starts from, as for `break_it`. Any parameters stay as they are.

    Returns:
        The widget.

    Raises:
        GridError: If the grid cannot be read.
        ProblemError: If there is no such problem, or its definition does not work.
    """
    chosen = find_problem(problem)
    start = _as_input(chosen, grid)[0]
    return paint(
        start.grid,
        lambda painted: _try_to_break(chosen, function, (Case(painted, start.parameters),)),
        look=chosen.look,
        values=chosen.schema.values,
        border=chosen.format.border,
    )


def _as_input(problem: Problem, grid: str | GridLike) -> Input:
    """Lists get the parameters of the first sample."""
    if isinstance(grid, str):
        is_numbers = problem.format.is_one_grid and not problem.format.call
        return (Case(parse_grid(grid, header=False)),) if is_numbers else problem.schema.parse_sample(grid)
    cells = [list(row) for row in grid] if problem.format.symbols else as_lists(grid)
    return (Case(cells, problem.sample_inputs[0][0].parameters),)


def _try_to_break(problem: Problem, function: Callable[..., Any], cases: Input) -> Note:
    for objection in filter(None, map(problem.schema.objection, cases)):
        return Note(_("A judge would not use this grid."), objection)
    with DefaultRunner() as runner, runner.sibling() as ours:
        runner.warm_up()
        attempt = Examiner(Reference(problem, ours), Function.of(function), runner).attempt(
            Test(problem, cases)
        )
    answers = {"expected": attempt.expected, "got": attempt.got or ""}
    detail = _comparison(attempt).format(
        **{name: " / ".join(text.splitlines()) for name, text in answers.items()},
        error=attempt.outcome.failure and attempt.outcome.failure.kind,
    )
    return Note(
        _("Not broken yet.") if attempt.passed else _("You broke it."),
        printable(detail),
        passed=not attempt.passed,
    )


def _comparison(attempt: Attempt) -> str:
    if attempt.passed and attempt.got == attempt.expected:
        return _("On this grid the answer is {expected}, and the function gives just that.")
    if attempt.passed:
        return _("On this grid the function gives {got}, which is right.")
    if attempt.got is not None:
        return _("On this grid the answer is {expected}, and the function gives {got}.")
    if attempt.outcome.failure:
        return _("On this grid the answer is {expected}, and the function raises {error}.")
    if attempt.verdict == "slow":
        return _("On this grid the answer is {expected}, and the function does not finish.")
    return _("On this grid the answer is {expected}, and the function fails.")


def _sources(function: Callable[..., Any], program: Function) -> list[tuple[int, str]]:
    """The first line and the text of a function, and of the learner's functions that it calls."""
    found = [function]
    for one in found:
        names = sorted(_global_names(one.__code__)) if inspect.isfunction(one) else []
        used = [one.__globals__.get(name) for name in names]
        found += [value for value in used if inspect.isfunction(value) and value not in found]
    own = [one for one in filter(inspect.isfunction, found) if program.sources.get(one.__code__.co_filename)]
    return [(one.__code__.co_firstlineno, textwrap.dedent(inspect.getsource(one))) for one in own]


def _global_names(code: CodeType) -> set[str]:
    """Also those of its comprehensions and inner functions, which `inspect.getclosurevars` misses."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_global_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _blanks(source: str, first_line: int) -> Iterator[tuple[int, bool]]:
    """The line of each `...`, and whether it can never run because a finished `return` stands above it."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:  # It is a lambda in the middle of a statement.
        return
    # In `tuple[int, ...]` and `array[..., 0]` the dots are code.
    indices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    meant = {part for index in indices if isinstance(index, ast.Tuple) for part in index.elts}
    blanks = [
        node for node in nodes if isinstance(node, ast.Constant) and node.value is ... and node not in meant
    ]
    for blank in blanks:
        bodies = (
            node.body for node in nodes if isinstance(node, ast.FunctionDef) and blank in ast.walk(node)
        )
        returns = [
            line for line in [*bodies, []][0] if isinstance(line, ast.Return) and line.lineno < blank.lineno
        ]
        yield (
            first_line + blank.lineno - 1,
            len(blanks) == 1 and any(blank not in ast.walk(line) for line in returns),
        )
