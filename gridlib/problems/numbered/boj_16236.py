"""The baby shark: a new search for every meal, with a rule for ties."""

from collections import deque
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.mazes import CORRIDOR
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import CHECKERBOARD, SOLID, Family

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
SHARK = 9


def meals_in_reach(grid: list[list[int]], row: int, column: int, size: int) -> list[tuple[int, int, int]]:
    """The distance, row and column of each fish that the shark could eat."""
    side = len(grid)
    visited = [[False] * side for _ in range(side)]
    visited[row][column] = True
    queue = deque([(row, column, 0)])
    meals = []
    while queue:
        row, column, distance = queue.popleft()
        if 0 < grid[row][column] < size:
            meals.append((distance, row, column))
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < side and 0 <= c < side and not visited[r][c] and grid[r][c] <= size:
                visited[r][c] = True
                queue.append((r, c, distance + 1))
    return meals


def seconds_of_hunting(grid: list[list[int]]) -> int:
    row = next(r for r, line in enumerate(grid) if SHARK in line)
    column = grid[row].index(SHARK)
    grid[row][column] = 0
    size, eaten, seconds = 2, 0, 0
    while meals := meals_in_reach(grid, row, column, size):
        distance, row, column = min(meals)
        grid[row][column] = 0
        seconds += distance
        eaten += 1
        if eaten == size:
            size += 1
            eaten = 0
    return seconds


def _random_fish(random: Random, rows: int, columns: int) -> Grid:
    """Mostly small fish, so that the shark grows."""
    weights = [random.uniform(0, 20), 8, 4, 3, 2, 1, 1]
    return [random.choices(range(7), weights, k=columns) for _ in range(rows)]


def _random_sea(random: Random, rows: int, columns: int) -> Grid:
    """Some seas are nearly empty, so that two fish which are equally near can lie far apart."""
    kept = random.choice([1, 1, 0.2, 0.1])
    return [[fish * (random.random() < kept) for fish in row] for row in _random_fish(random, rows, columns)]


def _corridor(side: int) -> Array:
    """Large fish form its walls, and the only meal is at the far end."""
    grid = np.where(CORRIDOR.build(side), 0, 6)
    grid[0, 0], grid[-1, -1] = SHARK, 1
    return grid


_FOUND, _BORN = "C = G[R].index(S)", "X, Y, Z = 2, 0, 0"
MISTAKES = (
    Mistake(
        "first-fish-found",
        N_(
            "The shark eats the first fish that the search meets, but no order of the steps always meets "
            "the right one first. Collect all the nearest fish, and take the topmost, then the leftmost."
        ),
        [
            AnswersLike(
                {
                    "min(A)": "A[0]",
                    "[(-1, 0), (0, 1), (1, 0), (0, -1)]": "[(-1, 0), (0, -1), (0, 1), (1, 0)]",
                },
                order_matters=True,
            )
        ],
    ),
    Mistake(
        "shark-left-behind",
        N_(
            "The 9 stays in the grid, where it blocks the way like a large fish. Set the shark's first cell "
            "to 0."
        ),
        [AnswersLike({_FOUND: _FOUND, _BORN: f"{_BORN}; G[R][C] = S"})],
    ),
)


PROBLEM = Problem(
    name="boj-16236",
    topic="shortest-paths",
    difficulty="hard",
    section="rings",
    link="https://www.acmicpc.net/problem/16236",
    statement=N_(
        "A square holds one shark (9) and fish of sizes 1 to 6; 0 is empty. The shark starts with size 2, "
        "and takes a step by a side each second. It cannot pass a larger fish, and eats only smaller ones. "
        "It always goes to the nearest fish that it can eat: of several, the topmost, and then the "
        "leftmost. When it has eaten as many fish as its size, it grows by 1 and counts from 0 again. Print "
        "the seconds until it can reach no more food. The input is the side (2 to 20), then the rows with "
        "spaces."
    ),
    format=Format(highest=SHARK, layout="side / grid", counts={SHARK: 1, 7: 0, 8: 0}),
    smallest_side=2,
    largest_side=20,
    plain=seconds_of_hunting,
    random_grid=_random_sea,
    samples=["102/390/121", "90/02", "00000/00000/00901/01000/10000"],
    families=[
        SOLID,
        CHECKERBOARD,
        Family(N_("fish of every size"), lambda side: _random_fish(Random(side), side, side)),
        Family(N_("one winding corridor"), _corridor),
    ],
    look="heat",
    mistakes=MISTAKES,
)
