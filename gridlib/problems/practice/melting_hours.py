"""Cheese's sister, too large for a new flood every hour: one flood carries on from hour to hour."""

from dataclasses import replace

from gridlib.problems import cheese
from gridlib.problems.mistake import AnswersLike, Mistake, SlowOn
from gridlib.problems.patterns import LONE_CELL, SOLID, Family, static
from gridlib.problems.practice.hard_cheese import HOLES_ARE_AIR
from gridlib.problems.problem import Problem


def melting_hours(grid: list[list[int]]) -> list[list[int]]:
    unseen = {(row, column): value for row, line in enumerate(grid) for column, value in enumerate(line)}
    answer = [[0] * len(line) for line in grid]
    air, hour = [(0, 0)], 0
    while air:
        melting, hour = [], hour + 1
        for row, column in air:
            for r, c in (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1):
                value = unseen.pop((r, c), None)
                if value == 0:
                    air.append((r, c))
                elif value == 1:
                    answer[r][c] = hour
                    melting.append((r, c))
        air = melting
    return answer


PROBLEM = Problem(
    name="melting-hours",
    statement=(
        "Each hour, every cheese cell (1) with a side on outside air melts. "
        "Print a grid with the hour in which each cell melts, and 0 where there was no cheese."
    ),
    format=cheese.PROBLEM.format,
    largest_side=300,
    plain=melting_hours,
    random_grid=cheese.PROBLEM.random_grid,
    samples=["00000/01110/01110/01110/00000", "000/000/000", "00000/01010/00000"],
    families=[SOLID, LONE_CELL, Family("cheese full of holes", lambda side: static(side, density=0.75), 150)],
    mistakes=[
        replace(
            HOLES_ARE_AIR,
            signs=[AnswersLike([{"[(0, 0)], 0": "[cell for cell in unseen if not unseen[cell]], 0"}])],
        ),
        Mistake(
            "flood-per-hour",
            "Every hour floods the same outside air again, and a thick cheese lasts many hours. "
            "Keep the marks, and start each hour's flood from the cells that have just melted.",
            "04-cheese",
            "What it costs",
            [SlowOn(SOLID, but_not=[LONE_CELL])],
        ),
    ],
    look="cheese",
)
