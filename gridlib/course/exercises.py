"""The two kinds of checked exercise: write a function, and draw a grid that breaks one."""

import ast
import inspect
import textwrap
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridlib.course.checking import Feedback, check
from gridlib.grids.grid import Grid, GridError, GridLike, as_lists
from gridlib.grids.reading import parse_grid
from gridlib.judge.trying import Examiner
from gridlib.problems import Problem, find_problem
from gridlib.running import Function
from gridlib.views.painter import Painter, paint
from gridlib.views.palette import COLOURS
from gridlib.views.report_html import card, paragraph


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
        return card(
            self.headline, paragraph(self.detail), colour=COLOURS["visited" if self.passed else "line"]
        )


def exercise(
    problem: str | Path | Problem, function: Callable[[Grid], Any], *, starter: str = ""
) -> Feedback | Note:
    """Like `check`, but calm about a function that is not written yet.

    That is one with a `...` left in it or in its helpers, or whose `fingerprint` is still `starter`.

    >>> exercise("banner", lambda grid: ...).passed
    False
    """
    chosen, program = find_problem(problem), Function.of(function)
    if starter and starter == fingerprint(inspect.getsource(function)):
        call = f'gridlib.check("{problem if isinstance(problem, str) else chosen.name}", {program.name})'
        return Note(
            "Not attempted yet.", f"Fix the function and run this cell again. To see it fail, run {call}"
        )
    if blanks := sum(map(_count_blanks, _sources(function, program))):
        left = f"each of the {blanks} ... that are left" if blanks > 1 else "the ... that is left"
        return Note("Not attempted yet.", f"Put your own code in place of {left}, then run this cell again.")
    return check(chosen, program)


def fingerprint(source: str) -> str:
    """A short mark of a function's text, blind to spacing."""
    return f"{zlib.crc32(''.join(source.split()).encode()):08x}"


def break_it(
    problem: str | Path | Problem, function: Callable[[Grid], Any], grid: str | GridLike = ""
) -> Note:
    """Say whether a grid, as text or as lists, is a legal input on which the function is wrong.

    >>> break_it("banner", lambda grid: sum(map(sum, grid)), "11")
    You broke it. On this grid the answer is 1, and the function gives 2.
    """
    chosen = find_problem(problem)
    if isinstance(grid, str) and not grid.strip():
        example = f'such as "{chosen.samples[0]}"'
        return Note("Not attempted yet.", f"Write a grid between the quotes, {example}, and run this cell.")
    try:
        cells = parse_grid(grid, header=False) if isinstance(grid, str) else as_lists(grid)
    except GridError as error:
        return Note("That is not a grid.", f"The trouble: {error}.")
    if objection := chosen.objection(cells):
        return Note("A judge would not use this grid.", f"In this problem {objection}.")
    examiner = Examiner(chosen, Function.of(function), heartbeat=lambda: None)
    with examiner.runner:
        attempt = examiner.attempt(cells)
    expected = " / ".join(attempt.expected.splitlines())
    if attempt.passed:
        return Note(
            "Not broken yet.", f"On this grid the answer is {expected}, and the function gives just that."
        )
    if attempt.got is not None:
        did = f"gives {' / '.join(attempt.got.splitlines())}"
    elif attempt.outcome.failure:
        did = f"raises {attempt.outcome.failure.kind}"
    else:
        did = "does not finish" if attempt.verdict == "slow" else "fails"
    return Note(
        "You broke it.", f"On this grid the answer is {expected}, and the function {did}.", passed=True
    )


def paint_to_break(
    problem: str | Path | Problem, function: Callable[[Grid], Any], grid: str | GridLike
) -> Painter:
    """A grid to paint, starting from this one, with the verdict of `break_it` under it."""
    chosen = find_problem(problem)
    return paint(
        parse_grid(grid, header=False) if isinstance(grid, str) else grid,
        lambda painted: break_it(chosen, function, painted),
        look=chosen.look,
        highest=chosen.highest_value,
        zero_border=chosen.format.zero_border,
    )


def _sources(function: Callable[..., Any], program: Function) -> list[str]:
    """The text of a function and of the learner's functions that it calls."""
    found = [function]
    for one in found:
        used = inspect.getclosurevars(one).globals.values() if inspect.isfunction(one) else ()
        found += [value for value in used if inspect.isfunction(value) and value not in found]
    own = [one for one in filter(inspect.isfunction, found) if program.sources.get(one.__code__.co_filename)]
    return [textwrap.dedent(inspect.getsource(one)) for one in own]


def _count_blanks(source: str) -> int:
    try:
        tree = ast.parse(source)
    except SyntaxError:  # a lambda in the middle of a statement
        return 0
    # In `tuple[int, ...]` and `array[..., 0]` the dots are code.
    indices = [node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
    meant = {part for index in indices if isinstance(index, ast.Tuple) for part in index.elts}
    return sum(
        isinstance(node, ast.Constant) and node.value is ... and node not in meant for node in ast.walk(tree)
    )
