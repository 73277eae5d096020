"""What data/README.md says of each file."""

import numpy as np
import pytest
from scipy import ndimage

from gridlib import read_grid
from gridlib.course.shipped import course_folder

DATA = course_folder() / "data"


def test_islands_of_korea():
    land = read_grid(DATA / "korea-south-west.txt")
    assert (ndimage.label(land)[1], ndimage.label(land, np.ones((3, 3)))[1]) == (137, 101)


@pytest.mark.parametrize(("name", "shapes", "specks"), [("coins.jpg", 12, 25), ("letters.png", 9, 40)])
def test_shapes_and_specks(name, shapes, specks):
    labels, _ = ndimage.label(np.array(read_grid(DATA / name)) < 128, np.ones((3, 3)))
    sizes = np.bincount(labels.ravel())[1:]
    assert ((sizes >= 30).sum(), (sizes < 30).sum()) == (shapes, specks)
