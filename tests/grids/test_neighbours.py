import math

import numpy as np
import pytest

from gridlib.grids.neighbours import neighbours


@pytest.mark.parametrize(("connectivity", "reach"), [(4, 1), (8, 1.5)])
@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (3, 4)])
def test_neighbours_are_the_cells_within_reach(connectivity, reach, shape):
    for cell in np.ndindex(shape):
        near = [other for other in np.ndindex(shape) if 0 < math.dist(cell, other) <= reach]
        assert sorted(neighbours(np.zeros(shape), *cell, connectivity=connectivity)) == near


def test_refusals():
    with pytest.raises(ValueError, match=r"connectivity must be 4 .* got 6"):
        neighbours([[0]], 0, 0, connectivity=6)
    with pytest.raises(IndexError, match="outside"):
        neighbours([[0]], -1, 0, connectivity=4)
