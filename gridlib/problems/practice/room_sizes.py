"""Labelling once and looking up, before any wall is broken."""

from gridlib.language import N_
from gridlib.problems.problem import Problem
from gridlib.problems.walls.plain import fill_region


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
