"""`gridlib solve`: print a problem's answer in the judge's format."""

import argparse
import sys
from pathlib import Path

from gridlib.grids.grid import GridError
from gridlib.grids.reading import read_array
from gridlib.language import _
from gridlib.problems import Problem, find_problem, is_shipped
from gridlib.problems.handout import Handout, refuse_to_solve

LARGEST_INPUT = 50_000_000  # bytes, for an input that is more than one grid of numbers


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problem", metavar="PROBLEM", help=_("a problem's name, or a .py file that defines one")
    )
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help=_("default: standard input"))


def run(arguments: argparse.Namespace) -> int:
    problem, is_typed = find_problem(arguments.problem), arguments.file == "-"
    if isinstance(problem, Handout):
        refuse_to_solve()
    if not is_shipped(problem):
        from gridlib.judge.validation import validate_fields

        validate_fields(problem)
    if is_typed and sys.stdin.isatty():
        if sys.platform == "win32":
            print(_("Type or paste the input, then press Ctrl-Z and Enter on a new line."), file=sys.stderr)
        else:
            print(_("Type or paste the input, then press Ctrl-D on a new line."), file=sys.stderr)
    format = problem.format
    if format.is_one_grid and callable(problem.plain) and not format.counts:
        grid = read_array(sys.stdin.buffer if is_typed else arguments.file, check=format.checked)
        sys.stdout.write(format.write_answer(problem.solve(grid)))
        return 0
    with sys.stdin.buffer if is_typed else Path(arguments.file).open("rb") as file:
        sys.stdout.write(_answer(problem, file.read(LARGEST_INPUT + 1)))
    return 0


def _answer(problem: Problem, content: bytes) -> str:
    # A grid of numbers, which is the usual case, need not wait for these.
    from gridlib.grids.inputs import parse_input
    from gridlib.grids.text import decode
    from gridlib.judge.reference import Reference, Test
    from gridlib.running.local import LocalRunner

    if len(content) > LARGEST_INPUT:
        raise GridError(_("the input is past the limit of {most:,} bytes").format(most=LARGEST_INPUT))
    cases = parse_input(decode(content), problem.format)
    values = problem.format.values or range(problem.format.lowest, 2**62)
    for objection in filter(None, (problem.schema.format_objection(case, values) for case in cases)):
        raise GridError(objection)
    with LocalRunner() as runner:
        return Reference(problem, runner).expected(Test(problem, cases)).text
