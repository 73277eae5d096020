import ast
import builtins
import subprocess
import sys
from dataclasses import replace

import pytest

from gridlib.grids.case import Case
from gridlib.grids.reading import parse_grid
from gridlib.judge.slips.syntax import Code
from gridlib.language.sections import SECTIONS
from gridlib.problems import ALIASES, ProblemError, find_problem, problem_names
from gridlib.problems.mistakes import AnswersLike
from gridlib.problems.topics import DIFFICULTIES, TOPICS

PROBLEMS = [find_problem(name) for name in problem_names()]
each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)


def expected(problem, grid):
    return problem.format.write_answer(problem.plain([row[:] for row in grid]))


@pytest.mark.parametrize("problem", [one for one in PROBLEMS if one.fast], ids=lambda problem: problem.name)
def test_the_fast_solution_agrees_with_the_plain_one(problem, tests_of):
    tests = tests_of(problem)
    for grid in (test.cases[0].grid for test in [*tests.first, *tests.tiny, *tests.medium[:30]]):
        assert problem.format.write_answer(problem.solve(grid)) == expected(problem, grid), grid


@pytest.mark.parametrize(
    "problem",
    [one for one in PROBLEMS if one.name[-1].isalpha() and not one.format.parameters],
    ids=lambda one: one.name,
)
def test_the_whole_program_needs_only_the_standard_library(problem):
    grid = problem.sample_inputs[0][0].grid
    command = [sys.executable, "-I", "-S", "-c", problem.program]
    given = problem.format.write([Case(grid)])
    ran = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == expected(problem, grid).split()


def renamed(source, variables):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for field in ("id", "arg"):
            if getattr(node, field, None) in variables and not isinstance(node, ast.keyword):
                setattr(node, field, f"my_{getattr(node, field)}")
    return ast.unparse(tree)


def test_every_rule_survives_renaming_the_variables():
    tried = 0
    for problem in PROBLEMS:
        script = problem.reference.script
        code = Code(script.source)
        stored = {node.id for node in code.nodes(ast.Name) if isinstance(node.ctx, ast.Store)}
        variables = (stored | {node.arg for node in code.nodes(ast.arg)}) - set(vars(builtins))
        signs = [sign for one in problem.mistakes for sign in one.signs if isinstance(sign, AnswersLike)]
        for rules in (way for sign in signs for way in sign.ways if isinstance(way, dict)):
            before = replace(script, source=code.rewritten(rules))
            after = replace(script, source=Code(renamed(script.source, variables)).rewritten(rules))
            assert ast.unparse(ast.parse(before.source)) == ast.unparse(
                ast.parse(after.source.replace("my_", ""))
            )
            tried += 1
    assert tried > 30


@pytest.mark.parametrize("name", ["constellations", "causeway", "sprinklers", "ambulances"])
def test_a_homework_statement_gives_the_limit_that_is_tested(name):
    problem = find_problem(name)
    assert f"(1 to {problem.largest_side} each)" in problem.statement


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("banner", "110/100/001", "2"),
        ("banner", "01/10", "1"),
        ("iceberg", "0000000/0245300/0302520/0762400/0000000", "2"),
        ("iceberg", "00000/04140/00000", "1"),
        ("walls", "11001/00111/01010/10101", "46003 00732 06040 50403"),
        ("cheese", "0000000/0001000/0011100/0110110/0011100/0001000/0000000", "2 4"),
    ],
)
def test_answers_worked_by_hand(name, text, answer):
    assert expected(find_problem(name), parse_grid(text)).split() == answer.split()


@pytest.mark.parametrize("name", ["islands", "shapes", "", 7, len, "7", "leetcode-2573"])
def test_an_unknown_problem_is_refused(name):
    with pytest.raises(ProblemError, match=r"gridlib problems|comes first"):
        find_problem(name)


@each_problem
def test_a_problem_has_its_place_in_the_list(problem):
    assert problem.topic in TOPICS and problem.difficulty in DIFFICULTIES
    assert problem.section in SECTIONS


def test_a_number_finds_its_problem_with_or_without_the_judge():
    names = {name: name for name in problem_names() if name[-1].isdigit()} | ALIASES
    for name, own_name in names.items():
        problem = find_problem(own_name)
        assert problem.name == own_name and problem.link.startswith("https://")
        assert find_problem(name) is find_problem(name.upper()) is find_problem(name.split("-")[1]) is problem
