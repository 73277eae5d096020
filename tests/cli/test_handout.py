import json

import pytest

from gridlib import check
from gridlib.cli import main
from gridlib.course.writing import may_replace
from gridlib.problems import find_problem
from gridlib.running import Script

PROBLEM = """
import gridlib
def secret_helper(row):
    return sum(row)
def count_ones(grid):
    return sum(map(secret_helper, grid))
def is_near(got, expected, grid):
    return abs(float(got) - float(expected)) < 0.5
PROBLEM = gridlib.Problem(name="ones", plain=count_ones, samples=["10/11"], largest_side=8, accepts=is_near)
"""
RIGHT = "import sys\ninput()\nprint(sys.stdin.read().count('1') + 0.25)\n"


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "ones.py").write_text(PROBLEM)
    assert main(["handout", str(folder / "ones.py"), "-o", str(folder / "handout.py")]) == 0
    (folder / "ones.py").unlink()
    return folder / "handout.py"


def test_it_holds_answers_and_no_solution(handout):
    contents = find_problem(handout).contents
    assert all(
        int(known.answer) == text.partition("\n")[2].count("1") for text, known in contents.known.items()
    )
    everything = handout.read_text() + json.dumps(contents)
    assert len(contents.known) > 500 and "secret_helper" not in everything and "count_ones" not in everything


def test_it_accepts_shrinks_and_finds_the_line(handout):
    assert check(handout, Script(RIGHT)).passed
    report = check(handout, Script(RIGHT.replace("count('1')", "count('1') - 1")))
    assert (report.verdict, report.grid, report.line) == ("wrong", [[0]], 3)


def test_it_is_shown_but_neither_solves_nor_grades(handout, tmp_path, capsys):
    assert main(["problems", str(handout)]) == 0
    assert main(["solve", str(handout), str(handout)]) == 2
    assert main(["grade", str(handout), str(tmp_path), "-o", str(tmp_path / "grades.csv")]) == 2
    said = capsys.readouterr().err
    assert "has no solution" in said and "problem's own file" in said


def test_a_damaged_one_is_refused(handout, tmp_path, capsys):
    (tmp_path / "damaged.py").write_text(handout.read_text().replace('tests="""', 'tests="""AAAA'))
    assert main(["problems", str(tmp_path / "damaged.py")]) == 2
    assert "damaged;" in capsys.readouterr().err


def test_an_edited_handout_is_not_overwritten(handout, tmp_path):
    (problem := tmp_path / "ones.py").write_text(PROBLEM)
    (edited := tmp_path / "handout.py").write_bytes(mine := b"# Due on Friday.\n" + handout.read_bytes())
    assert may_replace(handout)
    assert (main(["handout", str(problem), "-o", str(edited)]), edited.read_bytes()) == (2, mine)


def test_nothing_of_the_teachers_is_overwritten_or_given_away(tmp_path, capsys):
    (problem := tmp_path / "ones.py").write_text(PROBLEM.replace("float(expected)", "count_ones(grid)"))
    assert main(["handout", str(problem), "-o", str(problem)]) == 2
    assert main(["handout", str(problem), "-o", str(tmp_path / "handout.py")]) == 2
    assert "part of the solution" in capsys.readouterr().err and list(tmp_path.glob("*.py")) == [problem]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["banner", "boj-1012", "boj-7562", "leetcode-200"])
def test_a_handout_of_any_format_agrees_with_its_problem(name, tmp_path):
    problem, path = find_problem(name), tmp_path / "handout.py"
    assert main(["handout", name, "-o", str(path)]) == 0
    assert find_problem(path).format.words == problem.format.words
    if not problem.format.call:
        assert check(path, problem.plain).passed
    assert check(path, lambda *arguments: -7).verdict == "wrong"
