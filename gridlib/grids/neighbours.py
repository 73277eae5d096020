"""Which cells touch a cell."""

from collections.abc import Sequence

from gridlib.grids.grid import Cell, GridLike
from gridlib.language import _

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The (row, column) steps up, right, down and left."""
SIDES_AND_CORNERS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""The eight (row, column) steps, clockwise from up."""


def steps_for(connectivity: int) -> Sequence[Cell]:
    """The steps to a cell's 4 or 8 neighbours. Any other number raises a ValueError."""
    if connectivity not in (4, 8):
        message = _("connectivity must be 4 (sides) or 8 (sides and corners), got {connectivity!r}")
        raise ValueError(message.format(connectivity=connectivity))
    return SIDES if connectivity == 4 else SIDES_AND_CORNERS


def neighbours(grid: GridLike, row: int, column: int, *, connectivity: int) -> list[Cell]:
    """The cells of the grid that touch a cell.

    Args:
        grid: Nested lists or an array. Only its size matters.
        row: The cell's row, from 0.
        column: The cell's column, from 0.
        connectivity: 4 counts the sides, and 8 the corners too.

    Returns:
        Each neighbour as (row, column), clockwise from up.

    Raises:
        IndexError: If the cell is outside the grid.
        ValueError: If the connectivity is neither 4 nor 8.

    Example:
        >>> neighbours([[0, 0], [0, 0]], 0, 0, connectivity=4)
        [(0, 1), (1, 0)]
    """
    steps = steps_for(connectivity)
    rows, columns = len(grid), len(grid[0]) if len(grid) else 0
    if not (0 <= row < rows and 0 <= column < columns):
        cause = _("cell ({row}, {column}) is outside a grid of {rows} by {columns} cells")
        raise IndexError(cause.format(row=row, column=column, rows=rows, columns=columns))
    cells = [(row + down, column + right) for down, right in steps]
    return [cell for cell in cells if 0 <= cell[0] < rows and 0 <= cell[1] < columns]


def groups(cells: Sequence[Cell], *, connectivity: int) -> list[set[Cell]]:
    """The cells, split into those that are joined, in the order of their first cells. It needs no Numba.

    >>> groups([(0, 0), (1, 1)], connectivity=4)
    [{(0, 0)}, {(1, 1)}]
    """
    steps, unseen, found = steps_for(connectivity), set(cells), []
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            group = [start]
            for row, column in group:
                for down, right in steps:
                    if (cell := (row + down, column + right)) in unseen:
                        unseen.remove(cell)
                        group.append(cell)
            found.append(set(group))
    return found
