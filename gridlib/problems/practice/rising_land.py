"""Rising land, the problem of the union-find lesson: count the islands after every day."""

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array
from gridlib.language import N_
from gridlib.problems.mistakes import AnswersLike, Mistake, SlowOn
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import CHECKERBOARD, Family, drawn, has_a_one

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


LEAPFROG = Family(N_("a winding line that rises in leaps"), _leapfrog)
SHUFFLED = Family(N_("a different day for every cell"), _shuffled_days)
COMB = Family(N_("a comb whose gaps fill on day 2"), drawn(lambda r, c: 1 + r % 2 * (c > 0)))

RECOUNT_EACH_DAY = Mistake(
    "recount-each-day",
    N_(
        "The whole map is looked at again for every day, and there can be as many days as cells. Sort "
        "the cells by day once, keep one forest, and add only that day's cells to it."
    ),
    [SlowOn(SHUFFLED, but_not=[COMB, CHECKERBOARD])],
    "one-cell-at-a-time",
)
TALL_TREES = Mistake(
    "tall-trees",
    N_(
        "The trees most likely grow into long chains, which every find has to walk. Hang the smaller "
        "tree under the larger, and point the cells that a find passes at their root."
    ),
    [SlowOn(COMB, but_not=[CHECKERBOARD])],
    "short-trees",
)
_MERGE = "if A != B:\n    union(P, S, A, B)\n    N -= 1"
_ROOTS = "A, B = find(P, C), find(P, D)"

PROBLEM = Problem(
    name="rising-land",
    topic="union-find",
    difficulty="medium",
    section="one-cell-at-a-time",
    statement=N_(
        "Each cell holds the day on which it rises from the sea, or 0 if it never does. For each day from 1 "
        "to the last, print how many islands, joined by sides, there are that evening."
    ),
    format=Format(highest=40_000),
    largest_side=200,
    plain=islands_by_day,
    guarantee=has_a_one,
    samples=["17205/00309/46008", "1", "3", "121", "010/121/010", "111/101/121"],
    families=[COMB, SHUFFLED, LEAPFROG, CHECKERBOARD],
    look="heat",
    promise=N_("At least one cell must rise."),
    mistakes=[
        Mistake(
            "merged-twice",
            N_(
                "The count goes down for every neighbour that is land, even one on the same island. Find "
                "both roots first, and count a merge only if they differ."
            ),
            [AnswersLike({_MERGE: "A == B or union(P, S, A, B); N -= 1"})],
            "counting-merges",
        ),
        Mistake(
            "parents-compared",
            N_(
                "Two cells are taken to be on different islands because their parents differ. Even with path "
                "compression a parent need not be the root, so compare what find returns."
            ),
            [
                AnswersLike(
                    {_ROOTS: f"if P[C] == P[D]: continue\n{_ROOTS}", _MERGE: "union(P, S, A, B); N -= 1"}
                )
            ],
            "forest",
        ),
        RECOUNT_EACH_DAY,
        TALL_TREES,
    ],
)
