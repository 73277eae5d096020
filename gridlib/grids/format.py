"""How a problem's grid is written down, and which values it may hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridlib.grids.grid import Array, Grid, GridLike, as_integers, first_fault


@dataclass(frozen=True)
class Format:
    """The form of a problem's input. A grid that does not fit has no answer and is refused."""

    highest: int | None = 1
    """The largest value that a cell may hold, or None for no limit. The smallest is always 0."""
    separator: str = " "
    """What the judge puts between the cells of a row: a space, or nothing."""
    zero_border: bool = False
    """Whether the outermost cells must all be 0."""

    def checked(self, grid: GridLike) -> Array:
        """The grid as an array of integers, if it fits. An integer array comes back uncopied.

        >>> Format().checked([[0, 2]])
        Traceback (most recent call last):
        gridlib.grids.grid.CellError: cell (0, 1) is 2, but a cell must be 0 or 1
        """
        array = as_integers(grid)
        if array.size == 0:
            return array
        if array.dtype.kind == "i" and array.min() < 0:
            raise first_fault(array, array < 0, self._rule)
        if self.highest is not None and array.max() > self.highest:
            raise first_fault(array, array > self.highest, self._rule)
        if self.zero_border and (array[[0, -1]].any() or array[:, [0, -1]].any()):
            on_border = array != 0
            on_border[1:-1, 1:-1] = False
            raise first_fault(array, on_border, "the outermost cells must be 0: add a border of 0")
        return array

    def write(self, grid: Grid) -> str:
        r"""The grid as the judge gives it to a program.

        >>> Format(separator="").write([[1, 0], [0, 1]])
        '2 2\n10\n01\n'
        """
        return f"{len(grid)} {len(grid[0])}\n{self._write_rows(grid)}"

    def write_answer(self, answer: int | Sequence[int] | GridLike) -> str:
        r"""An answer as the judge expects it: a number, one number a line, or rows of cells.

        >>> Format().write_answer((3, 5)), Format(separator="").write_answer([[3, 0], [0, 3]])
        ('3\n5\n', '30\n03\n')
        """
        array = np.asarray(answer)
        return self._write_rows(array if array.ndim == 2 else array.reshape(-1, 1))

    @property
    def _rule(self) -> str:
        allowed = {None: "0 or more", 1: "0 or 1"}.get(self.highest, f"from 0 to {self.highest}")
        return f"a cell must be {allowed}"

    def _write_rows(self, grid: GridLike) -> str:
        if not isinstance(grid, np.ndarray):
            return "".join(self.separator.join(map(str, row)) + "\n" for row in grid)
        if grid.size == 0 or grid.dtype.kind not in "iu" or grid.min() < 0 or grid.max() > 9:
            return self._write_rows(grid.tolist())
        # Single digits sit at fixed places in a row, so they can be stamped into a blank one.
        blank_row = self.separator.join("0" * grid.shape[1]) + "\n"
        text = np.tile(np.frombuffer(blank_row.encode(), np.uint8), (len(grid), 1))
        text[:, : -1 : 1 + len(self.separator)] += grid.astype(np.uint8, copy=False)
        return str(text.data, "ascii")
