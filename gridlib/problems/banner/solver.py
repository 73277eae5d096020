"""The fast answer to banner."""

from gridlib.components.labelling import count_components
from gridlib.grids.format import Format
from gridlib.grids.grid import GridLike

FORMAT = Format()


def solve(grid: GridLike) -> int:
    """How many letters the banner has: groups of 1s joined by sides or corners.

    >>> solve([[1, 1, 0], [1, 0, 0], [0, 0, 1]])
    2
    """
    return count_components(FORMAT.checked(grid), connectivity=8)
