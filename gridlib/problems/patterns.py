"""Test grids that any problem can use: noise, and hard shapes at any size."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import numpy as np

from gridlib.grids.grid import Array, Grid
from gridlib.grids.neighbours import neighbours


@dataclass(frozen=True)
class Family:
    """One shape at every size. The checker doubles the side until it reaches the problem's largest."""

    description: str
    build: Callable[[int], Array | Grid]
    """From a side to a grid. The checker clears the border where the format wants one."""
    largest_side: int | None = field(default=None, compare=False)


def drawn(rule: Callable[[Array, Array], Array]) -> Callable[[int], Array]:
    """A builder of squares, from a rule that gives a cell's value by its row and column.

    >>> drawn(lambda row, column: row == column)(2).tolist()
    [[1, 0], [0, 1]]
    """
    return lambda side: np.broadcast_to(rule(*np.ogrid[:side, :side]), (side, side)).astype(int)


def static(side: int, *, density: float = 0.45, highest: int = 1) -> Array:
    """Seeded noise, a little wider than it is tall."""
    random = np.random.RandomState(side)  # unlike default_rng, the same in every version of NumPy
    shape = side - side // 8, side
    return (random.random_sample(shape) < density) * random.randint(1, highest + 1, shape)


def with_holes(side: int) -> Array:
    """A block of 1s, with a 0 wherever the row and the column are both odd."""
    return np.subtract(1, DOTS.build(side))


def _snake(row: Array, column: Array) -> Array:
    turn = np.where(row % 4 == 1, column.max(), 0)
    snake: Array = (row % 2 == 0) | (column == turn)
    return snake


SOLID = Family("a solid block of 1s", drawn(lambda row, column: row >= 0))
LONE_CELL = Family("a single 1 among 0s", drawn(lambda row, column: (row == 1) & (column == 1)))
CHECKERBOARD = Family("a checkerboard", drawn(lambda row, column: (row + column) % 2))
DOTS = Family("1s at odd rows and odd columns", drawn(lambda row, column: row % 2 * (column % 2)))
SNAKE = Family("one winding line", drawn(_snake))
STATIC = Family("random cells", static)
USUAL_FAMILIES = (SOLID, LONE_CELL, DOTS, CHECKERBOARD, SNAKE, STATIC)


def noise(random: Random, rows: int, columns: int, highest: int = 1) -> Grid:
    """Random cells, at a random density and up to a random height."""
    density, top = random.uniform(0.2, 0.9), random.randint(min(2, highest), highest)
    return [
        [random.randint(1, top) * (random.random() < density) for _ in range(columns)] for _ in range(rows)
    ]


def without_border(grid: Grid) -> Grid:
    """The same grid with its outermost cells set to 0."""
    blank = [0] * len(grid[0])
    return [blank, *([0, *row[1:-1], 0] for row in grid[1:-1]), blank[:]]


def pieces(grid: Grid, *, connectivity: int) -> list[set[tuple[int, int]]]:
    """The groups of non-zero cells. Guarantees use this, so that a check never waits for a compiler.

    >>> len(pieces([[1, 0], [0, 1]], connectivity=4))
    2
    """
    unseen = {(row, column) for row, line in enumerate(grid) for column, value in enumerate(line) if value}
    found = []
    for start in sorted(unseen):
        if start in unseen:
            unseen.remove(start)
            piece = [start]
            for cell in piece:
                touching = unseen.intersection(neighbours(grid, *cell, connectivity=connectivity))
                unseen -= touching
                piece += touching
            found.append(set(piece))
    return found


def largest_piece(grid: Grid, *, connectivity: int) -> Grid:
    """The grid with all but its largest piece set to 0."""
    kept = max(pieces(grid, connectivity=connectivity), key=len, default=set())
    return [
        [value * ((row, column) in kept) for column, value in enumerate(line)]
        for row, line in enumerate(grid)
    ]
