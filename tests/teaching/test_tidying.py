import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gridlib.course.exercises import fingerprint
from gridlib.teaching.lessons import LessonError
from gridlib.teaching.quoting import refresh
from gridlib.teaching.tidying import tidy, tidy_file

SLIDE = {"slideshow": {"slide_type": "slide"}}


def lesson(folder, source):
    cells = [new_markdown_cell("# 빙산", metadata=SLIDE), new_code_cell(source), new_code_cell("")]
    cells[1].metadata["execution"] = {"iopub.status.busy": "2027-01-01T00:00:00Z"}
    nbformat.write(new_notebook(cells=cells), path := folder / "lesson.ipynb")
    return path


def test_a_lesson_runs_in_its_folder_and_comes_out_the_same_each_time(tmp_path):
    (tmp_path / "grid.txt").write_text("101")
    source = "print(open('grid.txt').read(), flush=True); print('done')"
    path = lesson(tmp_path, source)
    assert tidy_file(path)
    first = path.read_bytes()
    title, code = nbformat.read(path, 4).cells
    assert (title.metadata, code.metadata) == (SLIDE, {})
    assert [output.text for output in code.outputs] == ["101\ndone\n"]
    tidy_file(lesson(tmp_path, source))
    assert path.read_bytes() == first


def test_a_widget_leaves_only_its_still():
    still = {"image/png": "AAAA", "text/plain": "A replay"}
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "1"}}
    cell = new_code_cell("player", outputs=[new_output("display_data", still | view)])
    notebook = new_notebook(cells=[cell], metadata={"widgets": {"state": {}}})
    tidy(notebook)
    assert notebook.cells[0].outputs[0].data == still
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize(
    ("source", "cause"),
    [("1 / 0", "(?s)cell 2.*ZeroDivisionError"), ("import gridlib; gridlib.__file__", "cell 2.*local path")],
)
def test_a_faulty_lesson_is_left_as_it_was(tmp_path, source, cause):
    before = (path := lesson(tmp_path, source)).read_bytes()
    with pytest.raises(LessonError, match=cause):
        tidy_file(path)
    assert path.read_bytes() == before


def exercise_lesson(folder, exercise, worked):
    hint, solution = (f"<details>\n\n```python\n{code}\n```\n\n</details>" for code in ("a hint", worked))
    cells = [
        new_code_cell("import gridlib"),
        new_code_cell(exercise, metadata={"tags": ["exercise"]}),
        new_markdown_cell(hint + solution, metadata={"tags": ["solution"]}),
    ]
    nbformat.write(new_notebook(cells=cells), path := folder / "lesson.ipynb")
    return path


BREAK_IT = "mine = ''\ngridlib.break_it('banner', lambda grid: 1, mine)"
FUNCTION = "def count(grid): ...\ngridlib.exercise('banner', count)"


def test_a_right_worked_solution_leaves_no_trace_in_the_lesson(tmp_path):
    tidy_file(path := exercise_lesson(tmp_path, BREAK_IT, "mine = '101'"))
    cells = nbformat.read(path, 4).cells
    assert [cell.get("execution_count") for cell in cells] == [1, 2, None]
    assert "Not attempted" in cells[1].outputs[0].data["text/plain"]


@pytest.mark.parametrize(
    ("exercise", "worked", "cause"),
    [
        (BREAK_IT, "mine = '111'", "Not broken yet"),
        pytest.param(FUNCTION, "def count(grid): return 1", "Wrong answer", marks=pytest.mark.exhaustive),
        pytest.param(FUNCTION, "def other(grid): return 1", "Not attempted", marks=pytest.mark.exhaustive),
        pytest.param(FUNCTION, "def count(grid) return 1", "SyntaxError", marks=pytest.mark.exhaustive),
        pytest.param("%%check banner\nprint(0)", "print(1)", "Wrong answer", marks=pytest.mark.exhaustive),
    ],
)
def test_a_wrong_worked_solution_is_refused(tmp_path, exercise, worked, cause):
    before = (path := exercise_lesson(tmp_path, exercise, worked)).read_bytes()
    with pytest.raises(LessonError, match=f"cell 3: the worked solution .*\n{cause}"):
        tidy_file(path)
    assert path.read_bytes() == before


def test_a_starter_is_marked_beside_a_magic_and_unfinished_cells_are_left_alone():
    function, check = "@cache\ndef f(grid):\n    return 0", '\ngridlib.exercise("banner", f, starter="{}")'
    sources = [f"%time 1\n{function}{check.format('')}", f"def f({check.format('')}"]
    notebook = new_notebook(
        cells=[*map(new_code_cell, sources), new_code_cell(metadata={"tags": ["whole-program"]})]
    )
    refresh(notebook)
    marked = f"%time 1\n{function}{check.format(fingerprint(function))}"
    assert [cell.source for cell in notebook.cells] == [marked, sources[1], ""]


@pytest.mark.parametrize(
    "text", ["print(1)", "[]", "{}", '{"nbformat": 4}', '{"nbformat": 4, "metadata": {}, "cells": 3}']
)
def test_a_file_that_is_no_notebook(tmp_path, text):
    (tmp_path / "lesson.ipynb").write_text(text)
    with pytest.raises(LessonError, match="not a notebook"):
        tidy_file(tmp_path / "lesson.ipynb")
