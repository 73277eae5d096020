import json
import re
import subprocess
import sys
from collections import deque

import nbformat
import pytest
from IPython.core.error import UsageError

import gridlib
from gridlib.cli import main
from gridlib.course.checking import check_cell
from gridlib.course.exercises import fingerprint
from gridlib.problems import find_problem
from gridlib.running import Script
from gridlib.teaching.quoting import refresh
from gridlib.views.report_html import report_html


def sides_only(grid):
    ink = {(row, column) for row, line in enumerate(grid) for column, value in enumerate(line) if value}
    letters = 0
    while ink:
        letters, queue = letters + 1, deque([ink.pop()])
        while queue:
            touching = ink.intersection(gridlib.neighbours(grid, *queue.popleft(), connectivity=4))
            ink -= touching
            queue += touching
    return letters


def test_a_function_is_checked_named_and_replayed():
    report = gridlib.check("banner", sides_only)
    assert (report.passed, bool(report), report.verdict) == (False, False, "wrong")
    assert (report.mistake, report.grid) == ("four-directions", [[0, 1], [1, 0]])
    assert "sides_only" in report.replay().describe()


@pytest.mark.parametrize("name", ["banner", "iceberg", "walls", "cheese"])
@pytest.mark.exhaustive
def test_the_librarys_own_solver_is_accepted(name):
    report = gridlib.check(name, getattr(gridlib, name).solve)
    assert report.passed, report.message


def test_an_exception_shows_the_learners_line_and_none_of_ours():
    def off_the_end(grid):
        return grid[len(grid)]

    report = gridlib.check("banner", off_the_end)
    assert report.message.splitlines()[2:4] == [
        "    return grid[len(grid)]",
        "IndexError: list index out of range",
    ]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (print, "returned None"),
        (lambda grid: exit(), "called exit()"),
        (lambda grid: [[1], 2], "Wrong answer"),
        (lambda grid: {(0, 0): 1}, "Wrong answer"),
        (lambda grid: iter(grid), "Wrong answer"),
        (lambda grid, extra: 0, "TypeError"),
    ],
)
def test_an_odd_function_gets_a_plain_report(function, words):
    assert words in repr(gridlib.check("walls", function))


def test_a_list_of_letters_in_place_of_a_word_is_named():
    route = find_problem("route").plain
    assert "must return one string" in repr(gridlib.check("route", lambda grid: list(route(grid))))


def test_differing_cells_are_marked():
    report = gridlib.check(
        "walls", lambda grid: [[7 * (len(grid[0]) > 1) + cell for cell in row] for row in grid]
    )
    assert "[7]" in repr(report)


def test_what_a_program_prints_stays_text():
    report = gridlib.check("banner", lambda grid: "<img/src=x>\x1b[2J")
    assert "<img" not in report_html(report)
    assert "\x1b" not in repr(report)


def test_the_command_prints_one_object_and_writes_the_replay(tmp_path, capsys):
    program, page = tmp_path / "wrong.py", tmp_path / "replay.html"
    program.write_text(find_problem("iceberg").program.replace("return 0", "return year"), encoding="utf-8")
    assert main(["check", "iceberg", str(program), "--json", "--replay", str(page)]) == 1
    printed = json.loads(capsys.readouterr().out)
    assert "melts away" in printed.pop("message")
    assert printed.pop("fix").endswith("return 0")
    assert printed == {
        "verdict": "wrong",
        "input": "3 3\n0 0 0\n0 1 0\n0 0 0\n",
        "expected": "0\n",
        "got": "1\n",
        "mistake": "year-when-melted",
        "line": 37,
    }
    assert "melt_piece" in page.read_text(encoding="utf-8")


def test_the_command_says_when_it_writes_no_replay(tmp_path, capsys):
    (tmp_path / "wrong.py").write_text("print(", encoding="utf-8")
    assert main(["check", "banner", str(tmp_path / "wrong.py"), "--replay", str(tmp_path / "a.html")]) == 1
    assert "No page was written" in capsys.readouterr().err and not (tmp_path / "a.html").exists()


def test_the_command_accepts_the_whole_program(tmp_path, capsys):
    (tmp_path / "right.py").write_text(find_problem("banner").program, encoding="utf-8")
    assert main(["check", "banner", "--json", str(tmp_path / "right.py")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [key for key, value in printed.items() if value is not None] == ["verdict", "message"]


@pytest.mark.parametrize(
    "words", [["banner"], ["banner", "missing.py"], ["nothing", "a.py"], ["banner", "a.exe"]]
)
def test_the_command_refuses_bad_usage(words, capsys):
    assert main(["check", *words]) == 2
    assert capsys.readouterr().err.startswith("gridlib: ")


def blank_helper(grid):
    return ...


def calls_the_blank_helper(grid):
    return blank_helper(grid)


def test_an_untouched_exercise_is_not_attempted():
    assert "Not attempted" in repr(gridlib.exercise("banner", calls_the_blank_helper))

    def in_a_comprehension(grid):
        return sum(blank_helper(row) for row in grid)

    assert "Not attempted" in repr(gridlib.exercise("banner", in_a_comprehension))

    def guess(grid: tuple[int, ...]):
        return 1

    starter = fingerprint("def guess(grid: tuple[int, ...]):\n    return 1")
    assert "Not attempted" in repr(gridlib.exercise("banner", guess, starter=starter))
    assert gridlib.exercise("banner", guess, starter="another").verdict == "wrong"


@pytest.mark.parametrize(
    ("problem", "grid", "words"),
    [
        ("banner", "", "Not attempted"),
        ("banner", "11/10", "Not broken"),
        ("banner", "01/10", "You broke it"),
        ("banner", "02/10", "from 0 to 1"),
        ("iceberg", "00000/01010/00000", "one piece"),
    ],
)
def test_breaking_a_function(problem, grid, words):
    note = gridlib.break_it(problem, sides_only, grid)
    assert words in repr(note)
    assert note.passed == (words == "You broke it")


def test_quotations_are_refreshed():
    cells = [
        nbformat.v4.new_code_cell("%%check walls\nold", metadata={"tags": ["whole-program"]}),
        nbformat.v4.new_markdown_cell("<!-- plain solution: banner -->\n\n```python\nold\n```"),
        nbformat.v4.new_code_cell('def f(grid):\n    return 1\n\ngridlib.exercise("banner", f, starter="")'),
    ]
    refresh(nbformat.v4.new_notebook(cells=cells))
    assert cells[0].source.endswith('print("".join(map(str, line)))')
    assert "def count_letters" in cells[1].source
    assert fingerprint("def f(grid): return 1") in cells[2].source


def test_waiting_for_the_compiler_is_no_endless_loop():
    def counts_a_large_grid_once(grid):
        if grid == [[1, 1]]:
            gridlib.count_components([[1] * 1000] * 1000, connectivity=8)
            assert "numba" in sys.modules
        return gridlib.count_components(grid, connectivity=8)

    assert gridlib.check("banner", counts_a_large_grid_once).passed


def test_a_replay_shows_the_result_as_python_would():
    assert "It returns {-1: (2, 3)}." in repr(gridlib.replay(lambda grid: {-1: (2, 3)}, [[0]]))


def test_a_mistyped_grid_gets_a_note_and_no_traceback():
    assert "not a grid" in repr(gridlib.break_it("banner", sides_only, "101/01"))


def test_a_function_is_never_told_to_remove_prints():
    assert gridlib.check("region-sizes", lambda grid: None).mistake is None


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "printed nothing"),
        ("print(", "cannot read the program"),
        (find_problem("walls").program.replace('"".join', '" ".join'), "no spaces"),
    ],
)
def test_a_slip_of_form_is_explained(source, words):
    report = gridlib.check("walls", Script(source))
    assert words in repr(report)
    assert ("Input" in repr(report)) == (source != "print(")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("open('ran', 'w').close()\nexit()", "put the problem's name before it"),
        ("# PROBLEM 14716\nopen('ran', 'w').close()", "put the problem's name before it"),
        ("PROBLEM = 14716\nopen('ran', 'w').close()", "put the problem's name before it"),
        ("import gridlib\nPROBLEM = 1\nraise SystemExit", "mine.py, line 3: SystemExit"),
        ("import gridlib\nPROBLEM = 1", "must define PROBLEM"),
    ],
)
def test_a_program_in_the_problems_place_is_refused(source, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    assert main(["check", "mine.py", "banner"]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("cell", [0.5, float("inf"), 1e30])
def test_a_cell_that_is_no_integer_is_never_rounded(cell):
    assert "must be a whole number" in repr(gridlib.break_it("banner", sides_only, [[cell]]))


@pytest.mark.parametrize("line", ["", "islands", "missing.py"])
def test_a_magic_with_a_bad_name_is_one_sentence(line):
    with pytest.raises(UsageError):
        check_cell(line, "print(0)")


def test_a_flat_list_is_no_grid_and_a_list_is_no_number():
    def melt(grid):
        return [cell for row in find_problem("one-year").plain(grid) for cell in row]

    assert "shape" in gridlib.check("one-year", melt).message
    assert gridlib.check("banner", lambda grid: [sides_only(grid)]).failure.got == "[0]\n"


def test_an_exercise_that_is_run_too_early_points_to_the_cells_above():
    report = gridlib.check("banner", lambda grid: erase_letter(grid))  # noqa: F821
    assert "run the cells above" in report.message and "Input" not in repr(report)


def test_a_blank_below_finished_code_is_given_its_line():
    def finished(grid):
        return 0
        return ...

    assert f"Line {finished.__code__.co_firstlineno + 2} " in repr(gridlib.exercise("banner", finished))


def test_the_words_of_an_exit_are_shown_as_text():
    report = gridlib.check("banner", Script("import sys\nsys.exit('no \\x1b[2J grid')", "a\x1b.py"))
    assert r"no \x1b[2J grid" in report.message
    assert "\x1b" not in gridlib.check("banner", Script("raise OSError('\\x1b[2J')", "a\x1b.py")).message


def test_the_report_follows_the_language(pseudo_language):
    report = gridlib.check("banner", sides_only)
    words = re.sub(r"⟦[^⟦⟧]*⟧", "", re.sub(r"⟦[^⟦⟧]*⟧", "", repr(report)))
    assert report.mistake == "four-directions" and not re.search("[A-Za-z]", words)


def test_the_judge_needs_no_process_thread_or_plotting_library():
    """A runner of twenty lines that works in this very interpreter is enough, as it must be in a browser."""
    script = """
import sys
for name in "subprocess psutil multiprocessing concurrent numba matplotlib IPython ipywidgets PIL".split():
    sys.modules[name] = None
import io, json, types
from pathlib import Path
import gridlib
from gridlib.judge.checking import judge
from gridlib.judge.suite import Suite, Tests
from gridlib.problems import find_problem
from gridlib.running import Failure, Outcome, Runner, Script, execution
from gridlib.views.report_text import report_text

class InProcess(Runner):
    seconds = 0.0
    def sibling(self): return self
    def restart(self): pass
    def close(self): pass
    def run_each(self, jobs):
        for job in jobs:
            sys.stdin, sys.stdout = io.StringIO(str(job.given)), io.StringIO()
            reply = execution.execute(job.as_message(sys.path[:]), lambda: None, None)
            printed, sys.stdout = sys.stdout.getvalue(), sys.__stdout__
            reply = json.loads(json.dumps(reply))
            failure = reply.get("failure") and Failure(*reply["failure"])
            yield Outcome(**reply | {"printed": printed, "failure": failure})

problem = find_problem("banner")
suite = Suite.from_json((Path(gridlib.__file__).parent / "problems/suites/banner.json").read_bytes())
wrong = problem.program.replace("down, column + right", "down, column + right * (not down)")
print(report_text(judge(Tests(problem, suite), Script(wrong), InProcess())))
"""
    ran = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, encoding="utf-8")
    assert "four-directions" in ran.stdout, ran.stderr
