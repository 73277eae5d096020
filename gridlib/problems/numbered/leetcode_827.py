"""Making A Large Island: one-flip, on a square."""

from dataclasses import replace

from gridlib.grids.format import Format
from gridlib.language import N_
from gridlib.problems.practice import one_flip
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import CHECKERBOARD, NOISE, SNAKE, SOLID

PROBLEM = Problem(
    name="leetcode-827",
    topic="grouping",
    difficulty="hard",
    section="label-once",
    link="https://leetcode.com/problems/making-a-large-island/",
    statement=N_(
        "Write the method largestIsland(self, grid) of the class Solution. You may turn one 0 into a 1. "
        "Return the size of the largest group of 1s, joined by sides, that can result. The grid is a square "
        "with a side from 1 to 500."
    ),
    format=Format(layout="side / grid", call="Solution.largestIsland(grid)"),
    largest_side=500,
    plain=one_flip.largest_after_flip,
    samples=["110/001/011", "0", "1", "11/11"],
    families=[
        one_flip.PONDS,
        CHECKERBOARD,
        *(replace(family, largest_side=250) for family in (SOLID, SNAKE, NOISE)),
    ],
    look="land",
    mistakes=one_flip.PROBLEM.mistakes,
)
