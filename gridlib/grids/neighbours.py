"""Which cells touch a cell."""

from gridlib.grids.grid import Cell, GridLike

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The (row, column) steps up, right, down and left."""
SIDES_AND_CORNERS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""The eight (row, column) steps, clockwise from up."""


def neighbours(grid: GridLike, row: int, column: int, *, connectivity: int) -> list[Cell]:
    """The cells of the grid that touch (row, column), by sides (4) or by sides and corners (8).

    >>> neighbours([[0, 0], [0, 0]], 0, 0, connectivity=4)
    [(0, 1), (1, 0)]
    """
    if connectivity not in (4, 8):
        raise ValueError(f"connectivity must be 4 or 8, got {connectivity!r}")
    rows, columns = len(grid), len(grid[0]) if len(grid) else 0
    if not (0 <= row < rows and 0 <= column < columns):
        raise IndexError(f"cell ({row}, {column}) is outside a grid of {rows} rows and {columns} columns")
    steps = SIDES if connectivity == 4 else SIDES_AND_CORNERS
    cells = [(row + down, column + right) for down, right in steps]
    return [cell for cell in cells if 0 <= cell[0] < rows and 0 <= cell[1] < columns]
