"""`gridlib check`: test one program."""

import argparse
import json
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from gridlib.course.checking import Feedback, check
from gridlib.language import _
from gridlib.problems import find_problem
from gridlib.running import Command, Program, ProgramError, read_program
from gridlib.views import report_words as words
from gridlib.views.printable import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problem", metavar="PROBLEM", help=_("a name such as banner, or a teacher's .py file")
    )
    parser.add_argument(
        "program", metavar="FILE", nargs="?", type=Path, help=_("a .py, .c, .cpp or .java file")
    )
    parser.add_argument(
        "--command", help=_('run this in place of a file, for any language: --command "./a.out"')
    )
    add_report_options(parser)


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fix", action="store_true", help=_("show the change that makes every test pass, if one is found")
    )
    parser.add_argument("--json", action="store_true", help=_("print the report as one JSON object"))
    parser.add_argument(
        "--replay", metavar="PAGE.html", type=Path, help=_("if it fails, write a page that replays it")
    )


def run(arguments: argparse.Namespace) -> int:
    problem, path = find_problem(arguments.problem), arguments.program
    if (path is None) == (arguments.command is None):
        raise ProgramError(_("give either a program's file or --command"))
    if path and path.suffix.lower() in (".exe", ".out", ".ipynb", ".class", ".js", ".kt", ".rs", ".go"):
        message = _("{name} is not a .py, .c, .cpp or .java file; for any other program, use --command")
        raise ProgramError(message.format(name=path.name))
    program = read_program(path) if path else Command.parse(arguments.command)
    return run_and_print(lambda: check(problem, program), program, arguments)


def run_and_print(test: Callable[[], Feedback], program: Program, arguments: argparse.Namespace) -> int:
    """Test the program, print its report as the options ask, and return the exit status."""
    if arguments.replay:
        from gridlib.cli import replay  # It loads the widgets, which a plain check does not need.

        if isinstance(program, Command):
            raise ProgramError(_("only a Python program can be replayed"))
        replay.check_page_name(arguments.replay)
    # A closed terminal must clean up as Ctrl-C does, or an endless command would outlive us.
    for name in signal.Signals.__members__.keys() & {"SIGHUP", "SIGTERM"}:
        signal.signal(signal.Signals[name], signal.default_int_handler)
    report = test()
    print(json.dumps(report.as_json()) if arguments.json else report, flush=True)
    if not arguments.json and (repair := report.repair):
        shown = words.repair_text(repair) if arguments.fix else words.repair_lines(report, repair)
        print(f"\n{words.repair_headline(repair)}\n{shown}")
        if not arguments.fix:
            print(_("To see the change, add: --fix"))
    if report.input_to_replay and arguments.replay:
        replay.write_page(report.replay(), program.name, arguments.replay)
        print("\n" + _("Wrote {path}").format(path=printable(str(arguments.replay))), file=sys.stderr)
    elif arguments.replay and not report.passed:
        print("\n" + _("No page was written, since this failure cannot be replayed."), file=sys.stderr)
    elif report.input_to_replay and not arguments.json:
        print("\n" + _("To watch it fail, add: --replay replay.html"))
    return 0 if report.passed else 1
