"""The iceberg's rule of melting, with nothing to write to the grid yet."""

from gridlib.language import N_
from gridlib.problems import iceberg
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def first_to_melt(grid: list[list[int]]) -> int:
    gone = 0
    for row, line in enumerate(grid):
        for column, height in enumerate(line):
            if height > 0:
                sea = sum(grid[row + down][column + right] == 0 for down, right in STEPS)
                if sea >= height:
                    gone += 1
    return gone


PROBLEM = Problem(
    name="first-to-melt",
    topic="neighbours",
    difficulty="easy",
    section="iceberg-by-hand",
    statement=N_(
        "In a year, each ice cell loses one unit for each side that touches a 0 when the year begins. "
        "Print how many cells melt away in the first year."
    ),
    format=iceberg.PROBLEM.format,
    largest_side=30,
    highest=10,
    plain=first_to_melt,
    samples=[*iceberg.PROBLEM.samples, "00000/04140/00000"],
    look="ice",
)
