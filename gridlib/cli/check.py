"""`gridlib check`: test one program."""

import argparse
import json
import signal
import sys
from pathlib import Path

from gridlib.course.checking import check
from gridlib.problems import find_problem
from gridlib.running import Command, ProgramError, Script


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="a name such as banner, or a teacher's .py file")
    parser.add_argument("program", metavar="PROGRAM.py", nargs="?", type=Path, help="it reads standard input")
    parser.add_argument("--command", help='run this instead, for any language: --command "./a.out"')
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")
    parser.add_argument(
        "--replay", metavar="PAGE.html", type=Path, help="if it fails, write a page that replays it"
    )


def run(arguments: argparse.Namespace) -> int:
    problem, path = find_problem(arguments.problem), arguments.program
    if (path is None) == (arguments.command is None):
        raise ProgramError("give either a Python program or --command")
    if path and path.suffix.lower() in (".c", ".cc", ".cpp", ".java", ".exe", ".out", ".ipynb"):
        raise ProgramError(f"{path.name} is not a Python program; for another language, use --command")
    if arguments.replay:
        from gridlib.cli import replay  # It loads the widgets, which a plain check does not need.

        if not path:
            raise ProgramError("only a Python program can be replayed, not a --command")
        replay.check_page_name(arguments.replay)
    # A closed terminal must clean up as Ctrl-C does, or an endless command would outlive us.
    for name in signal.Signals.__members__.keys() & {"SIGHUP", "SIGTERM"}:
        signal.signal(signal.Signals[name], signal.default_int_handler)
    report = check(problem, Script.read(path) if path else Command.parse(arguments.command))
    print(json.dumps(report.as_json()) if arguments.json else report)
    if report.grid_to_replay and arguments.replay:
        replay.write_page(report.replay(), path.name, arguments.replay)
        print(f"\nWrote {arguments.replay}", file=sys.stderr)
    elif report.grid_to_replay and not arguments.json:
        print("\nTo watch it fail, add: --replay replay.html")
    return 0 if report.passed else 1
