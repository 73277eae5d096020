import re

import numpy as np
import pytest
from PIL import Image

import gridlib
from gridlib import GridError
from gridlib.grids.format import Format
from gridlib.grids.grid import as_lists

ICE = Format(highest=None, zero_border=True)


def test_an_integer_array_is_not_copied():
    array = np.eye(3, dtype=np.uint8)
    assert Format().checked(array) is array


@pytest.mark.parametrize("kind", [float, bool])
def test_whole_numbers_of_other_types(kind):
    checked = Format().checked(np.eye(2, dtype=kind))
    assert checked.dtype.kind in "iu" and checked.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("form", "grid", "message"),
    [
        (Format(), [[0, 0], [2, 3]], "cell (1, 0) is 2, but a cell must be 0 or 1"),
        (Format(highest=10), [[11]], "from 0 to 10"),
        (ICE, [[0, -1]], "cell (0, 1) is -1, but a cell must be 0 or more"),
        (ICE, [[float("inf")]], "whole number"),
        (ICE, [[0.5]], "whole number"),
        (ICE, [[float("nan")]], "whole number"),
    ],
)
def test_forbidden_values(form, grid, message):
    with pytest.raises(GridError, match=re.escape(message)):
        form.checked(grid)


def test_every_border_cell_is_checked():
    for cell in np.ndindex(3, 4):
        grid = np.zeros((3, 4), int)
        grid[cell] = 4
        if cell in [(1, 1), (1, 2)]:
            assert ICE.checked(grid) is grid
        else:
            with pytest.raises(GridError, match=re.escape(f"cell {cell}") + ".*add a border of 0"):
                ICE.checked(grid)


@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("highest", [9, 12])
@pytest.mark.parametrize("shape", [(1, 1), (4, 1), (5, 7)])
def test_an_answer_grid(separator, highest, shape):
    answer = np.random.default_rng(1).integers(0, highest + 1, shape)
    expected = "".join(separator.join(map(str, row)) + "\n" for row in answer.tolist())
    assert Format(separator=separator).write_answer(answer) == expected


def test_an_answer_of_one_number():
    assert Format().write_answer(7) == Format().write_answer(np.int64(7)) == "7\n"


def test_a_boolean_picture_is_zeros_and_ones_however_true_is_stored():
    cells = np.asarray(Image.new("1", (3, 2), 1))
    assert as_lists(cells) == [[1, 1, 1], [1, 1, 1]]
    assert gridlib.banner.solve(cells) == gridlib.label(cells, connectivity=4).count == 1
    assert gridlib.label(cells, connectivity=4).sizes.tolist() == [0, 6]
