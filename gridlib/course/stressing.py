"""Compare a program with a right one, on inputs that are like a few samples."""

import os
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridlib.course.checking import CheckStopped, Feedback, check
from gridlib.course.status_line import StatusLine
from gridlib.grids.text import decode
from gridlib.inference import Conjecture, Sample, SampleError, conjectures, infer, narrowed
from gridlib.language import _
from gridlib.problems import Problem, ProblemError
from gridlib.running import Program, ProgramError, Script, read_program
from gridlib.running.default import DefaultRunner
from gridlib.running.programs import split
from gridlib.views.printable import printable
from gridlib.views.problem_file import problem_file
from gridlib.views.report_words import is_about_the_input

LARGEST_SAMPLE = 100_000  # bytes
LARGEST_SIDE = 1000
MOST_TO_LOOK_UP = 2
"""Each takes a whole check that passes, which is the slowest kind."""

File = str | os.PathLike[str]


def stress(
    program: File | Callable[..., Any] | Program,
    *,
    against: File | Callable[..., Any],
    like: File | Sequence[File],
    sides: Sequence[int] | None = None,
    write_problem: File | None = None,
) -> Feedback:
    """Look for a small input on which two programs differ. The form of an input is inferred from samples.

    Args:
        program: The path of a .py, .c, .cpp or .java file, or a function. A function gets the grid and then
            the parameters, as in `check`.
        against: The reference, which is a right solution: a path or a function.
        like: One or more samples. Each is a file, or a whole input as text, with "/" or a newline between
            its lines.
        sides: The fewest and the most rows or columns that the statement allows.
        write_problem: A new .py file, to which the inferred problem is written for `check` and `grade`.

    Returns:
        The report that `check` gives. Its `problem` is the one that was inferred.

    Raises:
        SampleError: If the samples fit no schema.
        ProblemError: If the reference fails on a sample, or the problem's file cannot be written.
        OSError: If a file cannot be read.

    Example:
        >>> def highest(grid):
        ...     return max(map(max, grid))
        >>> def mine(grid):
        ...     return min(map(max, grid))
        >>> stress(mine, against=highest, like="3 3 / 1 1 0 / 0 1 0 / 0 0 1").verdict
        'wrong'
    """
    mine = read_program(Path(program)) if isinstance(program, str | os.PathLike) else program
    plain = against if callable(against) else Path(against).absolute()
    given = [like] if isinstance(like, str | os.PathLike) else list(like)
    samples = [_sample(one, number) for number, one in enumerate(given, start=1)]
    if not samples:
        raise SampleError(_("give at least one sample"))
    if sides is not None and not (len(sides) == 2 and 1 <= sides[0] <= sides[1] <= LARGEST_SIDE):
        message = _("the sides must be two numbers from 1 to {most}, the smaller first")
        raise SampleError(message.format(most=LARGEST_SIDE))
    if write_problem is not None:
        _check_new_file(Path(write_problem), plain)
    try:
        with StatusLine() as status, DefaultRunner(heartbeat=status.beat) as runner:
            status.begin("inferring")
            problem = infer(samples, plain, runner, sides=range(sides[0], sides[1] + 1) if sides else None)
    except KeyboardInterrupt:
        raise CheckStopped from None
    doubts = conjectures(problem, has_sides=sides is not None)
    report = _most_likely_legal(check(problem, mine), doubts)
    if write_problem is not None:
        _write(problem, doubts, Path(write_problem))
    return report


def _most_likely_legal(report: Feedback, doubts: list[Conjecture]) -> Feedback:
    """Right programs may differ on an input that is unlike the samples. So look for one that is like them."""
    if report.passed:
        is_doubtful = report.dropped > report.tried
    else:
        is_doubtful = is_about_the_input(report) and not all(_keeps(report, one) for one in doubts)
    if not is_doubtful:
        return report
    cautious = check(narrowed(report.problem, doubts), report.program)
    if not cautious.passed:
        return cautious
    return report if report.passed else _with_rules_to_look_up(report, doubts)


def _with_rules_to_look_up(report: Feedback, doubts: list[Conjecture]) -> Feedback:
    """Keep the conjectures one by one, the likeliest first, and note those that would hide the difference."""
    problem, kept, hiding = report.problem, list[Conjecture](), list[Conjecture]()
    for doubt in doubts:
        safer = report if _keeps(report, doubt) else check(narrowed(problem, [*kept, doubt]), report.program)
        if safer.passed:
            hiding.append(doubt)
        else:
            report, kept = safer, [*kept, doubt]
        if len(hiding) == MOST_TO_LOOK_UP:
            break
    return replace(report, to_look_up=[one.sentence for one in hiding if not _keeps(report, one)])


def _keeps(report: Feedback, doubt: Conjecture) -> bool:
    return report.failure is None or all(map(doubt.holds, report.failure.test.cases))


def _sample(given: File, number: int) -> Sample:
    if isinstance(given, str) and _is_input(given) and not os.path.lexists(given):
        name, content = _("sample {number}").format(number=number), given.encode(errors="replace")
        content = content if b"\n" in content.strip() else content.replace(b"/", b"\n")
    else:
        with Path(given).open("rb") as file:
            name, content = printable(Path(given).name), file.read(LARGEST_SAMPLE + 1)
    if len(content) > LARGEST_SAMPLE:
        message = _("{name} is too large for a sample: the limit is {most:,} bytes")
        raise SampleError(message.format(name=name, most=LARGEST_SAMPLE))
    return Sample(name, decode(content))


def _is_input(text: str) -> bool:
    """Whether it is meant as a sample, and not as the name of a file that is missing."""
    return "\n" in text or (
        "/" in text and text.lstrip()[:1].isdigit() and not Path(text).suffix[1:].isalpha()
    )


def _check_new_file(path: Path, plain: object) -> None:
    if not isinstance(plain, Path):
        raise ProblemError(_("the problem can be written only if the reference is a file"))
    if path.suffix != ".py":
        raise ProblemError(
            _("the problem's file must end in .py, got {name}").format(name=printable(path.name))
        )
    if not path.parent.is_dir():
        raise ProblemError(_("there is no folder {name}").format(name=printable(str(path.parent))))
    if os.path.lexists(path):
        message = _("{name} is there already; choose another name, or delete it first")
        raise ProblemError(message.format(name=printable(path.name)))


def _write(problem: Problem, doubts: list[Conjecture], path: Path) -> None:
    reference = problem.plain
    assert isinstance(reference, Path)
    with suppress(ValueError):  # On Windows, the two may be on different drives.
        reference = Path(os.path.relpath(reference.resolve(), path.resolve().parent))
    with path.open("x", encoding="utf-8") as file:
        file.write(problem_file(problem, reference.as_posix(), [one.sentence for one in doubts]))


def stress_cell(line: str, cell: str) -> Feedback:
    """The `%%stress --against REFERENCE --like SAMPLE ...` magic: the rest of the cell is a whole program."""
    from IPython.core.error import UsageError
    from IPython.core.magic_arguments import MagicArgumentParser

    parser = MagicArgumentParser(prog="%%stress")
    add_options(parser)
    try:
        options = vars(parser.parse_args(split(f"stress {line}")[1:]))
        # With the magic as its first line, the program's lines have the numbers that the cell shows.
        return stress(Script(f"# %%stress\n{cell}", _("the program")), **options)
    except (SampleError, ProblemError, ProgramError, OSError) as error:
        raise UsageError(str(error)) from None


def add_options(parser: ArgumentParser) -> None:
    """Those that the command and the magic share. Each has the name of a parameter of `stress`."""
    parser.add_argument(
        "--against", metavar="REFERENCE", required=True, help=_("a program that is known to be right")
    )
    parser.add_argument(
        "--like",
        metavar="SAMPLE",
        nargs="+",
        required=True,
        help=_("the problem's sample inputs; give them all"),
    )
    parser.add_argument(
        "--sides",
        metavar=("LOW", "HIGH"),
        nargs=2,
        type=int,
        help=_("the fewest and the most rows or columns"),
    )
    parser.add_argument(
        "--write-problem",
        metavar="PROBLEM.py",
        help=_("write the inferred problem to a new file, for check and grade"),
    )
