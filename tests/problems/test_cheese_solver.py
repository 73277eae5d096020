import numpy as np
import pytest
from scipy import ndimage

from gridlib import GridError
from gridlib.problems.cheese.solver import solve


def hour_by_hour(grid):
    cheese, hours, last_count = grid != 0, 0, 0
    while cheese.any():
        hours, last_count = hours + 1, cheese.sum()
        air = ndimage.label(~cheese)[0]
        cheese &= ~ndimage.binary_dilation(air == air[0, 0])
    return hours, last_count


def test_random_grids(both_ways):
    random = np.random.default_rng(0)
    for _ in range(200):
        grid = np.pad(random.random(random.integers(1, 20, 2)) < random.random() ** 0.3, 1)
        assert solve(grid) == hour_by_hour(grid)


def test_every_dtype_and_layout(both_ways, array_forms):
    sealed_hole = [[0, 0, 1, 0, 0], [0, 1, 1, 1, 0], [1, 1, 0, 1, 1], [0, 1, 1, 1, 0], [0, 0, 1, 0, 0]]
    assert {solve(form) for form in array_forms(np.pad(sealed_hole, 1))} == {(2, 4)}


@pytest.mark.parametrize("grid", [[], [[0]], [[0, 0, 0]] * 3])
def test_no_cheese(grid):
    assert solve(grid) == (0, 0)


def test_cheese_on_the_border_is_refused():
    with pytest.raises(GridError, match="add a border of 0"):
        solve([[1]])
