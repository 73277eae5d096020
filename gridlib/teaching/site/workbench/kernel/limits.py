"""What a browser cannot do. That is never held against a program."""

import re
import sys
from types import ModuleType

from gridlib.judge.examiner import Attempt
from gridlib.language import _
from gridlib.running import Failure, Outcome, browser

CELL_KEY = 0
"""Stands for a cell's own code, where each job of a check has a key of its own."""
NOT_HERE = {"IPython", "PIL", "matplotlib", "numba", "pandas", "scipy", "skimage", *sys.stdlib_module_names}


def note_losses(losses: list[tuple[int, str]]) -> None:
    """Tell the runner which runs ended earlier workers. The first to fill the stack gets a second try."""
    overflows = [loss for loss in losses if loss[0] != CELL_KEY and loss[1] == "stack"]
    browser.has_overflowed = bool(overflows)
    if overflows:
        losses.remove(overflows[0])
    browser.lost = {key: _outcome_of(cause) for key, cause in losses}


def _outcome_of(cause: str) -> Outcome:
    if cause == "stack":
        message = _("the calls go deeper than a browser allows. If your recursion does end, use Jupyter")
        return Outcome("raised", failure=Failure("RecursionError", message, ()), is_costly=True)
    return Outcome("memory" if cause == "memory" else "time", is_costly=True)


def excuse(attempt: Attempt) -> str:
    """Why this failure is the browser's, and so no verdict. It is empty if the failure is the program's."""
    if attempt.outcome.is_costly and attempt.symptom == "RecursionError":
        return _(
            "There is no verdict, because on a large grid the program goes deeper than a browser allows. "
            "It may well be right. Check it in Jupyter."
        )
    failure = attempt.outcome.failure
    return what_is_missing(failure.kind, failure.message) if failure else ""


def what_is_missing(kind: str, message: str) -> str:
    """A sentence, if this exception comes from the lack of a module that a computer may have."""
    quoted = re.match(r"[^']*'(\w+)'", message) if kind == "ModuleNotFoundError" else None
    name = "threading" if message == "can't start new thread" else quoted and quoted[1]
    words = _("This needs {name}, which is not in the browser. Use Jupyter.")
    return words.format(name=name) if name in NOT_HERE else ""


def install_resource() -> None:
    """Programs use that module to ask for a deep stack. Here there is no such limit to raise."""
    sys.modules["resource"] = module = ModuleType("resource")
    vars(module).update(
        RLIMIT_STACK=3, RLIM_INFINITY=-1, getrlimit=lambda _kind: (-1, -1), setrlimit=lambda *_limit: None
    )
