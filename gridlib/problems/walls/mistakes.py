"""How walls programs go wrong: as edits to plain.py, or by the grids on which they are slow."""

from gridlib.problems.common_mistakes import marked_on_pop, negative_index
from gridlib.problems.mistake import AnswersLike, Mistake, SlowOn
from gridlib.problems.patterns import CHECKERBOARD, DOTS, LONE_CELL, SOLID

_IN_THE_FILL, _AT_THE_WALL = " and grid[r][c] == 0", " and grid[r][c] < 0"

SEARCH_PER_WALL = Mistake(
    "search-per-wall",
    "A new search starts from every wall, so one large region is walked again for each wall that it touches. "
    "Fill each region once, keep its size, and only look the sizes up.",
    "03-walls",
    "A search for every wall",
    [SlowOn(DOTS, but_not=[CHECKERBOARD, LONE_CELL])],
)
REGION_COUNTED_TWICE = Mistake(
    "region-counted-twice",
    "A region that touches a wall on two sides is added twice. "
    "Put the neighbours' indices in a set before you add their sizes.",
    "03-walls",
    "Why a set",
    [AnswersLike([{"touching = set()": "touching = []", "touching.add": "touching.append"}])],
    ["00/01"],
)
SET_OF_SIZES = Mistake(
    "set-of-sizes",
    "The set holds sizes, so two different regions of the same size count as one. "
    "Put the regions' indices in the set, and look up the sizes afterwards.",
    "03-walls",
    "Why a set",
    [
        AnswersLike(
            [
                {"sizes[index] for index in touching)": f"{{{size} for index in touching}})"}
                for size in ("sizes[index]", "sizes[index] % 10")
            ]
        )
    ],
    ["010"],
)
MISTAKES = (
    SEARCH_PER_WALL,
    Mistake(
        "grid-per-search",
        "Even a search of one cell costs as much as the whole grid, most likely because each one makes a new "
        "visited grid. Make it once, or write the region's index into the grid itself.",
        "03-walls",
        "Label once",
        [SlowOn(family, but_not=[LONE_CELL]) for family in (CHECKERBOARD, DOTS, SOLID)],
    ),
    REGION_COUNTED_TWICE,
    SET_OF_SIZES,
    Mistake(
        "no-modulo",
        "An answer of 10 or more is printed whole, and takes the room of two cells. "
        "Take % 10 last, after adding 1 for the wall itself.",
        "03-walls",
        "The +1 and the modulo",
        [
            AnswersLike(
                [
                    {")) % 10": "))"},
                    {")) % 10": ") % 10)"},
                    {")) % 10": "))", "sum(sizes[index]": "sum(sizes[index] % 10"},
                ]
            )
        ],
        ["0000000001", "00000000001", "00000/00001"],
    ),
    negative_index([[_IN_THE_FILL, _AT_THE_WALL], [_AT_THE_WALL], [_IN_THE_FILL]], "110", "010", "0110"),
    marked_on_pop(
        {
            "                grid[r][c] = index\n": "",
            "        size += 1\n": "        size += 1\n        grid[row][column] = index\n",
        },
        "000/001",
    ),
)
