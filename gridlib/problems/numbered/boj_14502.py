"""The laboratory: try every choice of three walls, with a search for each."""

from collections import deque
from itertools import combinations

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family, drawn

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
MOST_EMPTY = 20
"""In a random test, of which a check has hundreds. With the judge's 62, one grid takes seconds."""


def count_safe(grid: list[list[int]], viruses: list[tuple[int, int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    queue = deque(viruses)
    while queue:
        row, column = queue.popleft()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0:
                grid[r][c] = 2
                queue.append((r, c))
    return sum(line.count(0) for line in grid)


def largest_safe_area(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    empty = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == 0]
    viruses = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == 2]
    best = 0
    for walls in combinations(empty, 3):
        trial = [line[:] for line in grid]
        for row, column in walls:
            trial[row][column] = 1
        best = max(best, count_safe(trial, viruses))
    return best


def _has_room(grid: Grid) -> bool:
    return sum(line.count(0) for line in grid) >= 3


def _is_quick(grid: Grid) -> bool:
    return sum(line.count(0) for line in grid) <= MOST_EMPTY


def _hall(side: int) -> Array:
    """Two viruses and no wall, which gives the most choices."""
    grid = np.zeros((side, side), int)
    grid[0, 0] = grid[1, 2] = 2
    return grid


def _pillars(side: int) -> Array:
    grid = drawn(lambda row, column: (row + 2 * column) % 4 == 1)(side)
    grid[0, 0] = grid[0, -1] = grid[side // 2, 2] = 2
    return grid


SHALLOW_COPY = Mistake(
    "shallow-copy",
    N_(
        "One trial's walls and viruses are still there in the next, because both use the same rows. Copy "
        "every row for each trial."
    ),
    [AnswersLike({"[A[:] for A in B]": "B[:]"})],
)


PROBLEM = Problem(
    name="boj-14502",
    topic="components",
    difficulty="medium",
    section="flood-fill",
    link="https://www.acmicpc.net/problem/14502",
    statement=N_(
        "A laboratory has empty cells (0), walls (1) and 2 to 10 viruses (2). Build exactly three new walls "
        "on empty cells. The viruses then spread by sides through empty cells. Print the most empty cells "
        "that can stay safe. The input is the numbers of rows and columns (3 to 8 each), then the rows with "
        "spaces. At least 3 cells are empty."
    ),
    format=Format(highest=2, counts={2: range(2, 11)}),
    smallest_side=3,
    largest_side=8,
    plain=largest_safe_area,
    guarantee=_has_room,
    promise=N_("At least 3 cells must be empty."),
    is_quick=_is_quick,
    samples=["2001/0010/1000/2010", "202/101/101"],
    families=[
        Family(N_("a room among walls"), drawn(lambda row, column: (row >= 4) | (column >= 5))),
        Family(N_("a hall with pillars"), _pillars),
        Family(N_("an empty hall"), _hall),
    ],
    look="symbols",
    mistakes=[SHALLOW_COPY],
)
