"""`gridlib stress`, and its forms in a notebook."""

import json
import shutil
from pathlib import Path

import pytest
from IPython.core.error import UsageError

import gridlib
from gridlib.cli import main
from gridlib.course.stressing import stress_cell
from gridlib.views.report_html import report_html

RIGHT = """\
columns, rows = map(int, input().split())
grid = [input() for row in range(rows)]
stack = [(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "<"]
seen = set(stack)
while stack:
    row, column = stack.pop()
    for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        r, c = row + down, column + right
        if 0 <= r < rows and 0 <= c < columns and grid[r][c] != "#" and (r, c) not in seen:
            seen.add((r, c))
            stack.append((r, c))
print(len(seen))
"""
WRONG = RIGHT.replace(", (-1, 0)]", "]")
STRESS = ["stress", "mine.py", "--against", "right.py", "--like", "one.txt", "two.txt"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_arguments: None)
    monkeypatch.setattr(
        "gridlib.course.suites.Suite", lambda **_counts: gridlib.judge.suite.Suite([], [], 120, 10)
    )
    Path("one.txt").write_bytes("4 3 \r\n<..#\r\n.#..\r\n#.#.\r\n\r\n".encode("utf-16"))
    Path("two.txt").write_bytes(b"3 3\n.<#\n#..\n..#")
    Path("right.py").write_text(RIGHT, encoding="utf-8")
    Path("mine.py").write_text(WRONG, encoding="utf-8")


def test_a_difference_is_shrunk_named_mended_and_replayed(capsys):
    assert main([*STRESS, "--json", "--replay", "page.html", "--write-problem", "found.py"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["input"].startswith("3 3\n") and int(report["expected"]) > int(report["got"])
    assert (report["verdict"], report["mistake"], report["line"]) == ("wrong", "missing-step", 7)
    for words in ["two programs differ", "legal only if", '"columns rows / grid"', "Exactly 1 cell is '<'."]:
        assert words in report["message"]
    assert Path("page.html").is_file()
    assert main(["check", "found.py", "mine.py", "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["input"], report["expected"], report["got"]) == ("1 2\n.\n<\n", "2\n", "1\n")
    assert "# - At least one cell is '#'." in Path("found.py").read_text(encoding="utf-8")


def test_inputs_on_which_the_reference_fails_are_dropped():
    failures = "assert rows != 2\nif rows == 1: exit(print('inf' * (columns % 2)))\n"
    failures += "while rows == columns == 7: pass\n"
    Path("fragile.py").write_text(RIGHT.replace("seen = ", f"{failures}seen = "), encoding="utf-8")
    report = gridlib.stress("right.py", against="fragile.py", like="one.txt")
    assert report.passed
    assert min(report.tried, report.dropped) > 10


@pytest.mark.exhaustive
def test_a_difference_on_thin_grids_only_is_marked_and_can_be_ruled_out():
    Path("mine.py").write_text(RIGHT.replace("len(seen)", "len(seen) * (rows > 1)"), encoding="utf-8")
    report = gridlib.stress("mine.py", against="right.py", like="one.txt")
    assert (len(report.grid), report.to_look_up[0]) == (1, "Each side has at least 3 cells.")
    assert gridlib.stress("mine.py", against="right.py", like="one.txt", sides=(2, 9)).passed


def test_a_difference_on_a_safe_size_is_preferred():
    Path("mine.py").write_text(RIGHT.replace("len(seen)", "rows * columns - 7"), encoding="utf-8")
    assert min(gridlib.stress("mine.py", against="right.py", like="one.txt").failure.test.cases[0].shape) >= 3


def test_a_difference_outside_a_rule_of_the_samples_names_that_rule_and_keeps_the_others():
    mine = RIGHT.replace("len(seen)", "len(seen) * (grid[-1][-1] != '<')")
    Path("mine.py").write_text(mine, encoding="utf-8")
    report = gridlib.stress("mine.py", against="right.py", like=["one.txt", "two.txt"])
    assert (
        report.to_look_up[0] == "'<' stands only in the first row." and report.to_look_up[0] in report.message
    )
    assert report.grid[-1][-1] == "<" and min(report.failure.test.cases[0].shape) == 3


def test_the_magic_shows_what_was_inferred_as_text():
    report = stress_cell("--against right.py --like one.txt 'two.txt'", WRONG)
    assert "<li>Exactly 1 cell is &#x27;&lt;&#x27;.</li>" in report_html(report)
    with pytest.raises(UsageError, match="--like"):
        stress_cell("--against right.py", WRONG)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--write-problem", "right.py"], "right.py is there already"),
        (["--write-problem", "found.txt"], "must end in .py"),
        (["--write-problem", "nowhere/found.py"], "there is no folder nowhere"),
        (["--sides", "4", "9"], "a sample has a 3×4 grid"),
        (["--sides", "9", "4"], "the smaller first"),
        (["--like", "samples/1.txt"], "1.txt: No such file"),
        (["--like", "2 2 / 0 1 / 1 1", "--against", "one.txt"], "the reference fails on the sample"),
    ],
)
def test_bad_input_is_refused(capsys, words, said):
    assert main([*STRESS, *words]) == 2
    assert said in capsys.readouterr().err
    assert Path("right.py").read_text(encoding="utf-8") == RIGHT


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("gcc"), reason="there is no C compiler")
def test_a_reference_in_c():
    source = r"""#include <stdio.h>
    int main(void) { int n, m, x, sum = 0; scanf("%d %d", &n, &m); while (scanf("%d", &x) == 1) sum += x;
    printf("%d\n", sum); }"""
    Path("sum.c").write_text(source, encoding="utf-8")
    report = gridlib.stress(lambda grid: sum(map(max, grid)), against="sum.c", like="1 3 / 0 2 1")
    assert report.verdict == "wrong"
    assert int(report.failure.expected) == sum(map(sum, report.grid))
