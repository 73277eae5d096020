"""However a run ends, there is a trace up to that point, and the next run works."""

import numpy as np
import psutil
import pytest

from gridlib import GridError
from gridlib.running import Function, Limits, Script
from gridlib.tracing import record, recording

ENDLESS = "It was still running when it was stopped. It may be in an endless loop."
CUT = "The run is too long to record any further. "


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(recording, "MOST_STEPS", 2000)
    monkeypatch.setattr(recording, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(recording, "LIMITS", Limits(seconds=1.5, megabytes=200, output_megabytes=1))


def line_of(trace, step):
    return trace.listing[trace.steps[step].line][1].strip()


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("return 7", "It returns 7."),
        ("print(7); print(8)", "It prints 7 / 8."),
        ("grid[5][0]", "It stops on line 3 with IndexError: list index out of range."),
        ("raise KeyboardInterrupt", "It stops on line 3 with KeyboardInterrupt."),
        ("print(7); raise SystemExit", "It prints 7 and calls exit()."),
        ("solve(grid)", "It stops with a RecursionError: the calls go deeper than Python allows."),
        ("while True: pass", ENDLESS),
        ("sum(range(10**14))", ENDLESS),
        ("while True:\n        try: grid[0][1] ^= 1\n        except: pass", CUT + ENDLESS),
        ("for turn in range(5000):\n        pass\n    return turn", CUT + "It returns 4999."),
        ("hoard = [b'x' * 10**7 + bytes([turn % 9]) for turn in range(100)]", "Something grows without end."),
        ("while True: print('x' * 10**5)", "It was stopped for printing over 1 MB."),
        ("import os; os.abort()", "Python itself crashed."),
    ],
)
def test_every_ending_keeps_the_steps_before_it(define, body, ending):
    trace = record(define(f"def solve(grid):\n    grid[0][0] = 5\n    {body}"), [[1, 0]])
    assert trace.steps[-1].words.endswith(ending)
    assert trace.has_failed == ("It returns" not in ending and "It prints 7 /" not in ending)
    assert trace.steps[2].words == "Cell (0, 0) goes from 1 to 5."
    assert len(trace.steps) < 2500
    assert record(Function.of(len), [[1]]).ending == "It returns 1."


@pytest.mark.parametrize("line", ["1 / 0", "sum(range(10**14))"])
def test_the_last_step_is_on_the_line_that_failed_or_hung(line):
    assert line_of(record(Script(f"a = 1\n{line}\nb = 2"), [[1]]), -1) == line


def test_a_syntax_error_shows_its_line():
    trace = record(Script("a = 1\nif a\n    pass"), [[1]])
    assert trace.ending.startswith("It stops on line 2 with SyntaxError")
    assert line_of(trace, -1) == "if a"


def test_helpers_from_other_cells_are_listed_and_unused_code_is_not(define):
    function = define("""
        LIMIT = 3
        def unused(): pass
        def helper(value):
            return value + LIMIT
        def solve(grid):
            total = helper(grid[0][0])
            return total
    """)
    trace = record(function, [[1]])
    assert [number for number, _ in trace.listing] == [5, 6, 7, 0, 3, 4]
    assert [trace.listing[step.line][0] for step in trace.steps[1:-1]] == [5, 6, 3, 4, 6, 7]
    assert trace.state(4)["variables"] == {"value": "1", "LIMIT": "3"}
    assert trace.state(5)["variables"] == {"total": "4"}


def test_the_callers_counter_stays_in_view_inside_a_helper():
    trace = record(Script("def helper(a):\n    pass\nyear, other = 0, 0\nyear += 1\nhelper(5)"), [[1]])
    assert line_of(trace, -2) == "pass"
    assert trace.state(len(trace.steps) - 2)["variables"] == {"year": "1", "a": "5"}


def test_a_comprehension_or_a_long_statement_is_one_step():
    trace = record(Script("a = [n for n in range(900)]\nb = max(\n    1,\n    2,\n)"), [[1]])
    assert [step.line for step in trace.steps[1:-1]] == [0, 1]


def test_output_appears_at_the_step_that_prints_it():
    trace = record(Script("print('a')\nprint('b')"), [[1]])
    assert ["".join(trace.state(step)["printed"].values()) for step in (0, 1, 2)] == ["", "a\n", "a\nb\n"]


@pytest.mark.parametrize(
    "line",
    [
        "a = []; a.append(a); a.append(1)",
        "a = {frozenset([1]): [1], (1, (2, 3)): {}}; a[1.5] = float('nan')",
        "a = 10**5000, float('inf'), b'x', object()",
        "a = [[1], 2, 'x', None]; a[0] = 3; a[1] = [4]; a.reverse(); a.clear()",
        "a = [[0]]; a[0][0] = 'x'; a[0][0] = [1]; a[0][0] = None; a[0][0] = 0.5; a = []",
        "import heapq; a = [(5, 0, 0)]; heapq.heappush(a, (1, 0, 0)); heapq.heappop(a); "
        "a.append('x'); a.pop()",
        "a = [(0, 0), (0, 1)]; a.pop(); a = {}; a[1] = 2; del a",
        "import numpy; a = [numpy.zeros(2), numpy.ones(2)]; a[0][0] = 1",
        "import numpy; b = numpy.zeros((0, 2)); c = numpy.array(1)",
        "a = [0]; a[0] = '²'; a[0] = (); a = [[], 5, []]; a = [5, [1]]",
    ],
)
def test_odd_values_do_not_disturb_the_run(line):
    assert record(Script(line.replace("; ", "\n") + "\nprint('done')"), [[0]]).ending == "It prints done."


@pytest.mark.parametrize("shape", [(51, 50), (1, 121), (0, 0), (5000, 5000)])
def test_a_grid_past_the_limit_is_refused(shape):
    with pytest.raises(GridError, match="2,500 cells"):
        record(Function.of(len), np.zeros(shape, np.uint8))


def test_runs_share_one_child():
    record(Function.of(len), [[1]])
    before = set(psutil.Process().children())
    for _ in range(5):
        record(Function.of(len), [[1]])
    assert set(psutil.Process().children()) <= before
