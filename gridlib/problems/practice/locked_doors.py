"""Locked doors: a search whose state is the cell and whether a key has been found."""

from collections import deque
from dataclasses import replace
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.mazes import CORRIDOR, OPEN, OPEN_CORNERS, has_open_corners, inverted, random_walls
from gridlib.problems.numbered.boj_2206 import ONE_VISITED_TABLE
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WALL, KEY, DOOR = 1, 2, 3


def steps_with_a_key(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    visited = [[[False, False] for _ in range(columns)] for _ in range(rows)]
    visited[0][0][0] = True
    queue = deque([(0, 0, 0, 0)])
    while queue:
        row, column, has_key, steps = queue.popleft()
        if row == rows - 1 and column == columns - 1:
            return steps
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] != WALL:
                key = 1 if grid[r][c] == KEY else has_key
                if (key == 1 or grid[r][c] != DOOR) and not visited[r][c][key]:
                    visited[r][c][key] = True
                    queue.append((r, c, key, steps + 1))
    return -1


def _random_house(random: Random, rows: int, columns: int) -> Grid:
    """A maze with few keys, so that fetching one is a detour."""
    grid = random_walls(random, rows, columns)
    for thing in [DOOR] * random.randint(1, rows + columns) + [KEY] * random.randint(1, 2):
        grid[random.randrange(rows)][random.randrange(columns)] = thing
    grid[0][0] = grid[-1][-1] = 0
    return grid


def _far_key(side: int) -> Array:
    grid = np.zeros((side, side), int)
    grid[-1, -2] = grid[-2, -1] = DOOR
    grid[0, -1] = KEY
    return grid


PROBLEM = Problem(
    name="locked-doors",
    topic="shortest-paths",
    difficulty="medium",
    section="state",
    statement=N_(
        "A cell is open (0), a wall (1), a key (2) or a door (3). You pick up a key by stepping on it, and "
        "from then on you can pass every door. Find the fewest steps, by sides, from the top left corner "
        "to the bottom right corner, or -1 if there is no way. Both corners are open."
    ),
    format=Format(highest=3),
    plain=steps_with_a_key,
    guarantee=has_open_corners,
    promise=OPEN_CORNERS,
    random_grid=_random_house,
    samples=["0030/2110", "0", "030", "0230"],
    families=[inverted(OPEN), inverted(CORRIDOR), Family(N_("a hall with a distant key"), _far_key)],
    look="symbols",
    mistakes=[
        replace(
            ONE_VISITED_TABLE,
            explanation=N_(
                "A cell that was visited on the way to a key cannot be entered again on the way back. Keep "
                "two marks for each cell: one with a key, and one without."
            ),
        )
    ],
)
