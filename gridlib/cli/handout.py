"""`gridlib handout`: write a problem for students, without its solution."""

import argparse
from pathlib import Path

from gridlib.course.status_line import StatusLine
from gridlib.course.suites import tests_of
from gridlib.course.writing import check_replaceable, write_signed
from gridlib.judge.reference import Reference
from gridlib.language import _
from gridlib.problems import ProblemError, find_problem
from gridlib.problems.handout import Handout
from gridlib.running.local import LocalRunner
from gridlib.teaching.handing_out import accepts_source, handout_text
from gridlib.views.printable import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_("your own .py file"))
    parser.add_argument(
        "-o", "--output", metavar="FILE.py", type=Path, help=_("default: the problem's name and -handout.py")
    )


def run(arguments: argparse.Namespace) -> int:
    problem = find_problem(arguments.problem)
    output = arguments.output or Path(f"{Path(arguments.problem).stem}-handout.py")
    if isinstance(problem, Handout):
        raise ProblemError(_("this is a handout already"))
    if problem.is_inferred:
        raise ProblemError(_("this problem's rules are a guess; check them, and delete is_inferred first"))
    if output.suffix != ".py":
        raise ProblemError(_("the handout's name must end in .py, got {name}").format(name=output))
    check_replaceable(output)
    accepts_source(problem)  # Its refusal need not wait for the tests.
    with StatusLine() as status, LocalRunner(heartbeat=status.beat) as runner:
        status.begin("preparing")
        text = handout_text(tests_of(problem, runner), Reference(problem, runner))
    write_signed(output, text.encode())
    print(_("Wrote {path}").format(path=printable(str(output))))
    if problem.accepts:
        print(_("It holds the code of accepts. Read that part before you hand it out."))
    return 0
