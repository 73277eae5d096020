"""Shapes that any problem can use: hard ones at any size, noise, and the pieces of a grid."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from gridlib.grids.grid import Array, Cell, Grid
from gridlib.grids.neighbours import groups
from gridlib.language import N_


@dataclass(frozen=True)
class Family:
    """One shape at every size. The checker doubles the side until it reaches the problem's largest.

    Args:
        description: What a report calls the shape, such as "a checkerboard".
        build: A function from a side to a grid. The checker adds the border, the counted values and the
            parameters that the format asks for. In a format with symbols, 0 and 1 stand for the first two.
        largest_side: Where the family stops growing, if that is before the problem's largest side.
    """

    description: str
    build: Callable[[int], Array | list[list[Any]]]
    largest_side: int | None = field(default=None, compare=False)


def drawn(rule: Callable[[Array, Array], Array]) -> Callable[[int], Array]:
    """A builder of squares, from a rule that gives a cell's value by its row and column.

    >>> drawn(lambda row, column: row == column)(2).tolist()
    [[1, 0], [0, 1]]
    """
    return lambda side: np.broadcast_to(rule(*np.ogrid[:side, :side]), (side, side)).astype(int)


def noise(side: int, *, density: float = 0.45, highest: int = 1) -> Array:
    """Seeded random cells, in a grid that is a little wider than it is tall."""
    random = np.random.RandomState(side)  # Unlike default_rng, it is the same in every version of NumPy.
    shape = side - side // 8, side
    return (random.random_sample(shape) < density) * random.randint(1, highest + 1, shape)


def random_cells(random: Random, rows: int, columns: int, highest: int = 1) -> Grid:
    """Random cells, at a random density and up to a random height."""
    density, top = random.uniform(0.2, 0.9), random.randint(min(2, highest), highest)
    return [
        [random.randint(1, top) * (random.random() < density) for _ in range(columns)] for _ in range(rows)
    ]


def with_holes(side: int) -> Array:
    """A block of 1s, with a 0 wherever the row and the column are both odd."""
    return np.subtract(1, DOTS.build(side))


def _snake(row: Array, column: Array) -> Array:
    turn = np.where(row % 4 == 1, column.max(), 0)
    snake: Array = (row % 2 == 0) | (column == turn)
    return snake


def _spiral(row: Array, column: Array) -> Array:
    ring = np.minimum(np.minimum(row, column), row.max() - np.maximum(row, column))
    # Each ring is cut just below its top left corner, and is joined there to the next ring in.
    spiral: Array = (ring % 2 == 0) ^ ((row == column + 1) & (column == ring))
    return spiral


SOLID = Family(N_("a solid block of 1s"), drawn(lambda row, column: row >= 0))
LONE_CELL = Family(N_("a single 1 among 0s"), drawn(lambda row, column: (row == 1) & (column == 1)))
CHECKERBOARD = Family(N_("a checkerboard"), drawn(lambda row, column: (row + column) % 2))
DOTS = Family(N_("1s at odd rows and odd columns"), drawn(lambda row, column: row % 2 * (column % 2)))
SNAKE = Family(N_("one winding line"), drawn(_snake))
SPIRAL = Family(N_("a spiral"), drawn(_spiral))
NOISE = Family(N_("random cells"), noise)
USUAL_FAMILIES = (SOLID, LONE_CELL, DOTS, CHECKERBOARD, SNAKE, NOISE)


def with_border(grid: list[list[Any]], value: Any = 0) -> list[list[Any]]:
    """The same grid with its outermost cells set to one value."""
    edge = [value] * len(grid[0])
    return [edge, *([value, *row[1:-1], value] for row in grid[1:-1]), edge[:]]


def has_a_one(grid: Grid) -> bool:
    """The guarantee that some cell is not 0."""
    return any(map(any, grid))


def pieces(grid: list[list[Any]], *, connectivity: int, background: Any = 0) -> list[set[Cell]]:
    """The groups of cells that are not background. Guarantees use this, so that no check waits for Numba.

    >>> len(pieces([[1, 0], [0, 1]], connectivity=4))
    2
    """
    cells = [(r, c) for r, line in enumerate(grid) for c, value in enumerate(line) if value != background]
    return groups(cells, connectivity=connectivity)


def largest_piece(grid: list[list[Any]], *, connectivity: int, background: Any = 0) -> list[list[Any]]:
    """The grid with all but its largest piece turned into background."""
    kept = max(pieces(grid, connectivity=connectivity, background=background), key=len, default=set())
    return [
        [value if (row, column) in kept else background for column, value in enumerate(line)]
        for row, line in enumerate(grid)
    ]
