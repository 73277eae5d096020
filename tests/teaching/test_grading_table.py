import csv
import io

import pytest

from gridlib.grids.case import Case
from gridlib.judge.answers import Answer
from gridlib.judge.examiner import Attempt
from gridlib.judge.reference import Test
from gridlib.judge.report import Report
from gridlib.problems import find_problem
from gridlib.running import Outcome, Script
from gridlib.teaching.grading.gradebook import Gradebook
from gridlib.teaching.grading.names import Student
from gridlib.teaching.grading.submissions import Submission
from gridlib.teaching.grading.table import Grade, summary, table_bytes


def cells(grade):
    content = table_bytes([grade])
    assert content.startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return row


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("a;=1+1", "a;'=1+1"),
        ("a\n=1", "a =1"),
        ('Kim, "Min-su"', 'Kim, "Min-su"'),
        ("bad\udcb1", "bad?"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert cells(Grade(student=name, verdict="wrong"))["student"] == shown


@pytest.mark.parametrize(
    ("grid", "shown"),
    [
        ([[0, 1], [1, 0]], "2×2: 01/10"),
        ([[1, 0, 1]], "1×3: 101"),
        ([[0, 10], [4, 0]], "2×2: 0 10/4 0"),
        ([[1] * 1000] * 1000, "1000×1000: too large to show"),
    ],
)
def test_a_grid_is_no_date_or_number_and_fits_a_cell(grid, shown):
    test = Test(find_problem("walls"), (Case(grid),))
    test.expected = Answer("1\n" * 10**6)
    failure = Attempt(test, Outcome("finished"), "2\n" * 10**6, passed=False)
    row = cells(
        Grade.of(
            Submission(Student("a")),
            Report(problem=find_problem("walls"), program=Script(""), failure=failure),
        )
    )
    assert row["grid"] == shown
    assert row["answers"].startswith("expected 1 / 1") and len(row["answers"]) < 500


def test_a_table_that_excel_has_open_is_left_alone(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    (path := tmp_path / "grades.csv").write_text("mine")
    monkeypatch.setattr(type(path), "rename", refuse)
    table = Gradebook(path, [], seed="steady", say=print)
    table.add(Grade(student="kim", verdict="wrong"))
    assert b"kim,wrong" in table.finish().read_bytes() and path.read_text() == "mine"


def test_the_summary_counts_a_mistake_that_has_no_explanation():
    grades = [Grade(student=name, verdict="wrong", mistake="unexplained") for name in "ab"]
    assert summary(find_problem("banner"), grades).split()[-2:] == ["2", "unexplained"]
