"""Fewest steps: the first search of the lesson on shortest paths."""

from collections import deque

from gridlib.language import N_
from gridlib.problems.mazes import MAZES, OPEN_CORNERS, has_open_corners, inverted, random_walls
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def distances(grid: list[list[int]]) -> list[list[int]]:
    rows, columns = len(grid), len(grid[0])
    distance = [[-1] * columns for _ in range(rows)]
    distance[0][0] = 0
    queue = deque([(0, 0)])
    while queue:
        row, column = queue.popleft()
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0 and distance[r][c] == -1:
                distance[r][c] = distance[row][column] + 1
                queue.append((r, c))
    return distance


def fewest_steps(grid: list[list[int]]) -> int:
    return distances(grid)[-1][-1]


PROBLEM = Problem(
    name="fewest-steps",
    topic="shortest-paths",
    difficulty="easy",
    section="rings",
    statement=N_(
        "A cell is open (0) or a wall (1). Find the fewest steps, by sides, from the top left corner to "
        "the bottom right corner, or -1 if there is no way. Both corners are open."
    ),
    plain=fewest_steps,
    guarantee=has_open_corners,
    promise=OPEN_CORNERS,
    random_grid=random_walls,
    samples=["01000/00010/01110", "0", "01/10"],
    families=[inverted(maze) for maze in MAZES],
    look="walls",
    mistakes=[
        Mistake(
            "cells-for-steps",
            N_(
                "The answer is one too high, because it counts the cells of the path and not its steps. "
                "Give the first cell a distance of 0."
            ),
            [AnswersLike({"D[0][0] = 0": "D[0][0] = 1"})],
            "rings",
        )
    ],
)
