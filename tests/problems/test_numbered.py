"""The judges' problems: their plain solutions against SciPy and brute force, and their inputs as text."""

from copy import deepcopy
from itertools import combinations, count

import numpy as np
import pytest
from scipy import ndimage, sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from gridlib.problems import find_problem, problem_names

CROSS = ndimage.generate_binary_structure(2, 1)
KNIGHT = np.add.outer(*[np.arange(-2, 3) ** 2] * 2) == 5


def distances(starts, is_open, steps=CROSS):
    """The fewest steps to each cell, by dilation. A cell that is never reached gets infinity."""
    found = np.where(starts, 0, np.inf)
    for step in count(1):
        new = ndimage.binary_dilation(found < step, steps) & is_open & np.isinf(found)
        if not new.any():
            return found
        found[new] = step


def only(grid, cell):
    mask = np.zeros(grid.shape, bool)
    mask[cell] = True
    return mask


def finite(number, otherwise=-1):
    return otherwise if np.isinf(number) else number


def sizes(cells, weights=None):
    labels, number = ndimage.label(cells)
    return sorted(ndimage.sum_labels(cells if weights is None else weights, labels, range(1, number + 1)))


def corner_to_corner(is_open):
    return distances(only(is_open, (0, 0)), is_open)[-1, -1] + 1


def one_break(grid):
    """The best cell at which to join a path from the start to a path from the goal."""
    ways = [distances(only(grid, corner), grid == 0) for corner in [(0, 0), (-1, -1)]]
    beside = [ndimage.minimum_filter(way, footprint=CROSS, mode="constant", cval=np.inf) for way in ways]
    return finite(min(ways[0][-1, -1], (sum(beside) + 2)[grid == 1].min(initial=np.inf)) + 1)


def ripening(grid):
    return finite(distances(grid == 1, grid == 0)[grid >= 0].max(initial=0))


def colour_areas(grid):
    red, green, blue = (len(sizes(grid == colour)) for colour in "RGB")
    return f"{red + green + blue} {len(sizes(grid != 'B')) + blue}"


def shark(grid):
    place, size, eaten, seconds = grid == 9, 2, 0, 0
    while True:
        grid[place] = 0
        far = np.where((grid > 0) & (grid < size), distances(place, grid <= size), np.inf)
        if np.isinf(far.min()):
            return seconds
        place, seconds = only(grid, np.unravel_index(far.argmin(), far.shape)), seconds + far.min()
        size, eaten = (size + 1, 0) if eaten + 1 == size else (size, eaten + 1)


def laboratory(grid):
    def safe(walls):
        is_open = grid != 1
        is_open.flat[list(walls)] = False
        return (is_open & ~ndimage.binary_propagation(grid == 2, mask=is_open)).sum()

    return max(map(safe, combinations(np.flatnonzero(grid == 0), 3)))


def migration(grid, low, high):
    index, people = np.arange(grid.size).reshape(grid.shape), grid.ravel()
    borders = np.hstack([[one[:-1].ravel(), one[1:].ravel()] for one in (index, index.T)])
    for days in range(2001):
        gaps = abs(people[borders[0]] - people[borders[1]])
        first, second = borders[:, (low <= gaps) & (gaps <= high)]
        if not len(first):
            return days
        graph = sparse.coo_array((np.ones(len(first)), (first, second)), (grid.size, grid.size))
        labels = connected_components(graph, directed=False)[1]
        people = (np.bincount(labels, people) // np.bincount(labels))[labels]
    return None


def bridge(grid):
    labels = ndimage.label(grid)[0][grid == 1]
    land = np.argwhere(grid)
    return cdist(land, land, "cityblock")[labels[:, None] != labels].min() - 1


def fire(grid):
    person, burning = grid == "J", grid == "F"
    for minute in range(1, grid.size + 1):
        if person.sum() > person[1:-1, 1:-1].sum():
            return minute
        burning = ndimage.binary_dilation(burning) & (grid != "#")
        person = ndimage.binary_dilation(person) & (grid != "#") & ~burning
    return "IMPOSSIBLE"


def hard_cheese(grid):
    for hours in count():
        if not grid.any():
            return hours
        air = 1 * ~ndimage.binary_fill_holes(grid)
        grid = grid * (ndimage.convolve(air, 1 * CROSS) < 2)


def swans(grid):
    melts = ndimage.distance_transform_cdt(grid == "X", "taxicab")
    return next(day for day in count() if len(set(ndimage.label(melts <= day)[0][grid == "L"])) == 1)


def lever(grid):
    return finite(distances(grid == "L", grid != "X")[np.isin(grid, ["S", "E"])].sum())


def oil(grid):
    labels = ndimage.label(grid)[0]
    return max((np.isin(labels, column) * grid).sum() for column in labels.T)


ORACLES = {
    "boj-1012": lambda grid: len(sizes(grid)),
    "boj-1926": lambda grid: (len(sizes(grid)), max([0, *sizes(grid)])),
    "boj-2146": bridge,
    "boj-2178": lambda grid: corner_to_corner(grid == 1),
    "boj-2206": one_break,
    "boj-2468": lambda grid: max(len(sizes(grid >= height)) for height in np.unique(grid)),
    "boj-2638": hard_cheese,
    "boj-2667": lambda grid: [len(sizes(grid)), *sizes(grid)],
    "boj-3197": swans,
    "boj-4179": fire,
    "boj-4963": lambda grid: ndimage.label(grid, np.ones((3, 3)))[1],
    "boj-7562": lambda grid, start, goal: distances(only(grid, start), True, KNIGHT)[goal],
    "boj-7576": ripening,
    "boj-10026": colour_areas,
    "boj-14502": laboratory,
    "boj-16234": migration,
    "boj-16236": shark,
    "leetcode-200": lambda grid: len(sizes(grid == "1")),
    "leetcode-695": lambda grid: max([0, *sizes(grid)]),
    "leetcode-827": lambda grid: max(sizes(grid | only(grid, cell))[-1] for cell in np.ndindex(grid.shape)),
    "leetcode-994": lambda grid: ripening(np.choose(grid, [-1, 0, 1])),
    "programmers-1844": lambda grid: finite(corner_to_corner(grid == 1)),
    "programmers-154540": lambda grid: (
        sizes(grid != "X", np.char.replace(grid, "X", "0").astype(int)) or [-1]
    ),
    "programmers-159993": lever,
    "programmers-250136": oil,
}


def test_every_numbered_problem_has_an_oracle():
    assert {*ORACLES} == {name for name in problem_names() if name[-1].isdigit()}


@pytest.mark.parametrize("size", ["first", pytest.param("tiny", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("name", ORACLES)
def test_the_plain_solution_is_right(name, size, tests_of):
    tests = tests_of(name)
    cases = [case for test in getattr(tests, size) for case in test.cases]
    assert len(cases) > 5
    for grid, *parameters in map(tests.problem.format.plain_arguments, cases):
        assert tests.problem.plain(deepcopy(grid), *parameters) == ORACLES[name](np.array(grid), *parameters)


def test_only_the_large_laboratories_have_as_many_empty_cells_as_the_judge_allows(tests_of):
    tests = tests_of("boj-14502")
    most_empty = [
        max(sum(row.count(0) for row in test.cases[0].grid) for test in some)
        for some in ([*tests.tiny, *tests.medium], map(tests.large, tests.suite.large))
    ]
    assert most_empty[0] <= 20 and most_empty[1] == 62


def test_the_large_populations_settle_within_the_days_that_the_statement_promises(tests_of):
    tests = tests_of("boj-16234")
    for case in (tests.large(stored).cases[0] for stored in tests.suite.large):
        assert migration(np.array(case.grid), case.parameters["L"], case.parameters["R"]) is not None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("1012", "2\n4 2 4\n0 0\n1 0\n3 0\n2 1\n1 1 1\n0 0\n"),
        ("4963", "4 2\n1 0 0 1\n0 1 0 1\n1 1\n0\n0 0\n"),
        ("7576", "4 3\n1 0 0 0\n-1 -1 0 0\n0 0 0 1\n"),
        ("10026", "3\nRGB\nGGB\nBRR\n"),
        ("16234", "3 2 6\n1 4 20\n9 7 12\n30 8 15\n"),
        ("200", '[["1","1","0","1"],["0","1","0","0"],["1","0","1","1"]]\n'),
        ("154540", '["94X1","X2XX","3X25"]\n'),
    ],
)
def test_an_input_is_written_as_its_judge_writes_it(name, text):
    problem = find_problem(name)
    assert problem.format.write(problem.sample_inputs[0]) == text
