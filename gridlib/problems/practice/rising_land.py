"""Rising land, the problem of the union-find lesson: count the islands after every day."""

from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.problems.mistake import AnswersLike, Mistake, SlowOn
from gridlib.problems.patterns import CHECKERBOARD, Family, drawn, noise
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
Cell = tuple[int, int]


def find(parent: dict[Cell, Cell], cell: Cell) -> Cell:
    root = cell
    while parent[root] != root:
        root = parent[root]
    while cell != root:  # path compression
        above = parent[cell]
        parent[cell] = root
        cell = above
    return root


def union(parent: dict[Cell, Cell], size: dict[Cell, int], a: Cell, b: Cell) -> None:
    if size[a] > size[b]:  # the smaller tree goes under the larger
        a, b = b, a
    parent[a] = b
    size[b] += size[a]


def islands_by_day(grid: list[list[int]]) -> list[int]:
    rising: list[list[Cell]] = [[] for _ in range(max(map(max, grid)) + 1)]
    for row, line in enumerate(grid):
        for column, day in enumerate(line):
            rising[day].append((row, column))
    parent: dict[Cell, Cell] = {}
    size: dict[Cell, int] = {}
    islands, counts = 0, []
    for cells in rising[1:]:
        for cell in cells:
            parent[cell], size[cell] = cell, 1
            islands += 1
            for down, right in STEPS:
                other = (cell[0] + down, cell[1] + right)
                if other in parent:
                    a, b = find(parent, other), find(parent, cell)
                    if a != b:
                        union(parent, size, a, b)
                        islands -= 1
        counts.append(islands)
    return counts


def _has_land(grid: Grid) -> bool:
    """At least one cell must rise."""
    return any(map(any, grid))


def _few_days(random: Random, height: int, width: int) -> Grid:
    return noise(random, height, width, 9)


def _shuffled_days(side: int) -> Array:
    return np.random.RandomState(side).permutation(side * side).reshape(side, side) + 1


def _leapfrog(side: int) -> Array:
    """A cell rises ahead of a winding line, then the gap. No fixed way to link suits both directions."""
    days = np.full((side, side), side * side)
    line = [(r, c if r % 4 else side - 1 - c) for r in range(0, side, 2) for c in range(side)]
    for place, (r, c) in enumerate(line):
        days[r, c] = (place ^ 1) + 2
    days[1::4, 0] = days[3::4, -1] = 1
    return days


LEAPFROG = Family("a winding line that rises in leaps", _leapfrog)
SHUFFLED = Family("a different day for every cell", _shuffled_days)
COMB = Family("a comb whose gaps fill on day 2", drawn(lambda r, c: 1 + r % 2 * (c > 0)))

RECOUNT_EACH_DAY = Mistake(
    "recount-each-day",
    "The whole map is looked at again for every day, and there can be as many days as cells. "
    "Sort the cells by day once, keep one forest, and add only that day's cells to it.",
    "05-union-find",
    "One cell at a time",
    [SlowOn(SHUFFLED, but_not=[COMB, CHECKERBOARD])],
)
TALL_TREES = Mistake(
    "tall-trees",
    "The trees most likely grow into long chains, which every find has to walk. "
    "Hang the smaller tree under the larger, and point the cells that a find passes at their root.",
    "05-union-find",
    "Keep the trees short",
    [SlowOn(COMB, but_not=[CHECKERBOARD])],
)

PROBLEM = Problem(
    name="rising-land",
    statement=(
        "Each cell holds the day on which it rises from the sea, or 0 if it never does. "
        "For each day from 1 to the last, print how many islands, joined by sides, there are that evening."
    ),
    format=Format(highest=40_000),
    largest_side=200,
    plain=islands_by_day,
    guarantee=_has_land,
    random_grid=_few_days,
    samples=["17205/00309/46008", "1", "3", "121", "010/121/010", "111/101/121"],
    families=[COMB, SHUFFLED, LEAPFROG, CHECKERBOARD],
    mistakes=[
        Mistake(
            "merged-twice",
            "The count goes down for every neighbour that is land, even one on the same island. "
            "Find both roots first, and count a merge only if they differ.",
            "05-union-find",
            "Count the merges",
            [AnswersLike([{"    islands -= 1": "islands -= 1"}])],
            ["11/11"],
        ),
        Mistake(
            "parents-compared",
            "Two cells are taken to be on different islands because their parents differ. "
            "Even with path compression a parent need not be the root, so compare what find returns.",
            "05-union-find",
            "A forest of parents",
            [AnswersLike([{"in parent:": "in parent and parent[other] != parent[cell]:", "a != b": "True"}])],
            ["221/120"],
        ),
        RECOUNT_EACH_DAY,
        TALL_TREES,
    ],
    look="heat",
)
