"""matplotlib warns of each letter that it has to draw as a box."""

from io import BytesIO

import matplotlib.style
import pytest
from matplotlib.figure import Figure

import gridlib
from gridlib.views.pictures import picture

pytestmark = pytest.mark.filterwarnings("error")


def test_a_still_draws_hangul_in_its_titles_and_its_note(caplog):
    stills = [picture([gridlib.Scene([[1]], caption=word)], title=word) for word in ("빙산", "치즈")]
    assert stills[0].png != stills[1].png
    assert stills[0].with_note("빙산").png != stills[0].with_note("치즈").png
    assert caplog.text == ""


def test_a_chart_draws_hangul_on_axes_of_another_style():
    with matplotlib.style.context("default"):
        figure = Figure()
        gridlib.chart([1, 2], {"큐": [1, 2]}, title="현수막", x_label="칸", ax=figure.subplots())
        figure.savefig(BytesIO())


def test_the_readers_own_plot_draws_hangul(caplog):
    figure = Figure()
    figure.suptitle("현수막", weight="bold")
    figure.savefig(BytesIO())
    assert caplog.text == ""
