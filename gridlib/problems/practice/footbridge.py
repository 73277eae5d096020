"""Mock test: label the islands, then let them all grow in rings at once."""

from collections import deque
from random import Random

from gridlib.grids.grid import Grid
from gridlib.problems.common_mistakes import negative_index
from gridlib.problems.mistake import AnswersLike, Mistake, SlowOn
from gridlib.problems.patterns import DOTS, Family, drawn, pieces
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def around(grid: list[list[int]], row: int, column: int) -> list[tuple[int, int]]:
    rows, columns = len(grid), len(grid[0])
    cells = [(row + down, column + right) for down, right in STEPS]
    return [(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < columns]


def label_islands(grid: list[list[int]], land: list[tuple[int, int]]) -> None:
    index = 0
    for row, column in land:
        if grid[row][column] == 1:
            index -= 1
            grid[row][column] = index
            stack = [(row, column)]
            while stack:
                for r, c in around(grid, *stack.pop()):
                    if grid[r][c] == 1:
                        grid[r][c] = index
                        stack.append((r, c))


def fewest_planks(grid: list[list[int]]) -> int:
    land = [(r, c) for r, line in enumerate(grid) for c, held in enumerate(line) if held]
    label_islands(grid, land)
    planks = [[0] * len(line) for line in grid]
    queue = deque(land)
    best = len(grid) + len(grid[0])  # longer than any bridge
    while queue:
        row, column = queue.popleft()
        for r, c in around(grid, row, column):
            if grid[r][c] == 0:  # nobody's yet, so our island claims it
                grid[r][c] = grid[row][column]
                planks[r][c] = planks[row][column] + 1
                queue.append((r, c))
            elif grid[r][c] != grid[row][column]:  # two islands meet
                best = min(best, planks[row][column] + planks[r][c])
    return best


def _has_two_islands(grid: Grid) -> bool:
    """There must be at least two islands."""
    return len(pieces(grid, connectivity=4)) >= 2


def _random_map(random: Random, rows: int, columns: int) -> Grid:
    """A few small blocks: in plain noise the answer is nearly always 1."""
    grid = [[0] * columns for _ in range(rows)]
    for _ in range(random.randint(2, 5)):
        top, left = random.randrange(rows), random.randrange(columns)
        height, width = random.randint(1, 1 + rows // 3), random.randint(1, 1 + columns // 3)
        for line in grid[top : top + height]:
            line[left : left + width] = [1] * min(width, columns - left)
    return grid


CORNERS = Family(
    "two islets in opposite corners", drawn(lambda row, column: (row + column) % (2 * row.max()) == 0)
)
SHORES = Family(
    "two long shores with a wide strait between",
    drawn(lambda row, column: abs(2 * column - column.max()) > 0.6 * column.max()),
)
_IN_ISLAND_ORDER = {"deque(land)": "deque(sorted(land, key=lambda cell: -grid[cell[0]][cell[1]]))"}
_RETURN_AT_ONCE = {"best = min(best, ": "return min(best, "}

MISTAKES = (
    Mistake(
        "steps-for-planks",
        "The answer is one too high, because the last step, onto the other island, is counted. "
        "Only sea cells need a plank.",
        "07-mock-test",
        "Problem B: Footbridge",
        [AnswersLike([{"return best": "return best + 1"}])],
    ),
    Mistake(
        "first-meeting",
        "The search stops where two islands first meet, but a meeting later in the same ring can be one "
        "plank shorter. Keep the least of all the meetings.",
        "07-mock-test",
        "Problem B: Footbridge",
        [AnswersLike([_RETURN_AT_ONCE, _RETURN_AT_ONCE | _IN_ISLAND_ORDER], order_matters=True)],
        ["0001/1001", "10000100010"],
    ),
    Mistake(
        "first-island-only",
        "Only bridges from the first island are tried, but the shortest may join two others. "
        "Start from every island.",
        "07-mock-test",
        "Problem B: Footbridge",
        [AnswersLike([{"deque(land)": "deque((r, c) for r, c in land if grid[r][c] == -1)"}])],
        ["100101"],
    ),
    Mistake(
        "work-per-shore-cell",
        "Each cell of a shore gets a search of its own, or is compared with every other. "
        "Put all the land into one queue at the start, so that each sea cell is reached once.",
        "07-mock-test",
        "The course on one page",
        [SlowOn(SHORES, but_not=[CORNERS])],
    ),
    Mistake(
        "work-per-island",
        "Each island costs as much as the whole map, and there can be thousands. "
        "Let all the islands grow in one search, and note which island reached each cell.",
        "07-mock-test",
        "The course on one page",
        [SlowOn(DOTS, but_not=[CORNERS])],
    ),
    negative_index([[""]], "1001", "10010"),
)

PROBLEM = Problem(
    name="footbridge",
    statement=(
        "Land cells (1) joined by sides form an island, and there are at least two. A plank covers one sea "
        "cell (0). Print the fewest planks that let you walk, by sides, from some island to another."
    ),
    largest_side=300,
    plain=fewest_planks,
    guarantee=_has_two_islands,
    random_grid=_random_map,
    samples=[
        "1100000/1100011/0000001/0011000/0011100",
        "101",
        "10/01",
        "11111/10001/10101/10001/11111",
        "1010001/1110000",
    ],
    families=[CORNERS, SHORES, DOTS],
    mistakes=MISTAKES,
    look="land",
)
