"""The plain solutions of the first lessons' exercises, against SciPy."""

import numpy as np
import pytest
from scipy import ndimage

from gridlib.judge.cases import medium_cases, small_cases
from gridlib.problems import find_problem

CROSS = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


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


ORACLES = {
    "lonely-cells": lambda grid: sizes(grid).count(1),
    "region-sizes": sizes,
    "patches": lambda grid: sum(len(sizes(grid == colour)) for colour in range(10)),
    "one-year": lambda grid: np.maximum(grid - sides_on(grid == 0), 0).tolist(),
    "coastline": coastline,
    "one-flip": one_flip,
}


@pytest.mark.parametrize("name", ORACLES)
def test_the_plain_solution_is_right(name):
    problem = find_problem(name)
    for grid in [*small_cases(problem), *medium_cases(problem)[:3]]:
        assert problem.solve(grid) == ORACLES[name](np.array(grid)), grid
