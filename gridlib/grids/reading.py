"""Read a grid from text or a file."""

from pathlib import Path

from gridlib.grids.grid import Grid


def parse_grid(text: str) -> Grid:
    """The grid written in a text, where "/" or a newline ends a row."""
    rows = [row.split() for row in text.replace("/", "\n").splitlines() if row.strip()]
    if all(len(row) == 1 for row in rows):
        return [[int(digit) for digit in row[0]] for row in rows]
    return [[int(cell) for cell in row] for row in rows[len(rows[0]) == 2 :]]


def read_grid(path: str | Path) -> Grid:
    """The grid in a file."""
    return parse_grid(Path(path).read_text(encoding="utf-8"))
