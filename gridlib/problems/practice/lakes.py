"""Cheese's sister: the outside is flooded first, on a map that has no border of 0."""

from gridlib.problems.common_mistakes import WITH_CORNERS
from gridlib.problems.mistake import AnswersLike, Mistake
from gridlib.problems.patterns import USUAL_FAMILIES, Family, static
from gridlib.problems.problem import Problem

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def lake_area(grid: list[list[int]]) -> int:
    rows, columns = len(grid), len(grid[0])
    water = {(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == 0}
    sea = [(r, c) for r, c in water if r in (0, rows - 1) or c in (0, columns - 1)]
    water.difference_update(sea)
    for row, column in sea:
        for down, right in STEPS:
            if (cell := (row + down, column + right)) in water:
                water.remove(cell)
                sea.append(cell)
    return len(water)


_ON_THE_EDGE = "r in (0, rows - 1) or c in (0, columns - 1)]"

PROBLEM = Problem(
    name="lakes",
    statement=(
        "1 is land and 0 is water, and all round the map is sea. "
        "Print how many cells of water the sea cannot reach by sides."
    ),
    plain=lake_area,
    samples=["01110/10010/01101", "0", "1", "111/101/111", "1111/1000/1111"],
    families=[*USUAL_FAMILIES, Family("land full of lakes", lambda side: static(side, density=0.7))],
    mistakes=[
        Mistake(
            "one-corner-flood",
            "The flood starts from one corner, but land on the edge can cut the sea into several parts. "
            "Add a border of 0 first, or start from every 0 on the edge.",
            "04-cheese",
            "Flood the outside",
            [
                AnswersLike(
                    [
                        {_ON_THE_EDGE: "r == c == 0]"},
                        {_ON_THE_EDGE: "r == c == 0] or [(0, 0)]"},
                    ]
                )
            ],
            ["010"],
        ),
        Mistake(
            "leaks-at-corners",
            "The flood slips between two cells that touch at a corner, and so gets into a sealed hole. "
            "Here it moves by the four sides alone.",
            "04-cheese",
            "The ring paradox",
            [AnswersLike([WITH_CORNERS])],
            ["010/101/010", "011/101/111"],
        ),
    ],
    look="land",
)
