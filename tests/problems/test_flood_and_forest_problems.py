"""The plain solutions of the cheese and union-find lessons' exercises, against SciPy."""

import numpy as np
import pytest
from scipy import ndimage

from gridlib.judge.cases import ladder, medium_cases, small_cases
from gridlib.problems import find_problem

CROSS = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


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


ORACLES = {
    "lakes": lambda grid: ndimage.binary_fill_holes(grid).sum() - grid.sum(),
    "hard-cheese": lambda grid: hours_of(grid, sides=2).max(),
    "melting-hours": lambda grid: hours_of(grid, sides=1).tolist(),
    "rising-land": lambda grid: [labels.max() for labels in islands_each_day(grid)],
    "largest-island": lambda grid: [
        np.bincount(labels.ravel())[1:].max(initial=0) for labels in islands_each_day(grid)
    ],
    "last-crossing": lambda grid: sum(crosses(grid >= day) for day in range(1, grid.max() + 1)),
}


@pytest.mark.parametrize("name", ORACLES)
def test_the_plain_solution_is_right(name):
    problem = find_problem(name)
    families = [step.grid(problem) for step in ladder(problem) if step.side <= 25]
    for grid in [*small_cases(problem), *medium_cases(problem), *families]:
        assert problem.solve(grid) == ORACLES[name](np.array(grid)), grid
