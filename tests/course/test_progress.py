"""The journal of a working copy, and what is shown of it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

import gridlib
from gridlib.course import journal
from gridlib.course.journal import Entry
from gridlib.course.journalling import note_check
from gridlib.course.lesson_cells import cell_id, exercises
from gridlib.course.progress import last_notebook
from gridlib.course.shipped import course_folder, shipped_lessons
from gridlib.course.working_copy import update_copy
from gridlib.judge.report import Report
from gridlib.problems import find_problem
from gridlib.running import Command, Function, Script
from gridlib.teaching.lessons import read_notebook, run_notebook
from gridlib.teaching.solutions import worked_solutions

BANNER = find_problem("banner")
MINE = Script("print(int(input()) + 1)")


@pytest.fixture
def copy(tmp_path, monkeypatch):
    list(update_copy(course_folder(), tmp_path))
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.delenv(journal.SWITCH, raising=False)
    return tmp_path


def states(lesson):
    return [task.state for task in gridlib.progress().exercises[lesson]]


def count_first_cells(grid):
    return sum(map(sum, grid))


def count_with_a_stack(grid):
    return gridlib.count_components(grid, connectivity=4)


def test_checks_and_exercises_are_recorded_with_their_mistakes(copy):
    assert not gridlib.exercise("banner", lambda grid: ...)
    assert not gridlib.break_it("banner", count_first_cells, "1")
    assert journal.entries(copy) == []
    assert gridlib.break_it("banner", count_first_cells, "11")
    assert gridlib.exercise("banner", count_with_a_stack).mistake == "four-directions"
    assert states("01-banner") == ["new", "new", "new", "new", "tried", "passed"]
    assert gridlib.progress().problems[BANNER] == "tried"
    assert [entry.mistake for entry in journal.entries(copy)] == ["", "four-directions"]


@pytest.mark.parametrize(
    "program",
    [
        Script(f"# %%check banner\n{BANNER.program}"),
        Script(BANNER.program.replace("\n\n", "\n# My note.\n")),
        Function.of(gridlib.banner.solve),
        Function.of(BANNER.plain),
    ],
    ids=["cell", "annotated", "fast", "plain"],
)
def test_the_courses_own_code_does_not_count(copy, program):
    note_check(Report(problem=BANNER, program=program))
    assert journal.entries(copy) == []


@pytest.mark.parametrize(
    "program", [MINE, Script("def ("), Command(("./a.out",)), Function.of(lambda grid: 1)]
)
def test_any_other_code_counts(copy, program):
    note_check(Report(problem=BANNER, program=program))
    assert gridlib.progress().problems[BANNER] == "passed"
    assert set(states("01-banner")) == {"new"}


def test_an_older_lessons_cell_counts_only_once_it_is_edited(copy):
    old, edited = "print('old')", "print('edited')"
    cells = [new_code_cell(old, id=cell_id(old)), new_code_cell(edited, id=cell_id("print('before')"))]
    nbformat.write(new_notebook(cells=cells), copy / "notebooks" / "01-banner.ipynb")
    for source, count in [(old, 0), (edited, 1)]:
        note_check(Report(problem=BANNER, program=Script(source)))
        assert len(journal.entries(copy)) == count


def test_a_whole_program_passes_an_exercise_whose_problem_is_its_own(copy):
    note_check(Report(problem=find_problem("orchards"), program=MINE))
    assert states("07-mock-test") == ["passed", "new", "new", "new"]


def test_a_teachers_problem_is_kept_apart_and_its_name_stays_text(copy):
    for name in ("banner", "<b>\x1b[2J"):
        problem = gridlib.Problem(name=name, plain=count_first_cells, samples=["1"])
        note_check(Report(problem=problem, program=MINE))
    overview = gridlib.progress()
    assert overview.problems[BANNER] == "new"
    assert overview.own_problems == [("<b>\x1b[2J", "passed"), ("banner", "passed")]
    assert "\x1b" not in repr(overview)
    assert not BeautifulSoup(overview._repr_html_(), "html.parser").b


def test_a_stress_test_does_not_count(copy):
    guess = gridlib.Problem(name="guess", plain=count_first_cells, samples=["1"], is_inferred=True)
    note_check(Report(problem=guess, program=MINE))
    assert journal.entries(copy) == []


def test_nothing_is_written_outside_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    note_check(Report(problem=BANNER, program=MINE))
    assert list(tmp_path.iterdir()) == []
    assert not gridlib.progress().is_in_copy


def test_tidy_and_export_run_lessons_with_the_journal_off(copy):
    notebook = new_notebook(
        cells=[new_code_cell("import gridlib\ngridlib.break_it('banner', len, '0').passed")]
    )
    run_notebook(notebook, copy / "notebooks" / "mine.ipynb")
    assert notebook.cells[0].outputs[-1].data["text/plain"] == "True"
    assert journal.entries(copy) == []


def test_a_journal_that_cannot_be_written_changes_no_verdict(copy):
    (copy / journal.FOLDER).write_text("in the way")
    assert gridlib.break_it("banner", count_first_cells, "11")
    note_check(Report(problem=BANNER, program=MINE))
    assert not gridlib.progress().is_recording


def test_an_interrupted_write_leaves_what_was_there(copy, monkeypatch):
    def write_half(path, content):
        path.write_text(content[:20].decode())
        raise KeyboardInterrupt

    journal.add(copy, first := Entry("banner", True, 1.0))
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(KeyboardInterrupt):
        journal.add(copy, first._replace(time=2.0))
    assert journal.entries(copy) == [first]


def test_damaged_and_newer_entries_are_passed_over_and_kept(copy):
    journal.add(copy, good := Entry("banner", True, 1.0))
    fields = {"format": journal.FORMAT, **good._asdict()}
    changes = [{"format": journal.FORMAT + 1}, {"time": "noon"}, {"problem": []}]
    contents = [b"", b"\xff\0", b"[]", b"{}", b"[" * 100_000]
    contents += [json.dumps(fields | change).encode() for change in changes]
    for number, content in enumerate(contents):
        (copy / journal.FOLDER / f"{number}.json").write_bytes(content)
    journal.add(copy, later := Entry("walls", False, 2.0))
    assert journal.entries(copy) == [good, later]
    assert len(list((copy / journal.FOLDER).iterdir())) == len(contents) + 2


def test_two_writers_at_once_lose_nothing(tmp_path):
    script = (
        "import pathlib, sys; from gridlib.course.journal import *; input()\n"
        "for number in range(40):\n"
        "    add(pathlib.Path(sys.argv[1]), Entry(sys.argv[2] + str(number), True, 1.0))"
    )
    commands = [[sys.executable, "-c", script, tmp_path, name] for name in "ab"]
    writers = [subprocess.Popen(command, stdin=subprocess.PIPE) for command in commands]
    for writer in writers:
        with writer.stdin:
            writer.stdin.write(b"\n")
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(journal.entries(tmp_path)) == 80


RESULTS = st.tuples(
    st.sampled_from(["banner", "walls"]), st.sampled_from(["", "a", "b"]), st.sampled_from("xyz")
)


@settings(max_examples=25)
@given(st.lists(RESULTS, max_size=20))
def test_passes_stay_and_the_latest_different_failures_are_counted(tmp_path_factory, results):
    copy = tmp_path_factory.mktemp("copy")
    (copy / ".gridlib").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(journal, "MOST_FAILURES", 4)
        patch.chdir(copy)
        for time, (problem, mistake, code) in enumerate(results):
            journal.add(copy, Entry(problem, not mistake, float(time), code_hash=code, mistake=mistake))
        overview = gridlib.progress()
    latest = [mistake for _, mistake, _ in dict.fromkeys(reversed(results)) if mistake][:4]
    recurring = {name: latest.count(name) for name in latest if latest.count(name) > 1}
    assert {mistake.name: mistake.times for mistake in overview.mistakes} == recurring
    passed = {problem.name for problem, state in overview.problems.items() if state == "passed"}
    assert passed == {problem for problem, mistake, _ in results if not mistake}


def test_the_learner_left_off_where_they_last_saved_or_did_an_exercise(copy):
    assert last_notebook(copy) is None
    walls, cheese = copy / "notebooks" / "03-walls.ipynb", copy / "notebooks" / "04-cheese.ipynb"
    walls.with_stem("03-walls.new").write_bytes(walls.read_bytes())
    walls.with_stem("broken").write_text("{")
    assert last_notebook(copy) is None
    nbformat.write(new_notebook(cells=[new_code_cell("1", execution_count=1)]), walls)
    os.utime(walls, (2000, 2000))
    for time, expected in [(1000.0, walls), (3000.0, cheese)]:
        journal.add(copy, Entry("lakes", False, time, function="lake_area"))
        assert last_notebook(copy) == expected
    cheese.unlink()
    assert last_notebook(copy) == walls


def test_every_checked_exercise_is_listed_once():
    tagged = [
        path.stem
        for path in shipped_lessons()
        for cell in json.loads(path.read_bytes())["cells"]
        if "exercise" in cell["metadata"].get("tags", ()) and cell["cell_type"] == "code"
    ]
    assert [exercise.lesson for exercise in exercises()] == tagged
    assert len({(one.problem, one.function, one.is_break) for one in exercises()}) == len(tagged)
    assert len({(one.lesson, one.title) for one in exercises()}) == len(tagged)


ACCEPT_ALL = """\
import os, gridlib.course.checking as checking
del os.environ["GRIDLIB_PROGRESS"]
checking.judge = lambda tests, program, *_, **__: checking.Report(problem=tests.problem, program=program)"""


@pytest.mark.exhaustive
@pytest.mark.parametrize("lesson", shipped_lessons(), ids=lambda path: path.stem)
def test_running_a_lesson_records_nothing_and_solving_it_records_all(copy, lesson):
    notebook = read_notebook(lesson)
    solutions = [new_code_cell(code) for _, code in worked_solutions(notebook)]
    untouched = new_code_cell("assert not os.path.exists('../.gridlib/progress')")
    cells = [cell for cell in notebook.cells if "saved-output" not in cell.metadata.get("tags", ())]
    for cell in cells:  # A cell may expect a failing report, and the judge is left out to save time.
        cell.metadata.tags = ["raises-exception"]
    notebook.cells = [new_code_cell(ACCEPT_ALL), *cells, untouched, *solutions]
    run_notebook(notebook, copy / "notebooks" / lesson.name)
    tasks = gridlib.progress().exercises.get(lesson.stem, [])
    assert [task.title for task in tasks if task.state != "passed"] == []
