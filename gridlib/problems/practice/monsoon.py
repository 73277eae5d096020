"""Mock test: let the water fall instead of rise, and merge the districts as they appear."""

from dataclasses import replace

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid
from gridlib.language import N_
from gridlib.problems.mistakes import AnswersLike, Mistake, SlowOn
from gridlib.problems.practice.rising_land import SHUFFLED, TALL_TREES
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import (
    CHECKERBOARD,
    SOLID,
    Family,
    drawn,
    noise,
)

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
Cell = tuple[int, int]


def find(parent: dict[Cell, Cell], cell: Cell) -> Cell:
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]  # path compression, in one pass
        cell = parent[cell]
    return cell


def merge(parent: dict[Cell, Cell], size: dict[Cell, int], a: Cell, b: Cell) -> bool:
    """Unite the groups of two cells. Return whether they were apart."""
    a, b = find(parent, a), find(parent, b)
    if a == b:
        return False
    if size[a] > size[b]:
        a, b = b, a
    parent[a] = b
    size[b] += size[a]
    return True


def most_districts(grid: list[list[int]]) -> int:
    cells_at: dict[int, list[Cell]] = {}
    for row, line in enumerate(grid):
        for column, height in enumerate(line):
            if height > 0:
                cells_at.setdefault(height, []).append((row, column))

    parent: dict[Cell, Cell] = {}  # only the dry cells are in it
    size: dict[Cell, int] = {}
    districts = best = 0
    for height in sorted(cells_at, reverse=True):
        for cell in cells_at[height]:
            parent[cell], size[cell] = cell, 1
            districts += 1
            for down, right in STEPS:
                near = (cell[0] + down, cell[1] + right)
                if near in parent and merge(parent, size, cell, near):
                    districts -= 1
        best = max(best, districts)  # only when the whole level is dry
    return best


LOW_HILLS = Family(N_("a town of three heights"), lambda side: noise(side, density=1, highest=3))
SCATTERED = replace(SHUFFLED, description=N_("a town whose heights all differ"))
SLOPE = Family(N_("one long slope"), drawn(lambda row, column: 1 + row * column.size + column))


def count_after_every_cell(grid: Grid) -> int:
    """The answer if every height were different, with equal ones in reading order."""
    order = sorted((-height, r, c) for r, line in enumerate(grid) for c, height in enumerate(line) if height)
    for rank, (_, row, column) in enumerate(order):
        grid[row][column] = len(order) - rank
    return most_districts(grid)


def count_after_every_cell_backwards(grid: Grid) -> int:
    return count_after_every_cell([line[::-1] for line in grid[::-1]])


MISTAKES = (
    Mistake(
        "search-per-level",
        N_(
            "The whole town is searched again for every level, and there can be as many levels as cells. "
            "Let the water fall instead: add the cells from the highest down, and merge their districts."
        ),
        [SlowOn(family, but_not=[LOW_HILLS, CHECKERBOARD]) for family in (SCATTERED, SLOPE)],
        "time-backwards",
    ),
    replace(TALL_TREES, signs=[SlowOn(family, but_not=[CHECKERBOARD]) for family in (LOW_HILLS, SOLID)]),
    Mistake(
        "half-a-level",
        N_(
            "The districts are counted when only some of the cells of one height are dry, which never "
            "happens. Add every cell of a height before you look at the count."
        ),
        [AnswersLike(count_after_every_cell, count_after_every_cell_backwards)],
        "monsoon",
    ),
    Mistake(
        "no-level-zero",
        N_(
            "The first level tried is 1, so the town as it stands before the rain is never counted. Start "
            "at 0."
        ),
        [AnswersLike({"A > 0": "A > 1"})],
        "monsoon",
    ),
    Mistake(
        "level-is-dry",
        N_(
            "A grid that is under water from the start gets one district. A dry cell must be higher than "
            "the level, and the best count must start at 0."
        ),
        [AnswersLike({"A > 0": "A >= 0"})],
        "monsoon",
    ),
    Mistake(
        "merged-twice",
        N_(
            "The count goes down for every dry neighbour, even one that is in the same district already. "
            "Lower it only when the two roots differ."
        ),
        [AnswersLike({"return False": "return True"})],
        "counting-merges",
    ),
)

PROBLEM = Problem(
    name="monsoon",
    topic="union-find",
    difficulty="hard",
    section="monsoon",
    statement=N_(
        "Each cell holds a height. The water rises through the levels 0, 1, 2 and so on, and a cell is dry "
        "while it is higher than the level. Dry cells joined by sides form a district. Print the most "
        "districts that there are at any one level."
    ),
    format=Format(highest=40_000),
    largest_side=200,
    plain=most_districts,
    samples=["21545/11434/21545", "0", "7", "12/21"],
    families=[LOW_HILLS, SOLID, SCATTERED, SLOPE, CHECKERBOARD],
    look="heat",
    mistakes=MISTAKES,
)
