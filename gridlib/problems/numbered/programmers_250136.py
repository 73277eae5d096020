"""Oil drilling: measure each region once, and add its size to every column that it touches."""

from collections import deque
from dataclasses import replace

from gridlib.grids.format import Format
from gridlib.language import N_
from gridlib.problems.mistakes import AnswersLike, Mistake, SlowOn
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import CHECKERBOARD, NOISE, SNAKE, SOLID, has_a_one
from gridlib.problems.walls.misconceptions import REGION_COUNTED_TWICE

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def drain_pool(grid: list[list[int]], row: int, column: int) -> list[int]:
    """Erase a pool, and return the column of each of its cells."""
    rows, columns = len(grid), len(grid[0])
    grid[row][column] = 0
    queue = deque([(row, column)])
    pool = []
    while queue:
        row, column = queue.popleft()
        pool.append(column)
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 1:
                grid[r][c] = 0
                queue.append((r, c))
    return pool


def most_oil(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    oil = [0] * columns
    for row in range(rows):
        for column in range(columns):
            if grid[row][column] == 1:
                pool = drain_pool(grid, row, column)
                for touched in set(pool):
                    oil[touched] += len(pool)
    return max(oil)


MISTAKES = (
    replace(
        REGION_COUNTED_TWICE,
        explanation=N_(
            "A pool that has several cells in one column is added to it several times. Use a set, so that "
            "each pool counts once for each column."
        ),
        signs=[AnswersLike({"set(A)": "A"})],
    ),
    Mistake(
        "search-per-column",
        N_(
            "The pools are searched again for every column, so a wide pool is walked hundreds of times. "
            "Measure each pool once, and add its size to the columns that it touches."
        ),
        [SlowOn(SOLID, but_not=[CHECKERBOARD])],
        "label-once",
    ),
)


PROBLEM = Problem(
    name="programmers-250136",
    topic="grouping",
    difficulty="medium",
    section="label-once",
    link="https://school.programmers.co.kr/learn/courses/30/lessons/250136",
    statement=N_(
        "Write solution(land), which gets a list of rows of 0 and 1. Oil cells (1) joined by sides form a "
        "pool. A pipe goes down one whole column, and drains every pool that it touches. Return the most "
        "cells that one pipe can drain. Each side is from 1 to 500, and there is some oil."
    ),
    format=Format(call="solution(land)"),
    largest_side=500,
    plain=most_oil,
    guarantee=has_a_one,  # The original implies it, but does not list it among its limits.
    promise=N_("There must be some oil."),
    samples=["1100/0001/0111/0100", "1"],
    families=[SOLID, CHECKERBOARD, *(replace(family, largest_side=250) for family in (SNAKE, NOISE))],
    mistakes=MISTAKES,
)
