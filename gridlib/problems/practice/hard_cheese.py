"""Cheese's sister: a cell needs two sides on the outside air, so the flood must count its touches."""

from collections import Counter
from dataclasses import replace

from gridlib.problems import cheese
from gridlib.problems.mistake import AnswersLike, named
from gridlib.problems.patterns import CHECKERBOARD, LONE_CELL, SOLID, STATIC
from gridlib.problems.problem import Problem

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


HOLES_ARE_AIR = named(cheese.MISTAKES, "holes-are-air")
_EVERY_ZERO = """air = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == 0]
    seen = set(air)"""

PROBLEM = Problem(
    name="hard-cheese",
    statement=(
        "Each hour, every cheese cell (1) with two or more sides on outside air melts. "
        "Print the hours until all is gone."
    ),
    format=cheese.PROBLEM.format,
    largest_side=50,
    plain=hours_to_melt,
    random_grid=cheese.PROBLEM.random_grid,
    samples=["00000/01110/01110/01110/00000", "000/000/000", "000/010/000", "00000/01010/00000"],
    families=[LONE_CELL, SOLID, CHECKERBOARD, STATIC],
    mistakes=[
        replace(
            HOLES_ARE_AIR,
            signs=[AnswersLike([{"air, seen = [(0, 0)], {(0, 0)}": _EVERY_ZERO}])],
            exposed_by=["00000/01110/01010/01110/00000", "000000/011110/010010/011110/000000"],
        )
    ],
    look="cheese",
)
