"""Make a failing grid smaller for as long as it still fails."""

from collections.abc import Callable, Iterator

from gridlib.grids.grid import Grid

LARGEST_TO_REPAINT = 150
"""Above this many cells, thinning out single cells only makes a grid harder to read."""


def shrink(grid: Grid, fails: Callable[[Grid], bool], *, has_time: Callable[[], bool] = lambda: True) -> Grid:
    """A grid that still fails, and that no longer does if a row or column goes or a cell is lowered.

    >>> shrink([[0, 0, 0], [0, 7, 3], [1, 0, 0]], lambda grid: max(map(max, grid)) >= 5)
    [[5]]
    """
    while True:
        for candidate in _smaller(grid):
            if not has_time():
                return grid
            if fails(candidate):
                grid = candidate
                break
        else:
            return grid


def _smaller(grid: Grid) -> Iterator[Grid]:
    """Boldest first: large blocks of rows or columns, then single ones, then single cells."""
    rows, columns = len(grid), len(grid[0])
    count = max(rows, columns) // 2
    while count:
        for start in _starts(rows, count):
            yield grid[:start] + grid[start + count :]
        for start in _starts(columns, count):
            yield [row[:start] + row[start + count :] for row in grid]
        count //= 2
    if rows * columns <= LARGEST_TO_REPAINT:
        yield from _lowered(grid)


def _starts(length: int, count: int) -> list[int]:
    """Where to cut. Starting at 1 as well as at 0 spares a border."""
    if count >= length:
        return []
    return sorted({start for first in (0, 1) for start in range(first, length - count + 1, count)})


def _lowered(grid: Grid) -> Iterator[Grid]:
    if max(map(max, grid)) > 1:
        yield [[value - (value > 1) for value in row] for row in grid]
    for row, line in enumerate(grid):
        for column, value in enumerate(line):
            for lower in sorted({0, 1, value // 2, value - 1}):
                if 0 <= lower < value:
                    yield [*grid[:row], [*line[:column], lower, *line[column + 1 :]], *grid[row + 1 :]]
