"""Each container gets the role that the run gave it, and none if that is in doubt."""

import random

import numpy as np
import pytest
from scipy import ndimage

from gridlib import parse_grid
from gridlib.tracing import events
from gridlib.tracing.difference import Story

MAZE = parse_grid("0100/0110/0000")
FILL = """
        from collections import deque
        def fill(g, i, j):
            g[i][j] = 0
            {start}
            {loop}
                for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    if 0 <= u < len(g) and 0 <= v < len(g[0]) and g[u][v]:
                        g[u][v] = 0
                        {push}
                {end}
            return 1
        def solve(g):
            return sum(fill(g, i, j) for i in range(len(g)) for j in range(len(g[0])) if g[i][j])
"""
FUNCTIONS = {
    "recursion that checks on entry": (
        "calls",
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
        "calls",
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
    "recursion on cells that are lists, with a depth": (
        "calls",
        """
        def solve(g):
            done = [[False] * len(g[0]) for _ in g]
            def go(depth, spot):
                done[spot[0]][spot[1]] = True
                for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                    r, c = spot[0] + down, spot[1] + right
                    if 0 <= r < len(g) and 0 <= c < len(g[0]) and g[r][c] and not done[r][c]:
                        go(depth + 1, [r, c])
                return 1
            return sum(go(0, [r, c]) for r in range(len(g)) for c in range(len(g[0])) if g[r][c] > done[r][c])
        """,
    ),
    "a queue for rows and one for columns": (
        "queue",
        FILL.format(
            start="rows, columns = deque([i]), deque([j])",
            loop="while rows:\n                r = rows.popleft()\n                c = columns.popleft()",
            push="rows.append(u)\n                        columns.append(v)",
            end="",
        ),
    ),
    "a loop along a growing list": (
        "queue",
        FILL.format(start="todo = [(i, j)]", loop="for r, c in todo:", push="todo.append((u, v))", end=""),
    ),
    "an index into a growing list": (
        "queue",
        FILL.format(
            start="todo, head = [(i, j)], 0",
            loop="while head < len(todo):\n                r, c = todo[head]",
            push="todo.append((u, v))",
            end="head += 1",
        ),
    ),
}


def random_grid(seed):
    chance = random.Random(seed)
    rows, columns = chance.randint(2, 6), chance.randint(2, 6)
    grid = [[int(chance.random() < 0.6) for _ in range(columns)] for _ in range(rows)]
    grid[0][:2] = 1, 1
    return grid


def happenings(trace, kind):
    """Each event of one kind, with its step."""
    return [
        (at, event) for at, step in enumerate(trace.steps) for event in step.events if type(event) is kind
    ]


def last(trace):
    return trace.state(len(trace.steps))


def tables(state):
    return {name: state.rows(panel) for panel, (name, _, _) in state.parts["panels"].items() if panel}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("style", FUNCTIONS)
def test_functions_show_the_same_search(define, trace_of, style, seed):
    (kind, text), grid = FUNCTIONS[style], random_grid(seed)
    trace = trace_of(define(text), grid)
    labels, count = ndimage.label(grid)
    ones = {(int(row), int(column)): int(labels[row, column]) for row, column in np.argwhere(labels)}
    story, margin = Story(trace), trace.margin
    assert (trace.outcome.returned, trace.frontiers) == (count, [kind])
    assert {(row - margin, column - margin) for row, column in last(trace).marks()} == set(ones)
    searches = {cell: [fact.value for fact in facts] for cell, facts in story.facts["searches"].items()}
    assert searches == {cell: [label] for cell, label in ones.items()}
    assert sorted(visit.value for visit in story.visits) == sorted(ones)
    for step, (row, column) in story.visits:
        assert trace.state(step).parts["focus"]["current"] == (row + margin, column + margin)
    assert not last(trace).lists["frontier 0"]


@pytest.mark.parametrize(
    ("make", "index", "entry", "title"),
    [
        ("[[[0, 0] for _ in row] for row in g]", "[{r}][{c}][{s}]", "{r}, {c}, {s}", "far[·][·][1]"),
        ("[[[0] * 4 for _ in g] for _ in 'ab']", "[{s}][{r}][{c}]", "{s}, {r}, {c}", "far[1][·][·]"),
    ],
)
def test_a_search_with_a_state_has_a_layer_for_each(define, trace_of, make, index, entry, title):
    here, there = {"r": "r", "c": "c", "s": "s"}, {"r": "u", "c": "v", "s": "t"}
    function = define(f"""
        def solve(g):
            far, todo = {make}, [(0, 0, 0)]
            far[0][0][0] = 1
            while todo:
                {entry.format(**here)} = todo.pop(0)
                for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    t = s + g[u][v] if 0 <= u < 3 and 0 <= v < 4 else 2
                    if t < 2 and not far{index.format(**there)}:
                        far{index.format(**there)} = far{index.format(**here)} + 1
                        todo.append(({entry.format(**there)}))
    """)
    trace = trace_of(function, MAZE)
    assert tables(last(trace))[title] == [[3, 2, 3, 4], [4, 3, 6, 5], [5, 4, 5, 6]]
    assert last(trace).marks(1) == {(r, c) for r in range(3) for c in range(4) if not MAZE[r][c]}
    step = happenings(trace, events.Push)[2][0]
    assert [entry[1:] for entry in trace.state(step).lists["frontier 0"]] == [((1, 0), 0), ((0, 1), 1)]
    assert trace.panels == [(None, [0]), (0, [0]), (1, [0])]


def test_several_queues_and_tables_keep_their_own_names(define, trace_of):
    function = define("""
        def spread(g, days, edge):
            for _ in range(len(edge)):
                r, c = edge.pop(0)
                for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    if 0 <= u < 3 and 0 <= v < 4 and not g[u][v] and days[u][v] is None:
                        days[u][v] = days[r][c] + 1
                        edge.append((u, v))
        def blank():
            table = [[None] * 4 for _ in range(3)]
            return table
        def solve(g):
            flood, walker = blank(), blank()
            flood[0][3] = walker[0][0] = 0
            water, steps = [(0, 3)], [(0, 0)]
            for day in range(2):
                spread(g, flood, water)
                spread(g, walker, steps)
    """)
    state, no = last(trace_of(function, MAZE)), "None"
    assert tables(state) == {
        "flood": [[no, no, 1, 0], [no, no, no, 1], [no, no, no, 2]],
        "walker": [[0, no, no, no], [1, no, no, no], [2, no, no, no]],
    }
    waiting = {state.parts["names"][number]: state.lists[f"frontier {number}"][0][1] for number in (0, 1)}
    assert waiting == {"water": (2, 3), "steps": (2, 0)}
    assert (state.parts["names"]["marks"], state.marks()) == ("walker", {(0, 0), (1, 0), (2, 0)})


SEARCH = """
def solve(g):
    {before}
    for year in range({years}):
        todo = [(0, 0)]
        seen[0][0] = year + 1
        while todo:
            r, c = todo.pop()
            for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= u < 3 and 0 <= v < 4 and not g[u][v] and seen[u][v] <= year:
                    seen[u][v] = year + 1
                    todo.append((u, v))
            {after}
"""
SEEN = "seen = [[0] * 4 for _ in g]"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("out = [[0] * 4 for _ in g]", "out[r][c] = 1"),
        ("left = {(r, c) for r in range(3) for c in range(4)}", "left.remove((r, c))"),
        ("order = []", "order.append((r, c))"),
        ("", "g[r][c] -= 0"),
    ],
)
def test_the_marks_are_those_that_guard_the_pushes(define, trace_of, before, after):
    trace = trace_of(define(SEARCH.format(before=f"{SEEN}; {before}", after=after, years=1)), MAZE)
    assert last(trace).parts["names"]["marks"] == "seen"


def test_last_years_marks_are_taken_off_when_a_search_ignores_them(define, trace_of):
    trace = trace_of(define(SEARCH.format(before=SEEN, after="", years=2)), MAZE)
    counts = [len(trace.state(step).marks()) for step, _ in happenings(trace, events.Take)]
    assert counts[:9] == counts[9:] and counts[0] == 1


def test_shared_rows_mark_a_whole_column_at_once(define, trace_of):
    trace = trace_of(define(SEARCH.format(before="seen = [[0] * 4] * 3", after="", years=1)), MAZE)
    assert happenings(trace, events.Mark)[0][1].marked == [(0, 0), (1, 0), (2, 0)]


def test_a_search_with_no_guard_has_no_marks(trace_of):
    program = """
        g = [[0, 0, 0], [0, 0, 5]]
        todo = [(0, 0)]
        for turn in range(30):
            r, c = todo.pop(0)
            for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= u < 2 and 0 <= v < 3:
                    if g[u][v]:
                        g[u][v] = 0
                    todo.append((u, v))
    """
    trace = trace_of(program, "")
    assert trace.frontiers == ["queue"] and not last(trace).marks()


def test_a_recursive_call_returns_on_its_own_line_with_its_value(define, trace_of):
    function = define("""
        def area(g, r=0, c=0):
            if c == len(g[0]) or not g[r][c]:
                return 0
            g[r][c] = 0
            return 1 + area(g, r, c + 1)
    """)
    trace = trace_of(function, [[1, 1, 0]])
    returns = [
        (trace.steps[step].place[1], event.cell, event.value, trace.state(step).parts["variables"]["c"])
        for step, event in happenings(trace, events.Return)
    ]
    assert returns == [(3, (0, 2), "0", "2"), (5, (0, 1), "1", "1"), (5, (0, 0), "2", "0")]


def test_numbers_that_are_not_cells_stay_among_the_variables(define, trace_of):
    function = define("""
        def place(g, spots, start, count):
            for at in range(start, len(spots) * (count < 2)):
                g[spots[at][0]][spots[at][1]] = 1
                place(g, spots, at + 1, count + 1)
                g[spots[at][0]][spots[at][1]] = 0
        def solve(g):
            jobs = [(2, 1), (1, 1), (0, 2), (0, 0)]
            while len(jobs) > 1:
                jobs.pop()
            place(g, [(r, c) for r in range(3) for c in range(4) if not g[r][c]], 0, 0)
    """)
    trace = trace_of(function, MAZE)
    assert trace.frontiers == [] and not last(trace).marks()
    assert last(trace).parts["variables"]["jobs"] == "[(2, 1)]"


def test_levels_are_two_queues(define, trace_of):
    function = define("""
        def solve(g):
            level, g[0][0] = [(0, 0)], 2
            while level:
                following = []
                for r, c in level:
                    for u, v in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                        if 0 <= u < 3 and 0 <= v < 4 and not g[u][v]:
                            g[u][v] = 2
                            following.append((u, v))
                level = following
    """)
    trace = trace_of(function, MAZE)
    assert [(event.name, event.cell) for _, event in happenings(trace, events.Take)][:2] == [
        ("level", (0, 0)),
        ("level", (1, 0)),
    ]
    assert len(happenings(trace, events.Take)) == len(happenings(trace, events.Push)) == 9


def test_only_an_index_that_was_used_wraps_round(trace_of):
    program = """
        g = [[1, 0, 1]]
        r = 0
        for c in -1, 3:
            ok = 0 <= c < 3 and g[r][c]
            ok = c < 3 and g[r][c]
        g[-1][-1]
    """
    trace = trace_of(program, [[1, 0, 1]])
    [(step, event)] = happenings(trace, events.Wrap)
    assert (trace.steps[step].place[1], event.index, event.cell) == (5, (0, -1), (0, 2))


def test_starts_that_are_pushed_while_the_rows_are_read_are_cells(trace_of):
    program = """
        g, todo = [], []
        for r in range(int(input().split()[0])):
            g.append([int(value) for value in input().split()])
            for c in range(len(g[0])):
                if g[-1][c] == 0:
                    todo.append((r, c))
        r, c = todo.pop()
        g[r][c] = 2
    """
    trace = trace_of(program, MAZE)
    assert [event.cell for _, event in happenings(trace, events.Take)] == [(2, 3)]


def test_each_state_may_have_a_guard_of_its_own(define, trace_of):
    function = define("""
        def solve(g):
            whole, broken, todo = [[0] * 4 for _ in g], [[0] * 4 for _ in g], [(0, 0, 0)]
            while todo:
                r, c, used = todo.pop(0)
                if not (0 <= r < 3 and 0 <= c < 4) or used + g[r][c] > 1:
                    continue
                used += g[r][c]
                if not used and not whole[r][c]:
                    whole[r][c] = 1
                elif used and not broken[r][c]:
                    broken[r][c] = 1
                else:
                    continue
                todo += [(r + 1, c, used), (r - 1, c, used), (r, c + 1, used), (r, c - 1, used)]
    """)
    state = last(trace_of(function, MAZE))
    counts = {name: len(state.marks(panel)) for panel, (name, _, _) in state.parts["panels"].items() if panel}
    assert counts == {"whole": 9, "broken": 12}


def test_a_neighbour_off_the_grid_is_looked_at(define, trace_of):
    trace = trace_of(define(SEARCH.format(before=SEEN, after="", years=1)), MAZE)
    looks = dict.fromkeys((event.cell, event.is_outside) for _, event in happenings(trace, events.Look))
    assert list(looks)[1:5] == [((1, 0), False), ((-1, 0), True), ((0, 1), False), ((0, -1), True)]


def test_a_new_entry_of_a_dictionary_is_a_change(trace_of):
    assert [event for _, event in happenings(trace_of("sizes = {}\nsizes[-1] = 3"), events.Gain)] == [
        events.Gain("sizes", "-1: 3")
    ]


SCAN = "for r in range(len(g)):\n{0}    for c in range(len(g[0])):\n{0}        g[r][c]\n"


@pytest.mark.parametrize(
    ("reading", "text", "boards"),
    [
        ("g = [input() for _ in range(int(input()))]", "2\n#.\n.S\n", [[["#", "."], [".", "S"]]]),
        ("g = [list(line) for line in open(0)][1:]", "3 1 9\nab#\n", [[["a", "b", "#"]]]),
        ("input(); g = [[*map(int, input().split())]]", "2 1\n-1 10\n", [[[-1, 10]]]),
        (
            "g = [[0] * 50 for _ in range(50)]\n"
            "x, y = map(int, input().split()); g[y][x] = 1; len = lambda _: 2",
            "1 0\n",
            [[[0, 1], [0, 0]]],
        ),
        (
            "for side in map(int, open(0)):\n    g = [[0] * side for _ in range(side)]",
            "1\n2\n",
            [[[0]], [[0, 0]] * 2],
        ),
    ],
    ids=["symbols", "line ends", "negative", "coordinates", "several cases"],
)
def test_the_grid_is_whatever_the_program_builds(trace_of, reading, text, boards):
    indent = "    " * reading.startswith("for")
    trace = trace_of(f"{reading}\n{indent}{SCAN.format(indent)}", text)
    shown = [trace.state(step).rows() for step, _ in happenings(trace, events.Look)]
    assert [rows for at, rows in enumerate(shown) if rows not in shown[:at]] == boards


def test_a_blank_table_is_not_taken_for_the_input(trace_of):
    program = (
        "for line in open(0):\n    n, r, c = map(int, line.split())\n    g = [[0] * n]\n    g[r][c] += 1"
    )
    trace = trace_of(program, "3 0 2\n2 0 0\n")
    assert trace.state(0).rows() == []
    assert [trace.state(step).rows() for step, _ in happenings(trace, events.Write)] == [
        [[0, 0, 1]],
        [[1, 0]],
    ]


def test_a_search_with_no_table_at_all_gets_a_blank_board(trace_of):
    program = """
        seen, todo = {(0, 0)}, [(0, 0)]
        while todo:
            r, c = todo.pop(0)
            for spot in (r + 1, c + 2), (r + 2, c + 1):
                if max(spot) < 4 and spot not in seen:
                    seen.add(spot)
                    todo.append(spot)
    """
    trace = trace_of(program, "")
    assert (trace.shape, trace.frontiers) == ((4, 4), ["queue"])
    assert last(trace).marks() == {(0, 0), (1, 2), (2, 1), (3, 3)}


@pytest.mark.parametrize("grid", [[[1, 1]], [[1], [1]]])
def test_a_distance_is_not_taken_for_a_row_or_a_column_of_a_thin_grid(trace_of, define, grid):
    search = define("""
        def from_each_cell(grid):
            n, m = len(grid), len(grid[0])
            for start in range(n * m):
                seen, todo = [[False] * m for _ in range(n)], [(start // m, start % m, 0)]
                while todo:
                    x, y, dist = todo.pop(0)
                    for nx, ny in (x - 1, y), (x, y + 1), (x + 1, y), (x, y - 1):
                        if 0 <= nx < n and 0 <= ny < m and grid[nx][ny] and not seen[nx][ny]:
                            seen[nx][ny] = True
                            todo.append((nx, ny, dist + 1))
    """)
    first, second = (0, 0), (len(grid) - 1, len(grid[0]) - 1)
    pushed = [cell for _, event in happenings(trace_of(search, grid), events.Push) for cell in event.cells]
    assert pushed == [first, second] * 3
