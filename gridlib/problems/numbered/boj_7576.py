"""Tomatoes: one search that starts from many cells at once."""

from collections import deque

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.mazes import CORRIDOR, OPEN
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family, noise

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def days_to_ripen(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    ripe = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == 1]
    queue = deque(ripe)
    days = 0
    while queue:
        row, column = queue.popleft()
        days = max(days, grid[row][column] - 1)
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0:
                grid[r][c] = grid[row][column] + 1
                queue.append((r, c))
    if any(0 in line for line in grid):
        return -1
    return days


def _has_tomato(grid: Grid) -> bool:
    return max(map(max, grid)) >= 0


def _from_corner(maze: Family, side: int) -> Array:
    """The maze's open cells hold tomatoes, of which the first is ripe."""
    grid = np.subtract(maze.build(side), 1)
    grid[0, 0], grid[-1, -1] = 1, -1
    return grid


ONE_RIPE = Family(N_("a box with one ripe tomato"), lambda side: _from_corner(OPEN, side))
WINDING = Family(N_("one winding line of tomatoes"), lambda side: _from_corner(CORRIDOR, side))
MANY_RIPE = Family(
    N_("a box with many ripe tomatoes"),
    lambda side: np.array([0, 1, -1])[noise(side, density=0.2, highest=2)],
    500,
)

ONE_START = Mistake(
    "one-start",
    N_(
        "The search starts from one ripe tomato, but all of them act at the same time. Put every ripe "
        "tomato into the queue before the search begins."
    ),
    [AnswersLike({"deque(A)": "deque(A[:1])"}, {"deque(A)": "deque(A[-1:])"})],
    "many-starts",
)
UNREACHED_IGNORED = Mistake(
    "unreached-ignored",
    N_(
        "A time is given although the search never reaches some cells. After the search, look for a cell "
        "that should have changed and has not, and answer -1 if there is one."
    ),
    [AnswersLike({"any(0 in A for A in B)": "False"})],
    "many-starts",
)
START_COUNTED = Mistake(
    "start-counted",
    N_(
        "The answer is one too high, because the start is counted as a step. The cells from which the "
        "search starts belong to time 0."
    ),
    [AnswersLike({"max(A, B - 1)": "max(A, B)"})],
    "rings",
)

PROBLEM = Problem(
    name="boj-7576",
    topic="shortest-paths",
    difficulty="medium",
    section="many-starts",
    link="https://www.acmicpc.net/problem/7576",
    statement=N_(
        "A box holds ripe tomatoes (1), unripe ones (0) and empty cells (-1). Each day, every tomato that "
        "shares a side with a ripe one ripens. Print the days until all are ripe, or -1 if that never "
        "happens. The input is the numbers of columns and rows, in that order (2 to 1,000 each), then the "
        "rows with spaces. There is at least one tomato."
    ),
    format=Format(lowest=-1, layout="columns rows / grid"),
    smallest_side=2,
    largest_side=1000,
    plain=days_to_ripen,
    guarantee=_has_tomato,
    promise=N_("There must be at least one tomato."),
    samples=["1 0 0 0/-1 -1 0 0/0 0 0 1", "1 -1/-1 0", "1 1/-1 1"],
    families=[ONE_RIPE, WINDING, MANY_RIPE],
    look="symbols",
    mistakes=[ONE_START, UNREACHED_IGNORED, START_COUNTED],
)
