"""Cheese's sister, too large for a new flood every hour: one flood carries on from hour to hour."""

from dataclasses import replace

from gridlib.language import N_
from gridlib.problems import cheese
from gridlib.problems.mistakes import AnswersLike, Mistake, SlowOn
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import (
    LONE_CELL,
    SOLID,
    Family,
    noise,
)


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


_UNSEEN = "U.pop(P, None)"

PROBLEM = Problem(
    name="melting-hours",
    topic="outside",
    difficulty="hard",
    section="cheese-cost",
    statement=N_(
        "Each hour, every cheese cell (1) with a side on outside air melts. Outside air is the 0s that are "
        "joined to the edge by sides. Print a grid with the hour in which each cell melts, and 0 where there "
        "was no cheese."
    ),
    format=cheese.PROBLEM.format,
    largest_side=300,
    plain=melting_hours,
    samples=["00000/01110/01110/01110/00000", "000/000/000", "00000/01010/00000"],
    families=[
        SOLID,
        LONE_CELL,
        Family(N_("cheese full of holes"), lambda side: noise(side, density=0.75), 150),
    ],
    look="cheese",
    mistakes=[
        replace(
            cheese.HOLES_ARE_AIR,
            signs=[AnswersLike({_UNSEEN: _UNSEEN, "[(0, 0)]": "[cell for cell in U if not U[cell]]"})],
        ),
        Mistake(
            "flood-per-hour",
            N_(
                "Every hour floods the same outside air again, and a thick cheese lasts many hours. Keep the "
                "marks, and start each hour's flood from the cells that have just melted."
            ),
            [SlowOn(SOLID, but_not=[LONE_CELL])],
            "cheese-cost",
        ),
    ],
)
