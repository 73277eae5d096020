"""What the lessons hold: their exercises, and the code that their author wrote."""

import ast
import hashlib
import json
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridlib.course.shipped import shipped_lessons

_HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
_CHECK = re.compile(r'^gridlib\.(exercise|break_it)\(\s*"([^"]+)",\s*(\w+)', re.MULTILINE)
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


class LessonCell(NamedTuple):
    id: str
    is_code: bool
    source: str
    has_run: bool


class Exercise(NamedTuple):
    lesson: str
    """The notebook's name, without its suffix."""
    title: str
    problem: str
    function: str
    is_break: bool
    has_its_problem_alone: bool
    """Whether no other cell checks this problem, so that any solution of it solves the exercise."""


def cell_id(source: str, occurrence: int = 1) -> str:
    """The id that `gridlib tidy` gives to a cell. It is the same whichever editor wrote the cell."""
    return hashlib.sha256(f"{occurrence}:{source}".encode(errors="replace")).hexdigest()[:12]


def read_cells(path: Path) -> list[LessonCell]:
    """A notebook's cells, or none if it cannot be read. Importing nbformat would slow every check."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return [
            LessonCell(
                cell.get("id", ""),
                cell["cell_type"] == "code",
                "".join(cell["source"]),
                cell.get("execution_count") is not None,
            )
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    return []


@cache
def exercises(language: str = "en") -> list[Exercise]:
    """The exercises that are checked, in the order of the course, with their titles in this language."""
    paths = {path.stem: path for path in (*shipped_lessons(), *shipped_lessons(language))}
    lessons = {name: read_cells(path) for name, path in paths.items()}
    code = "\n".join(cell.source for cells in lessons.values() for cell in cells if cell.is_code)
    found = []
    for lesson, cells in lessons.items():
        title = ""
        for cell in cells:
            if not cell.is_code:
                title = [title, *_HEADING.findall(cell.source.partition("<details")[0])][-1]
                continue
            for call, problem, function in _CHECK.findall(cell.source):
                uses = re.findall(rf'(?:\(\s*"|%%check ){re.escape(problem)}["\n]', code)
                found.append(Exercise(lesson, title, problem, function, call == "break_it", len(uses) == 1))
    return found


def statements(source: str) -> list[str]:
    """The top-level statements of some Python, in a form that is blind to spacing and comments."""
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError):
        return [ast.dump(node) for node in ast.parse(_MAGIC.sub("", source)).body]
    return [source]


@cache
def shipped_statements() -> frozenset[str]:
    """Every statement of the lessons' code cells."""
    return _statements_in(cell for path in shipped_lessons() for cell in read_cells(path))


@cache
def lesson_statements(copy: Path) -> frozenset[str]:
    """Those of the shipped lessons, and of any older lesson that the working copy has kept."""
    paths = (*copy.glob("notebooks/*.ipynb"), *copy.glob("notebooks/??/*.ipynb"))
    # A cell keeps its id when the learner edits it, and then the two no longer fit.
    unedited = (cell for path in paths for cell in read_cells(path) if cell.id == cell_id(cell.source))
    return shipped_statements() | _statements_in(unedited)


def _statements_in(cells: Iterable[LessonCell]) -> frozenset[str]:
    return frozenset(statement for cell in cells if cell.is_code for statement in statements(cell.source))
