"""One year of the iceberg, where a cascade cannot hide behind the final answer."""

from dataclasses import replace

from gridlib.language import N_
from gridlib.problems import iceberg
from gridlib.problems.iceberg.misconceptions import SAME_YEAR_SEA
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def melt_once(grid: list[list[int]]) -> list[list[int]]:
    after = [line[:] for line in grid]
    ice = [(row, column) for row, line in enumerate(grid) for column, height in enumerate(line) if height]
    for row, column in ice:
        sea = sum(grid[row + down][column + right] == 0 for down, right in STEPS)
        after[row][column] = max(0, grid[row][column] - sea)
    return after


MISTAKES = [
    replace(
        SAME_YEAR_SEA,
        explanation=N_(
            "New heights are being read as if they were old ones, so melting cascades. Read only from the "
            "old grid, and copy each of its rows: grid[:] shares them."
        ),
        signs=[AnswersLike("shallow-copy")],
    ),
    Mistake(
        "below-zero",
        N_("A cell loses more than it has, and its height goes below 0. Stop it there, with max(0, ...)."),
        [AnswersLike({"max(0, A)": "A"})],
        "iceberg-rules",
    ),
]

PROBLEM = Problem(
    name="one-year",
    topic="neighbours",
    difficulty="easy",
    section="same-year-sea",
    statement=N_(
        "Print the heights after one year. All ice cells melt at once: each loses one unit for each side "
        "that touches a 0, and stops at 0."
    ),
    format=iceberg.PROBLEM.format,
    highest=10,
    plain=melt_once,
    samples=iceberg.PROBLEM.samples,
    look="ice",
    mistakes=MISTAKES,
)
