"""Maze search: the plainest shortest path."""

from collections import deque

from gridlib.grids.format import Format
from gridlib.grids.grid import Grid
from gridlib.language import N_
from gridlib.problems.mazes import MAZES, STEPS_FOR_CELLS, random_maze
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def shortest_path(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    distance = [[0] * columns for _ in range(rows)]
    distance[0][0] = 1
    queue = deque([(0, 0)])
    while queue:
        row, column = queue.popleft()
        if row == rows - 1 and column == columns - 1:
            return distance[row][column]
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 1 and distance[r][c] == 0:
                distance[r][c] = distance[row][column] + 1
                queue.append((r, c))
    return -1


def _has_path(grid: Grid) -> bool:
    return grid[0][0] == 1 and shortest_path(grid) > 0


PROBLEM = Problem(
    name="boj-2178",
    topic="shortest-paths",
    difficulty="easy",
    section="rings",
    link="https://www.acmicpc.net/problem/2178",
    statement=N_(
        "Walk by sides over open cells (1) from the top left corner to the bottom right corner. Print the "
        "fewest cells on such a path, with both ends counted. There always is a path. The input is the "
        "numbers of rows and columns (2 to 100 each), then the rows with no spaces."
    ),
    format=Format(separator=""),
    smallest_side=2,
    judge_seconds=1,
    plain=shortest_path,
    guarantee=_has_path,
    promise=N_("A path of 1s must join the top left corner to the bottom right corner."),
    random_grid=random_maze,
    samples=["10111/10101/11101", "11/01", "111/001/111/100/111"],
    families=MAZES,
    mistakes=[STEPS_FOR_CELLS],
)
