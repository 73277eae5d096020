import numpy as np
import pytest
from scipy import ndimage

from gridlib import GridError
from gridlib.problems.iceberg.solver import LONGEST_TIMELINE, solve, split_year, timeline

SIDES = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def simulate(grid):
    """Melt years, and the pieces after each year in which something melts. Quiet years are jumped."""
    heights, melt_year = grid.astype(np.int64), np.zeros(grid.shape, np.int64)
    year, pieces = 0, {0: ndimage.label(grid)[1]}
    while heights.any():
        loss = ndimage.convolve((heights == 0).astype(np.int64), SIDES) * (heights > 0)
        wait = int((-(-heights[loss > 0] // loss[loss > 0])).min())
        year += wait
        melt_year[heights > 0] = year
        heights = np.maximum(heights - wait * loss, 0)
        pieces[year] = ndimage.label(heights > 0)[1]
    return melt_year, pieces


def icebergs(highest):
    random = np.random.default_rng(highest)
    for _ in range(80):
        shape = random.integers(1, 11, 2)
        heights = random.integers(random.choice([1, highest // 2 + 1]), highest + 1, shape)
        yield np.pad(heights * (random.random(shape) < random.choice([0.7, 0.95, 1])), 1)


@pytest.mark.parametrize("highest", [1, 4, 10, 60, 255, 300, 10**9, 10**17])
def test_split_year(both_ways, highest):
    for grid in icebergs(highest):
        expected = next((year for year, count in simulate(grid)[1].items() if count > 1), None)
        assert split_year(grid) == expected
        assert solve(grid) == (expected or 0)


@pytest.mark.parametrize("highest", [1, 4, 10, 300])
def test_timeline(both_ways, highest):
    for grid in icebergs(highest):
        melt_year, _ = simulate(grid)
        life = timeline(grid)
        np.testing.assert_array_equal(life.melt_year, melt_year)
        assert life.pieces == [ndimage.label(melt_year > year)[1] for year in range(melt_year.max() + 1)]


def test_a_split_in_any_year_is_found(both_ways):
    for year in range(1, 140):
        assert split_year(np.pad([[999, 2 * year, 999]], 1)) == year


def test_every_dtype_and_layout(both_ways, array_forms):
    for form in array_forms(np.pad([[1, 1, 1, 0, 1, 1, 1], [1] * 7, [1, 1, 1, 0, 1, 1, 1]], 1)):
        assert (solve(form), timeline(form).pieces) == (1, [1, 2, 0])


@pytest.mark.parametrize("grid", [[], [[0]], [[0, 0, 0]] * 3])
def test_no_ice(both_ways, grid):
    assert (solve(grid), split_year(grid), timeline(grid).pieces) == (0, None, [0])


def test_ice_that_starts_in_pieces():
    grid = np.pad([[1, 0, 1]], 1)
    assert (solve(grid), split_year(grid)) == (0, 0)


@pytest.mark.parametrize("function", [solve, split_year, timeline])
def test_refusals(function):
    with pytest.raises(GridError, match="add a border of 0"):
        function([[1]])
    with pytest.raises(GridError, match=r"at most [\d,]+ high"):
        function(np.pad([[2**63 - 1]], 1))


@pytest.mark.parametrize("ice", [[[10**9]], np.full((9, 9), LONGEST_TIMELINE)])
def test_too_long_a_timeline_is_refused(ice):
    with pytest.raises(GridError, match="at most 10,000,000 years"):
        timeline(np.pad(ice, 1))
