import json

import numpy as np
import pytest

from gridlib import Scene, label


def test_a_scene_does_not_follow_later_changes():
    grid, cells = np.zeros((2, 2), int), [(0, 1)]
    scene = Scene(grid, marked=cells)
    grid[0, 0] = 1
    cells.clear()
    assert (scene.data()["grid"], scene.data()["marked"]) == ([[0, 0], [0, 0]], [[0, 1]])


def test_numpy_values_become_plain_data():
    mask = np.eye(2, dtype=bool)
    scene = Scene(mask, marked=np.argwhere(mask), arrows={(np.int64(1), 1): (0, 0)}, values=mask * 7)
    data = json.loads(json.dumps(scene.data()))
    assert (data["arrows"], data["labels"]) == ([[[1, 1], [0, 0]]], [["7", "0"], ["0", "7"]])


def test_the_look_suits_the_values():
    grids = [[[0, 1]], [[0, 5]], [[0.5]], label([[1]], connectivity=4)]
    assert [Scene(grid).look for grid in grids] == ["ink", "heat", "heat", "regions"]


def test_a_huge_grid_is_thinned_with_its_marks():
    data = Scene(np.zeros((3, 3000), int), marked=[(2, 2999)]).data()
    assert (np.shape(data["grid"]), data["marked"]) == ((1, 600), [[0, 599]])


def test_labels_are_described_where_they_differ_from_the_cells():
    assert Scene([[0, 1]], values=[[7, ""]]).describe().endswith("0 1. The cells are labelled: 7 -.")
    assert Scene([[0, 1]], values=[[0, 1]]).describe() == Scene([[0, 1]]).describe()


def test_large_numbers_are_described_in_full():
    assert "1234567 0.25" in Scene([[1234567, 0.25]]).describe()


@pytest.mark.parametrize(
    ("grid", "options", "cause"),
    [
        ([], {}, "at least one cell"),
        ([[float("nan")]], {}, "finite"),
        (["ab", "c"], {}, "same length"),
        ([["wall"]], {}, "one character, got 'wall'"),
        ([""], {}, "at least one cell"),
        ([[1]], {"look": "snow"}, "one of ink, ice"),
        ([[1]], {"marked": (0, 0)}, "pairs"),
        ([[1]], {"marked": [(0, -1)]}, r"got \(0, -1\)"),
        ([[1]], {"arrows": {(0, 0): (1, 0)}}, r"got \(1, 0\)"),
        ([[1]], {"values": [[1, 2]]}, "shape"),
    ],
)
def test_what_cannot_be_drawn_is_refused(grid, options, cause):
    with pytest.raises(ValueError, match=cause):
        Scene(grid, **options)


@pytest.mark.parametrize("grid", [["S.", "#E"], [["S", "."], ["#", "E"]], np.array(["S.", "#E"])])
def test_symbols_may_come_as_strings_or_lists(grid):
    assert Scene(grid).data()["grid"] == [["S", "."], ["#", "E"]]
