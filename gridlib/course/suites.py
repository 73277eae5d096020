"""Where a problem's suite comes from: shipped with it, or made once and kept in the user's cache.

`python -m gridlib.course.suites [NAME ...]` makes the shipped suites again.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from gridlib import problems
from gridlib.course.writing import write_whole
from gridlib.judge.generation import Generator
from gridlib.judge.suite import SMALL_SIDE, Suite, Tests
from gridlib.problems import Problem, ProblemError, find_problem, is_shipped, problem_names
from gridlib.problems.handout import Handout
from gridlib.running import Runner
from gridlib.running.default import DefaultRunner
from gridlib.views.palette import known_look

SHIPPED = Path(problems.__file__).with_name("suites")
SHIPPED_EFFORT = 3
PROBES, FAIR_SHARE, FEW_SMALL, FEW_MEDIUM = 100, 0.2, 100, 24

_made: dict[object, Tests] = {}


def tests_of(problem: Problem, runner: Runner, *, on_preparing: Callable[[], None] = lambda: None) -> Tests:
    """The problem's tests. A ProblemError says what is wrong with a teacher's problem."""
    if isinstance(problem, Handout):
        return Tests(problem, Suite.from_json(problem.contents.suite))
    if is_shipped(problem):
        key, path = problem.name, SHIPPED / f"{problem.name}.json"
    else:
        from gridlib.judge.validation import validate_fields

        validate_fields(problem)
        try:
            known_look(problem.look)
        except ValueError as error:
            raise ProblemError(f"{problem.name}: {error}") from None
        key = _fingerprint(problem)
        path = cache_folder() / f"{key}.json"
    if key not in _made:
        suite = (
            _random_suite(problem)
            if problem.is_inferred
            else (shipped_suite(key) if is_shipped(problem) else _read(path))
            or _make(problem, runner, path, on_preparing)
        )
        _made[key] = Tests(problem, suite)
    return _made[key]


def shipped_suite(name: str) -> Suite | None:
    """None if it has not been made yet. A browser replaces this function, to fetch only what it needs."""
    return _read(SHIPPED / f"{name}.json")


def cache_folder() -> Path:
    """Where the suites of teachers' problems are kept."""
    import platformdirs

    return Path(os.environ.get("GRIDLIB_CACHE") or platformdirs.user_cache_path("gridlib"))


def _random_suite(problem: Problem) -> Suite:
    """Inferred rules may allow so few inputs that a search for thousands would be long, and in vain."""
    generator = Generator(problem, "probes")
    cases = filter(None, (generator.case(*generator.shape(2, SMALL_SIDE)) for _probe in range(PROBES)))
    share = len({problem.format.write([case]) for case in cases}) / PROBES
    return Suite() if share >= FAIR_SHARE else Suite(small_count=FEW_SMALL, medium_count=FEW_MEDIUM)


def _read(path: Path) -> Suite | None:
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        return Suite.from_json(path.read_bytes())
    return None


def _make(problem: Problem, runner: Runner, path: Path, on_preparing: Callable[[], None]) -> Suite:
    from gridlib.judge.strengthening import strengthen

    on_preparing()
    with runner.trusted_sibling() as ours:
        suite = strengthen(problem, ours)
    with suppress(OSError):  # With nowhere to write, the next process makes it again.
        write_whole(path, suite.as_json().encode())
    return suite


def _fingerprint(problem: Problem) -> str:
    """It changes with the problem's fields and code, and with the judge that made the suite."""
    from gridlib.running.packing import fingerprint

    judge = sorted((SHIPPED.parents[1] / "judge").rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in judge))
    if not callable(problem.plain):
        digest.update(Path(problem.plain).read_bytes())
    digest.update(fingerprint([getattr(problem, field.name) for field in fields(problem)]).encode())
    return digest.hexdigest()[:32]


def main(names: list[str]) -> None:
    from gridlib.judge.strengthening import strengthen

    for problem in map(find_problem, names or problem_names()):
        path = SHIPPED / f"{problem.name}.json"
        old = Tests(problem, _read(path) or Suite())
        kept = [*old.first, *(old.large(one) for one in old.suite.large if one.packed)]
        with DefaultRunner() as runner:
            suite = strengthen(
                problem, runner, effort=SHIPPED_EFFORT, kept=[one.cases for one in kept if one]
            )
        write_whole(path, suite.as_json().encode())
        print(path.name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
