"""Ambulances, the homework for the lesson on shortest paths: many starts, and a search with state."""

from collections import deque
from dataclasses import replace
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array, Grid
from gridlib.language import N_
from gridlib.problems.mazes import CORRIDOR, OPEN
from gridlib.problems.numbered.boj_2206 import ONE_VISITED_TABLE
from gridlib.problems.numbered.boj_7576 import ONE_START
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family, drawn

STATEMENT = N_("""\
Each cell of a town is a road (0), a building (1), an ambulance station (2) or a flooded road (3). An \
ambulance leaves any station, and drives one cell a minute, by sides. It cannot enter a building, and on one \
trip it can drive through at most one flooded cell. There may be any number of stations.

Input: the numbers of rows and of columns (1 to 200 each), then one line a row, with spaces between the cells.

Output: the longest time that a road (0) has to wait for its quickest ambulance, among the roads that can be \
reached (0 if there are none). On a second line, the number of roads (0) that cannot be reached.""")

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ROAD, BUILDING, STATION, FLOOD = 0, 1, 2, 3


def longest_wait(grid: list[list[int]]) -> tuple[int, int]:
    rows, columns = len(grid), len(grid[0])
    visited = [[[cell == STATION, False] for cell in line] for line in grid]
    stations = [(r, c, 0, 0) for r in range(rows) for c in range(columns) if grid[r][c] == STATION]
    queue = deque(stations)
    wait: dict[tuple[int, int], int] = {}
    while queue:
        row, column, floods, minutes = queue.popleft()
        if grid[row][column] == ROAD and (row, column) not in wait:
            wait[row, column] = minutes
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] != BUILDING:
                wet = floods + (grid[r][c] == FLOOD)
                if wet <= 1 and not visited[r][c][wet]:
                    visited[r][c][wet] = True
                    queue.append((r, c, wet, minutes + 1))
    roads = sum(line.count(ROAD) for line in grid)
    return max(wait.values(), default=0), roads - len(wait)


def _random_town(random: Random, rows: int, columns: int) -> Grid:
    """Few stations, so that trips are long enough to meet two floods."""
    weights = [1, random.uniform(0, 0.6), random.uniform(0.1, 0.8)]
    grid = [random.choices([ROAD, BUILDING, FLOOD], weights, k=columns) for _ in range(rows)]
    for _ in range(random.randint(1, 3)):
        grid[random.randrange(rows)][random.randrange(columns)] = STATION
    return grid


def _from_corner(maze: Family, side: int) -> Array:
    grid = np.subtract(1, maze.build(side))
    grid[0, 0], grid[0, side // 2] = STATION, FLOOD
    return grid


PROBLEM = Problem(
    name="ambulances",
    topic="shortest-paths",
    difficulty="hard",
    section="state",
    statement=STATEMENT,
    format=Format(highest=3),
    largest_side=200,
    plain=longest_wait,
    samples=["2030301/0111110/0003002/1110313/0301000", "0", "2", "23030"],
    random_grid=_random_town,
    families=[
        Family(N_("a town with one station"), lambda side: _from_corner(OPEN, side)),
        Family(N_("one winding road"), lambda side: _from_corner(CORRIDOR, side)),
        Family(
            N_("a town full of stations"), drawn(lambda row, column: (row % 3 + column % 3 == 0) * STATION)
        ),
    ],
    look="symbols",
    mistakes=[
        replace(
            ONE_VISITED_TABLE,
            explanation=N_(
                "An ambulance that has crossed a flood marks a cell, and so shuts out a later one that "
                "could still cross one. Keep two marks for each cell: one after a flood, and one before."
            ),
        ),
        replace(
            ONE_START,
            explanation=N_(
                "The search starts from one station, but the nearest of them all counts. Put every station "
                "into the queue before the search begins."
            ),
        ),
    ],
)
