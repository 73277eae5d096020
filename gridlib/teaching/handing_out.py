"""Write a problem as a file that students can check against, and that does not hold the solution."""

import ast
import inspect
from dataclasses import replace
from itertools import islice

from gridlib.judge.generation import Generator
from gridlib.judge.minimising import TINIEST_CELLS
from gridlib.judge.reference import Reference, Test
from gridlib.judge.suite import Tests, pack
from gridlib.language import _
from gridlib.problems import Problem, ProblemError
from gridlib.problems.handout import Contents, Known
from gridlib.problems.source import source_of
from gridlib.views.problem_file import comment_lines, format_lines

SMALL_TESTS, MEDIUM_TESTS = 1000, 40


def handout_text(tests: Tests, reference: Reference) -> str:
    """The file's text. Raises a `ProblemError` if the problem's `accepts` cannot go without the solution."""
    problem, accepts = tests.problem, accepts_source(tests.problem)
    fields = {
        "name": problem.name,
        "statement": problem.statement,
        "samples": list(problem.samples),
        "smallest_side": problem.smallest_side,
        "largest_side": problem.largest_side,
        "highest": problem.highest,
        "promise": problem.schema.promise,
        "judge_seconds": problem.judge_seconds,
        "look": problem.look,
        "link": problem.link,
    }
    packed = _contents(tests, reference).packed()
    lines = [
        *comment_lines(
            _("This problem has tests and their answers, but no solution. Give its path to gridlib check.")
        ),
        "import gridlib",
        "from gridlib.problems.handout import Handout, refuse_to_solve",
        f"\n{accepts}" if accepts else "",
        "PROBLEM = Handout(",
        *(f"    {name}={value!r}," for name, value in fields.items() if value not in (None, "")),
        "    format=gridlib.Format(",
        *(f"        {line}," for line in format_lines(problem.format)),
        "    ),",
        "    families=[",
        *(f"        gridlib.Family({family.description!r}, refuse_to_solve)," for family in problem.families),
        "    ],",
        *([f"    accepts={problem.accepts.__name__},"] if problem.accepts else []),
        '    tests="""',
        *(packed[start : start + 100] for start in range(0, len(packed), 100)),
        '""",',
        ")",
    ]
    return "\n".join(lines) + "\n"


def _contents(tests: Tests, reference: Reference) -> Contents:
    problem = tests.problem
    tiniest = [tests.of((case,)) for case in Generator(problem, "tiniest").every_case(TINIEST_CELLS)]
    first = [*tests.first, *tests.medium[:MEDIUM_TESTS]]
    examples = [*tests.tiny, *islice(tiniest, SMALL_TESTS), *islice(tests.small(), SMALL_TESTS)]
    large = {stored: test for stored in tests.suite.large if (test := tests.large(stored))}
    # To tell that a program keeps something from one case to the next, each case is tried alone.
    alone = [tests.of((case,)) for test in [*first, *examples, *large.values()] for case in test.cases]
    others: list[Test] = list(dict.fromkeys([*first, *examples, *alone]))
    reference.prepare(others)
    seconds = {test: test.rough_seconds for test in others}
    seconds |= {test: reference.steady_seconds(test) for test in large.values()}

    def texts(some: list[Test]) -> list[str]:
        return list(dict.fromkeys(test.text for test in some if not test.dropped_by))

    suite = replace(
        tests.suite,
        first=texts(first),
        examples=texts(examples),
        small_count=0,
        medium_count=0,
        large=[replace(stored, packed=pack(test.cases)) for stored, test in large.items()],
    )
    known = {
        test.text: Known(*reference.expected(test), round(seconds[test], 4))
        for test in seconds
        if not test.dropped_by
    }
    return Contents(suite.as_json(), known)


def accepts_source(problem: Problem) -> str:
    """The text of `accepts` and of what it uses, which may share no function with the solution."""
    accepts = problem.accepts
    if accepts is None:
        return ""
    for function in filter(callable, [accepts, problem.plain]):
        if not inspect.isfunction(function) or not function.__qualname__.isidentifier():
            message = _("to hand out {name}, write both accepts and plain as top-level defs")
            raise ProblemError(message.format(name=problem.name))
    source = source_of(accepts)
    used = {node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    solution = ast.parse(problem.plain_source if callable(problem.plain) else "")
    if shared := used & {getattr(node, "name", "") for node in solution.body}:
        message = _("{name} cannot be handed out: accepts uses {function}, which is part of the solution")
        raise ProblemError(message.format(name=problem.name, function=min(shared)))
    return source
