"""The line: one slip is put into a right program, and the search must find its way back."""

import linecache

import pytest

import gridlib
from gridlib.course.checking import check_cell
from gridlib.course.lesson_cells import read_cells
from gridlib.course.shipped import shipped_lessons
from gridlib.judge.slips import BOLD_SLIPS, SLIPS
from gridlib.judge.slips.syntax import Code
from gridlib.problems import find_problem
from gridlib.running import Script

PATCHES = """\
from collections import deque
n, m = map(int, input().split())
quilt = [input().split() for _ in range(n)]
dx = [0, 0, 1, -1]
dy = [1, -1, 0, 0]
seen = [[False] * m for _ in range(n)]

def bfs(i, j):
    q = deque([(i, j)])
    seen[i][j] = True
    while q:
        x, y = q.popleft()
        for k in range(4):
            nx, ny = x + dx[k], y + dy[k]
            if nx < 0 or nx >= n or ny < 0 or ny >= m:
                continue
            if not seen[nx][ny] and quilt[nx][ny] == quilt[i][j]:
                seen[nx][ny] = True
                q.append((nx, ny))

count = 0
for i in range(n):
    for j in range(m):
        if not seen[i][j]:
            bfs(i, j)
            count += 1
print(count)
"""
FIND = "def find(cell): pass\n"
exhaustive = pytest.mark.exhaustive


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """What the search finds must not depend on how busy the machine is."""
    monkeypatch.setattr("gridlib.judge.repair.SEARCH_SECONDS", 60)


def applied(source, repair):
    lines = source.split("\n")
    for hunk in reversed(repair.hunks):
        start = hunk.place[1] - bool(hunk.old)
        assert tuple(lines[start : start + len(hunk.old)]) == hunk.old
        lines[start : start + len(hunk.old)] = hunk.new
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ([("nx >= n", "nx > n")], [15]),
        ([("[[False] * m for _ in range(n)]", "[[False] * m] * n")], [6]),
        ([("            count += 1", "        count += 1")], [26]),
        pytest.param([("q.append((nx, ny))", "q.append((x, y))")], [19], marks=exhaustive),
        pytest.param([("ny >= m", "ny >= n")], [15], marks=exhaustive),
        pytest.param([("continue", "break")], [16], marks=exhaustive),
        pytest.param([("0, 0, 1, -1]", "0, 0, 1, 1]")], [4], marks=exhaustive),
        pytest.param([("                seen[nx][ny] = True\n", "")], [17], marks=exhaustive),
        pytest.param([("count = 0", "count = 1")], [21], marks=exhaustive),
        pytest.param([("nx >= n", "nx > n"), ("range(4)", "range(3)")], [13, 15], marks=exhaustive),
    ],
)
def test_the_line_is_found_and_its_change_really_passes(changes, lines):
    source = PATCHES
    for right, wrong in changes:
        source = source.replace(right, wrong)
    report = gridlib.check("patches", Script(source))
    assert [line for _, line in report.repair.places] == lines, report.fix
    assert report.line == lines[0]
    assert gridlib.check("patches", Script(applied(source, report.repair))).passed


@exhaustive
def test_nothing_is_said_where_no_small_change_passes():
    report = gridlib.check("patches", Script("n, m = map(int, input().split())\nprint(n * m)"))
    assert (report.verdict, report.line, report.fix) == ("wrong", None, None)


def test_a_cell_counts_its_magic_as_line_1():
    report = check_cell("patches  # my try", PATCHES.replace("nx >= n", "nx > n"))
    assert (report.line, report.failure.outcome.failure.frames[-1][1]) == (16, 18)


def run_cells(*cells):
    namespace = {"__name__": "a_notebook"}
    for text in cells:
        name = f"<cell {hash(text)}>"
        linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        exec(compile(text, name, "exec"), namespace)
    return namespace


def test_the_line_of_a_function_is_in_the_cell_of_its_helper():
    helper = """\
from itertools import product

SIDES = [(0, 1), (1, 0), (0, -1), (0, 1)]


def touches(cells, row, column):
    return any((row + down, column + right) in cells for down, right in SIDES)
"""
    main = """\
def lonely(grid):
    ones = {(r, c) for r, c in product(range(len(grid)), range(len(grid[0]))) if grid[r][c]}
    return sum(not touches(ones, *cell) for cell in ones)
"""
    report = gridlib.check("lonely-cells", run_cells(helper, main)["lonely"])
    assert report.repair.places == [(f"<cell {hash(helper)}>", 3)]
    assert report.mistake == "missing-step"


def test_a_lessons_helper_is_not_blamed_for_the_slip_of_its_caller():
    """Without the `[1:]` in cells_by_day, this count from 0 would be right too."""
    lesson = next(path for path in shipped_lessons() if path.stem == "05-union-find")
    names = ("def around(", "def naive_find(", "def add_cell(", "def union(", "def cells_by_day(")
    code = [cell.source for cell in read_cells(lesson) if cell.is_code and not cell.source.startswith("%%")]
    helpers = [text for text in code if any(name in text for name in names)]
    main = """\
def last_crossing(days):
    parent, size, columns = {}, {}, len(days[0])
    for row in range(len(days)):
        add_cell(parent, size, (row, -1), naive_find, union)
        add_cell(parent, size, (row, columns), naive_find, union)
    for day, cells in reversed(list(enumerate(cells_by_day(days)))):
        for cell in cells:
            add_cell(parent, size, cell, naive_find, union)
        if naive_find(parent, (0, -1)) == naive_find(parent, (0, columns)):
            return day
    return 0
"""
    forest = "parent = {cell: cell for cell in [(1, 0), (1, 1), (0, 3)]}"  # which a lesson's cell reads
    report = gridlib.check("last-crossing", run_cells(forest, *helpers, main)["last_crossing"])
    assert report.verdict == "wrong"
    assert report.repair is None or {file for file, _ in report.repair.places} == {f"<cell {hash(main)}>"}


def test_shared_rows_are_named_where_the_plain_solution_has_no_such_table():
    shared = PATCHES.replace("[[False] * m for _ in range(n)]", "[[False] * m] * n")
    assert gridlib.check("patches", Script(shared)).mistake == "shared-rows"


def test_a_search_that_never_spreads_is_not_said_to_miss_a_step():
    report = gridlib.check("patches", Script(PATCHES.replace("== quilt[i][j]", "== int(quilt[i][j])")))
    assert (report.verdict, report.mistake) == ("wrong", None)


def test_an_endless_loop_is_given_its_line():
    report = gridlib.check("patches", Script(PATCHES.replace("q.popleft()", "q[0]")))
    assert (report.verdict, report.endless_loop) == ("slow", ("program.py", 11))


def test_a_global_that_is_never_cleared_fails_whether_or_not_it_was_used():
    cell = """\
seen = set()

def count_lonely(grid):
    new = {(r, c) for r, line in enumerate(grid) for c, cell in enumerate(line) if cell} - seen
    seen.update(new)
    return sum(not new & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} for r, c in new)
"""
    function = run_cells(cell)["count_lonely"]
    fresh = gridlib.check("lonely-cells", function)
    function([[1]])
    used = gridlib.check("lonely-cells", function)
    assert fresh.mistake == "state-left-over"
    assert [(one.verdict, one.changed_globals) for one in (fresh, used)] == [("wrong", ["seen"])] * 2


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("if a:\n    n += 1\nelif b:\n    n += 1\n", "if a:\n    n += 1\nif b:\n    n += 1\n"),
        ("for i in a:\n    for i in b:\n        f(i)\n", "for i in a:\n    for i2 in b:\n        f(i2)\n"),
        ("def f(a, path=[]):\n    pass\nf(1)\n", "def f(a, path=[]):\n    pass\nf(1, path=[])\n"),
        ("x, y = g[a][b]\nr = a + 1\nc = b + 1\n", "x, y = g[a][b]\nr = x + 1\nc = y + 1\n"),
        ("def find(a):\n    pass\nup[b] = c\n", "def find(a):\n    pass\nup[find(b)] = c\n"),
        ("lake = fill()\ntotal += 1\n", "lake = fill()\ntotal += len(lake)\n"),
        ("g[i][j]\nif g[r][c] != 0: pass\n", "g[i][j]\nif g[r][c] == g[i][j]: pass\n"),
        ("fill(0, 0, 8)\n", "fill(0, 0, 4)\n"),
        ("row.replace('G', 'R')\n", "row = row.replace('G', 'R')\n"),
        ("print(path)\n", "print(path[::-1])\n"),
        ("g[i][j]\nif g[r][c] and new: pass\n", "g[i][j]\nif g[r][c] == g[i][j] and new: pass\n"),
        ("sorted(a)\n", "a = sorted(a)\n"),
        ("cost = night + melt\n", "cost = max(night, melt)\n"),
        ("n = sum({size[g[i]] for i in a})\n", "n = sum(size[key] for key in {g[i] for i in a})\n"),
        ("n += 1\nif n == size:\n    grow()\n", "n += 1\nif n == size:\n    grow()\n    n = 0\n"),
        ("sizes.sort()\n", "sizes.sort(key=int)\n"),
        ("print(sorted(set(a)))\n", "print(sorted(a))\n"),
        (f"{FIND}a, b = find(a), find(b)\n", f"{FIND}a, b = find(a), find(b)\nif a == b: return\n"),
        (f"{FIND}a = find(p)\nb = find(q)\n", f"{FIND}a = find(p)\nb = find(q)\nif a == b: continue\n"),
        ("q = deque(people + fires)\n", "q = deque(fires + people)\n"),
        ("q.append((r, c, steps))\n", "q.append((r, c, steps + 1))\n"),
        ("r, c, key = q.pop()\nk = g[y][x] == 2\n", "r, c, key = q.pop()\nk = key or g[y][x] == 2\n"),
        ("if sea >= g[i][j]: pass\n", "if sea >= g[i][j] and g[i][j] != 0: pass\n"),
        (
            "r, c, broken = q.pop()\nif a or b: pass\n",
            "r, c, broken = q.pop()\nif (a or b) and not broken: pass\n",
        ),
        ("while q and not done: fresh -= 1\n", "while q and not done and fresh: fresh -= 1\n"),
        ("r, c, used = q.pop()\nd = far[r][c][0]\n", "r, c, used = q.pop()\nd = far[r][c][used]\n"),
        ("if k + 1 < n: f(k + width)\n", "if (k + 1) % width: f(k + width)\n"),
        ("sizes[0]\nb = 0\nb = max(b, n)\n", "sizes[0]\nb = max(sizes, default=0)\nb = max(b, n)\n"),
        ("print(found)\n", "print(found or [-1])\n"),
        ("A[a][b]\nhour[r][c] = t\n", "A[a][b]\nhour[r][c] = t if A[r][c] else 0\n"),
        ("a == '.'\nb == 'X'\n", "a != 'X'\nb == 'X'\n"),
        ("left = abs(ice - sea)\n", "left = max(0, ice - sea)\n"),
        ("first[cell] = t\n", "first.setdefault(cell, t)\n"),
        (f"{FIND}roots = {{up[j] for j in near}}\n", f"{FIND}roots = {{find(j) for j in near}}\n"),
        ("gap = a - b\n", "gap = abs(a - b)\n"),
        ("digit = 1 + total % 10\n", "digit = (1 + total) % 10\n"),
        ("ice = melt()\nprint(year)\n", "ice = melt()\nprint(0 if not ice else year)\n"),
        ("g[i][j] == 1\nprint(t)\n", "g[i][j] == 1\nprint(-1 if any(1 in line for line in g) else t)\n"),
    ],
)
def test_a_slip_is_undone(wrong, right):
    assert right in {source for slip in SLIPS + BOLD_SLIPS for source in slip.undo(Code(wrong))}


@pytest.mark.exhaustive
def test_a_slip_in_a_copied_line_is_mended_in_both_places():
    source = find_problem("walls").program.replace("column + right", "column + down")
    lines = [number for number, line in enumerate(source.split("\n"), start=1) if "column + down" in line]
    assert [line for _, line in gridlib.check("walls", Script(source)).repair.places] == lines


@pytest.mark.exhaustive
def test_a_change_may_take_more_steps_than_the_plain_solution_of_a_heavy_problem():
    source = """
from itertools import combinations
rows, columns = map(int, input().split())
room, best = [input().split() for _ in range(rows)], 0
cells = [(r, c) for r in range(rows) for c in range(columns)]
for walls in combinations([(r, c) for r, c in cells if room[r][c] == "0"], 3):
    trial = room.copy()
    for r, c in walls:
        trial[r][c] = "1"
    reached = [(r, c) for r, c in cells if trial[r][c] == "2"]
    for row, column in reached:
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if 0 <= r < rows and 0 <= c < columns and trial[r][c] == "0":
                trial[r][c] = "2"
                reached.append((r, c))
    best = max(best, sum(line.count("0") for line in trial))
print(best)
"""
    assert gridlib.check("boj-14502", Script(source)).line == 7
