"""Mock test: two searches that carry on each day from where they stopped."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.problems.common_mistakes import negative_index
from gridlib.problems.iceberg.mistakes import SAME_YEAR_SEA
from gridlib.problems.mistake import AnswersLike, Mistake, SlowOn
from gridlib.problems.patterns import SNAKE, SOLID, Family, static
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ICE, SWAN = 1, 2
Cell = tuple[int, int]


def thaw(grid: list[list[int]], new_water: list[Cell]) -> list[Cell]:
    """Melt the ice beside the newest water. Return the cells that melted."""
    rows, columns = len(grid), len(grid[0])
    melted = []
    for row, column in new_water:
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == ICE:
                grid[r][c] = 0
                melted.append((r, c))
    return melted


def swim(grid: list[list[int]], seen: list[list[bool]], stack: list[Cell]) -> list[Cell]:
    """Swim on from these cells. Return the ice that was in the way."""
    rows, columns = len(grid), len(grid[0])
    in_the_way = []
    while stack:
        row, column = stack.pop()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and not seen[r][c]:
                seen[r][c] = True
                if grid[r][c] == ICE:
                    in_the_way.append((r, c))
                else:
                    stack.append((r, c))
    return in_the_way


def nights_to_wait(grid: list[list[int]]) -> int:
    water = [(r, c) for r, line in enumerate(grid) for c, held in enumerate(line) if held != ICE]
    first, second = [(r, c) for r, c in water if grid[r][c] == SWAN]
    seen = [[False] * len(line) for line in grid]
    seen[first[0]][first[1]] = True
    waiting = swim(grid, seen, [first])
    nights = 0
    while not seen[second[0]][second[1]]:
        water = thaw(grid, water)
        nights += 1
        waiting = swim(grid, seen, waiting)
    return nights


def _has_two_swans(grid: Grid) -> bool:
    """There must be exactly two swans."""
    return sum(line.count(SWAN) for line in grid) == 2


def _random_lake(random: Random, rows: int, columns: int) -> Grid:
    frozen = random.choice([0.5, 0.8, 0.9, 0.97])
    cells = np.array([int(random.random() < frozen) for _ in range(rows * columns)])
    cells[random.sample(range(cells.size), min(2, cells.size))] = SWAN
    return cells.reshape(rows, columns).tolist()  # type: ignore[no-any-return]


def _with_swans(build: Callable[[int], Array | Grid]) -> Callable[[int], Array]:
    """The same lake with a swan in two opposite corners."""

    def lake(side: int) -> Array:
        grid = np.array(build(side))
        grid[0, 0] = grid[-1, -1] = SWAN
        return grid

    return lake


FROZEN = Family("a frozen lake with swans in opposite corners", _with_swans(SOLID.build))
PONDS = Family("a lake full of ponds", _with_swans(lambda side: static(side, density=0.8)))
CHANNEL = Family(
    "one winding channel", _with_swans(lambda side: 1 - np.array(SNAKE.build(side))), largest_side=250
)

_THAW_IN_PLACE = """\
        for row, column in [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]:
            beside = [grid[r][column] for r in (row - 1, row + 1) if 0 <= r < len(grid)]
            beside += [grid[row][c] for c in (column - 1, column + 1) if 0 <= c < len(grid[0])]
            if grid[row][column] == ICE and set(beside) - {ICE}:
                grid[row][column] = 0
"""
MISTAKES = (
    Mistake(
        "fresh-start-each-day",
        "Every day the thaw or the swim starts again from nothing, and there can be hundreds of days. "
        "Keep the cells at which each one stopped, and carry on from there.",
        "07-mock-test",
        "The course on one page",
        [SlowOn(FROZEN, but_not=[PONDS])],
    ),
    replace(
        SAME_YEAR_SEA,
        explanation=(
            "Ice that melted a moment ago melts its neighbour in the same night, so the thaw runs ahead. "
            "Find all the ice that touches water before you melt any."
        ),
        signs=[AnswersLike([{"        water = thaw(grid, water)\n": _THAW_IN_PLACE}])],
        exposed_by=["21112"],
    ),
    Mistake(
        "thaw-before-looking",
        "The ice melts once before the swans first try to meet, so the answer is never 0. "
        "Look first, and thaw only if they are still apart.",
        "02-iceberg",
        "Which year is it",
        [AnswersLike([{"return nights": "return max(nights, 1)"}])],
        ["22", "202"],
    ),
    negative_index([[""]], "2112", "211112"),
)

PROBLEM = Problem(
    name="swans",
    statement=(
        "A lake has water (0), ice (1) and exactly two swans (2), which sit on water. Each night all the ice "
        "with a side on water melts at once. Swans swim over water by sides, as far as they like. "
        "Print how many nights pass before they can meet."
    ),
    format=Format(highest=SWAN),
    largest_side=500,
    plain=nights_to_wait,
    guarantee=_has_two_swans,
    random_grid=_random_lake,
    samples=["2011110/0111111/1111100/1111102", "212", "21/12", "2102"],
    families=[FROZEN, PONDS, CHANNEL],
    mistakes=MISTAKES,
    look="ice",
)
