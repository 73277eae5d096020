from io import BytesIO

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from gridlib import Scene, chart, show
from gridlib.views.palette import COLOURS
from gridlib.views.pictures import picture
from gridlib.views.still import without_note


def test_a_small_grid_shows_its_values_and_numbers():
    ax = Figure().subplots()
    show([[0, 4, 2], [3, 0, 1]], ax=ax, title="Ice")
    assert [text.get_text() for text in ax.texts] == list("042301")
    assert (list(ax.get_yticks()), list(ax.get_xticks()), ax.get_title()) == ([0, 1], [0, 1, 2], "Ice")


def test_a_large_grid_is_only_an_image():
    ax = Figure().subplots()
    show(np.eye(200, dtype=int), ax=ax)
    assert (len(ax.images), len(ax.texts), len(ax.get_xticks())) == (1, 0, 0)


def test_a_still_is_small_and_keeps_a_colour_that_one_cell_has():
    noise = np.random.default_rng(0).integers(0, 11, (100, 100))
    still = picture([Scene(noise, look="ice", marked=[(50, 50)])])
    pixels = np.asarray(Image.open(BytesIO(still.png)).convert("RGB")) / 255
    assert np.abs(pixels - to_rgb(COLOURS["marked"])).max(axis=2).min() < 0.03
    assert pixels[0, 0].tolist() == [1, 1, 1]
    assert len(still.png) < 30_000


def test_words_are_not_taken_for_mathematics():
    words = r"$\oops$"
    assert (
        picture([Scene([[1]], title=words, caption=words, values=[[words]])], title=words).alt.count(words)
        == 4
    )


def test_titles_must_match_the_grids():
    with pytest.raises(ValueError, match="each of the 2 grids, got 1"):
        show([[1]], [[0]], titles=["one"])


def test_a_charts_series_may_stop_early():
    ax = Figure().subplots()
    chart(iter([1, 2, 3]), {"slow": [5, 50], "fast": [1, 2, 3]}, title="Times", log="y", ax=ax)
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[1, 5], [2, 50]], [[1, 1], [2, 2], [3, 3]]]
    assert (ax.get_xscale(), ax.get_yscale()) == ("linear", "log")


def test_a_charts_positions_may_be_names():
    ax = Figure().subplots()
    chart(["list", "deque"], {"noise": [5, 4]}, title="Times", ax=ax)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["list", "deque"]


def test_a_series_longer_than_its_positions_is_refused():
    with pytest.raises(ValueError, match="1 to 1 values, got 2"):
        chart([1], {"pops": [1, 2]}, title="Pops")


@pytest.mark.parametrize("grid", [[[1]], np.arange(400).reshape(10, 40)], ids=["narrow", "wide"])
def test_a_note_goes_under_a_picture_whole_and_can_be_cut_off(grid):
    still = picture([Scene(grid)])
    noted = still.with_note("This is a still picture. To use it, run the cells above and then this one.").png
    plain, whole, cut = (
        np.asarray(Image.open(BytesIO(png)).convert("RGB")) for png in (still.png, noted, without_note(noted))
    )
    height, width, _ = plain.shape
    assert len(cut) == height
    assert np.array_equal(cut[:, :width], plain)
    note = whole[height:]
    assert note.min() < 128
    assert note[-2:].min() == note[:, -2:].min() == 255
