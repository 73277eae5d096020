"""Label a grid's regions: pack it into bits, link each row's runs to those above, then write labels."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridlib.components.bits import pack
from gridlib.components.linking import link_runs
from gridlib.components.painting import add_sizes, number_regions, write_labels
from gridlib.grids.grid import Array, GridError, GridLike, as_array
from gridlib.grids.neighbours import steps_for
from gridlib.language import _, ngettext

MOST_CELLS = 2**31 - 1
"""Labels and run numbers have 32 bits."""


class _Runs(NamedTuple):
    cells: Array
    """The packed grid, as one line of words."""
    words: Array
    """The words whose runs were numbered: the same, or with gaps bridged."""
    bases: Array
    """Where each word's block of run numbers begins."""
    owners: Array
    """Each run's parent in the union-find forest, and later its label."""


class Regions:
    """The regions of a grid, numbered from 1 in the reading order of their first cells."""

    def __init__(self, labels: Array, count: int, runs: _Runs) -> None:
        self.labels = labels
        """An int32 array of the grid's shape: each cell's region, or 0 for the background."""
        self.count = count
        """How many regions there are."""
        self._runs = runs

    @cached_property
    def sizes(self) -> Array:
        """`sizes[label]` is the number of cells in that region, and `sizes[0]` is 0."""
        sizes = np.zeros(self.count + 1, np.int64)
        add_sizes(*self._runs, sizes)
        return sizes

    def __repr__(self) -> str:
        rows, columns = self.labels.shape
        sizes = ", ".join(map(str, self.sizes[1:9])) + (", ..." if self.count > 8 else "")
        if not self.count:
            return _("<0 regions in a {rows}×{columns} grid>").format(rows=rows, columns=columns)
        return ngettext(
            "<{count:,} region in a {rows}×{columns} grid; sizes {sizes}>",
            "<{count:,} regions in a {rows}×{columns} grid; sizes {sizes}>",
            self.count,
        ).format(count=self.count, rows=rows, columns=columns, sizes=sizes)


def label(grid: GridLike, *, connectivity: int) -> Regions:
    """Number the regions of non-zero cells. The time is close to linear in the number of cells.

    Args:
        grid: Nested lists of numbers, or a two-dimensional array. It is not changed.
        connectivity: 4 joins cells by their sides, and 8 by their corners too.

    Returns:
        The regions, with their `labels`, `count` and `sizes`.

    Raises:
        GridError: If the grid is not a rectangle of numbers, or has more than 2**31 - 1 cells.
        ValueError: If the connectivity is not 4 or 8.

    Example:
        >>> regions = label([[1, 1, 0], [0, 0, 1]], connectivity=4)
        >>> regions
        <2 regions in a 2×3 grid; sizes 2, 1>
        >>> regions.labels.tolist(), regions.count, regions.sizes.tolist()
        ([[1, 1, 0], [0, 0, 2]], 2, [0, 2, 1])
    """
    array = as_array(grid)
    count, runs = _link(array, connectivity)
    labels = np.empty(array.shape, np.int32)
    if array.size:
        number_regions(runs.owners)
        write_labels(labels.ravel(), array.shape[1], *runs)
    return Regions(labels, count, runs)


def count_components(grid: GridLike, *, connectivity: int) -> int:
    """Count the regions of non-zero cells. This is quicker than `label`, since it writes no labels.

    Args:
        grid: Nested lists of numbers, or a two-dimensional array. It is not changed.
        connectivity: 4 joins cells by their sides, and 8 by their corners too.

    Returns:
        The number of regions.

    Raises:
        GridError: If the grid is not a rectangle of numbers, or has more than 2**31 - 1 cells.
        ValueError: If the connectivity is not 4 or 8.

    Example:
        >>> corners = [[0, 1], [1, 0]]
        >>> count_components(corners, connectivity=4), count_components(corners, connectivity=8)
        (2, 1)
    """
    return _link(as_array(grid), connectivity)[0]


def _link(array: Array, connectivity: int) -> tuple[int, _Runs]:
    diagonals = (1, 1) in steps_for(connectivity)
    if array.size > MOST_CELLS:
        message = _("a grid may have at most {limit:,} cells, got {cells:,}")
        raise GridError(message.format(limit=MOST_CELLS, cells=array.size))
    rows, columns = array.shape
    packed = pack(array)
    cells = packed.ravel()
    words = np.zeros(cells.size, np.uint64) if diagonals else cells
    bases = np.zeros(cells.size, np.uint32)
    # Room for the most runs possible. Pages that are never written cost neither time nor memory.
    parent = np.empty(1 + cells.size + rows * ((columns + 1) // 2), np.uint32)
    count, used = link_runs(cells, words, packed.shape[1], diagonals, bases, parent)
    return count, _Runs(cells, words, bases, parent[:used])
