"""The very first exercise, which needs only the right index in the right place."""

from gridlib.language import N_
from gridlib.problems.problem import Problem


def column_counts(grid: list[list[int]]) -> list[int]:
    rows, columns = len(grid), len(grid[0])
    counts = [0] * columns
    for row in range(rows):
        for column in range(columns):
            counts[column] += grid[row][column]
    return counts


PROBLEM = Problem(
    name="column-counts",
    topic="neighbours",
    difficulty="easy",
    section="rows-and-columns",
    statement=N_("Print how many 1s each column holds, from the left column to the right one."),
    largest_side=30,
    plain=column_counts,
    samples=["1101/0100/0011", "0", "1", "10", "1/1"],
    look="land",
)
