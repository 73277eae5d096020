"""The problems. Each is a module or package here that defines `PROBLEM`; nothing else lists them."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gridlib.grids.text import decode
from gridlib.problems.problem import Problem, ProblemError
from gridlib.problems.source import place_of

__all__ = ["Problem", "ProblemError", "find_problem", "problem_names"]


def problem_names() -> list[str]:
    """The names that `find_problem` knows.

    >>> "iceberg" in problem_names()
    True
    """
    return [name for name, module in _modules().items() if hasattr(import_module(module), "PROBLEM")]


def find_problem(problem: str | Path | Problem) -> Problem:
    """The problem of this name, or the one that a teacher's .py file defines."""
    if isinstance(problem, Problem):
        return problem
    if not isinstance(problem, str | Path):
        raise ProblemError(f'the problem\'s name comes first, such as "banner"; got {type(problem).__name__}')
    if str(problem).endswith(".py"):
        return _from_file(Path(problem))
    module = _modules().get(str(problem))
    found = module and getattr(import_module(module), "PROBLEM", None)
    if not isinstance(found, Problem):
        raise ProblemError(
            f"there is no problem {problem!r}; choose a .py file or {', '.join(problem_names())}"
        )
    return found


def _modules() -> dict[str, str]:
    folder = Path(__file__).parent
    return {
        module.name.replace("_", "-"): f"{package}.{module.name}"
        for package, path in [(__name__, folder), (f"{__name__}.practice", folder / "practice")]
        for module in pkgutil.iter_modules([str(path)])
    }


def _from_file(path: Path) -> Problem:
    source = decode(path.read_bytes())
    unfit = f"{path.name} must define PROBLEM = gridlib.Problem(...)"
    if "PROBLEM" not in source:  # Most likely a learner's program, which must never run in this process.
        raise ProblemError(f"{unfit}; if it is a program, put the problem's name before it")
    module = ModuleType(f"gridlib_problem_{path.stem}")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, module.__file__, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        where = place_of(error, module.__file__, name=path.name)
        raise ProblemError(f"{where}: {type(error).__name__}: {error}") from None
    found = getattr(module, "PROBLEM", None)
    if not isinstance(found, Problem):
        raise ProblemError(unfit)
    return found
