"""Cheese: melting from the outside air, which a sealed hole is not. After BOJ 2636."""

from gridlib.grids.grid import Grid
from gridlib.language import N_
from gridlib.problems.cheese.plain import melt_cheese
from gridlib.problems.cheese.solver import FORMAT, solve
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import (
    CHECKERBOARD,
    LONE_CELL,
    SOLID,
    Family,
    largest_piece,
    noise,
    pieces,
    with_border,
)

__all__ = ["PROBLEM", "solve"]

_BESIDE_ANY_ZERO = """[
    (r, c) for r, line in enumerate(A) for c, value in enumerate(line)
    if value and 0 in (A[r - 1][c], line[c + 1], A[r + 1][c], line[c - 1])
]"""

HOLES_ARE_AIR = Mistake(
    "holes-are-air",
    N_(
        "Cheese beside a sealed hole melts as if the hole were outside air. Flood the air from the "
        "border each hour, and melt only the cheese that the flood touches."
    ),
    [AnswersLike({"exposed_cheese(A)": _BESIDE_ANY_ZERO})],
    "outside-flood",
)
LAST_COUNT_UNSET = Mistake(
    "last-count-unset",
    N_(
        "When all the cheese melts in the first hour, the count of what was left is never set. Count "
        "the cheese before each hour melts it, the first hour included."
    ),
    [
        AnswersLike(
            *({"return A, B": f"return A, B if A > 1 else {unset}"} for unset in (0, -1, None, "[][-1]"))
        )
    ],
    "last-count",
)


def _is_one_cheese(grid: Grid) -> bool:
    return len(pieces(grid, connectivity=8)) == 1


def _one_cheese(grid: Grid) -> Grid:
    return largest_piece(with_border(grid), connectivity=8)


PROBLEM = Problem(
    name="cheese",
    topic="outside",
    difficulty="medium",
    section="outside-flood",
    link="https://www.acmicpc.net/problem/2636",
    statement=N_(
        "Each hour, every cheese cell (1) with a side on outside air melts. Outside air is the 0s that are "
        "joined to the edge by sides. Print the hours until all is gone, then the cells left one hour "
        "before that."
    ),
    format=FORMAT,
    judge_seconds=1,
    plain=melt_cheese,
    fast=solve,
    guarantee=_is_one_cheese,
    samples=["00000/01110/01110/01110/00000", "00000/01110/01010/01110/00000", "0000/0100/0010/0000"],
    families=[
        LONE_CELL,
        SOLID,
        CHECKERBOARD,
        Family(N_("cheese full of holes"), lambda side: _one_cheese(noise(side, density=0.75).tolist())),
    ],
    look="cheese",
    promise=N_("The cheese must be one piece, if corners count."),
    mistakes=[HOLES_ARE_AIR, LAST_COUNT_UNSET],
)
