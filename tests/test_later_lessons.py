"""What the lessons from 07 on promise beyond their committed outputs."""

import ast
import re
import shutil

import nbformat
import pytest

from gridlib.course.checking import check, check_cell
from gridlib.course.shipped import shipped_lessons
from gridlib.problems import find_problem
from gridlib.running import Script, read_program
from gridlib.teaching.lessons import read_notebook, run_notebook

LESSONS = {path.stem: path for path in shipped_lessons()}

HELPERS = """
rows, columns = map(int, input().split())
at = {(r, c): int(value) for r in range(rows) for c, value in enumerate(input().split())}

def beside(cell):
    r, c = cell
    return [(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)]

def groups(cells):
    left, found = set(cells), []
    for start in sorted(left):
        if start in left:
            left.remove(start)
            found.append(group := [start])
            for cell in group:
                group += (new := left.intersection(beside(cell)))
                left -= new
    return found

def holding(*values):
    return [cell for cell in at if at[cell] in values]
"""
PROGRAMS = {
    "orchards": """
frame = {(r, c) for r in range(-1, rows + 1) for c in range(-1, columns + 1)}
deer = set(groups(frame - set(holding(1)))[0])
print(sum(len(trees) * len([near for tree in trees for near in beside(tree) if near in deer])
          for trees in groups(holding(1))))
""",
    "footbridge": """
owner = {cell: island[0] for island in groups(holding(1)) for cell in island}
queue, planks, bridges = sorted(owner), dict.fromkeys(owner, 0), []
for cell in queue:
    for near in filter(at.__contains__, beside(cell)):
        if near not in owner:
            owner[near], planks[near] = owner[cell], planks[cell] + 1
            queue.append(near)
        elif owner[near] != owner[cell]:
            bridges.append(planks[near] + planks[cell])
print(min(bridges))
""",
    "monsoon": """
print(max(len(groups(cell for cell in at if at[cell] > level)) for level in {0, *at.values()}))
""",
    "swans": """
nights = 0
while not any(set(holding(2)) <= set(water) for water in groups(holding(0, 2))):
    for cell in [cell for cell in holding(1) if any(at.get(near, 1) != 1 for near in beside(cell))]:
        at[cell] = 0
    nights += 1
print(nights)
""",
}


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("name", "right", "wrong", "mistake"),
    [
        ("orchards", "near in deer", "at.get(near) != 1", "holes-are-air"),
        ("orchards", "near in deer", "near in deer and near in at", "edge-unfenced"),
        ("footbridge", "min(bridges)", "bridges[0]", "first-meeting"),
        ("footbridge", "min(bridges)", "min(bridges) + 1", "steps-for-planks"),
        ("footbridge", "sorted(owner)", "groups(holding(1))[0]", "first-island-only"),
        ("monsoon", "{0, *at.values()}", "{1, *at.values()} - {0}", "no-level-zero"),
        ("monsoon", "> level", ">= level", "level-is-dry"),
        ("swans", "print(nights)", "print(nights or 1)", "thaw-before-looking"),
    ],
)
def test_a_slip_in_another_style_of_program_is_shrunk_and_named(name, right, wrong, mistake):
    problem = find_problem(name)
    report = check(problem, Script(HELPERS + PROGRAMS[name].replace(right, wrong)))
    assert (report.verdict, report.cause.name) == ("wrong", mistake)
    assert problem.schema.allows(report.failure.test.cases)
    assert len(report.grid) * len(report.grid[0]) <= 12


def test_the_template_for_a_whole_program_reads_the_input():
    prose = "\n".join(cell.source for cell in read_notebook(LESSONS["07-mock-test"]).cells)
    name, template = re.search(r"```text\n%%check (\S+)\n(.*?)```", prose, re.DOTALL).groups()
    plain = find_problem(name).plain
    program = find_problem(name).plain_source + template.replace("= 0", f"= {plain.__name__}(grid)")
    assert check_cell(name, program).passed


@pytest.mark.exhaustive
def test_the_real_maps_run_without_scipy_and_scikit_image():
    path = LESSONS["08-real-maps"]
    notebook = read_notebook(path)
    hide = "import sys; sys.modules.update(scipy=None, skimage=None)"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(hide))
    run_notebook(notebook, path)
    printed = [output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("%pip install" in text for text in printed) == 2


def test_the_progress_cell_follows_the_tables_of_stages():
    cells = read_notebook(LESSONS["10-practice"]).cells
    (code,) = [cell.source for cell in cells if cell.source.startswith("STAGES = ")]
    (tables,) = [cell.source for cell in cells if cell.source.startswith("### Stage 1")]
    row = re.compile(r"\((https:\S+)\) \|.* `(\S+)` \|$", re.MULTILINE)
    assert [row.findall(table) for table in tables.split("### ")[1:]] == [
        [(find_problem(name).link, name) for name in names]
        for names in ast.literal_eval(code.partition("= ")[2])
    ]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("file", "language", "compiler"), [("main.cpp", "c++", "g++"), ("Main.java", "java", "javac")]
)
def test_the_programs_in_other_languages_are_accepted(file, language, compiler, tmp_path):
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    prose = "\n".join(cell.source for cell in read_notebook(LESSONS["10-practice"]).cells)
    path = tmp_path / file
    path.write_text(re.search(rf"```{re.escape(language)}\n(.*?)```", prose, re.DOTALL)[1], encoding="utf-8")
    assert check("boj-2178", read_program(path)).passed
