import tracemalloc

import numpy as np
import pytest
from scipy import ndimage

from gridlib import GridError, count_components, label

WIDTHS = [1, 2, 3, 7, 8, 9, 62, 63, 64, 65, 66, 127, 128, 129, 191, 192, 193]


def assert_as_scipy(grid):
    for connectivity in (4, 8):
        labels, count = ndimage.label(grid != 0, ndimage.generate_binary_structure(2, connectivity // 4))
        regions = label(grid, connectivity=connectivity)
        np.testing.assert_array_equal(regions.labels, labels, strict=True)
        assert regions.count == count_components(grid, connectivity=connectivity) == count
        assert regions.sizes.tolist() == [0, *np.bincount(labels.ravel())[1:]]


@pytest.mark.parametrize("width", WIDTHS)
def test_random_grids(both_ways, width):
    random = np.random.default_rng(width)
    for density in np.linspace(0, 1, 11):
        grid = random.random((random.integers(1, 9), width)) < density
        assert_as_scipy(grid)
        assert_as_scipy(grid.T)


@pytest.mark.parametrize("width", WIDTHS[6:])
def test_rows_that_nearly_repeat(both_ways, width):
    """Repeated words share run numbers, so change a few cells, above all where two words meet."""
    random = np.random.default_rng(width)
    for _ in range(15):
        row = (random.random(width) < random.random()).repeat(random.choice([1, 1, 5, 64]))[:width]
        changes = random.random((10, width)) < np.where(np.isin(np.arange(width) % 64, [0, 63]), 0.3, 0.003)
        assert_as_scipy(row ^ np.logical_xor.accumulate(changes))


def test_every_small_pattern_across_two_words(both_ways):
    patterns = (np.arange(2**12)[:, None] >> np.arange(12) & 1).reshape(-1, 3, 4)
    for batch in np.split(patterns, 32):
        assert_as_scipy(np.pad(batch, [(0, 0), (0, 1), (62, 0)]).reshape(-1, 66))


@pytest.mark.parametrize("period", [2, 3, 4])
def test_stripes_checkerboards_and_rings(both_ways, period):
    row, column = np.indices((21, 131))
    for wave in (row, column, row + column, row - column, np.maximum(abs(row - 10), abs(column - 64))):
        assert_as_scipy(wave % period == 0)
        assert_as_scipy(wave % period != 0)


@pytest.mark.parametrize("density", [0.1, 0.41, 0.59, 0.9])
def test_large_grids(density):
    assert_as_scipy(np.random.default_rng(0).random((700, 900)) < density)


def test_every_dtype_and_layout(both_ways, array_forms):
    for grid in array_forms(np.random.default_rng(0).choice([0, 0, 0, 1, 2, -1, 256], (5, 70))):
        assert_as_scipy(grid)


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0)])
def test_empty_grids(both_ways, shape):
    regions = label(np.zeros(shape, int), connectivity=8)
    assert (regions.labels.shape, regions.count, regions.sizes.tolist()) == (shape, 0, [0])
    assert count_components(np.zeros(shape, int), connectivity=4) == 0


def test_sizes_outlive_changes_to_the_grid_and_the_labels():
    grid = np.array([[1, 1, 0, 1]], np.uint8)
    regions = label(grid, connectivity=4)
    grid[:] = regions.labels[:] = 0
    assert regions.sizes.tolist() == [0, 2, 1]


def test_the_worst_grid_takes_at_most_12_bytes_a_cell():
    checkerboard = np.tile(np.eye(2, dtype=np.int64), (500, 500))
    assert label(checkerboard, connectivity=4).sizes.max() == 1  # Loads the kernels.
    tracemalloc.start()
    sizes = label(checkerboard, connectivity=4).sizes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes.nbytes < peak <= 12 * checkerboard.size


@pytest.mark.parametrize(
    ("grid", "text"),
    [
        ([[0]], "<0 regions in a 1×1 grid>"),
        ([[1, 1]], "<1 region in a 1×2 grid; sizes 2>"),
        ([[1, 0] * 9], "<9 regions in a 1×18 grid; sizes 1, 1, 1, 1, 1, 1, 1, 1, ...>"),
    ],
)
def test_repr(grid, text):
    assert repr(label(grid, connectivity=4)) == text


@pytest.mark.parametrize("function", [label, count_components])
def test_refusals(function):
    with pytest.raises(ValueError, match=r"must be 4 .* or 8 .* got 2"):
        function([[1]], connectivity=2)
    with pytest.raises(GridError, match="same length"):
        function([[1], [1, 0]], connectivity=4)
    with pytest.raises(GridError, match="at most"):
        function(np.broadcast_to(True, (50_000, 50_000)), connectivity=4)
