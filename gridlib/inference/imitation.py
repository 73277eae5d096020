"""Random grids that look like the samples, and so are likely to keep the conjectures."""

from math import ceil, prod
from random import Random
from typing import Any

from gridlib.grids.case import Value
from gridlib.grids.grid import Cell
from gridlib.grids.neighbours import SIDES
from gridlib.inference.cells import tally
from gridlib.inference.summary import ALL, Summary, cells_in, holders


def imitation(summary: Summary, random: Random, rows: int, columns: int) -> list[list[Any]]:
    """A sample's cells in a new order, with edges, corners and markers that are like its own."""
    sample, rim = random.choice(summary.cases), summary.rim
    pool = [value for value in tally(sample, rim=rim).elements() if value not in summary.markers]
    pool = pool or summary.kinds or list(summary.problem.schema.values[:1])
    drawn = iter(random.sample(pool * ceil(rows * columns / len(pool)), rows * columns))
    grid = [[next(drawn) for _column in range(columns)] for _row in range(rows)]
    # A grid that is larger than the sample must not have more things in it.
    emptied = random.choice([0, 1 - min(1, prod(sample.shape) / (rows * columns)), random.random()])
    for row, column in cells_in((ALL, ALL), (rows, columns)):
        if summary.kinds and random.random() < emptied:
            grid[row][column] = summary.kinds[0]
    for value in summary.kinds:
        if all(one[value] for one in summary.tallies) and not any(value in line for line in grid):
            grid[random.randrange(rim, rows - rim)][random.randrange(rim, columns - rim)] = value
    allowed: dict[Cell, set[Value]] = {}
    for area, values, _sentence in summary.limited_areas:
        for cell in cells_in(area, (rows, columns)):
            allowed[cell] = allowed.get(cell, values) & values - set(summary.markers)
    for (row, column), values in allowed.items():
        if values and grid[row][column] not in values:
            grid[row][column] = random.choice(sorted(values))
    for value in summary.markers:
        for row, column in _moved(holders(value, sample), sample.shape, (rows, columns), random):
            grid[row % rows][column % columns] = value
    return grid


def _moved(cells: list[Cell], old: tuple[int, int], new: tuple[int, int], random: Random) -> list[Cell]:
    """Random cells of another grid, on the same edges as these. Two that touch still touch."""

    def index(at: int, old_side: int, side: int) -> int:
        return 0 if at == 0 else side - 1 if at == old_side - 1 else random.randint(1, max(1, side - 2))

    moved = [(index(row, old[0], new[0]), index(column, old[1], new[1])) for row, column in cells]
    if len(cells) == 2 and (step := (cells[1][0] - cells[0][0], cells[1][1] - cells[0][1])) in SIDES:
        moved[1] = moved[0][0] + step[0], moved[0][1] + step[1]
    return moved
