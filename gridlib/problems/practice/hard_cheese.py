"""Cheese's sister: a cell needs two sides on the outside air, so the flood must count its touches."""

from collections import Counter
from dataclasses import replace

from gridlib.language import N_
from gridlib.problems import cheese
from gridlib.problems.mistakes import AnswersLike
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import (
    CHECKERBOARD,
    LONE_CELL,
    NOISE,
    SOLID,
)

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def sides_on_air(grid: list[list[int]]) -> Counter[tuple[int, int]]:
    rows, columns = len(grid), len(grid[0])
    air, seen = [(0, 0)], {(0, 0)}
    sides: Counter[tuple[int, int]] = Counter()
    for row, column in air:
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and (r, c) not in seen:
                if grid[r][c] == 1:
                    sides[r, c] += 1
                else:
                    seen.add((r, c))
                    air.append((r, c))
    return sides


def hours_to_melt(grid: list[list[int]]) -> int:
    hours = 0
    while melting := [cell for cell, sides in sides_on_air(grid).items() if sides >= 2]:
        for row, column in melting:
            grid[row][column] = 0
        hours += 1
    return hours


_START = "A, B = [(0, 0)], {(0, 0)}"
_CHEESE = "G[R][C] == 1"
_EVERY_ZERO = (
    "A = [(r, c) for r, line in enumerate(G) for c, cell in enumerate(line) if not cell]; B = set(A)"
)

PROBLEM = Problem(
    name="hard-cheese",
    topic="outside",
    difficulty="medium",
    section="outside-flood",
    statement=N_(
        "Each hour, every cheese cell (1) with two or more sides on outside air melts. Outside air is the 0s "
        "that are joined to the edge by sides. Print the hours until all is gone."
    ),
    format=cheese.PROBLEM.format,
    largest_side=50,
    plain=hours_to_melt,
    samples=["00000/01110/01110/01110/00000", "000/000/000", "000/010/000", "00000/01010/00000"],
    families=[LONE_CELL, SOLID, CHECKERBOARD, NOISE],
    look="cheese",
    mistakes=[replace(cheese.HOLES_ARE_AIR, signs=[AnswersLike({_CHEESE: _CHEESE, _START: _EVERY_ZERO})])],
)
