"""The plain solutions of the smaller problems, against SciPy and brute force."""

from itertools import count, product

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist
from skimage.segmentation import clear_border

from gridlib.problems import MAIN_PROBLEMS, problem_names

CROSS = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
BLOCK = np.ones((3, 3))


def constellations(grid):
    labels, _ = ndimage.label(grid, np.ones((3, 3)))
    boxes = enumerate(ndimage.find_objects(labels), 1)
    frames = [labels[box].size for number, box in boxes if (labels == number).sum() >= 2]
    return len(frames), max(frames, default=0)


def causeway(grid):
    tides = 0
    while True:
        labels, _ = ndimage.label(grid)
        if not set(labels[:, 0]) & set(labels[:, -1]) - {0}:
            return tides
        worn = (grid - ndimage.convolve(1 * (grid == 0), CROSS, mode="constant")).clip(0)
        if (worn == grid).all():
            return -1
        grid, tides = worn, tides + 1


def sprinklers(grid):
    watered = np.zeros_like(grid)
    for crop in (1, 2, 3):
        labels, count = ndimage.label(grid == crop)
        for bed in (labels == number for number in range(1, count + 1)):
            watered += bed.sum() * (ndimage.binary_dilation(bed) & (grid == 0))
    return watered.tolist()


def hours_of(grid, *, sides):
    hours = np.zeros_like(grid)
    while grid.any():
        air = ~ndimage.binary_fill_holes(grid)
        melting = grid * (ndimage.convolve(air.astype(int), CROSS) >= sides)
        hours, grid = hours + grid, grid - melting
    return hours


def islands_each_day(grid):
    return [ndimage.label((grid > 0) & (grid <= day))[0] for day in range(1, grid.max() + 1)]


def crosses(land):
    labels = ndimage.label(land)[0]
    return np.intersect1d(labels[:, 0], labels[:, -1]).any()


def groups(cells, structure=None):
    labels, found = ndimage.label(cells, structure)
    return [labels == label for label in range(1, found + 1)]


def orchards(grid):
    outside = ~ndimage.binary_fill_holes(grid)
    fences = ndimage.convolve(outside.astype(int), CROSS, mode="constant", cval=1)
    return sum(trees.sum() * fences[trees].sum() for trees in groups(grid))


def footbridge(grid):
    """The closest two cells of different islands have only sea between them."""
    land, owners = np.argwhere(grid), ndimage.label(grid)[0][grid > 0]
    return cdist(land, land, "cityblock")[owners[:, None] != owners].min() - 1


def swans(grid):
    water = grid != 1
    for nights in count():
        if len(set(ndimage.label(water)[0][grid == 2])) == 1:
            return nights
        water = ndimage.binary_dilation(water)


def sizes(cells):
    return sorted(np.bincount(ndimage.label(cells)[0].ravel())[1:].tolist())


def sides_on(cells):
    return ndimage.convolve(cells.astype(int), CROSS, mode="constant")


def coastline(grid):
    labels, count = ndimage.label(grid)
    floes = [labels == label for label in range(1, count + 1)]
    return max([(floe.sum(), sides_on(grid == 0)[floe].sum()) for floe in floes], default=(0, 0))


def one_flip(grid):
    flips = np.eye(grid.size, dtype=int).reshape(-1, *grid.shape)
    return max(sizes(grid | flip)[-1] for flip in flips)


def years_of_ice(heights):
    years = 0
    while heights.any():
        sea_sides = ndimage.convolve((heights == 0).astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]])
        heights, years = np.maximum(heights - sea_sides, 0), years + 1
    return years


def steps_from(starts, passable):
    """The fewest steps to each cell, or infinity. A step may end on a cell that is not passable."""
    index = np.arange(passable.size).reshape(passable.shape)
    pairs = np.hstack([[one[:-1].ravel(), one[1:].ravel()] for one in (index, index.T)])
    pairs = np.hstack([pairs, pairs[::-1]])
    pairs = pairs[:, passable.ravel()[pairs[0]]]
    links = coo_matrix((np.ones(pairs.shape[1]), tuple(pairs)), shape=(index.size, index.size))
    return dijkstra(links, indices=index[starts], min_only=True).reshape(index.shape)


def corner(grid, end):
    return np.arange(grid.size).reshape(grid.shape) == end % grid.size


def or_minus_one(steps):
    return steps if np.isfinite(steps) else -1


def locked_doors(grid):
    """Walk to a key, or to the goal itself, with the doors shut, and on from there with them open."""
    shut, opened = steps_from(corner(grid, 0), grid % 2 == 0), steps_from(corner(grid, -1), grid != 1)
    return or_minus_one((shut + opened)[(grid == 2) | corner(grid, -1)].min())


def ambulances(grid):
    """Drain each flooded cell in turn."""
    dry = grid % 2 == 0
    maps = [dry, *(dry | corner(grid, flood) for flood in np.flatnonzero(grid == 3))]
    waits = np.min([steps_from(grid == 2, roads) for roads in maps], axis=0)[grid == 0]
    return waits[np.isfinite(waits)].max(initial=0), np.isinf(waits).sum()


def room_sizes(grid):
    labels = ndimage.label(grid == 0)[0]
    return (np.bincount(labels.ravel())[labels] * (grid == 0)).tolist()


def size_at(cells, cell):
    return sum(group.sum() for group in groups(cells) if group[cell])


def one_wall(grid, wall):
    is_open = grid == 0
    is_open[wall] = True
    return size_at(is_open, wall)


ORACLES = {
    "fewest-steps": lambda grid: or_minus_one(steps_from(corner(grid, 0), grid == 0)[-1, -1]),
    "locked-doors": locked_doors,
    "ambulances": ambulances,
    "column-counts": lambda grid: grid.sum(axis=0).tolist(),
    "corner-island": lambda grid: size_at(grid, (0, 0)),
    "first-to-melt": lambda grid: ((grid > 0) & (grid <= sides_on(grid == 0))).sum(),
    "one-wall": one_wall,
    "room-sizes": room_sizes,
    "lakes": lambda grid: ndimage.binary_fill_holes(grid).sum() - grid.sum(),
    "hard-cheese": lambda grid: hours_of(grid, sides=2).max(),
    "melting-hours": lambda grid: hours_of(grid, sides=1).tolist(),
    "rising-land": lambda grid: [labels.max() for labels in islands_each_day(grid)],
    "largest-island": lambda grid: [
        np.bincount(labels.ravel())[1:].max(initial=0) for labels in islands_each_day(grid)
    ],
    "last-crossing": lambda grid: sum(crosses(grid >= day) for day in range(1, grid.max() + 1)),
    "dark-objects": lambda grid: sum(group.sum() >= 3 for group in groups(grid < 5, BLOCK)),
    "offshore": lambda grid: len(groups(clear_border(np.pad(grid, 1, "edge")), BLOCK)),
    "shiny-coins": lambda grid: sorted(coin.sum() for coin in groups(ndimage.binary_fill_holes(grid), BLOCK)),
    "orchards": orchards,
    "footbridge": footbridge,
    "monsoon": lambda grid: max(ndimage.label(grid > level)[1] for level in range(grid.max() + 1)),
    "swans": swans,
    "lonely-cells": lambda grid: sizes(grid).count(1),
    "region-sizes": sizes,
    "patches": lambda grid: sum(len(sizes(grid == colour)) for colour in range(10)),
    "one-year": lambda grid: np.maximum(grid - sides_on(grid == 0), 0).tolist(),
    "coastline": coastline,
    "one-flip": one_flip,
    "constellations": constellations,
    "causeway": causeway,
    "sprinklers": sprinklers,
    "pieces": lambda grid: ndimage.label(grid)[1],
    "last-ice": years_of_ice,
}


def test_every_problem_of_the_course_has_an_oracle():
    assert {*ORACLES, *MAIN_PROBLEMS, "route"} == {name for name in problem_names() if not name[-1].isdigit()}


@pytest.mark.parametrize("size", ["tiny", pytest.param("medium", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("name", ORACLES)
def test_the_plain_solution_is_right(name, size, tests_of):
    tests = tests_of(name)
    cases = [test.cases[0] for test in [*tests.first, *getattr(tests, size)]]
    # An oracle that takes a step for every day or level would take too long on the highest numbers.
    chosen = [case for case in cases if np.max(case.grid) <= 100]
    assert len(chosen) > 20
    for case in chosen:
        answer = tests.problem.plain([line[:] for line in case.grid], **case.parameters)
        assert answer == ORACLES[name](np.array(case.grid), **case.parameters), case


def test_a_route_is_accepted_exactly_if_it_is_a_shortest_one(tests_of):
    tests = tests_of("route")
    for grid in (test.cases[0].grid for test in [*tests.first, *tests.tiny]):
        word, cells = tests.problem.solve(grid), np.array(grid)
        assert len(word) == steps_from(corner(cells, 0), cells == 0)[-1, -1]
        assert tests.problem.accepts(word, word, grid)
    words = ["".join(word) for length in range(6) for word in product("URDLx", repeat=length)]
    accepted = {word for word in words if tests.problem.accepts(word, "RRD", [[0, 0, 0], [1, 0, 0]])}
    assert accepted == {"RRD", "RDR"}
