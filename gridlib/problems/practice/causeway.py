"""Causeway, the homework for the iceberg lesson: wear every cell down at once, then search again."""

from collections import deque
from dataclasses import replace
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid
from gridlib.problems.common_mistakes import negative_index
from gridlib.problems.iceberg.mistakes import MISTAKES
from gridlib.problems.mistake import AnswersLike, HangsWhen, Mistake, Sign, named
from gridlib.problems.patterns import Family, drawn, noise, static
from gridlib.problems.problem import Problem

STATEMENT = """\
A causeway of sand runs from the left edge of a map to the right edge. A cell holds the height of its sand, \
and 0 is water. At each tide every sand cell loses, all at once, one unit for each of its four sides that \
touches water, and stops at 0. Pools count as water; what lies outside the map does not. You can cross if \
sand cells, joined by sides, lead from the first column to the last.

Input: the numbers of rows and of columns (1 to 50 each), then one line a row of heights from 0 to 9, \
with spaces between them.

Output: the number of tides after which you first cannot cross. That is 0 if you cannot cross at the start. \
Print -1 if you always can."""

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def can_cross(grid: list[list[int]]) -> bool:
    rows, columns = len(grid), len(grid[0])
    queue = deque((row, 0) for row in range(rows) if grid[row][0] > 0)
    reached = set(queue)
    while queue:
        row, column = queue.popleft()
        if column == columns - 1:
            return True
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] > 0 and (r, c) not in reached:
                reached.add((r, c))
                queue.append((r, c))
    return False


def after_tide(grid: list[list[int]]) -> list[list[int]]:
    rows, columns = len(grid), len(grid[0])
    worn = [line[:] for line in grid]
    for row in range(rows):
        for column in range(columns):
            if grid[row][column] > 0:
                water = 0
                for down, right in STEPS:
                    r, c = row + down, column + right
                    if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0:
                        water += 1
                worn[row][column] = max(0, grid[row][column] - water)
    return worn


def tides_to_cut(grid: list[list[int]]) -> int:
    if all(map(all, grid)):  # with no water, nothing ever changes
        return -1
    tides = 0
    while can_cross(grid):
        grid = after_tide(grid)
        tides += 1
    return tides


def _mostly_sand(random: Random, rows: int, columns: int) -> Grid:
    """Plain noise is seldom crossable at the start."""
    grid: Grid = np.maximum(noise(random, rows, columns, 5), noise(random, rows, columns, 2)).tolist()
    return grid


def _as_in_the_lesson(name: str, explanation: str, sign: Sign, *exposed_by: str) -> Mistake:
    return replace(named(MISTAKES, name), explanation=explanation, signs=[sign], exposed_by=exposed_by)


_CORNERS_TOO = "[*STEPS, (-1, -1), (-1, 1), (1, -1), (1, 1)]:"
_WALK, _WEAR = "True\n        for down, right in ", "water = 0\n                for down, right in "

PROBLEM = Problem(
    name="causeway",
    statement=STATEMENT,
    format=Format(highest=9),
    largest_side=50,
    plain=tides_to_cut,
    samples=["00000/32143/45254/00300", "0", "7", "101", "20/02", "999/909/999"],
    random_grid=_mostly_sand,
    families=[
        Family("a wide bank of sand", drawn(lambda row, column: 3 * (row > 0) * (row < row.max()))),
        Family("high sand with pools", drawn(lambda row, column: 9 * (row % 6 + column % 6 > 0))),
        Family("random heights", lambda side: static(side, density=0.97, highest=9)),
    ],
    mistakes=[
        _as_in_the_lesson(
            "same-year-sea",
            "A cell that was worn to 0 a moment ago is counted as water by its neighbour in the same tide, "
            "so the wear cascades. Work out every loss before you apply any.",
            AnswersLike([{"worn = [line[:] for line in grid]": "worn = grid"}]),
            *["0/1/1", "00/11/11", "01/11/11"],
        ),
        _as_in_the_lesson(
            "never-ends",
            "On a map with no water nothing ever changes, and nothing stops the loop over the tides. "
            "That ending has its own answer, -1.",
            HangsWhen(lambda tides: tides == -1),
            *["1", "12/34"],
        ),
        _as_in_the_lesson(
            "year-off-by-one",
            "The cut is found, but the count is out by one. "
            "The answer is the number of tides that were finished before the search failed.",
            AnswersLike([{"return tides\n": f"return tides {shift}\n"} for shift in ("+ 1", "- 1")]),
        ),
        _as_in_the_lesson(
            "eight-directions",
            "Cells that touch only at a corner are treated as neighbours. "
            "In this problem both walking and wear go by the four sides alone.",
            AnswersLike(
                [
                    {place + "STEPS:": place + _CORNERS_TOO for place in places}
                    for places in ([_WALK], [_WEAR], [_WALK, _WEAR])
                ]
            ),
        ),
        negative_index([[" and grid[r][c] == 0"]], "2/1/0", "120/222"),
    ],
    look="land",
)
