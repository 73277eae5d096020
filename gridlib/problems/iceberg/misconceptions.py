"""How the rules of the iceberg are misread."""

from random import Random

from gridlib.grids.grid import Cell, Grid
from gridlib.language import N_
from gridlib.problems.mistakes import AnswersLike, Mistake

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def count_pieces(ice: list[Cell], steps: list[Cell]) -> int:
    unseen, count = set(ice), 0
    while unseen:
        count, piece = count + 1, [unseen.pop()]
        for row, column in piece:
            touching = unseen.intersection((row + down, column + right) for down, right in steps)
            unseen -= touching
            piece += touching
    return count


def open_sea(grid: Grid) -> set[Cell]:
    water = {
        (row, column) for row, line in enumerate(grid) for column, height in enumerate(line) if not height
    }
    sea = [(0, 0)]
    for row, column in sea:
        touching = water.intersection((row + down, column + right) for down, right in STEPS)
        water -= touching
        sea += touching
    return set(sea)


def melt_wrongly(
    grid: Grid, *, cascade: str = "", has_lakes: bool = False, joins_corners: bool = False
) -> int:
    """A solution that counts and melts in separate passes, with a switch for each misreading."""
    corners = [(down, right) for down in (-1, 1) for right in (-1, 1)] * joins_corners
    year = 0
    while True:
        ice = [(row, column) for row, line in enumerate(grid) for column, height in enumerate(line) if height]
        count = count_pieces(ice, STEPS + corners)
        if count >= 2:
            return year
        if count == 0:
            return 0
        if cascade == "in any order":
            # `hash` would give a browser, which has 32 bits, other orders than a computer.
            ice.sort(key=lambda cell: Random(f"{STEPS}{cell}").random())
        sea = open_sea(grid) if has_lakes else None
        seen = grid if cascade else [line[:] for line in grid]
        for row, column in ice:
            around = [(row + down, column + right) for down, right in STEPS]
            loss = sum((r, c) in sea if sea else seen[r][c] == 0 for r, c in around)
            grid[row][column] = max(0, grid[row][column] - loss)
        year += 1


def cascade_by_rows(grid: Grid) -> int:
    return melt_wrongly(grid, cascade="row by row")


def cascade_in_any_order(grid: Grid) -> int:
    return melt_wrongly(grid, cascade="in any order")


def spare_the_lakes(grid: Grid) -> int:
    return melt_wrongly(grid, has_lakes=True)


def join_corners(grid: Grid) -> int:
    return melt_wrongly(grid, joins_corners=True)


_SPLIT, _MELTED = "if A >= 2: return B", "if C == 0: return 0"

SAME_YEAR_SEA = Mistake(
    "same-year-sea",
    N_(
        "A cell that melted to 0 a moment ago is counted as sea by its neighbour in the same year, so "
        "melting cascades. Count only unvisited zeros as sea, or work out every loss before you apply "
        "any."
    ),
    [AnswersLike(cascade_by_rows), AnswersLike(cascade_in_any_order, order_matters=True)],
    "same-year-sea",
)
NEVER_ENDS = Mistake(
    "never-ends",
    N_(
        "When all the ice melts without splitting, nothing stops the loop over the years. End it, with "
        "the answer 0, as soon as a year has no pieces."
    ),
    [AnswersLike({_MELTED: "pass"})],
    "two-endings",
)
YEAR_OFF_BY_ONE = Mistake(
    "year-off-by-one",
    N_(
        "The split is found, but the year is out by one. The answer is the number of melts that were "
        "finished before the pieces were counted."
    ),
    [AnswersLike(*({_SPLIT: f"{_SPLIT} + {shift}"} for shift in (1, -1)))],
    "counting-years",
)
MISTAKES = (
    SAME_YEAR_SEA,
    NEVER_ENDS,
    Mistake(
        "year-when-melted",
        N_(
            "When the ice melts away without ever splitting, the program answers with the year. That ending "
            "has its own answer, 0."
        ),
        [AnswersLike(*({_SPLIT: _SPLIT, _MELTED: f"if C == 0: return B + {shift}"} for shift in (0, 1, -1)))],
        "two-endings",
    ),
    YEAR_OFF_BY_ONE,
    Mistake(
        "exactly-two",
        N_(
            "The program waits for exactly 2 pieces, but ice can break into 3 or more in one year. Test for "
            "2 or more."
        ),
        [AnswersLike({"A >= 2": "A == 2"})],
        "two-endings",
    ),
    Mistake(
        "eight-directions",
        N_(
            "Cells that touch only at a corner are treated as neighbours. In this problem both joining and "
            "melting go by the four sides alone."
        ),
        [AnswersLike(join_corners, "eight-directions")],
        "iceberg-rules",
    ),
    Mistake(
        "lakes-do-not-melt",
        N_(
            "Only water that is joined to the open sea melts ice here, but the problem counts every 0. "
            "Enclosed water melts its neighbours too, so there is no need to flood the outside."
        ),
        [AnswersLike(spare_the_lakes)],
        "iceberg-rules",
    ),
)
