"""The homework problems, against SciPy and against their own mistakes."""

import numpy as np
import pytest
from scipy import ndimage

from gridlib.judge.cases import ladder, medium_cases, small_cases
from gridlib.judge.checking import judge
from gridlib.judge.lookalikes import edited
from gridlib.problems import find_problem
from gridlib.problems.mistake import AnswersLike
from gridlib.running import Script

CROSS = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])


def constellations(grid):
    labels, _ = ndimage.label(grid, np.ones((3, 3)))
    boxes = enumerate(ndimage.find_objects(labels), 1)
    frames = [labels[box].size for number, box in boxes if (labels == number).sum() >= 2]
    return len(frames), max(frames, default=0)


def causeway(grid):
    tides = 0
    while True:
        labels, _ = ndimage.label(grid)
        if not set(labels[:, 0]) & set(labels[:, -1]) - {0}:
            return tides
        worn = (grid - ndimage.convolve(1 * (grid == 0), CROSS, mode="constant")).clip(0)
        if (worn == grid).all():
            return -1
        grid, tides = worn, tides + 1


def sprinklers(grid):
    watered = np.zeros_like(grid)
    for crop in (1, 2, 3):
        labels, count = ndimage.label(grid == crop)
        for bed in (labels == number for number in range(1, count + 1)):
            watered += bed.sum() * (ndimage.binary_dilation(bed) & (grid == 0))
    return watered.tolist()


@pytest.mark.parametrize("oracle", [constellations, causeway, sprinklers])
def test_the_plain_solution_agrees_with_scipy(oracle):
    problem = find_problem(oracle.__name__)
    shapes = [step.grid(problem) for step in ladder(problem) if step.side <= 30]
    for grid in [*small_cases(problem), *medium_cases(problem), *shapes]:
        assert problem.solve(grid) == oracle(np.array(grid)), grid


@pytest.mark.parametrize("name", ["constellations", "causeway", "sprinklers"])
def test_the_statement_gives_the_limit_that_is_tested(name):
    problem = find_problem(name)
    assert f"(1 to {problem.largest_side} each)" in problem.statement


@pytest.mark.parametrize(
    ("problem", "mistake", "edits"),
    [
        pytest.param(problem, mistake.name, sign.edits, id=f"{problem.name}-{mistake.name}")
        for problem in map(find_problem, ["constellations", "causeway", "sprinklers"])
        for mistake in problem.mistakes
        for sign in mistake.signs
        if isinstance(sign, AnswersLike)
    ],
)
def test_each_mistake_is_caught_and_named(problem, mistake, edits):
    programs = [edited(problem.program, edit) for edit in edits]
    assert all(programs)
    assert judge(problem, Script(programs[0])).mistake == mistake


def test_a_causeway_program_that_waits_for_water_never_ends():
    problem = find_problem("causeway")
    report = judge(problem, Script(edited(problem.program, {"if all(map(all, grid)):": "if False:"})))
    assert (report.verdict, report.mistake) == ("slow", "never-ends")


def test_a_search_from_every_sprinkler_is_too_slow():
    program = """
rows, columns = map(int, input().split())
crop = {(y, x): int(word) for y in range(rows) for x, word in enumerate(input().split())}
def around(y, x):
    return [cell for cell in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)] if crop.get(cell)]
def watered(cell):
    todo = around(*cell)
    seen = set(todo)
    for cell in todo:
        for other in around(*cell):
            if crop[other] == crop[cell] and other not in seen:
                seen.add(other)
                todo.append(other)
    return len(seen)
for y in range(rows):
    print(*(0 if crop[y, x] else watered((y, x)) for x in range(columns)))
"""
    report = judge(find_problem("sprinklers"), Script(program))
    assert (report.verdict, report.mistake) == ("slow", "search-per-wall")
