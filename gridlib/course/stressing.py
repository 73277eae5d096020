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
from gridlib.inference import SAFE_SIDES, Sample, SampleError, infer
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
        >>> stress(mine, against=highest, like="2 3 / 1 1 0 / 0 1 0").grid
        [[0], [1]]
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
    report = check(problem, mine)
    if sides is None:
        report = _on_safe_sides(report)
    if write_problem is not None:
        _write(report.problem, Path(write_problem))
    return report


def _on_safe_sides(report: Feedback) -> Feedback:
    """Many statements forbid the thinnest grids, and right programs then differ on them. So look further."""
    problem, failure = report.problem, report.failure
    side = min(SAFE_SIDES[0], *(min(case.shape) for cases in problem.sample_inputs for case in cases))
    if not (failure and is_about_the_input(report)) or all(
        min(case.shape) >= side for case in failure.test.cases
    ):
        return report
    safer = check(replace(problem, smallest_side=side), report.program)
    if safer.passed:
        return replace(report, agrees_from_side=side)
    has_one_cause = (report.mistake and report.mistake == safer.mistake) or report.repair
    return report if has_one_cause else safer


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


def _write(problem: Problem, path: Path) -> None:
    reference = problem.plain
    assert isinstance(reference, Path)
    with suppress(ValueError):  # On Windows, the two may be on different drives.
        reference = Path(os.path.relpath(reference.resolve(), path.resolve().parent))
    with path.open("x", encoding="utf-8") as file:
        file.write(problem_file(problem, reference.as_posix()))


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
