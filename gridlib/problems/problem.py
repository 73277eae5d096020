"""All that the course knows about one problem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from gridlib.grids.case import Input
from gridlib.grids.format import Format
from gridlib.grids.grid import GridLike, as_lists
from gridlib.language import _
from gridlib.problems.mistakes import Mistake
from gridlib.problems.schema import Schema
from gridlib.problems.shapes import USUAL_FAMILIES, Family
from gridlib.problems.source import source_of
from gridlib.running import Function, Program, Script, read_program

HIGHEST_UNLIMITED = 9
"""The highest number in a test, where neither the format nor the problem sets a limit."""


class ProblemError(ValueError):
    """There is no such problem, or its definition does not work."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """A problem whose input is a grid, perhaps with parameters. Only the first three fields are needed.

    Args:
        name: What reports call the problem.
        plain: The solution to trust and to time others against. It is a function that takes the grid and then
            the parameters, and returns a number, a word, a list or a grid; or the path of a whole program.
        samples: Samples and corner cases as the judge gives them, with "/" or a newline between the lines.
            Where there are no parameters, the grid alone is enough.
        statement: The problem in words.
        format: How an input is written, and what it may hold.
        smallest_side: The fewest rows or columns. The default is 1, or 3 with a border.
        largest_side: The most rows or columns.
        highest: The highest number in a test grid, where the format itself allows more.
        guarantee: A function, called like `plain`, that says whether a case keeps the statement's promises.
        promise: That guarantee as a sentence. The default is the function's docstring.
        accepts: Where several answers are right, a function that gets a program's output, the plain
            solution's output, the grid and the parameters, and says whether the first is right.
        random_grid: A function `(random, rows, columns)` that makes grids beside the checker's own.
        is_quick: Where even a small grid can take seconds, a function, called like `plain`, that says which
            random tests to keep. It does not bind the samples and the families.
        families: Grids at every size that are hard for a wrong algorithm.
        judge_seconds: The time limit of the judge that poses the problem.
        fast: A quicker solution, for `gridlib solve`.
        mistakes: The problem's own mistakes.
        look: How its grids are coloured, as in `show`.
        is_inferred: Whether its rules are a guess from samples. It then has random tests only, those on
            which `plain` fails are dropped, and a report says what was assumed.
        topic: Where `gridlib problems` lists it: a key of `topics.TOPICS`.
        difficulty: "easy", "medium" or "hard".
        section: The id of the lesson's section that teaches its method, if there is one.
        link: The address of the original problem, if there is one.

    Example:
        >>> def count_ones(grid):
        ...     return sum(map(sum, grid))
        >>> Problem(name="ones", plain=count_ones, samples=["10/11"]).solve([[1, 1]])
        2
    """

    name: str
    plain: Callable[..., Any] | str | Path
    samples: Sequence[str]
    statement: str = ""
    format: Format = field(default_factory=Format)
    smallest_side: int = 1
    largest_side: int = 100
    highest: int | None = None
    guarantee: Callable[..., bool] | None = None
    promise: str = ""
    accepts: Callable[..., bool] | None = None
    random_grid: Callable[[Random, int, int], list[list[Any]]] | None = None
    is_quick: Callable[..., bool] | None = None
    families: Sequence[Family] = USUAL_FAMILIES
    judge_seconds: float | None = None
    fast: Callable[[GridLike], Any] | None = None
    mistakes: Sequence[Mistake] = ()
    look: str = "ink"
    is_inferred: bool = False
    topic: str = ""
    difficulty: str = ""
    section: str = ""
    link: str = ""

    def __repr__(self) -> str:
        return f"<Problem {self.name}>"

    @cached_property
    def schema(self) -> Schema:
        format = self.format
        values = format.values or range(format.lowest, max(format.lowest, 0) + HIGHEST_UNLIMITED + 1)
        if self.highest is not None and not format.symbols:
            values = range(format.lowest, self.highest + 1)
        sides = range(max(self.smallest_side, 1 if format.border is None else 3), self.largest_side + 1)
        promise = self.promise or (self.guarantee and self.guarantee.__doc__) or ""
        return Schema(format, sides, values, self.guarantee, promise)

    @cached_property
    def sample_inputs(self) -> list[Input]:
        return [self.schema.parse_sample(text) for text in self.samples]

    @cached_property
    def reference(self) -> Program:
        """The plain solution, as a runner takes it."""
        if callable(self.plain):
            return Function.of(self.plain)
        program = read_program(Path(self.plain))
        if self.format.call and not isinstance(program, Script):
            message = _("the judge of {name} calls {call}, so its plain solution must be in Python")
            raise ProblemError(message.format(name=self.name, call=self.format.call))
        return self.posed(program)

    def posed(self, program: Program) -> Program:
        """A program as this problem's judge would start it: through its call, if there is one."""
        if not self.format.call or isinstance(program, Function):
            return program
        if isinstance(program, Script):
            return replace(program, entry=program.entry or self.format.entry)
        from gridlib.problems.drivers import with_driver

        if driven := with_driver(program, self.format.entry):
            return driven
        message = _("the judge of {name} calls {call}, so the checker needs a .py, .cpp or .java file")
        raise ProblemError(message.format(name=self.name, call=self.format.call))

    def solve(self, grid: GridLike) -> Any:
        """The answer for a grid of numbers with no parameters, by the fastest function that there is."""
        return self.fast(grid) if self.fast else self._function(as_lists(self.format.checked(grid)))

    @cached_property
    def plain_source(self) -> str:
        """The plain solution with its helpers, as text."""
        return source_of(self._function)

    @cached_property
    def program(self) -> str:
        """The plain solution of a problem with one grid of numbers, as one would submit it."""
        row = "input().split()" if self.format.separator else "input().strip()"
        call = f"{self._function.__name__}(grid)"
        answer = self._function(as_lists(self.sample_inputs[0][0].grid))
        if not isinstance(answer, Sequence) or isinstance(answer, str):
            printing = f"print({call})"
        elif answer and isinstance(answer[0], Sequence):
            printing = f'for line in {call}:\n    print("{self.format.separator}".join(map(str, line)))'
        else:
            printing = f'print(*{call}, sep="\\n")'
        return (
            f"{self.plain_source}\n\n"
            "rows, columns = map(int, input().split())\n"
            f"grid = [list(map(int, {row})) for _ in range(rows)]\n"
            f"{printing}\n"
        )

    @property
    def _function(self) -> Callable[..., Any]:
        if not callable(self.plain):
            raise ProblemError(
                _("the plain solution of {name} is a program, not a function").format(name=self.name)
            )
        return self.plain
