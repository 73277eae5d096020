"""Walls for a single wall, where one search is enough."""

from gridlib.grids.case import Position
from gridlib.grids.format import Format
from gridlib.language import N_
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
CROSSING = "5 5/1 0 0 0 0/1 0 1 1 0/0 1 0 1 0/1 0 1 1 0/1 0 0 0 0/2 1"
"""One region touches the wall from above and below, with others between. Random grids hardly ever do that."""


def break_one_wall(grid: list[list[int]], wall: tuple[int, int]) -> int:
    rows, columns = len(grid), len(grid[0])
    stack = [wall]
    size = 0
    while stack:
        row, column = stack.pop()
        size += 1
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0:
                grid[r][c] = 1
                stack.append((r, c))
    return size


PROBLEM = Problem(
    name="one-wall",
    topic="components",
    difficulty="easy",
    section="search-per-wall",
    statement=N_(
        "Cells are open (0) or walls (1). The last line gives the row and the column of one wall, counted "
        "from 0. Print how many cells could be reached from it by sides, itself included, if it were broken."
    ),
    format=Format(layout="rows columns / grid / wall", parameters={"wall": Position(on=1)}),
    largest_side=30,
    plain=break_one_wall,
    samples=["3 4/0 0 1 0/0 1 1 0/1 0 1 1/1 1", "1 1/1/0 0", "2 2/0 0/0 1/1 1", CROSSING],
    look="walls",
)
