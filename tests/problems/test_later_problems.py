"""The plain solutions for the real maps and the mock test, against SciPy and brute force."""

from itertools import count

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist
from skimage.segmentation import clear_border

from gridlib.judge.cases import ladder, medium_cases, small_cases
from gridlib.problems import find_problem

CROSS = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
BLOCK = np.ones((3, 3))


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


ORACLES = {
    "dark-objects": lambda grid: sum(group.sum() >= 3 for group in groups(grid < 5, BLOCK)),
    "offshore": lambda grid: len(groups(clear_border(np.pad(grid, 1, "edge")), BLOCK)),
    "shiny-coins": lambda grid: sorted(coin.sum() for coin in groups(ndimage.binary_fill_holes(grid), BLOCK)),
    "orchards": orchards,
    "footbridge": footbridge,
    "monsoon": lambda grid: max(ndimage.label(grid > level)[1] for level in range(grid.max() + 1)),
    "swans": swans,
}


@pytest.mark.parametrize("name", ORACLES)
def test_the_plain_solution_is_right(name):
    problem = find_problem(name)
    families = [step.grid(problem) for step in ladder(problem) if step.side <= 25]
    assert all(families), "every family keeps the guarantees"
    for grid in [*small_cases(problem), *medium_cases(problem), *families]:
        assert problem.solve(grid) == ORACLES[name](np.array(grid)), grid
