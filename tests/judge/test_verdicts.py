"""Right programs in many styles are accepted, and each mistake is named when made in any of them.

None of these programs shares its text with the plain solutions, from which the judge's mutants are made.
"""

import shutil
import tomllib
from pathlib import Path

import pytest

from gridlib import check
from gridlib.judge.common_mistakes import COMMON_MISTAKES
from gridlib.problems import MAIN_PROBLEMS, find_problem
from gridlib.running import Script, read_program

PROGRAMS = tomllib.loads(Path(__file__).with_name("programs.toml").read_text(encoding="utf-8"))
COMPILERS = {"cpp": "g++", "java": "javac"}
STYLES = [(problem, style) for problem in PROGRAMS for style in PROGRAMS[problem]]


def tier(problem, style, slip=None):
    """The first tier has the programs that fail on a small grid, and the right ones that are quick."""
    is_quick = slip.get("verdict") != "slow" and "cells" in slip if slip else problem in ("banner", "cheese")
    return [] if is_quick and style not in COMPILERS else [pytest.mark.exhaustive]


SLIPS = [
    pytest.param(
        problem,
        style,
        slip,
        id=f"{problem}-{style}-{slip['name'] or 'unknown'}",
        marks=tier(problem, style, slip),
    )
    for problem, style in STYLES
    for slip in PROGRAMS[problem][style].get("slips", [])
]


def program_of(problem, style, folder, changes=()):
    source = PROGRAMS[problem][style]["source"]
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    if style not in COMPILERS:
        return Script(source)
    if not shutil.which(COMPILERS[style]):
        pytest.skip(f"needs {COMPILERS[style]}")
    (folder / f"mine.{style}").write_text(source, encoding="utf-8")
    return read_program(folder / f"mine.{style}")


@pytest.mark.parametrize(("problem", "style"), [pytest.param(*pair, marks=tier(*pair)) for pair in STYLES])
def test_a_right_program_is_accepted(problem, style, tmp_path):
    report = check(problem, program_of(problem, style, tmp_path))
    assert report.passed, report.message
    assert max(report.largest_tried) == report.problem.largest_side


@pytest.mark.parametrize(("problem", "style", "slip"), SLIPS)
def test_a_slip_is_caught_shrunk_and_named(problem, style, slip, tmp_path):
    report = check(problem, program_of(problem, style, tmp_path, slip["changes"]))
    assert report.verdict == slip.get("verdict", "wrong"), report.message
    assert (report.mistake or "") in slip["name"].split(" or "), (report.message, report.grid)
    assert report.problem.schema.allows(report.failure.test.cases)
    assert report.failure.test.cells <= slip.get("cells", report.failure.test.cells)


def test_swapped_sides_are_named_however_little_time_there_is(monkeypatch, tmp_path):
    monkeypatch.setattr("gridlib.judge.diagnosis.EVIDENCE_SECONDS", 0)
    program = program_of("banner", "visited-lists", tmp_path, [("ny >= N", "ny >= min(M, N)")])
    assert check("banner", program).mistake == "rows-columns-swapped"


@pytest.mark.exhaustive
def test_a_match_on_a_few_failures_must_predict_others():
    """On the first tests, too low a bound for the days gives the answers of a thaw that wraps round."""
    source = """
rows, columns = map(int, input().split())
lake = {(r, c): sign for r in range(rows) for c, sign in enumerate(input())}
def grown(cells):
    return cells | {(r + a, c + b) for r, c in cells for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
water = {cell for cell in lake if lake[cell] != "X"}
one, other = (cell for cell in lake if lake[cell] == "L")
reached = {one}
for day in range(max(rows, columns) // 2 + 1):
    while reached != (reached := grown(reached) & water):
        pass
    if other in reached:
        break
    water = grown(water) & lake.keys()
print(day)
"""
    report = check("boj-3197", Script(source))
    assert (report.verdict, report.mistake) == ("wrong", None)


def test_two_mistakes_that_cancel_each_other_explain_nothing():
    """It forgets the box with no oranges. Counting one minute too many and one too few does the same."""
    source = """
class Solution:
    def orangesRotting(self, grid):
        cells = {(r, c): value for r, row in enumerate(grid) for c, value in enumerate(row)}
        fresh, ring = ({cell for cell in cells if cells[cell] == value} for value in (1, 2))
        minutes = -1
        while ring:
            ring = fresh & {(r + a, c + b) for r, c in ring for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
            fresh, minutes = fresh - ring, minutes + 1
        return -1 if fresh else minutes
"""
    report = check("leetcode-994", Script(source))
    assert (report.verdict, report.mistake) == ("wrong", None)


def test_every_known_mistake_is_among_the_slips():
    made = {(problem, slip["name"]) for problem, _, slip in (param.values for param in SLIPS)}
    known = {(name, mistake.name) for name in MAIN_PROBLEMS for mistake in find_problem(name).mistakes}
    assert known <= made
    # The shipped problems have other names for these, or cannot show them. test_own_problems.py has them.
    assert COMMON_MISTAKES.keys() - {name for _, name in made} == {
        "state-left-over",
        "stack-for-queue",
        "shallow-copy",
        "list-for-set",
    }


@pytest.mark.parametrize(
    ("bounds", "name"), [("r < len(grid)", "negative-index"), ("0 <= r <= len(grid)", "past-the-edge")]
)
def test_a_slip_in_one_bound_is_named_where_a_set_holds_the_marks(bounds, name):
    source = f"""
rows, columns = map(int, input().split())
grid, seen, letters = [input().split() for _ in range(rows)], set(), 0
for start in ((r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "1"):
    letters, stack = letters + (start not in seen), [start]
    while stack:
        row, column = stack.pop()
        for r, c in ((row + a, column + b) for a in (-1, 0, 1) for b in (-1, 0, 1)):
            if {bounds} and 0 <= c < columns and grid[r][c] == "1" and (r, c) not in seen:
                seen.add((r, c))
                stack.append((r, c))
print(letters)
"""
    assert check("banner", Script(source)).mistake == name


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("ending", "verdict"),
    [("down(-1)", "error"), ("down(50_000)\nwhile True: pass", "slow")],
)
def test_only_an_endless_recursion_is_an_error_under_any_recursion_limit(ending, verdict):
    start = "from sys import setrecursionlimit\nsetrecursionlimit(10**9)\ndef down(n): n and down(n - 1)\n"
    report = check("banner", Script(start + ending))
    assert (report.verdict, "RecursionError" in report.message) == (verdict, verdict == "error")


def test_an_answer_of_nothing_but_zeros_gets_no_name():
    report = check("room-sizes", lambda grid: [[0] * len(row) for row in grid])
    assert (report.verdict, report.mistake) == ("wrong", None)


def test_a_search_that_only_gives_up_early_is_not_taken_for_a_slip_in_some_order():
    source = """
def solution(maps):
    queue, maps[0][0] = [(0, 0, 1)], 0
    for row, column, length in queue:
        if (row + 1, column + 1) == (len(maps), len(maps[0])):
            return length
        for r, c in (row - 1, column), (row + 1, column), (row, column + 1), (row, column - 1):
            if 0 <= r < len(maps) and 0 <= c < len(maps[0]):
                if not maps[r][c]:
                    break
                maps[r][c] = 0
                queue.append((r, c, length + 1))
    return -1
"""
    report = check("programmers-1844", Script(source))
    assert (report.verdict, report.mistake) == ("wrong", None)
