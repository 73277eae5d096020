"""The Speed lesson's problems, and what the lesson quotes from the engine."""

import inspect

import gridlib
from gridlib.components import linking
from gridlib.course.shipped import shipped_lessons
from gridlib.teaching.lessons import read_notebook


def test_rows_that_run_together_are_named():
    def count_without_a_rim(grid):
        width = len(grid[0])
        land = {
            row * width + column for row, line in enumerate(grid) for column in range(width) if line[column]
        }
        pieces = 0
        while land:
            pieces, edge = pieces + 1, {land.pop()}
            while edge := land & {cell + step for cell in edge for step in (1, -1, width, -width)}:
                land -= edge
        return pieces

    report = gridlib.check("pieces", count_without_a_rim)
    assert (report.mistake, report.grid) == ("rows-run-together", [[0, 1], [1, 0]])


def test_the_lesson_quotes_the_engine_as_it_is():
    (lesson,) = [path for path in shipped_lessons() if path.stem == "09-speed"]
    quoted = read_notebook(lesson).cells[-1].source.split("```python\n")[1].split("```")[0].splitlines()
    assert len(quoted) == 2
    assert all(line in inspect.getsource(linking) for line in quoted)
