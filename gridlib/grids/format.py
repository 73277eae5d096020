"""How a problem's grid is written down, and which values it may hold."""

from dataclasses import dataclass

from gridlib.grids.grid import Grid


@dataclass(frozen=True)
class Format:
    """The form of a problem's input. A grid that does not fit has no answer and is refused."""

    highest: int | None = 1
    """The largest value that a cell may hold, or None for no limit. The smallest is always 0."""
    separator: str = " "
    """What the judge puts between the cells of a row: a space, or nothing."""
    zero_border: bool = False
    """Whether the outermost cells must all be 0."""

    def write(self, grid: Grid) -> str:
        r"""The grid as the judge gives it to a program.

        >>> Format(separator="").write([[1, 0], [0, 1]])
        '2 2\n10\n01\n'
        """
        rows = [self.separator.join(map(str, row)) for row in grid]
        return "\n".join([f"{len(grid)} {len(grid[0])}", *rows, ""])
