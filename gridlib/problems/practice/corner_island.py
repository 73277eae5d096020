"""One search, or one forest, on grids so small that a first attempt is fast enough."""

from collections import deque

from gridlib.language import N_
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def corner_size(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    if grid[0][0] == 0:
        return 0
    grid[0][0] = 0
    queue = deque([(0, 0)])
    size = 0
    while queue:
        row, column = queue.popleft()
        size += 1
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 1:
                grid[r][c] = 0
                queue.append((r, c))
    return size


PROBLEM = Problem(
    name="corner-island",
    topic="components",
    difficulty="easy",
    section="flood-fill",
    statement=N_(
        "Print the size of the group of 1s, joined by sides, that holds the top left cell. "
        "Print 0 if that cell is 0."
    ),
    largest_side=20,
    plain=corner_size,
    samples=["1101/0100/0011", "0", "1", "11/11", "101/111", "111/001/111"],
    look="land",
)
