"""Labelling once and looking up, before any wall is broken."""

from gridlib.language import N_
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def fill_region(grid: list[list[int]], row: int, column: int, index: int) -> int:
    rows, columns = len(grid), len(grid[0])
    grid[row][column] = index
    stack = [(row, column)]
    size = 0
    while stack:
        row, column = stack.pop()
        size += 1
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 0:
                grid[r][c] = index
                stack.append((r, c))
    return size


def room_sizes(grid: list[list[int]]) -> list[list[int]]:
    sizes: dict[int, int] = {}
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == 0:
                index = -1 - len(sizes)
                sizes[index] = fill_region(grid, row, column, index)
    return [[sizes[index] if index < 0 else 0 for index in line] for line in grid]


PROBLEM = Problem(
    name="room-sizes",
    topic="grouping",
    difficulty="easy",
    section="label-once",
    statement=N_(
        "Open cells (0) joined by sides form a region. Print the grid with the size of its region in place "
        "of each open cell, and 0 in place of each wall (1)."
    ),
    plain=room_sizes,
    samples=["0010/0110/1011", "0", "1", "010"],
    look="walls",
)
