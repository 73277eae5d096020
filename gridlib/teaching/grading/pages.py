"""Write a page for each student, with their score and what went wrong."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from markupsafe import Markup

from gridlib.course.writing import check_replaceable, write_signed
from gridlib.language import _
from gridlib.teaching.grading import GradingError
from gridlib.teaching.grading.grader import Result
from gridlib.teaching.grading.scoring import Groups
from gridlib.teaching.grading.table import NOT_GRADED, one_line
from gridlib.views.standalone import page
from gridlib.views.templates import render

PAGE = Path(__file__).with_name("templates") / "page.html.j2"
_KEPT_BY_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Pages:
    """The feedback folder. Only a page that gridlib wrote, and nobody edited, is overwritten."""

    def __init__(self, folder: Path, problem: str, points: Groups[int], students: Sequence[str]) -> None:
        """Raise a `FileExistsError` if some other file is in the way."""
        self.problem, self.points = problem, points
        self.paths = {student: folder / name for student, name in file_names(students).items()}
        if folder.is_file():
            raise GradingError(_("--feedback must be a folder, got {name}").format(name=folder))
        for path in self.paths.values():
            check_replaceable(path)

    def write(self, result: Result) -> None:
        grade = result.grade
        body = render(
            PAGE,
            grade=grade,
            file=one_line(grade.file),
            is_graded=grade.verdict != NOT_GRADED,
            message=one_line(grade.message),
            points=self.points,
            details=Markup(result.details),
        )
        title = _("Feedback on {problem} for {student}")
        html = page(title.format(problem=self.problem, student=one_line(grade.student)), body)
        write_signed(self.paths[grade.student], html.encode(errors="replace"))


def file_names(students: Sequence[str]) -> dict[str, str]:
    """Names that any system can store, and that differ even where capitals do not count.

    >>> list(file_names(["Kim Minsu", "kim minsu", "../a", "CON"]).values())
    ['Kim Minsu.html', 'kim minsu-2.html', '_a.html', '_CON.html']
    """
    names, taken = dict[str, str](), set[str]()
    for student in students:
        stem = re.sub(r"[^\w ()-]+", "_", student)[:50].strip() or "_"
        stem = f"_{stem}" if _KEPT_BY_WINDOWS.fullmatch(stem) else stem
        tries = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        names[student] = next(name for name in tries if name.casefold() not in taken)
        taken.add(names[student].casefold())
    return names
