import numpy as np
import pytest
from scipy import ndimage

from gridlib import GridError
from gridlib.problems.walls.solver import solve


def break_each_wall(grid):
    answers = np.zeros(grid.shape, np.uint8)
    for wall in zip(*grid.nonzero(), strict=True):
        is_open = grid == 0
        is_open[wall] = True
        labels = ndimage.label(is_open)[0]
        answers[wall] = (labels == labels[wall]).sum() % 10
    return answers


@pytest.mark.parametrize(
    "shape", [(0, 0), (1, 1), (1, 30), (30, 1), (9, 9), (4, 61), (4, 62), (4, 63), (5, 130)]
)
def test_random_grids(both_ways, shape):
    random = np.random.default_rng(shape)
    for density in np.linspace(0, 1, 8):
        grid = random.random(shape) < density
        np.testing.assert_array_equal(solve(grid), break_each_wall(grid), strict=True)


def test_every_dtype_and_layout(both_ways, array_forms):
    grid = np.random.default_rng(0).random((5, 8)) < 0.4
    for form in array_forms(grid):
        np.testing.assert_array_equal(solve(form), break_each_wall(grid), strict=True)


def test_lists_give_lists_and_are_left_alone():
    grid = [[0, 0], [0, 1]]
    assert solve(grid) == [[0, 0], [0, 4]]
    assert grid == [[0, 0], [0, 1]]


def test_only_zeros_and_ones():
    with pytest.raises(GridError, match="0 or 1"):
        solve([[-1]])
