"""What a reader waits for in a notebook: a picture, and Run All.

`show` is timed inside a kernel, until the PNG is sent. The first picture also loads matplotlib. Run All is
one run with no browser, from starting a kernel to stopping it, with the engine already compiled.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.timing import duration, once, progress, table
from gridlib.course.shipped import shipped_lessons
from gridlib.teaching.lessons import read_notebook, run_notebook

SET_UP = """\
import gridlib, numpy
small = gridlib.parse_grid("0000000/0245300/0302520/0762400/0000000")
large = numpy.random.default_rng(0).random((1000, 1000)) < 0.5
lists, regions = large.astype(int).tolist(), gridlib.label(large, connectivity=4)
"""
PICTURES = {
    "5×7": "gridlib.show(small, look='ice')",
    "1000², an array": "gridlib.show(large)",
    "1000², lists": "gridlib.show(lists)",
    "1000², labelled regions": "gridlib.show(regions)",
}


def in_a_kernel(set_up: str, statements: Iterable[str]) -> list[list[float]]:
    """The seconds of five runs of each statement, one after another in one fresh kernel."""
    timers = [
        f"print(*timeit.repeat(lambda: {statement}, 'gc.enable()', number=1))" for statement in statements
    ]
    sources = [f"import timeit\n{set_up}", *timers]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    run_notebook(notebook, Path("timing.ipynb"))
    return [list(map(float, cell.outputs[-1].text.split())) for cell in notebook.cells[1:]]


def tables() -> Iterator[str]:
    seconds = in_a_kernel(SET_UP, PICTURES.values())
    rows = [[name, duration(min(runs))] for name, runs in zip(PICTURES, seconds, strict=True)]
    yield table(["`show`", "Time"], [["the first in a kernel, 5×7", duration(seconds[0][0])], *rows])

    rows = [
        [path.stem, duration(once(partial(run_notebook, read_notebook(path), path))), "20 s"]
        for path in progress(shipped_lessons(), "lessons")
    ]
    yield table(["Lesson", "Run All", "Target"], rows)
