"""Banner's sister: measure each group instead of only counting it."""

from gridlib.problems.common_mistakes import CORNERS_JOIN, marked_on_pop, negative_index
from gridlib.problems.mistake import AnswersLike, Mistake
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def region_sizes(grid: list[list[int]]) -> list[int]:
    rows, columns = len(grid), len(grid[0])
    sizes = []
    for start in ((row, column) for row in range(rows) for column in range(columns) if grid[row][column]):
        grid[start[0]][start[1]] = 0
        region = [start]
        for row, column in region:
            for down, right in STEPS:
                r, c = row + down, column + right
                if 0 <= r < rows and 0 <= c < columns and grid[r][c] == 1:
                    grid[r][c] = 0
                    region.append((r, c))
        sizes.append(len(region))
    return sorted(sizes)


PROBLEM = Problem(
    name="region-sizes",
    statement="Print the size of each group of 1s joined by sides, smallest first, one on each line.",
    plain=region_sizes,
    samples=["1101/0010/1110", "0", "1", "01/10"],
    mistakes=[
        CORNERS_JOIN,
        Mistake(
            "not-sorted",
            "The sizes are right, but in the order in which the scan met them. Return sorted(sizes).",
            "01-banner",
            "Count the searches",
            [AnswersLike([{"sorted(sizes)": "sizes"}])],
        ),
        negative_index([[""]], "101"),
        marked_on_pop(
            {
                "                    grid[r][c] = 0\n": "",
                "in region:\n": "in region:\n            grid[row][column] = 0\n",
            },
            "11/11",
        ),
    ],
)
