"""Run a lesson again and keep only what belongs in a commit."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gridlib.course.lesson_cells import cell_id
from gridlib.course.shipped import course_folder
from gridlib.course.writing import write_whole
from gridlib.language import _
from gridlib.teaching import quoting
from gridlib.teaching.lessons import LessonError, read_notebook, run_notebook
from gridlib.teaching.solutions import check_solutions
from gridlib.teaching.translation.translations import Translation
from gridlib.teaching.translation.twins import lesson_of, make_twin, translation_of
from gridlib.views.saving import VIEW

KERNEL_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
VOLATILE_CELL_METADATA = ("ExecuteTime", "collapsed", "execution", "scrolled", "trusted")


def tidy_file(path: Path) -> bool:
    """Run the notebook, check its worked solutions, tidy it and save it. Return whether it changed.

    A twin is first made anew, from its English lesson and its translation.
    """
    before = _content(path)
    if translation_of(path).is_file():
        notebook = _renewed_twin(path)
    else:
        notebook = read_notebook(path)
        quoting.refresh(notebook)
    run_notebook(notebook, path)
    check_solutions(notebook, path)
    tidy(notebook)
    _refuse_machine_paths(notebook, path)
    if _content(path) != before:
        message = _("{path} was saved while it ran, so it is left as it is; tidy it again")
        raise LessonError(message.format(path=path))
    after: bytes = (nbformat.writes(notebook) + "\n").encode()
    if after != before:
        write_whole(path, after)
    return after != before


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _renewed_twin(path: Path) -> NotebookNode:
    cells = read_notebook(path).cells if path.exists() else []
    for number, (cell, tidy_id) in enumerate(zip(cells, _cell_ids(cells), strict=True), start=1):
        if cell.source.strip() and cell.id != tidy_id:
            message = _(
                "{path}, cell {number}: this edit would be lost. Make it in the English lesson or with "
                "gridlib translate, delete this notebook, and tidy again"
            )
            raise LessonError(message.format(path=path, number=number))
    translation = Translation.of_twin(path)
    return make_twin(read_notebook(lesson_of(path)), translation.language, translation.translate)


def _cell_ids(cells: list[NotebookNode]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        yield cell_id(cell.source, seen[cell.source])


def tidy(notebook: NotebookNode) -> None:
    """Drop live widgets, empty cells and whatever differs from one run or machine to the next."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(nbformat.from_dict(KERNEL_METADATA))
    notebook.nbformat_minor = 5
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    for cell, tidy_id in zip(notebook.cells, _cell_ids(notebook.cells), strict=True):
        cell.id = tidy_id
        for key in VOLATILE_CELL_METADATA:
            cell.metadata.pop(key, None)
        # Other editors write "-" for a cell that continues a slide, and jupyterlab-deck never shows those.
        if cell.metadata.get("slideshow", {}).get("slide_type") == "-":
            cell.metadata.slideshow.slide_type = ""
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(VIEW, None)


def _refuse_machine_paths(notebook: NotebookNode, path: Path) -> None:
    """An output that names a folder of this machine, as a warning does, would fail nbval on any other."""
    folders = [str(folder / "_")[:-1] for folder in (Path.home(), course_folder()) if folder.name]
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            for line in text.splitlines():
                if "ipykernel_" in line or any(folder in line for folder in folders):
                    message = _("{path}, cell {number}: the output names a local path: {line}")
                    raise LessonError(message.format(path=path, number=number, line=line))
