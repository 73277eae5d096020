"""Answer the page's requests: run a lesson's cell, check a pasted program, or pass a message to a widget.

static/python.js makes the requests. Each names a cell and its `work`, so that a new worker can make a cell's
widgets again.
"""

import ast
import io
import json
import linecache
import os
import signal
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from gridlib.course import checking, journal, suites
from gridlib.course.checking import Feedback, check, check_cell
from gridlib.course.lesson_cells import statements
from gridlib.course.stressing import stress, stress_cell
from gridlib.inference import SampleError
from gridlib.judge.suite import Suite
from gridlib.language import _
from gridlib.problems import ProblemError
from gridlib.running import Outcome, ProgramError, Script, browser, execution, stopwatch
from gridlib.running.programs import LARGEST_PROGRAM
from gridlib.teaching.site.workbench.kernel import jupyter, limits
from gridlib.teaching.site.workbench.kernel.definitions import needed_by
from gridlib.teaching.site.workbench.kernel.jupyter import Message, UsageError, shell
from gridlib.teaching.site.workbench.kernel.limits import CELL_KEY

CELL_SECONDS = 5
"""For a cell's own code. What it asks of the library, such as a check, comes on top."""
MOST_PRINTED = 20_000  # characters
MAGICS = {"check": check_cell, "stress": stress_cell}

_widgets: dict[str, list[jupyter.AnyWidget]] = {}
_filenames: set[str] = set()


class Page(stopwatch.Page, Protocol):
    def post(self, message: str) -> None:
        """Send JSON to the page."""


def start(page: Page) -> Callable[[str], None]:
    """Set this interpreter up. The result takes a request as JSON."""
    stopwatch.page = page
    os.environ[journal.SWITCH] = "off"  # The page keeps the progress.
    vars(os)["_exit"] = sys.exit  # There is only one interpreter, and a program must not end it.
    sys.unraisablehook = lambda unraisable: None  # Such errors come from what a checked program left behind.
    jupyter.install()
    limits.install_resource()
    signal.signal(signal.SIGINT, stopwatch.tick)
    return lambda request: _answer(json.loads(request), lambda message: page.post(json.dumps(message)))


def _answer(request: Message, post: Callable[[Message], None]) -> None:
    cell, work = request["cell"], request["work"]
    limits.note_losses(request["lost"])
    # Jupyter reads these two from files. Here the page has them.
    vars(suites)["shipped_suite"] = partial(_suite, request["suites"], post)
    vars(checking)["lesson_statements"] = lambda _copy: frozenset(
        chain(*map(statements, work.get("given", ())))
    )
    shell.post = post
    with _guarded(post):
        if CELL_KEY in browser.lost:
            raise _error_of(browser.lost[CELL_KEY])
        if "widget" not in request:
            shell.widgets = _widgets[cell] = []
            _run(work)
        else:
            if cell not in _widgets:
                shell.post, shell.widgets = lambda message: None, []
                _run(work)
                shell.post, _widgets[cell] = post, shell.widgets
            shell.widgets = _widgets[cell]
            if request["widget"] >= len(shell.widgets):
                raise UsageError(_("Python was started again. Press Run to get this back."))
            shell.widgets[request["widget"]].receive(**request["message"])
    post({"type": "done"})


def _suite(sent: dict[str, str], post: Callable[[Message], None], name: str) -> Suite:
    """A worker can fetch nothing. So it asks the page, which repeats the request with that suite in it."""
    if name not in sent:
        post({"type": "needs", "suite": name})
        raise KeyboardInterrupt  # The request then ends without a word, as after Stop.
    return Suite.from_json(sent[name])


def _run(work: Message) -> None:
    if len(work["source"].encode(errors="replace")) > LARGEST_PROGRAM:
        message = _("{name} is too large for a program: the limit is {most:,} bytes")
        raise ProgramError(message.format(name=_("the program"), most=LARGEST_PROGRAM))
    program = Script(work["source"], _("the program"))
    result: object
    if "problem" in work:
        result = check(work["problem"], program)
    elif "reference" in work:
        path = Path(tempfile.mkdtemp(), "reference.py")
        path.write_text(work["reference"], encoding="utf-8", errors="replace")
        result = stress(program, against=path, like=[f"{text}\n" for text in work["samples"]])
    else:
        result = _run_cell(work["source"], work["earlier"])
    if isinstance(result, Feedback) and result.failure and (excuse := limits.excuse(result.failure)):
        raise UsageError(excuse)
    if result is not None:
        if hasattr(result, "passed"):  # The search for the line may be stopped, and the verdict must count.
            shell.post({"type": "verdict", "passed": result.passed})
        shell.display(result)


def _run_cell(source: str, earlier: list[str]) -> object:
    """The value of the cell's last line. Each run starts with nothing but the definitions that it needs."""
    first, _newline, rest = source.lstrip("\n").partition("\n")
    name, _space, options = first.removeprefix("%%").partition(" ")
    if first.startswith("%%") and name in MAGICS:
        return MAGICS[name](options, rest)
    filename = _filename(source)
    body = ast.parse(source, filename).body
    sys.modules["__main__"] = main = ModuleType("__main__")
    sys.setrecursionlimit(1000)
    namespace, shown = vars(main), (shell.post, shell.widgets)
    namespace["display"] = shell.display
    shell.post, shell.widgets = lambda message: None, []
    try:
        for statement in needed_by(source, earlier):
            # If the cell really needs what fails here, it says so itself, with a NameError.
            with suppress(Exception):
                code = compile(ast.Module([statement.node], []), _filename(statement.source), "exec")
                exec(code, namespace)
    finally:
        shell.post, shell.widgets = shown
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), filename, "exec"), namespace)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), filename, "eval"), namespace)


def _filename(source: str) -> str:
    """A name under which `inspect` finds the cell's text."""
    name = f"cell-{zlib.crc32(source.encode(errors='replace')):08x}.py"
    linecache.cache[name] = len(source), None, [f"{line}\n" for line in source.split("\n")], name
    _filenames.add(name)
    return name


@contextmanager
def _guarded(post: Callable[[Message], None]) -> Iterator[None]:
    """Time the code of a cell, show what it prints, and put whatever ends it into words."""
    printer, sys.stdin = _Printer(), io.StringIO()
    watch = stopwatch.Stopwatch(CELL_KEY, _filenames, CELL_SECONDS, own_only=True)
    try:
        with redirect_stdout(printer), redirect_stderr(printer), watch:
            watch.start()
            yield
    except BaseException as error:
        if watch.passed_limit or not isinstance(error, KeyboardInterrupt | stopwatch.Overrun):
            post({"type": "error", "text": _explained(error)})
        execution.free_traceback(error)


def _error_of(outcome: Outcome) -> BaseException:
    if outcome.failure:
        return RecursionError(outcome.failure.message)
    return MemoryError() if outcome.ending == "memory" else stopwatch.Overrun()


def _explained(error: BaseException) -> str:
    if isinstance(error, UsageError | ProblemError | ProgramError | SampleError):
        return str(error)
    kind, message, frames = execution.describe(error, list(_filenames))
    lines = [
        _("line {line}: {code}").format(line=line, code=linecache.getline(filename, line).strip())
        for filename, line, _function in dict.fromkeys(frames)
    ]
    if isinstance(error, stopwatch.Overrun):
        lines.append(_("The cell was stopped, because it ran for too long. Has every loop a way out?"))
    elif missing := limits.what_is_missing(kind, message):
        lines.append(missing)
    elif isinstance(error, OverflowError) and not frames:  # A browser's Python has 32 bits.
        lines.append(_("These numbers are too large for the checker in a browser. Use Jupyter."))
    else:
        lines.append(f"{kind}: {message}" if message else kind)
    return "\n".join(lines)


class _Printer(io.TextIOBase):
    def __init__(self) -> None:
        self._room = MOST_PRINTED

    def write(self, text: Any) -> int:
        if self._room > 0:
            is_cut = len(text) >= self._room
            rest = "\n" + _("The rest of the output is not shown.") if is_cut else ""
            shell.post({"type": "printed", "text": text[: self._room] + rest})
            self._room -= len(text)
        return len(text)
