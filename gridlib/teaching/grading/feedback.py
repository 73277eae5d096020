"""Explain a failure to the student who made it: the input, the mistake, the line and the replay."""

from contextlib import suppress
from pathlib import Path

from markupsafe import Markup

from gridlib.course.checking import input_to_replay
from gridlib.grids.case import Input
from gridlib.judge.reference import is_called
from gridlib.judge.repair import find_repair
from gridlib.judge.report import Report
from gridlib.judge.suite import Tests
from gridlib.running import Runner, Script
from gridlib.running.programs import Place
from gridlib.tracing.recording import record
from gridlib.views import report_words as words
from gridlib.views.player import Player
from gridlib.views.report_html import report_html
from gridlib.views.templates import render

DETAILS = Path(__file__).with_name("templates") / "details.html.j2"
LONGEST_INPUT = 4_000_000  # characters


def details(report: Report, tests: Tests, runner: Runner) -> str:
    """A piece of HTML. The runner searches for the line and records the run. The fix is left out."""
    program, failure, repair = report.program, report.failure, find_repair(tests, report, runner)
    has_input = failure is not None and words.is_about_the_input(report)
    cases = input_to_replay(report, tests)
    return render(
        DETAILS,
        card=Markup(report_html(report)),
        input=failure.test.text if failure and has_input and len(failure.test.text) <= LONGEST_INPUT else "",
        lifted=program.source if isinstance(program, Script) and program.name.endswith(".ipynb") else "",
        hint=repair and words.repair_headline(repair),
        lines=repair and words.repair_lines(report, repair),
        replay=cases and _replay(report, cases, repair.places[0] if repair else None, runner),
        is_other_grid=report.family is not None,
    )


def _replay(report: Report, cases: Input, suspect: Place | None, runner: Runner) -> Markup | None:
    program, format = report.program, report.problem.format
    if not isinstance(program, Script):
        return None
    given = format.arguments(cases[-1]) if is_called(program) else format.write(cases)
    grid = cases[-1].grid if len(cases) == 1 or is_called(program) else None
    runner.restart()
    # The program can write anything into the recorder's log. That must cost the replay, and not the grade.
    with suppress(ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        trace = record(runner, program, given, grid=grid, suspect=suspect)
        player = Player([trace], look=report.problem.look, suspect=suspect)
        try:
            return Markup(player.to_html())
        finally:
            player.close()
    return None
