"""How iceberg programs go wrong, each as an edit to plain.py."""

from gridlib.problems.common_mistakes import marked_on_pop
from gridlib.problems.mistake import AnswersLike, Edit, HangsWhen, Mistake

_MELT = "        grid[row][column] = max(0, grid[row][column] - sea)\n"
_MELT_ONE_BY_ONE = """\
        ice = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c]]
        for row, column in {order}:
            sea = 0
            for r, c in [(row + down, column + right) for down, right in STEPS]:
                if grid[r][c] == 0:
                    sea += 1
            grid[row][column] -= min(sea, grid[row][column])
        year += 1
"""
_JOIN_CORNERS = """\
        for r, c in [(row + down, column + right) for down in (-1, 1) for right in (-1, 1)]:
            if grid[r][c] and not visited[r][c]:
                visited[r][c] = True
                queue.append((r, c))
        sea = 0
        for down"""
_FIND_OCEAN = """\
        global ocean
        ocean = [(0, 0)]
        for r, c in ocean:
            around = {((r + down) % rows, (c + right) % columns) for down, right in STEPS[:4]}
            ocean += [(r, c) for r, c in around if grid[r][c] == 0 and (r, c) not in ocean]
        pieces = 0
"""


def _melting_in(order: str) -> Edit:
    """Melt in place in a pass of its own, after the pieces are counted."""
    return {_MELT: "", "        year += 1\n": _MELT_ONE_BY_ONE.format(order=order)}


def _afloat(*insides: str) -> list[str]:
    """Each grid with a border of 0 around it."""
    edges = ["0" * (len(inside.split("/")[0]) + 2) for inside in insides]
    return [
        f"{edge}/0{inside.replace('/', '0/0')}0/{edge}" for inside, edge in zip(insides, edges, strict=True)
    ]


SAME_YEAR_SEA = Mistake(
    "same-year-sea",
    "A cell that melted to 0 a moment ago is counted as sea by its neighbour in the same year, so melting "
    "cascades. Count only unvisited zeros as sea, or work out every loss before you apply any.",
    "02-iceberg",
    "The pitfall",
    [
        AnswersLike([_melting_in("ice")]),
        AnswersLike([_melting_in("sorted(ice, key=lambda cell: hash((*STEPS, cell)))")], order_matters=True),
    ],
    _afloat("414", "424", "4144", "434/414", "040/414/040", "1414", "42524"),
)
MISTAKES = (
    SAME_YEAR_SEA,
    Mistake(
        "never-ends",
        "When all the ice melts without splitting, nothing stops the loop over the years. "
        "End it, with the answer 0, as soon as a year has no pieces.",
        "02-iceberg",
        "Two endings",
        [HangsWhen(lambda year: year == 0)],
        _afloat("1"),
    ),
    Mistake(
        "year-when-melted",
        "When the ice melts away without ever splitting, the program answers with the year. "
        "That ending has its own answer, 0.",
        "02-iceberg",
        "Two endings",
        [AnswersLike([{"return 0": f"return year + {shift}"} for shift in (0, 1, -1)])],
        _afloat("1", "5", "9"),
    ),
    Mistake(
        "year-off-by-one",
        "The split is found, but the year is out by one. "
        "The answer is the number of melts that were finished before the pieces were counted.",
        "02-iceberg",
        "Which year is it",
        [AnswersLike([{"return year\n": f"return year + {shift}\n"} for shift in (1, -1)])],
        _afloat("414", "737"),
    ),
    Mistake(
        "exactly-two",
        "The program waits for exactly 2 pieces, but ice can break into 3 or more in one year. "
        "Test for 2 or more.",
        "02-iceberg",
        "Two endings",
        [AnswersLike([{"pieces >= 2": "pieces == 2"}])],
        _afloat("41314", "414/040", "91319", "51515"),
    ),
    Mistake(
        "eight-directions",
        "Cells that touch only at a corner are treated as neighbours. "
        "In this problem both joining and melting go by the four sides alone.",
        "02-iceberg",
        "The problem",
        [
            AnswersLike(
                [
                    {"        sea = 0\n        for down": _JOIN_CORNERS},
                    {"(0, -1)]": "(0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)]"},
                ]
            )
        ],
        _afloat("13/31", "41/04", "52/25"),
    ),
    Mistake(
        "lakes-do-not-melt",
        "Only water that is joined to the open sea melts ice here, but the problem counts every 0. "
        "Enclosed water melts its neighbours too, so there is no need to flood the outside.",
        "02-iceberg",
        "The problem",
        [AnswersLike([{"        pieces = 0\n": _FIND_OCEAN, "sea += 1": "sea += (r, c) in ocean"}])],
        _afloat("343/404/343", "525/202/555", "323/303/323", "9449/9009/9449", "545/909/545"),
    ),
    marked_on_pop(
        {
            "                visited[r][c] = True\n                queue": "                queue",
            "queue.popleft()\n": "queue.popleft()\n        visited[row][column] = True\n",
        },
        *_afloat("13/33", "31/14", "23/34"),
    ),
)
