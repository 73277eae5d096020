"""What every lesson must keep to, beyond its outputs, which nbval checks."""

import copy
import re
from pathlib import Path

import pytest

from gridlib.course.lesson_cells import exercises
from gridlib.course.shipped import shipped_lessons
from gridlib.judge.common_mistakes import COMMON_MISTAKES
from gridlib.language.sections import SECTIONS
from gridlib.problems import find_problem, problem_names
from gridlib.teaching.lessons import read_notebook, run_notebook
from gridlib.teaching.quoting import refresh
from gridlib.teaching.solutions import check_solutions, worked_solutions

LESSONS = {path.stem: path for path in shipped_lessons()}
each_lesson = pytest.mark.parametrize("path", LESSONS.values(), ids=LESSONS)
each_core_lesson = pytest.mark.parametrize("name", [name for name in LESSONS if name < "07"])
RELEASED_EXERCISES = {
    "banner": ["count_with_a_stack", "count_by_asking_forgiveness", "count_first_cells"],
    "region-sizes": ["region_sizes"],
    "patches": ["count_patches"],
    "one-year": ["next_year"],
    "iceberg": ["hasty_split_year", "backwards_split_year"],
    "coastline": ["largest_floe"],
    "walls": ["with_a_list", "shortened", "skip_repeats"],
    "one-flip": ["largest_after_one_flip"],
    "lakes": ["lake_area", "look_four_ways"],
    "cheese": ["hasty_melt"],
    "hard-cheese": ["hard_cheese_hours"],
    "melting-hours": ["melting_hours"],
    "largest-island": ["largest_by_day"],
    "rising-land": ["hasty_counts", "count_without_a_forest"],
    "last-crossing": ["last_crossing"],
}


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def text_of(cell):
    return "".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)


@each_lesson
def test_it_is_committed_run_light_and_without_live_widgets(path):
    notebook = read_notebook(path)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert "widget-view" not in path.read_text(encoding="utf-8")
    assert path.stat().st_size < 500_000


@each_lesson
def test_what_it_quotes_from_the_library_is_current(path):
    notebook = read_notebook(path)
    refreshed = copy.deepcopy(notebook)
    refresh(refreshed)
    assert [cell.source for cell in refreshed.cells] == [cell.source for cell in notebook.cells]
    assert all("Accepted" in text_of(cell) for cell in tagged(notebook, "whole-program"))


@each_lesson
def test_each_question_has_one_right_option_and_hides_it(path):
    questions = tagged(read_notebook(path), "question")
    assert len(questions) >= 3
    for cell in questions:
        assert cell.source.count("**Right.**") == 1
        assert cell.source.count("**No.**") >= 2
        assert "**Right.**" not in re.sub(r"<details.*?</details>", "", cell.source, flags=re.DOTALL)


@each_lesson
def test_its_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read_notebook(path).cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (path.parent / link).exists()] == []


@each_core_lesson
def test_the_reader_writes_code_within_the_first_quarter_and_in_each_half(name):
    cells = read_notebook(LESSONS[name]).cells
    places = [number for number, cell in enumerate(cells, 1) if "gridlib.exercise(" in cell.source]
    assert places[0] <= len(cells) / 4
    assert places[-1] > len(cells) / 2


@each_core_lesson
def test_it_ends_with_problems_to_solve_next(name):
    last = read_notebook(LESSONS[name]).cells[-1].source
    assert last.startswith("## Problems to solve next\n")
    rows = re.findall(r"^\| \[.+?]\((https://\S+)\).* \| (?:`(\S+)`|none) \|$", last, re.MULTILINE)
    assert 3 <= len(rows) <= 5
    assert all(find_problem(problem).link == link for link, problem in rows if problem)


def test_the_exercises_that_progress_records_name_still_exist():
    released = {(problem, name) for problem, names in RELEASED_EXERCISES.items() for name in names}
    assert released <= {(exercise.problem, exercise.function) for exercise in exercises()}


@pytest.mark.parametrize("name", LESSONS)
def test_each_exercise_starts_calm_and_has_hints_and_a_worked_solution(name):
    notebook = read_notebook(LESSONS[name])
    starters, solutions = tagged(notebook, "exercise"), tagged(notebook, "solution")
    assert len(list(worked_solutions(notebook))) == len(starters) >= (2 if name.startswith("00") else 3)
    for exercise, solution in zip(starters, solutions, strict=True):
        assert "Not attempted" in text_of(exercise)
        assert solution.source.count("<summary") >= 3, "two hints or more, and the solution"


@pytest.mark.exhaustive
@each_lesson
def test_each_worked_solution_passes(path):
    check_solutions(read_notebook(path), path)


@pytest.mark.exhaustive
def test_the_exercise_on_path_compression_refuses_a_find_without_it():
    path = LESSONS["05-union-find"]
    notebook = read_notebook(path)
    (exercise,) = [cell for cell in tagged(notebook, "exercise") if "def root_of" in cell.source]
    walk = "\n    while parent[item] != item:\n        item = parent[item]\n    return item"
    exercise.source = exercise.source.replace(" ...", walk)
    notebook.cells = [notebook.cells[1], exercise]
    run_notebook(notebook, path)
    assert "Too slow" in text_of(exercise)


def test_the_tables_of_lessons_agree_with_each_lesson():
    first = "\n".join(cell.source for cell in read_notebook(LESSONS["00-start-here"]).cells)
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    row = re.compile(r"^\| \[?(\d\d [^]|]+)(?:]\S+)?( \(optional\))? \| (.+) \| (\d+) min \|$", re.MULTILINE)
    for path, here, there in zip(LESSONS.values(), row.findall(first), row.findall(readme), strict=True):
        notebook = read_notebook(path)
        title, optional, idea, minutes = here
        assert notebook.cells[0].source.startswith(f"# {title}\n")
        assert notebook.metadata.gridlib == {
            "idea": idea,
            "minutes": int(minutes),
            "optional": bool(optional),
        }
        assert (there[0], there[1], there[3]) == (title, optional, minutes)


def test_each_mistake_points_to_a_section_that_exists():
    own = (one for name in problem_names() for one in find_problem(name).mistakes)
    assert {mistake.section for mistake in [*COMMON_MISTAKES.values(), *own]} == {*SECTIONS, ""}
    for lesson, section in SECTIONS.values():
        lines = [line for cell in read_notebook(LESSONS[lesson]).cells for line in cell.source.splitlines()]
        assert f"## {section}" in lines, lesson
