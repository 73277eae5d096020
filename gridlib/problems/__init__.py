"""The problems. Each is a module or package here that defines `PROBLEM`; nothing else lists them."""

import pkgutil
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from gridlib.language import _
from gridlib.problems.loading import load_problem
from gridlib.problems.problem import Problem, ProblemError

__all__ = ["Problem", "ProblemError", "find_problem", "is_shipped", "problem_names"]

MAIN_PROBLEMS = ("banner", "cheese", "iceberg", "walls")
ALIASES = {"boj-14716": "banner", "boj-2636": "cheese", "boj-2573": "iceberg", "boj-16946": "walls"}


def problem_names() -> list[str]:
    """Each problem's own name.

    >>> "iceberg" in problem_names()
    True
    """
    return list(_modules())


def find_problem(problem: str | int | Path | Problem) -> Problem:
    """The problem of this name, or the one that a teacher's .py file defines.

    Args:
        problem: A name such as "iceberg" or "boj-7576", a judge's number such as 7576, or a file's path.

    Raises:
        ProblemError: If there is no such problem, or its file does not work.

    Example:
        >>> find_problem("2573"), find_problem(7576)
        (<Problem iceberg>, <Problem boj-7576>)
    """
    if isinstance(problem, Problem):
        return problem
    if not isinstance(problem, str | int | Path):
        message = _('the problem\'s name comes first, such as "banner"; got {kind}')
        raise ProblemError(message.format(kind=type(problem).__name__))
    if str(problem).lower().endswith(".py"):
        return load_problem(Path(str(problem)))
    modules = _modules()
    name = _own_name(str(problem).lower(), modules)
    if name is None:
        message = _("there is no problem {name!r}; for the list, run: gridlib problems")
        if near := _near_names(str(problem).lower(), [*modules, *ALIASES]):
            message = _(
                "there is no problem {name!r}; did you mean {names}? For the list, run: gridlib problems"
            )
        raise ProblemError(message.format(name=str(problem), names=", ".join(near)))
    found: Problem = import_module(modules[name]).PROBLEM
    return found


def is_shipped(problem: Problem) -> bool:
    """Whether it is one of the course's problems. A teacher's problem may have the same name as one."""
    return problem.name in _modules() and find_problem(problem.name) is problem


def _near_names(given: str, names: list[str]) -> list[str]:
    """Names that are spelt much like the given one, as a whole or in one of their words."""
    given = "".join(filter(str.isdigit, given)) or given  # A judge's name makes no two problems alike.
    parts = {name: [name, *name.split("-")] for name in names}
    near = get_close_matches(given, {part for name in names for part in parts[name]}, cutoff=0.7)
    return list(dict.fromkeys(name for part in near for name in names if part in parts[name]))[:3]


def _own_name(given: str, names: Iterable[str]) -> str | None:
    """No two judges' problems here have the same number, so the judge may be left out."""
    known = {name: name for name in names} | ALIASES
    numbers = {number: known[name] for name in known if (number := name.rpartition("-")[2]).isdigit()}
    return (known | numbers).get(given)


def _modules() -> dict[str, str]:
    return {name: f"{__name__}.{name}" for name in MAIN_PROBLEMS} | {
        module.name.replace("_", "-"): f"{__name__}.{folder}.{module.name}"
        for folder in ("practice", "numbered")
        for module in pkgutil.iter_modules([str(Path(__file__).with_name(folder))])
    }
