import re
from itertools import repeat
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import gridlib
from gridlib.teaching.site.outputs import Assets, output_html
from gridlib.views.saving import VIEW, keep_stills


@pytest.fixture(scope="module")
def manual():
    """The examples of the manual, then a widget of another library, as an executed notebook."""
    text = (Path(__file__).parents[2] / "docs/reference/pictures.md").read_text(encoding="utf-8")
    sources = [*re.findall(r"```python\n(.*?)```", text, re.DOTALL), "import ipywidgets; ipywidgets.Button()"]
    return NotebookClient(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    ).execute()


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.outputs]


def test_every_output_has_a_still_with_alt_text_and_a_fixed_text(manual):
    assert len(outputs(manual)) == 11
    for output in outputs(manual)[:-1]:
        assert output.data["image/png"] and output.metadata["image/png"]["alt"]
        assert not re.search("0x|<", output.data["text/plain"])


def test_saving_drops_only_our_own_views(manual):
    notebook = nbformat.from_dict(manual)
    keep_stills(notebook)
    assert [VIEW in output.data for output in outputs(notebook)] == [False] * 10 + [True]


def test_an_export_runs_what_needs_no_kernel_and_shows_stills_of_the_rest(manual):
    *ours, foreign = (output_html(output, manual, Assets()) for output in outputs(manual))
    assert ["<script" in html for html in ours] == [False] * 3 + [True] * 3 + [False] * 2 + [True] * 2
    assert ["needs Jupyter" in html for html in ours] == [False] * 6 + [True] * 2 + [False] * 2
    assert ["You can paint it" in html for html in ours] == [False] * 8 + [True] * 2
    assert "needs Jupyter" in foreign


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gridlib.flipbook([]), "a frame in each"),
        (lambda: gridlib.flipbook(repeat([[1]])), "at most 3,000,000"),
        (lambda: gridlib.flipbook([[[1]]], steps=[1, 2]), "each of the 1 frames"),
        (lambda: gridlib.flipbook([[[1]]], plot={"pieces": [1, 2]}), "one for each frame"),
        (lambda: gridlib.flipbook([[[1]]], start=1), "from 0 to 0"),
        (lambda: gridlib.point_at(np.ones((31, 30)), max), "at most 900"),
        (lambda: gridlib.point_at([[1]], max, start=(1, 0)), "start must lie"),
        (lambda: gridlib.point_at([[1]], lambda *_: gridlib.Scene([[1, 1]])), "shape"),
        (lambda: gridlib.explore(lambda size: [[1]], size=None), "size must be"),
        (lambda: gridlib.paint([[2]]), r"only range\(0, 2\)"),
        (lambda: gridlib.paint(["S."], values=".#"), r"cell \(0, 0\) is 'S'"),
        (lambda: gridlib.paint(["01"], values=range(2)), "is '0'"),
        (lambda: gridlib.paint(["#."], border="#"), "border must be '#'"),
        (lambda: gridlib.paint([[0] * 61]), "at most 60"),
    ],
)
def test_bad_arguments_are_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_a_verdict_may_overwrite_its_grid():
    painter = gridlib.paint([[0, 1]], lambda grid: grid[0].pop())
    painter.grid = [[1, 0]]
    assert (painter.grid, painter.verdict["words"]) == ([[1, 0]], "0")


def test_a_flipbooks_still_has_its_ends_its_opening_frame_and_the_plots_first_change():
    alt = gridlib.flipbook([[[1]]] * 21, start=7, plot={"pieces": [1] * 13 + [2] * 8}).still().alt
    assert re.findall(r"Step (\d+)", alt) == ["0", "7", "10", "13", "20"]
    assert "Step 13. A grid of 1 by 1 cells: 1. pieces: 2." in alt
