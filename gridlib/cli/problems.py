"""`gridlib problems`: list the problems with what has been passed, or print one's statement."""

import argparse

from gridlib.course.progress import progress
from gridlib.judge.reference import Reference, Test
from gridlib.judge.validation import validate_fields
from gridlib.language import _
from gridlib.problems import find_problem
from gridlib.running.local import LocalRunner
from gridlib.views.statement import statement_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problem", metavar="PROBLEM", nargs="?", help=_("print this problem's statement in place of the list")
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.problem is None:
        print(progress(), _("To read a problem, run: gridlib problems NAME"), sep="\n")
        return 0
    problem = find_problem(arguments.problem)
    validate_fields(problem)
    sample = Test(problem, problem.sample_inputs[0])
    with LocalRunner() as runner:
        print(statement_text(problem, sample.text, Reference(problem, runner).expected(sample).text))
    return 0
