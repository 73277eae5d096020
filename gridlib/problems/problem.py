"""All that the course knows about one problem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid, GridLike, as_lists
from gridlib.problems.mistake import Edit, Mistake
from gridlib.problems.patterns import USUAL_FAMILIES, Family
from gridlib.problems.source import source_of


class ProblemError(ValueError):
    """There is no such problem, or its definition does not work."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """A problem whose input is one grid. Only the first three fields are needed.

    >>> def count_ones(grid):
    ...     return sum(map(sum, grid))
    >>> Problem(name="ones", plain=count_ones, samples=["10/11"]).solve([[1, 1]])
    2
    """

    name: str
    plain: Callable[[Grid], Any]
    """The solution to trust and to time others against. It returns a number, a list or a grid."""
    samples: Sequence[str]
    """Samples and corner cases, as `parse_grid` reads them."""
    statement: str = ""
    format: Format = field(default_factory=Format)
    largest_side: int = 100
    highest: int | None = None
    """The highest value in a test grid, where the format itself allows more."""
    guarantee: Callable[[Grid], bool] = lambda grid: True
    """What the statement promises about every input, beyond its format and size."""
    random_grid: Callable[[Random, int, int], Grid] | None = None
    """Makes a grid of so many rows and columns, where plain noise would seldom keep the guarantee."""
    families: Sequence[Family] = USUAL_FAMILIES
    """Hard grids that can be built at any size."""
    judge_seconds: float | None = None
    fast: Callable[[GridLike], Any] | None = None
    mistakes: Sequence[Mistake] = ()
    other_frontier: Edit = field(default_factory=dict)
    """The edit that swaps the plain solution's queue for a stack, or the reverse."""
    look: str = "ink"
    """How its grids are coloured, as in `show`."""

    def __repr__(self) -> str:
        return f"<Problem {self.name}>"

    @property
    def smallest_side(self) -> int:
        return 3 if self.format.zero_border else 1

    @property
    def highest_value(self) -> int:
        return self.highest or self.format.highest or 9

    def solve(self, grid: GridLike) -> Any:
        """The answer, by the fastest solution that there is."""
        return self.fast(grid) if self.fast else self.plain(as_lists(self.format.checked(grid)))

    def allows(self, grid: Grid) -> bool:
        """Whether a judge could give this grid to a program."""
        return self.objection(grid) is None

    def objection(self, grid: Grid) -> str | None:
        """Why a judge would never give this grid to a program, if there is a reason."""
        sides = len(grid), len(grid[0]) if grid else 0
        if min(sides) < self.smallest_side or max(sides) > self.largest_side:
            return f"each side must be from {self.smallest_side} to {self.largest_side} cells"
        if min(map(min, grid)) < 0 or max(map(max, grid)) > self.highest_value:
            return f"every cell must be from 0 to {self.highest_value}"
        if self.format.zero_border and (any(grid[0] + grid[-1]) or any(row[0] or row[-1] for row in grid)):
            return "the outermost cells must be 0"
        if not self.guarantee([row[:] for row in grid]):
            promise = self.guarantee.__doc__ or "It must keep the statement's guarantees."
            return promise[0].lower() + promise[1:].rstrip(".")
        return None

    @cached_property
    def plain_source(self) -> str:
        """The plain solution with its helpers, as text."""
        return source_of(self.plain)

    @cached_property
    def program(self) -> str:
        """The plain solution as one would submit it: reading standard input, and printing."""
        from gridlib.grids.reading import parse_grid

        row = "input().split()" if self.format.separator else "input().strip()"
        call = f"{self.plain.__name__}(grid)"
        answer = self.plain(parse_grid(self.samples[0], header=False))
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
