"""Rotting Oranges: the tomatoes, with other numbers in the cells."""

from dataclasses import replace

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array
from gridlib.language import N_
from gridlib.problems.mazes import CORRIDOR
from gridlib.problems.numbered.boj_7576 import ONE_START, START_COUNTED, UNREACHED_IGNORED, days_to_ripen
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family, drawn


def minutes_to_rot(grid: list[list[int]]) -> int:
    return days_to_ripen([[cell - 1 for cell in line] for line in grid])


MISTAKES = (
    replace(
        ONE_START,
        explanation=N_(
            "The search starts from one rotten orange, but all of them act at the same time. Put every "
            "rotten orange into the queue before the search begins."
        ),
    ),
    UNREACHED_IGNORED,
    START_COUNTED,
)


def _corridor(side: int) -> Array:
    """Its first orange is rotten."""
    grid = np.array(CORRIDOR.build(side))
    grid[0, 0] = 2
    return grid


PROBLEM = Problem(
    name="leetcode-994",
    topic="shortest-paths",
    difficulty="medium",
    section="many-starts",
    link="https://leetcode.com/problems/rotting-oranges/",
    statement=N_(
        "Write the method orangesRotting(self, grid) of the class Solution. A cell is empty (0), or holds a "
        "fresh orange (1) or a rotten one (2). Each minute, every orange that shares a side with a rotten "
        "one rots. Return the minutes until none is fresh, or -1 if that never happens. Each side is from 1 "
        "to 10."
    ),
    format=Format(highest=2, call="Solution.orangesRotting(grid)"),
    largest_side=10,
    plain=minutes_to_rot,
    samples=["2111/0011/1112", "201", "0", "2"],
    families=[
        Family(N_("a box with one rotten orange"), drawn(lambda row, column: 1 + (row + column == 0))),
        Family(N_("one winding corridor"), _corridor),
    ],
    look="symbols",
    mistakes=MISTAKES,
)
