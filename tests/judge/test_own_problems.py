"""Problems as teachers set them. The documented ones are read from their page."""

import json
import re
import shutil
from pathlib import Path

import pytest

import gridlib
from gridlib.cli import main
from gridlib.course import suites
from gridlib.problems import ProblemError, find_problem
from gridlib.running import Script

PAGE = (Path(__file__).parents[2] / "docs/teaching/own-problem.md").read_text(encoding="utf-8")
INLAND, MAZE, FIELDS, BEDS, MISTAKES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
exhaustive = pytest.mark.exhaustive

WALKER = """\
from collections import deque
n, m = map(int, input().split())
g = [input() for _ in range(n)]
d = [[-1] * m for _ in range(n)]
dx = [1, 0, -1, 0]
dy = [0, 1, 0, -1]
q = deque()
for i in range(n):
    for j in range(m):
        if g[i][j] == 'S':
            q.append((i, j))
            d[i][j] = 0
        if g[i][j] == 'E':
            ex, ey = i, j
while q:
    x, y = q.popleft()
    for k in range(4):
        nx, ny = x + dx[k], y + dy[k]
        if 0 <= nx < n and 0 <= ny < m and g[nx][ny] != '#' and d[nx][ny] < 0:
            d[nx][ny] = d[x][y] + 1
            q.append((nx, ny))
print(d[ex][ey] if d[ex][ey] >= 0 else 'TRAPPED')
"""
FARMER = """\
import sys
sys.setrecursionlimit(10000)
n, k = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
def size(y, x):
    if y < 0 or x < 0 or y >= n or x >= n or a[y][x] <= 0:
        return 0
    a[y][x] = 0
    return 1 + size(y + 1, x) + size(y - 1, x) + size(y, x + 1) + size(y, x - 1)
print(sum(size(y, x) >= k for y in range(n) for x in range(n)))
"""
GARDENER = """\
for _ in range(int(input())):
    seen = set()
    w, h, k = map(int, input().split())
    plants = {tuple(map(int, input().split())) for _ in range(k)}
    beds = 0
    for start in plants:
        beds += start not in seen
        todo = [start]
        while todo:
            x, y = todo.pop()
            if (x, y) in plants and (x, y) not in seen:
                seen.add((x, y))
                todo += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    print(beds)
"""


@pytest.fixture
def problem_file(tmp_path):
    def write(source):
        (tmp_path / "problem.py").write_text(source, encoding="utf-8")
        return tmp_path / "problem.py"

    return write


@pytest.mark.parametrize(
    ("problem", "right", "change", "mistake", "smallest", "line"),
    [
        pytest.param(
            MAZE,
            WALKER,
            ("range(4)", "range(2)"),
            "missing-step",
            "1 2\nES\n",
            17,
            id="maze",
            marks=exhaustive,
        ),
        pytest.param(
            FIELDS.replace("PROBLEM =", f"{MISTAKES}PROBLEM =").replace(
                "side=50,", "side=50, mistakes=mistakes,"
            ),
            FARMER,
            (">= k", "> k"),
            "more-than-k",
            "1 1\n1\n",
            10,
            id="parameter",
            marks=exhaustive,
        ),
        pytest.param(
            BEDS,
            GARDENER,
            (
                "for _ in range(int(input())):\n    seen = set()",
                "seen = set()\nfor _ in range(int(input())):",
            ),
            "state-left-over",
            "2\n1 1 1\n0 0\n1 1 1\n0 0\n",
            1,
            id="several cases",
            marks=exhaustive,
        ),
    ],
)
def test_a_documented_problem_gives_a_shrunk_named_and_replayed_failure(
    problem, right, change, mistake, smallest, line, problem_file, tmp_path, capsys
):
    path, program, page = problem_file(problem), tmp_path / "mine.py", tmp_path / "replay.html"
    assert len(problem.splitlines()) < 40
    assert gridlib.check(path, Script(right)).passed
    program.write_text(right.replace(*change), encoding="utf-8")
    assert main(["check", str(path), str(program), "--json", "--replay", str(page)]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["mistake"], report["input"]) == ("wrong", mistake, smallest)
    assert abs(report["line"] - line) <= 1
    assert "mine.py" in page.read_text(encoding="utf-8")


def test_a_stack_gives_a_wrong_distance(problem_file):
    assert (
        gridlib.check(problem_file(MAZE), Script(WALKER.replace("popleft", "pop"))).mistake
        == "stack-for-queue"
    )


def count_colours_around(grid):
    """Each cell takes the colour above it. Then it adds the number of colours in its row and column."""
    old = [line[:] for line in grid]
    new = [[0] * len(grid[0]) for _ in range(len(grid))]
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            grid[row][column] = old[row - 1][column]
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            new[row][column] = len(set(grid[row] + [line[column] for line in grid])) + grid[row][column]
    return new


COLOURS = """\
h, w = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
before = [r.copy() for r in a]
for i in range(h):
    a[i][:] = before[i - 1]
out = [[None] * w for _ in a]
for i, j in [divmod(k, w) for k in range(h * w)]:
    out[i][j] = a[i][j] + len({*a[i], *(r[j] for r in a)})
for r in out:
    print(*r)
"""


@pytest.mark.parametrize(
    ("right", "wrong", "mistake"),
    [
        ("[r.copy() for r in a]", "a.copy()", "shallow-copy"),
        ("[[None] * w for _ in a]", "[[None] * w] * h", "shared-rows"),
        ("{*a[i], *(r[j] for r in a)}", "[*a[i], *(r[j] for r in a)]", "list-for-set"),
    ],
)
def test_a_new_problem_gets_names_with_no_work(right, wrong, mistake):
    problem = gridlib.Problem(name="colours", plain=count_colours_around, samples=["10/11"], largest_side=5)
    assert gridlib.check(problem, Script(COLOURS.replace(right, wrong))).mistake == mistake


@pytest.mark.parametrize(
    ("problem", "text", "answer"),
    [
        (MAZE, "2 3\r\nS.#\r\n#.E\r\n", "3\n"),
        (MAZE, "1 3\nS#E", "TRAPPED\n"),
        (BEDS, "2\n3 1 2\n0 0\n2 0\n1 1 0\n", "2\n0\n"),
    ],
)
def test_solve_reads_any_format(problem, text, answer, problem_file, tmp_path, capsys):
    (tmp_path / "input.txt").write_text(text, encoding="utf-8-sig", newline="")
    assert main(["solve", str(problem_file(problem)), str(tmp_path / "input.txt")]) == 0
    assert capsys.readouterr().out == answer


def test_solve_refuses_an_illegal_input(problem_file, tmp_path, capsys):
    (tmp_path / "input.txt").write_text("1 3\nSSE", encoding="utf-8")
    assert main(["solve", str(problem_file(MAZE)), str(tmp_path / "input.txt")]) == 2
    assert "hold S must be 1" in capsys.readouterr().err


def count_ones(grid):
    return sum(row.count(1) + row.count("1") for row in grid)


def small_problem(**fields):
    return gridlib.Problem(
        **{"name": "ones", "plain": count_ones, "samples": ["10/11"], "largest_side": 6} | fields
    )


LEETCODE = """\
class Solution:
    def ones(self, grid: List[List[str]]) -> int:
        return deque(chain.from_iterable(grid)).count("1")
"""


def test_a_class_gets_leetcodes_names_and_must_return_the_right_type():
    problem = small_problem(format=gridlib.Format(symbols="01", call="Solution.ones(grid)"))
    assert gridlib.check(problem, Script(LEETCODE)).passed
    report = gridlib.check(problem, Script(LEETCODE.replace('"1"', "1")))
    assert (report.failure.test.text, report.line) == ('[["1"]]\n', 3)
    assert gridlib.check(problem, Script(LEETCODE.replace("return ", "return '%d' % "))).verdict == "wrong"


def test_a_call_may_get_its_rows_as_strings():
    problem = small_problem(format=gridlib.Format(symbols="01", separator="", call="solution(maps)"))
    source = (
        "def solution(maps):\n    return ''.join(maps).count('1')\nif __name__ == '__main__':\n    input()"
    )
    assert gridlib.check(problem, Script(source)).passed
    assert "solution" in gridlib.check(problem, Script("def answer(maps): pass")).message


def first_one(grid):
    return next(((r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell), (-1, -1))


def test_any_right_answer_is_accepted_where_the_problem_has_its_own_test():
    def is_a_one(got, expected, grid):
        row, column = map(int, got.split())
        return got.split() == expected.split() or (min(row, column) >= 0 and grid[row][column] == 1)

    def last_one(grid):
        return max(
            [(-1, -1)] + [(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell]
        )

    problem = small_problem(plain=first_one, accepts=is_a_one)
    assert gridlib.check(problem, last_one).passed
    assert gridlib.check(problem, lambda grid: last_one(grid)[::-1]).grid in ([[0, 1]], [[0], [1]])
    assert gridlib.check(problem, lambda grid: "nowhere").verdict == "wrong"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("ones.py", "import sys\ninput()\nprint(sys.stdin.read().count('1'))"),
        pytest.param(
            "ones.c",
            '#include <stdio.h>\nint main() { int n, s = 0; scanf("%d %d", &n, &n);'
            'while (scanf("%d", &n) == 1) s += n; printf("%d", s); }',
            marks=[exhaustive, pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")],
        ),
    ],
)
def test_the_plain_solution_may_be_a_whole_program(name, source, problem_file, tmp_path):
    (tmp_path / name).write_text(source, encoding="utf-8")
    path = problem_file(
        f"import gridlib\nPROBLEM = gridlib.Problem(name='a', plain={name!r}, samples=['1'], largest_side=6)"
    )
    assert gridlib.check(path, count_ones).passed
    assert gridlib.check(path, lambda grid: min(2, count_ones(grid))).grid == [[1, 1, 1]]


def test_an_unknown_look_is_refused_before_anyone_is_judged():
    problem = gridlib.Problem(name="ones", plain=count_ones, samples=["1"], look="blue")
    with pytest.raises(ProblemError, match="'blue'"):
        gridlib.check(problem, count_ones)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"judge_seconds": "2"}, "judge_seconds"),
        ({"largest_side": 9.5}, "largest_side"),
        ({"plain": None}, "plain"),
        ({"mistakes": gridlib.Mistake("mine", "Words.")}, "mistakes"),
        ({"mistakes": [gridlib.Mistake("mine", "Words.", gridlib.AnswersLike({}))]}, "signs"),
        ({"families": [gridlib.Family("ones", [[1]])]}, "build"),
        ({"format": gridlib.Format(origin="1")}, "origin"),
    ],
)
def test_a_field_of_the_wrong_type_is_named(fields, named):
    with pytest.raises(ProblemError, match=f": {named} has the wrong type"):
        gridlib.check(small_problem(**fields), count_ones)


def has_one_start(grid):
    return sum(row.count(2) for row in grid) == 1


@exhaustive
def test_a_guarantee_that_no_shape_keeps_still_gets_large_tests():
    problem = small_problem(
        format=gridlib.Format(highest=2), guarantee=has_one_start, samples=["201/110", "12"], largest_side=60
    )
    assert gridlib.check(problem, count_ones).largest_tried == (60, 60)
    assert gridlib.check(problem, lambda grid: min(2000, count_ones(grid))).verdict == "wrong"


@pytest.mark.exhaustive
def test_a_problem_with_no_large_case_says_what_to_add():
    problem = small_problem(guarantee=lambda grid: len(grid) + len(grid[0]) < 9, largest_side=60)
    with pytest.raises(ProblemError, match="add families"):
        gridlib.check(problem, count_ones)


def never_ending(grid):
    while True:
        pass


@pytest.mark.parametrize(
    ("way", "cause"),
    [
        ({"A ** B": "A"}, "fits nowhere"),
        ({"sum(A)": "sum(A"}, "fits nowhere"),
        ({"sum(A)": "0 + sum(A)"}, "gave the right answer on every input"),
        ("no-such-slip", "AnswersLike takes one of"),
    ],
)
def test_a_mistake_that_cannot_work_is_an_error(way, cause):
    problem = small_problem(mistakes=[gridlib.Mistake("mine", "Words.", [gridlib.AnswersLike(way)])])
    with pytest.raises(ProblemError, match=cause):
        gridlib.check(problem, count_ones)


def test_a_mistake_that_loops_is_an_error_and_does_not_hang_the_checker():
    problem = small_problem(mistakes=[gridlib.Mistake("mine", "Words.", [gridlib.AnswersLike(never_ending)])])
    with pytest.raises(ProblemError, match="never gives an answer"):
        gridlib.check(problem, count_ones)


def test_the_tests_are_made_once_and_again_after_a_change(problem_file, tests_of, monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDLIB_CACHE", str(tmp_path / "cache"))
    source = "import gridlib\nN = 1\ndef f(g): return len(g) * N\n"
    source += "PROBLEM = gridlib.Problem(name='f', plain=f, samples=['1'], largest_side=5)"
    made = []
    for text in (source, f"# A comment.\n{source}", source.replace("N = 1", "N = 2")):
        monkeypatch.setattr(suites, "_made", {})
        tests_of(problem_file(text))
        made.append({path.name: path.stat().st_mtime_ns for path in (tmp_path / "cache").iterdir()})
    assert made[0] == made[1] and len(made[2]) == 2


VERSION_1 = """
from dataclasses import replace

from gridlib.grids.format import Format
from gridlib.problems.common_mistakes import negative_index
from gridlib.problems.iceberg.mistakes import MISTAKES as ICEBERG
from gridlib.problems.mistake import AnswersLike, HangsWhen, Mistake, SlowOn, named
from gridlib.problems.patterns import CHECKERBOARD, Family, noise, static
from gridlib.problems.problem import Problem
from gridlib.problems.walls.mistakes import MISTAKES


def count_high(grid):
    return sum(cell >= 2 for row in grid for cell in row)


CROPS = Family("random crops", lambda side: static(side, density=0.8, highest=3))
PROBLEM = Problem(
    name="high",
    format=Format(3),
    plain=count_high,
    samples=["12/30"],
    largest_side=8,
    random_grid=lambda random, rows, columns: noise(random, rows, columns, 3),
    families=[CROPS, CHECKERBOARD],
    other_frontier={"pop()": "pop(0)"},
    mistakes=[
        Mistake("too-strict", "A 2 counts.", "06-real-maps", "Drop the specks",
                [AnswersLike([{"l >= 2": "l > 2"}])], ["222"]),
        replace(named(ICEBERG, "never-ends"), signs=[HangsWhen(lambda count: count == 0)], exposed_by=["0"]),
        replace(named(MISTAKES, "search-per-wall"), signs=[SlowOn(CROPS, but_not=[CHECKERBOARD])]),
        negative_index([[""]], "101"),
    ],
)
"""


def test_a_problem_file_of_version_1_opens_whole(problem_file):
    problem = find_problem(problem_file(VERSION_1))
    assert problem.samples == ["12/30", "222", "0", "101"]
    report = gridlib.check(problem, lambda grid: sum(row.count(3) for row in grid))
    assert (report.mistake, report.cause.section, report.grid) == ("too-strict", "specks", [[2]])
    hangs = "n = sum(int(c) > 1 for c in open(0).read().split()[2:])\nwhile not n: pass\nprint(n)"
    assert gridlib.check(problem, Script(hangs)).mistake == "never-ends"
