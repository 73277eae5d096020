"""Decide what counts as the learner's own work, and put its result in the journal."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from gridlib.course import journal
from gridlib.course.lesson_cells import lesson_statements, statements
from gridlib.judge.report import Report
from gridlib.language.choice import current_copy
from gridlib.problems import Problem, is_shipped
from gridlib.running import Command, Function, Program

_LIBRARY = Path(__file__).parents[1]


def note_check(report: Report) -> None:
    """Record a verdict, unless the code is the course's own, or the problem is only a guess from samples."""
    with suppress(Exception):  # No trouble with the journal may cost the learner a report.
        if report.problem.is_inferred or not journal.is_on() or not (copy := current_copy()):
            return
        code = _statements_of(report.program)
        if lesson_statements(copy).issuperset(code):
            return
        entry = _entry(report.problem, report.program, passed=report.passed)
        if not report.passed:
            entry = entry._replace(code_hash=hashlib.sha256(ascii(code).encode()).hexdigest()[:12])
        if report.cause:
            entry = entry._replace(mistake=report.cause.name, section=report.cause.section)
        journal.add(copy, entry)


def note_break(problem: Problem, function: Function) -> None:
    """Record that the learner's grid breaks a function."""
    with suppress(Exception):
        if journal.is_on() and (copy := current_copy()):
            journal.add(copy, _entry(problem, function, passed=True)._replace(is_break=True))


def _entry(problem: Problem, program: Program, *, passed: bool) -> journal.Entry:
    function = program.name if isinstance(program, Function) else ""
    return journal.Entry(problem.name, passed, time.time(), not is_shipped(problem), function)


def _statements_of(program: Program) -> list[str]:
    """A function of the library has none."""
    if isinstance(program, Command):
        return [repr(program.files or program.words)]
    if not isinstance(program, Function):
        return statements(program.source)
    sources = [text for name, text in program.sources.items() if not Path(name).is_relative_to(_LIBRARY)]
    if sources and program.script:
        return statements(program.script.source)
    # Python's own prompt keeps no text of a function.
    return [statement for text in sources for statement in statements(text) or [program.name]]
