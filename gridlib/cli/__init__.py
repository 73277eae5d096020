"""The `gridlib` command: arguments in, messages out.

Each subcommand is a module of this package, with `configure(parser)` and `run(arguments)`, which returns the
exit status: 0 done or accepted, 1 the program was rejected, 2 bad input or usage.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gridlib.cli.standard_words import file_error, translate_argparse
from gridlib.language import N_, _
from gridlib.views.printable import printable_lines

COMMANDS = {
    "lab": N_("Put a working copy of the course in a folder and open JupyterLab."),
    "problems": N_("List the problems and what you have passed, or print one problem."),
    "solve": N_("Print a problem's answer in the judge's format."),
    "check": N_("Test a program, and find the smallest grid that breaks it."),
    "stress": N_("Compare a program with a right one, on inputs that are like a few samples."),
    "replay": N_("Record a program's run as a page that plays it step by step."),
    "grade": N_("Check every program of a class, in isolation, and write a table of scores."),
    "handout": N_("Write your own problem as a file for students, without its solution."),
    "export": N_("Write the lessons as a site, slides and worksheets."),
    "tidy": N_("Run lessons again in place and tidy them for a commit."),
    "translate": N_("Find what has yet to be translated, and store its translation."),
}
BAD_INPUT = 2
# What a shell reports for a command that Ctrl-C or a closed pipe has ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    words = sys.argv[1:] if words is None else words
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("", _("gridlib: stopped"), sep="\n", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        return _refuse(file_error(error))
    except ValueError as error:
        # Our own subclasses describe bad input. Any other is a fault of ours, and needs its traceback.
        if not type(error).__module__.startswith("gridlib."):
            raise
        return _refuse(error)
    return status


def _parse(words: Sequence[str]) -> argparse.Namespace:
    translate_argparse()
    parser = argparse.ArgumentParser(prog="gridlib", description=_("A course on grid connectivity."))
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=_(summary), description=_(summary))
        if name in words[:1]:  # Importing only the chosen command keeps start-up short.
            module = import_module(f"gridlib.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(words[1:])  # An option may stand between two names.
    return parser.parse_args(words)


def _refuse(cause: object) -> int:
    print(printable_lines(f"gridlib: {cause}"), file=sys.stderr)
    return BAD_INPUT
