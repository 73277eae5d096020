import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from gridlib.judge.cases import medium_cases, small_cases, weight
from gridlib.judge.shrinking import shrink
from gridlib.problems import find_problem

grids = st.integers(1, 9).flatmap(
    lambda columns: st.lists(
        st.lists(st.integers(0, 9), min_size=columns, max_size=columns), min_size=1, max_size=9
    )
)


@settings(derandomize=True, deadline=None)
@given(grids, st.integers(2, 7))
def test_the_result_still_fails_and_cannot_lose_a_row_or_column(grid, modulus):
    remainder = np.sum(grid) % modulus

    def fails(candidate):
        return np.sum(candidate) % modulus == remainder

    before = [row[:] for row in grid]
    small = shrink(grid, fails)
    assert grid == before
    assert fails(small)
    assert weight(small) <= weight(grid)
    for axis, length in enumerate(np.shape(small)):
        assert length == 1 or not any(fails(np.delete(small, index, axis)) for index in range(length))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.data())
def test_an_iceberg_keeps_its_border_and_stays_one_piece(data):
    iceberg = find_problem("iceberg")
    grid = data.draw(st.sampled_from(medium_cases(iceberg)[:-2] + small_cases(iceberg)))
    cells = min(np.count_nonzero(grid), data.draw(st.integers(1, 8)))
    small = np.array(shrink(grid, lambda one: iceberg.allows(one) and np.count_nonzero(one) >= cells))
    assert small.sum() == small[1:-1, 1:-1].sum() == cells
    assert ndimage.label(small)[1] == 1
