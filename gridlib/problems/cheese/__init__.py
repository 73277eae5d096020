"""Cheese: melting from the outside air, which a sealed hole is not. After BOJ 2636."""

from random import Random

import numpy as np

from gridlib.grids.grid import Grid
from gridlib.problems.cheese.plain import melt_cheese
from gridlib.problems.cheese.solver import FORMAT, solve
from gridlib.problems.mistake import AnswersLike, Mistake
from gridlib.problems.patterns import (
    CHECKERBOARD,
    LONE_CELL,
    SOLID,
    Family,
    largest_piece,
    noise,
    pieces,
    static,
    without_border,
)
from gridlib.problems.problem import Problem

__all__ = ["PROBLEM", "solve"]

_BESIDE_ANY_ZERO = """[
        (r, c) for r, line in enumerate(grid) for c, value in enumerate(line)
        if value and not all(grid[r + down][c + right] for down, right in STEPS)
    ]:"""

MISTAKES = (
    Mistake(
        "holes-are-air",
        "Cheese beside a sealed hole melts as if the hole were outside air. "
        "Flood the air from the border each hour, and melt only the cheese that the flood touches.",
        "04-cheese",
        "Flood the outside",
        [AnswersLike([{"exposed_cheese(grid):": _BESIDE_ANY_ZERO}])],
        [
            "0000000/0001000/0011100/0110110/0011100/0001000/0000000",
            "000000/001000/010100/011110/001100/000000",
            "0000000/0111110/0111110/0110110/0111110/0111110/0000000",
        ],
    ),
    Mistake(
        "last-count-unset",
        "When all the cheese melts in the first hour, the count of what was left is never set. "
        "Count the cheese before each hour melts it, the first hour included.",
        "04-cheese",
        "The last count",
        [
            AnswersLike(
                [
                    {"return hours, last_count": f"return hours, last_count if hours > 1 else {unset}"}
                    for unset in ("0", "-1", "None", "[][-1]")
                ]
            )
        ],
        ["000/010/000"],
    ),
)


def _is_one_cheese(grid: Grid) -> bool:
    """The cheese must be one piece, if corners count."""
    return len(pieces(grid, connectivity=8)) == 1


def _one_cheese(grid: Grid) -> Grid:
    return largest_piece(without_border(grid), connectivity=8)


def _random_cheese(random: Random, rows: int, columns: int) -> Grid:
    # Where either layer has cheese: holes are only sealed in a dense one.
    return _one_cheese(np.maximum(noise(random, rows, columns), noise(random, rows, columns)).tolist())


PROBLEM = Problem(
    name="cheese",
    statement=(
        "Each hour, every cheese cell (1) with a side on outside air melts. "
        "Print the hours until all is gone, then the cells left one hour before that."
    ),
    format=FORMAT,
    judge_seconds=1,
    plain=melt_cheese,
    fast=solve,
    guarantee=_is_one_cheese,
    random_grid=_random_cheese,
    samples=["00000/01110/01110/01110/00000", "00000/01110/01010/01110/00000", "0000/0100/0010/0000"],
    families=[
        LONE_CELL,
        SOLID,
        CHECKERBOARD,
        Family("cheese full of holes", lambda side: _one_cheese(static(side, density=0.75).tolist())),
    ],
    mistakes=MISTAKES,
    look="cheese",
)
