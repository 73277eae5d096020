import re

import pytest

from gridlib.cli import main
from gridlib.problems import find_problem, problem_names
from gridlib.views.statement import statement_text


def rows(text):
    return {line.split()[0]: line.split()[1:] for line in text.splitlines() if line.startswith("  ")}


def test_the_list_holds_every_problem_and_its_lesson(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["problems"]) == 0
    listed = rows(capsys.readouterr().out)
    assert sorted(listed) == sorted(problem_names())
    assert listed["iceberg"] == ["(boj-2573)", "medium", "lesson", "02"]


def test_a_program_that_passes_in_a_working_copy_is_marked(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GRIDLIB_PROGRESS", raising=False)
    program = find_problem("lonely-cells").program
    (tmp_path / "mine.py").write_text(re.sub(r"\bgrid\b", "board", program), encoding="utf-8")
    assert main(["lab", ".", "--copy-only"]) == main(["check", "lonely-cells", "mine.py"]) == 0
    capsys.readouterr()
    assert main(["problems"]) == 0
    listed = rows(capsys.readouterr().out)
    assert [name for name, words in listed.items() if "passed" in words] == ["lonely-cells"]


def test_a_statement_has_its_limits_a_sample_with_the_answer_and_a_link(capsys):
    assert main(["problems", "2573"]) == 0
    text = capsys.readouterr().out
    for part in ("from 3 to 300", "  5 7\n  0 0 0", "Sample answer\n  2\n", find_problem("iceberg").link):
        assert part in text


def test_every_problem_can_be_stated():
    for problem in map(find_problem, problem_names()):
        assert " ".join(problem.statement.split()) in " ".join(statement_text(problem, "1", "2").split())


@pytest.mark.parametrize(
    ("given", "near"),
    [("iceburg", "iceberg"), ("Flip", "one-flip"), ("baekjoon16946", "boj-16946"), ("zzz", "")],
)
def test_an_unknown_name_gets_the_nearest(given, near, capsys):
    assert main(["problems", given]) == 2
    message = capsys.readouterr().err
    assert "".join(re.findall(r"did you mean ([\w-]+)", message)) == near
    assert "gridlib problems" in message
    assert "sprinklers" not in message


@pytest.mark.parametrize("command", ["problems", "solve"])
@pytest.mark.parametrize(
    "fields", ["samples=[]", "samples=['1'], format='01'", "samples=['1'], largest_side=0"]
)
def test_a_faulty_problem_is_refused(command, fields, tmp_path, capsys):
    path = tmp_path / "faulty.py"
    path.write_text(f"import gridlib\nPROBLEM = gridlib.Problem(name='faulty', plain=len, {fields})")
    assert main([command, str(path)]) == 2
    assert capsys.readouterr().err.startswith("gridlib: faulty: ")
