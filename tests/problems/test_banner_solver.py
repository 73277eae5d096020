import numpy as np
import pytest
from scipy import ndimage

from gridlib import GridError
from gridlib.problems.banner.solver import solve


def test_every_dtype_and_layout(both_ways, array_forms):
    grid = np.random.default_rng(0).random((12, 70)) < 0.3
    letters = ndimage.label(grid, np.ones((3, 3)))[1]
    assert {solve(form) for form in array_forms(grid)} == {letters}


def test_corners_join_letters():
    assert solve([[0, 1], [1, 0]]) == 1


def test_only_zeros_and_ones():
    with pytest.raises(GridError, match="0 or 1"):
        solve([[2]])
