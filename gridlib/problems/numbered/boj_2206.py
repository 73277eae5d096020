"""Breaking one wall: a search whose state is the cell and whether a wall has been broken."""

from collections import deque
from dataclasses import replace

from gridlib.grids.format import Format
from gridlib.language import N_
from gridlib.problems.mazes import (
    CORRIDOR,
    OPEN,
    OPEN_CORNERS,
    PILLARS,
    RUBBLE,
    STEPS_FOR_CELLS,
    has_open_corners,
    inverted,
    random_walls,
)
from gridlib.problems.mistakes import AnswersLike, Mistake
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
BREAK_UPWARD = "0110000/0110110/0111110/0110110/0000110"
"""The only way breaks a wall while it leads away from the goal. Random walls are too thin to force that."""


def shortest_with_one_break(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    # Most programs make their table in this slow way, so their times are fair only beside the same.
    visited = [[[False for _ in range(2)] for _ in range(columns)] for _ in range(rows)]
    visited[0][0][0] = True
    queue = deque([(0, 0, 0, 1)])
    while queue:
        row, column, broken, length = queue.popleft()
        if row == rows - 1 and column == columns - 1:
            return length
        for down, right in STEPS:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns:
                walls = broken + grid[r][c]
                if walls <= 1 and not visited[r][c][walls]:
                    visited[r][c][walls] = True
                    queue.append((r, c, walls, length + 1))
    return -1


ONE_VISITED_TABLE = Mistake(
    "one-visited-table",
    N_(
        "A path that has broken a wall marks a cell, and so shuts out a longer path that could still "
        "break one. Keep two marks for each cell: one with a wall broken, and one without."
    ),
    [AnswersLike({"V[R][C][W] = True": "V[R][C] = [True, True]"}, order_matters=True)],
    "state",
)
MISTAKES = (
    ONE_VISITED_TABLE,
    replace(STEPS_FOR_CELLS, signs=[AnswersLike({"(0, 0, 0, 1)": "(0, 0, 0, 0)"})]),
    Mistake(
        "one-cell-map",
        N_(
            "The goal is looked for only among a cell's neighbours, so it is missed when it is the start. A "
            "map of one cell has the answer 1."
        ),
        [AnswersLike({"A == B - 1 and C == D - 1": "A == B - 1 and C == D - 1 and B * D > 1"})],
    ),
)


PROBLEM = Problem(
    name="boj-2206",
    topic="shortest-paths",
    difficulty="hard",
    section="state",
    link="https://www.acmicpc.net/problem/2206",
    statement=N_(
        "Walk by sides from the top left corner to the bottom right corner, which are both open (0). You "
        "may break one wall (1) on the way. Print the fewest cells on such a path, with both ends counted, "
        "or -1 if there is none. The input is the numbers of rows and columns (1 to 1,000 each), then the "
        "rows with no spaces."
    ),
    format=Format(separator=""),
    largest_side=1000,
    plain=shortest_with_one_break,
    guarantee=has_open_corners,
    promise=OPEN_CORNERS,
    random_grid=random_walls,
    samples=["01000/01010/00010", "011/111/110", "0", "010010/000110", BREAK_UPWARD],
    families=[inverted(OPEN), inverted(PILLARS, 250), inverted(CORRIDOR), inverted(RUBBLE, 250)],
    look="walls",
    mistakes=MISTAKES,
)
