"""Fire: one search for when each cell burns, and one for the way out."""

from collections import deque
from random import Random

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.grid import Array
from gridlib.language import N_
from gridlib.problems.mazes import CORRIDOR, OPEN
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem
from gridlib.problems.shapes import Family

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
NEVER = 10**9


def burning_times(grid: list[list[str]]) -> list[list[int]]:
    rows, columns = len(grid), len(grid[0])
    burns = [[0 if cell == "F" else NEVER for cell in line] for line in grid]
    fires = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "F"]
    queue = deque(fires)
    while queue:
        row, column = queue.popleft()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] != "#" and burns[r][c] == NEVER:
                burns[r][c] = burns[row][column] + 1
                queue.append((r, c))
    return burns


def minutes_to_escape(grid: list[list[str]]) -> int | str:
    rows, columns = len(grid), len(grid[0])
    burns = burning_times(grid)
    visited = [[cell == "J" for cell in line] for line in grid]
    queue = deque([(r, line.index("J"), 0) for r, line in enumerate(grid) if "J" in line])
    while queue:
        row, column, minutes = queue.popleft()
        if row == 0 or row == rows - 1 or column == 0 or column == columns - 1:
            return minutes + 1
        for down, right in STEPS:
            r, c = row + down, column + right
            if grid[r][c] != "#" and not visited[r][c] and minutes + 1 < burns[r][c]:
                visited[r][c] = True
                queue.append((r, c, minutes + 1))
    return "IMPOSSIBLE"


def _random_fire(random: Random, rows: int, columns: int) -> list[list[str]]:
    """Few fires, and a start near the middle, so that there is a race."""
    walls = random.uniform(0, 0.5)
    grid = [[".#"[random.random() < walls] for _ in range(columns)] for _ in range(rows)]
    for _ in range(random.randrange(4)):
        grid[random.randrange(rows)][random.randrange(columns)] = "F"
    grid[rows // 2][columns // 2] = "J"
    return grid


def _burning(maze: Family, side: int) -> Array:
    """The fire starts in one corner, and the only way out is in the opposite one."""
    grid = np.pad(np.array([*"#."])[maze.build(side - 2)], 1, constant_values="#")
    grid[1, 1], grid[1, 3], grid[-1, -2] = "F", "J", "."
    return grid


_FIRES = "F = [(R, C) for R in A for C in B if D]"
MISTAKES = (
    Mistake(
        "tie-with-fire",
        N_(
            "A cell is entered in the very minute in which it catches fire. Arrive strictly earlier than "
            "the fire, or spread the fire first in each minute."
        ),
        [AnswersLike({"A + 1 < B[C][D]": "A + 1 <= B[C][D]"})],
        "two-searches",
    ),
    Mistake(
        "unburnt-is-blocked",
        N_(
            "A cell that the fire never reaches keeps a time of 0 or -1, so it looks as if it had burnt "
            "already. Such a cell is always safe."
        ),
        [AnswersLike({"A + 1 < B[C][D]": "A + 1 < B[C][D] < NEVER"})],
        "two-searches",
    ),
    Mistake(
        "one-fire",
        N_(
            "Only one fire spreads, but there may be many. Put every F into the queue before the search "
            "begins."
        ),
        [AnswersLike({_FIRES: f"{_FIRES}[:1]"}, {_FIRES: f"{_FIRES}[-1:]"})],
        "many-starts",
    ),
)


PROBLEM = Problem(
    name="boj-4179",
    topic="shortest-paths",
    difficulty="hard",
    section="two-searches",
    link="https://www.acmicpc.net/problem/4179",
    statement=N_(
        "A maze has open cells (.), walls (#), one person (J) and any number of fires (F). Each minute the "
        "person takes a step by a side, and the fire spreads to all sides. Neither passes a wall, and the "
        "person must reach a cell before the fire does. Print the fewest minutes to step out over the edge, "
        "or IMPOSSIBLE. The input is the numbers of rows and columns (1 to 1,000 each), then the rows with "
        "no spaces."
    ),
    format=Format(symbols=".#FJ", separator="", counts={"J": 1}),
    largest_side=1000,
    judge_seconds=1,
    plain=minutes_to_escape,
    random_grid=_random_fire,
    samples=["#####/F.J.#/###.#", "#F#/#J./###", "J", "#F##/..J#/####"],
    families=[
        Family(N_("a burning hall"), lambda side: _burning(OPEN, side)),
        Family(N_("a burning corridor"), lambda side: _burning(CORRIDOR, side)),
    ],
    look="symbols",
    mistakes=MISTAKES,
)
