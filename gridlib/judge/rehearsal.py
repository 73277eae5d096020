"""Try a teacher's problem before any student is judged by it. A slip in it would fail the whole class."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache

import numpy as np

from gridlib.grids.format import Format
from gridlib.grids.reading import parse_grid
from gridlib.judge.cases import ladder, small_cases
from gridlib.problems import Problem, ProblemError
from gridlib.problems.source import place_of

FEWEST_GRIDS = 20


@cache
def rehearse(problem: Problem) -> None:
    """Raise a ProblemError that names the field at fault, if there is one."""
    if getattr(problem.plain, "__module__", "").startswith("gridlib."):
        return  # The built-in problems have tests.
    if isinstance(problem.samples, str):
        raise ProblemError(
            f'{problem.name}: samples must be a list of texts, such as ["01/10"]; got one text'
        )
    if not isinstance(problem.format, Format):
        raise ProblemError(f"{problem.name}: format must be a gridlib.Format(...), got {problem.format!r}")
    for sample in problem.samples:
        with _blaming(problem, f'the sample {sample!r} is not like "01/10", with no size line'):
            parse_grid(sample, header=False)
    with _blaming(problem, "guarantee or random_grid fails"):
        grids = small_cases(problem)
    with _blaming(problem, "one of the families fails"):
        for step in ladder(problem)[: len(problem.families)]:
            step.grid(problem)
    for grid in grids:
        where = f"on the grid {'/'.join(' '.join(map(str, row)) for row in grid)}"
        with _blaming(problem, f"plain fails {where}"), redirect_stdout(io.StringIO()):
            answer, again = (problem.plain([row[:] for row in grid]) for _ in range(2))
            is_printable = np.asarray(answer).dtype != object or isinstance(answer, int)
        if not is_printable:
            raise ProblemError(
                f"{problem.name}: plain must return a number, a list or a grid; got {answer!r:.60} {where}"
            )
        if not np.array_equal(answer, again):
            raise ProblemError(f"{problem.name}: plain gives two answers {where}; does it keep a global?")
    if len(grids) < FEWEST_GRIDS:
        raise ProblemError(
            f"{problem.name}: only {len(grids)} small grids keep the guarantee, "
            f"and a check needs {FEWEST_GRIDS}; add samples, or a random_grid that keeps it"
        )


@contextmanager
def _blaming(problem: Problem, fault: str) -> Iterator[None]:
    try:
        yield
    except ProblemError:
        raise
    except (Exception, SystemExit) as error:
        own_file = getattr(getattr(problem.plain, "__code__", None), "co_filename", "")
        place = place_of(error, own_file, name=problem.name)
        raise ProblemError(f"{place}: {fault} ({type(error).__name__}: {error})") from None
