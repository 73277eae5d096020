"""What the shortest-path problems share: mazes that are open at two corners, and a way to miscount."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.shapes import SOLID, Family, drawn, noise, random_cells, with_holes


def _with_way_out(build: Callable[[int], Array | Grid]) -> Callable[[int], Array]:
    def maze(side: int) -> Array:
        grid = np.array(build(side))
        grid[0, 0] = grid[-1] = 1
        return grid

    return maze


def _zigzag(row: Array, column: Array) -> Array:
    """Slanting stairs, joined at alternate ends. They fill two thirds of the grid, and a snake only half."""
    band, place = np.divmod(row + column, 3)
    last = row.max()
    is_turn = np.where(band % 2 == 0, (row == 0) | (column == last), (column == 0) | (row == last))
    stairs: Array = (place < 2) | is_turn
    return stairs


# In these, 1 is open and 0 is a wall.
OPEN = Family(N_("a maze with no walls"), SOLID.build)
PILLARS = Family(N_("a hall of pillars"), _with_way_out(with_holes))
CORRIDOR = Family(N_("one winding corridor"), drawn(_zigzag))
RUBBLE = Family(N_("a maze of random walls"), _with_way_out(lambda side: noise(side, density=0.75)))
MAZES = (OPEN, PILLARS, CORRIDOR, RUBBLE)


def inverted(family: Family, largest_side: int | None = None) -> Family:
    """The same maze with 0 for open and 1 for a wall."""
    return replace(family, build=lambda side: np.subtract(1, family.build(side)), largest_side=largest_side)


def random_maze(random: Random, rows: int, columns: int) -> Grid:
    """Random walls, and a wandering path of 1s from the first cell to the last."""
    grid, row, column = random_cells(random, rows, columns), 0, 0
    grid[0][0] = 1
    while (row, column) != (rows - 1, columns - 1):
        down, right = random.choice([(1, 0), (0, 1)] * 3 + [(-1, 0), (0, -1)])
        row, column = min(max(row + down, 0), rows - 1), min(max(column + right, 0), columns - 1)
        grid[row][column] = 1
    return grid


def has_open_corners(grid: Grid) -> bool:
    return grid[0][0] == grid[-1][-1] == 0


def random_walls(random: Random, rows: int, columns: int) -> Grid:
    """A maze with a path of 0s, and then a few more walls, which may cut it."""
    grid = [[1 - cell for cell in line] for line in random_maze(random, rows, columns)]
    for _ in range(random.randint(1, rows + columns)):
        grid[random.randrange(rows)][random.randrange(columns)] = 1
    grid[0][0] = grid[-1][-1] = 0
    return grid


OPEN_CORNERS = N_("The top left and the bottom right corner must hold 0.")
STEPS_FOR_CELLS = Mistake(
    "steps-for-cells",
    N_(
        "The answer is one too low, because it counts the steps of the path and not its cells. Give the "
        "first cell a distance of 1."
    ),
    [AnswersLike({"return A[B][C]": "return A[B][C] - 1"})],
    "rings",
)
