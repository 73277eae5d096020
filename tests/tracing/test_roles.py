"""One search, written in the many ways that learners write it, must look the same on screen."""

import random
import textwrap

import numpy as np
import pytest
from scipy import ndimage

from gridlib.grids.format import Format
from gridlib.running import Script
from gridlib.tracing import record

HEAD = """\
import sys
from collections import deque
input = sys.stdin.readline
n, m = map(int, input().split())
D = [(0, 1), (1, 0), (0, -1), (-1, 0)]
"""
READ = {
    "ints": "a = [list(map(int, input().split())) for _ in range(n)]; ON = 1",
    "strings": "a = [input().split() for _ in range(n)]; ON = '1'",
    "bools": "a = [[t == '1' for t in input().split()] for _ in range(n)]; ON = True",
    "appended": "a = []; ON = 1\nfor i in range(n):\n    a.append([int(t) for t in input().split()])",
    "oversized": (
        "a = [[0] * 300 for _ in range(300)]; ON = 1\nfor i in range(n):\n"
        "    for j, t in enumerate(input().split()):\n        a[i][j] = int(t)"
    ),
}
MARKS = {  # how to make them, to test a cell and to mark it
    "table": ("v = [[False] * m for _ in range(n)]", "v[{0}][{1}]", "v[{0}][{1}] = True"),
    "labels": ("v = [[-1] * m for _ in range(n)]", "v[{0}][{1}] >= 0", "v[{0}][{1}] = k"),
    "set": ("v = set()", "({0}, {1}) in v", "v.add(({0}, {1}))"),
    "list": ("v = []", "({0}, {1}) in v", "v.append(({0}, {1}))"),
    "flat": ("v = [0] * (n * m)", "v[{0} * m + {1}]", "v[{0} * m + {1}] = 1"),
    "dict": ("v = {}", "({0}, {1}) in v", "v[{0}, {1}] = True"),
    "left to visit": (
        "v = {(i, j) for i in range(n) for j in range(m) if a[i][j] == ON}",
        "({0}, {1}) not in v",
        "v.remove(({0}, {1}))",
    ),
    "erased": ("", "False", "a[{0}][{1}] = 0"),
    "negative": ("", "False", "a[{0}][{1}] = -k"),
}
FRONTIERS = {  # its kind, and how to make it, to write an item and to take one
    "deque": ("queue", "deque()", "({0}, {1})", "y, x = q.popleft()"),
    "pop(0)": ("queue", "[]", "[{0}, {1}]", "y, x = q.pop(0)"),
    "stack": ("stack", "[]", "({0}, {1})", "y, x = q.pop()"),
    "column first": ("queue", "deque()", "({1}, {0})", "x, y = q.popleft()"),
    "triples": ("queue", "deque()", "(k, {0}, {1})", "_, y, x = q.popleft()"),
    "numbers": ("queue", "deque()", "{0} * m + {1}", "y, x = divmod(q.popleft(), m)"),
}


def program(read="ints", marks="table", frontier="deque"):
    (make, test, mark), (_, empty, item, take) = MARKS[marks], FRONTIERS[frontier]
    if frontier == "column first":
        make = make.replace("(i, j)", "(j, i)")
        test, mark = (text.replace("{0}, {1}", "{1}, {0}") for text in (test, mark))
    return f"""{HEAD}{READ[read]}
{make}
k = 0
for i in range(n):
    for j in range(m):
        if a[i][j] == ON and not ({test.format("i", "j")}):
            k += 1
            q = {empty}
            {mark.format("i", "j")}
            q.append({item.format("i", "j")})
            while q:
                {take}
                for dy, dx in D:
                    ny, nx = y + dy, x + dx
                    if 0 <= ny < n and 0 <= nx < m and a[ny][nx] == ON and not ({test.format("ny", "nx")}):
                        {mark.format("ny", "nx")}
                        q.append({item.format("ny", "nx")})
print(k)
"""


def random_grid(seed):
    chance = random.Random(seed)
    rows, columns = chance.randint(2, 6), chance.randint(2, 6)
    grid = [[int(chance.random() < 0.6) for _ in range(columns)] for _ in range(rows)]
    grid[0][:2] = 1, 1
    return grid


def assert_follows_search(trace, grid, kind):
    labels, count = ndimage.label(grid)
    ones = {(int(row), int(column)): int(labels[row, column]) for row, column in np.argwhere(labels)}
    end, columns, margin = trace.state(len(trace.steps)), len(trace.board[0]), trace.margin
    assert trace.ending in (f"It prints {count}.", f"It returns {count}.")
    marked = [*end["visited"], *(key for key, value in end["cells"].items() if value < 0)]
    assert {(key // columns - margin, key % columns - margin) for key in marked} == set(ones)
    assert {cell: [fact.value for fact in facts] for cell, facts in trace.facts["searches"].items()} == {
        cell: [label] for cell, label in ones.items()
    }
    assert sorted(visit.value for visit in trace.visits) == sorted(ones)
    for step, (row, column) in trace.visits:
        assert trace.state(step)["focus"]["current"] == (row + margin, column + margin)
    assert end["names"]["frontier"][0] == kind
    assert not end["frontier"]


@pytest.mark.parametrize("frontier", FRONTIERS)
@pytest.mark.parametrize("marks", MARKS)
@pytest.mark.parametrize("read", READ)
def test_every_mix_of_styles_shows_the_same_search(read, marks, frontier):
    grid = random_grid(f"{read} {marks} {frontier}")
    assert_follows_search(record(Script(program(read, marks, frontier)), grid), grid, FRONTIERS[frontier][0])


FUNCTIONS = {
    "recursion that checks on entry": (
        "call stack",
        """
        def solve(g):
            def go(p, q):
                if p < 0 or q < 0 or p >= len(g) or q >= len(g[0]) or g[p][q] != 1:
                    return 0
                g[p][q] = 2
                go(p + 1, q); go(p - 1, q); go(p, q + 1); go(p, q - 1)
                return 1
            return sum(go(i, j) for i in range(len(g)) for j in range(len(g[0])))
        """,
    ),
    "recursion that marks first, column first, with globals": (
        "call stack",
        """
        dx, dy = [0, 0, 1, -1], [1, -1, 0, 0]
        def go(x, y):
            for d in range(4):
                nx = x + dx[d]
                ny = y + dy[d]
                if 0 <= ny < len(a) and 0 <= nx < len(a[0]) and a[ny][nx] and not done[ny][nx]:
                    done[ny][nx] = 1
                    go(nx, ny)
        def solve(g):
            global a, done
            a, done, k = g, [[0] * len(g[0]) for _ in g], 0
            for i in range(len(g)):
                for j in range(len(g[0])):
                    if a[i][j] and not done[i][j]:
                        done[i][j] = 1
                        go(j, i)
                        k += 1
            return k
        """,
    ),
    "a padded copy": (
        "stack",
        """
        def solve(g):
            w = len(g[0]) + 2
            p = [[0] * w] + [[0, *row, 0] for row in g] + [[0] * w]
            k = 0
            for i in range(1, len(p) - 1):
                for j in range(1, w - 1):
                    if p[i][j]:
                        k, p[i][j], todo = k + 1, 0, [(i, j)]
                        while todo:
                            r, c = todo.pop()
                            for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                                if p[u][v]:
                                    p[u][v] = 0
                                    todo.append((u, v))
            return k
        """,
    ),
    "whole cells, a generator and a helper": (
        "queue",
        """
        from collections import deque
        def around(cell):
            r, c = cell
            yield from [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
        def fill(start, land, seen):
            seen.add(start)
            line = deque([start])
            while line:
                for other in around(line.popleft()):
                    if other in land and other not in seen:
                        seen.add(other)
                        line.append(other)
        def solve(g):
            land = [(r, c) for r, row in enumerate(g) for c, value in enumerate(row) if value]
            seen, k = set(), 0
            for cell in land:
                if cell not in seen:
                    fill(cell, land, seen)
                    k += 1
            return k
        """,
    ),
    "arrays and a class": (
        "stack",
        """
        import numpy
        class Counter:
            def __init__(self, g):
                self.g = numpy.array(g)
                self.seen = numpy.zeros(self.g.shape, bool)
            def fill(self, r, c):
                self.seen[r, c] = True
                todo = [(r, c)]
                while todo:
                    r, c = todo.pop()
                    for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                        if 0 <= u < len(self.g) and 0 <= v < len(self.g[0]):
                            if self.g[u, v] and not self.seen[u, v]:
                                self.seen[u, v] = True
                                todo.append((u, v))
                return 1
        def solve(g):
            counter = Counter(g)
            return sum(counter.fill(r, c) for r, c in zip(*counter.g.nonzero()) if not counter.seen[r, c])
        """,
    ),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("style", FUNCTIONS)
def test_functions_show_the_same_search(define, style, seed):
    kind, text = FUNCTIONS[style]
    assert_follows_search(record(define(text), random_grid(seed)), random_grid(seed), kind)


def test_packed_rows_in_a_thread_with_print_rebound():
    body = program("strings").replace("a = [input().split()", "a = [input().strip()")
    body = body.replace("print(k)", "print = sys.stdout.write\nprint(f'{k}\\n')\nexit()")
    text = (
        f"import threading\ndef main():\n{textwrap.indent(body, '    ')}threading.Thread(target=main).start()"
    )
    grid = random_grid(1)
    assert_follows_search(record(Script(text), grid, input_format=Format(separator="")), grid, "queue")


def test_a_neighbour_off_the_grid_is_looked_at():
    trace = record(Script(program()), [[1]])
    looks = [value for step in trace.steps for part, key, value in step.edits if key == "look" and value]
    assert looks == [(0, 1), (1, 0), (0, -1), (-1, 0)]


def test_labels_are_shown_as_notes_and_indices_in_the_grid():
    assert record(Script(program(marks="labels")), [[1, 0, 1]]).state(999)["notes"] == {0: "1", 2: "2"}
    assert record(Script(program(marks="negative")), [[1, 0, 1]]).state(999)["cells"] == {0: -1, 2: -2}
