"""A class's grades as a CSV file that a spreadsheet leaves as text, and as a summary for the next lecture."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Self

from gridlib.judge.common_mistakes import COMMON_MISTAKES
from gridlib.judge.report import Report
from gridlib.language import _
from gridlib.language.sections import SECTIONS
from gridlib.language.width import ljust
from gridlib.problems import Problem
from gridlib.teaching.grading.archives import composed
from gridlib.teaching.grading.scoring import NO_GROUP, Groups
from gridlib.teaching.grading.submissions import Submission
from gridlib.views.report_words import message

NOT_GRADED = "not graded"
MOST_CELLS_SHOWN = 1000
LONGEST_ANSWER = 200
LONGEST_CELL = 4000
# Where lists are separated by semicolons, Excel starts a new cell after each one, even within quotes.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One row of the table."""

    student: str
    verdict: str
    score: int | str = ""
    small: int | str = ""
    large: int | str = ""
    fast: int | str = ""
    mistake: str = ""
    grid: str = ""
    answers: str = ""
    message: str = ""
    file: str = ""
    id: str = ""
    late: str = ""
    seed: str = ""

    @classmethod
    def before_grading(cls, submission: Submission) -> Self:
        """For a submission that has no program, this is the final grade."""
        student = submission.student
        grade = cls(
            student=student.name,
            verdict=NOT_GRADED,
            message=submission.fault or _("Grading was stopped before this student's result."),
            file=submission.file,
            id=student.id,
            late="late" * student.is_late,
        )
        is_no_program = submission.file and not submission.program
        return replace(grade, verdict="error").scored(NO_GROUP, Groups(0, 0, 0)) if is_no_program else grade

    def scored(self, passed: Groups[bool], points: Groups[int]) -> Self:
        small, large, fast = (worth * is_passed for worth, is_passed in zip(points, passed, strict=True))
        return replace(self, score=small + large + fast, small=small, large=large, fast=fast)

    @classmethod
    def of(cls, submission: Submission, report: Report) -> Self:
        return replace(
            cls.before_grading(submission),
            verdict=report.verdict,
            mistake=report.mistake or "",
            grid=_grid_text(report),
            answers=_answers_text(report),
            message=message(report),
        )


def table_bytes(grades: Sequence[Grade]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles Korean."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(Grade))
    for grade in grades:
        writer.writerow(_FORMULA_START.sub(r"\1'", one_line(cell)) for cell in astuple(grade))
    return text.getvalue().encode("utf-8-sig")


def summary(problem: Problem, grades: Sequence[Grade]) -> str:
    """How many got each verdict, and the commonest mistakes with the sections that teach them."""
    verdicts = Counter(grade.verdict for grade in grades).most_common()
    lines = [", ".join(f"{number} {verdict}" for verdict, number in verdicts)]
    mistakes = [*COMMON_MISTAKES.values(), *problem.mistakes]
    sections = {mistake.name: SECTIONS.get(mistake.section) for mistake in mistakes if mistake.explanation}
    rejected = Counter(grade.mistake for grade in grades if grade.verdict not in ("accepted", NOT_GRADED))
    if rejected:
        lines += ["", _("Commonest mistakes")]
    unnamed = rejected.pop("", 0)
    for name, number in rejected.most_common():
        taught = ""
        if section := sections.get(name):
            taught = _('{lesson}, "{heading}"').format(lesson=section.lesson, heading=_(section.heading))
        lines.append(f"{number:4}  {ljust(name, 23)} {taught}".rstrip())
    if unnamed:
        lines.append(f"{unnamed:4}  " + _("(no known mistake)"))
    return "\n".join(lines)


def one_line(text: object, *, longest: int = LONGEST_CELL) -> str:
    r"""Text that fits a cell, and cannot steer a terminal.

    >>> one_line("a\n  b\x1b")
    'a b?'
    """
    line = " ".join(composed(text).split())
    shown = "".join(letter if letter.isprintable() else "?" for letter in line[:longest])
    return shown + " ..." * (len(line) > longest)


def _grid_text(report: Report) -> str:
    """The size comes first, so that no spreadsheet takes 01/10 for a date or 101 for a number."""
    if report.failure is None or report.is_unreadable:
        return ""
    test = report.failure.test
    grid, size = test.cases[-1].grid, "{}×{}".format(*test.cases[-1].shape)
    if test.cells > MOST_CELLS_SHOWN:
        return f"{size}: " + (_(report.family.description) if report.family else _("too large to show"))
    if test.cases[0].parameters or len(test.cases) > 1:
        return f"{size}: " + test.text.strip().replace("\n", "/")
    between = " " if any(len(str(value)) > 1 for row in grid for value in row) else ""
    return f"{size}: " + "/".join(between.join(map(str, row)) for row in grid)


def _answers_text(report: Report) -> str:
    if report.failure is None or report.failure.got is None:
        return ""
    expected, got = (
        one_line(text.strip().replace("\n", " / "), longest=LONGEST_ANSWER) or _("nothing")
        for text in (report.failure.expected, report.failure.got)
    )
    return _("expected {expected}, got {got}").format(expected=expected, got=got)
