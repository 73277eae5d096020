"""Run one job in this interpreter, and undo what it changed. It imports nothing of gridlib.

Each job starts as if in a new interpreter. That makes a run cost a fraction of a millisecond, not twenty.
"""

import atexit
import builtins
import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, lru_cache
from itertools import repeat
from operator import length_hint
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any, TextIO

Message = dict[str, Any]
INFINITY = float("inf")
OWN_FRAMES = 4
FRAMES_KEPT = 12
# LeetCode imports all of each of these before a solution, in this order, and each but the last two by name.
LEETCODE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator "
    "io sys json builtins typing"
)
LEETCODE_RECURSION_LIMIT = 550_000

thread_errors: list[BaseException] = []


def execute(job: Message, ready: Callable[[], None], open_log: Callable[[], TextIO]) -> Message:
    """The fields of the job's outcome. `ready` is called when the code is loaded and its own time begins."""
    entry = job["entry"]
    sys.path[:], sys.argv = job["path"], [job["name"]]
    sys.modules["__main__"] = main = ModuleType("solution" if entry else "__main__")
    main.__file__ = job["name"]
    namespace = vars(main)
    reply: Message = {"ending": "finished"}
    counters: list[tuple[int, repeat[None]]] = []
    try:
        if "." in entry:
            namespace.update(leetcode_names())
        if job["source"] is None:
            namespace[entry] = pickle.loads(job["pickled"])
        elif job["pickled"]:
            namespace.update(pickle.loads(job["pickled"]))
        code, lines = compiled(job["source"] or "", job["name"], job["steps"] is not None)
        counters = [(line, repeat(None, job["steps"])) for line in lines]
        namespace.update((f"__step{index}__", pair[1].__next__) for index, pair in enumerate(counters))
        if highest := job["highest_recursion_limit"]:
            set_limit = sys.setrecursionlimit
            vars(sys)["setrecursionlimit"] = lambda limit: set_limit(min(limit, highest))
        sys.setrecursionlimit(
            LEETCODE_RECURSION_LIMIT if "." in entry else job["recursion_limit"] + OWN_FRAMES
        )
        calls = list(map(pickle.loads, job["calls"]))
        ready()
        with observed(job, open_log) if job["observer"] else nullcontext():
            if job["source"] is not None:
                exec(code, namespace)
            if entry:
                results = []
                for arguments in calls:
                    results.append(entry_of(entry, namespace)(*arguments))
                reply["returned"] = results if job["is_series"] else results[0]
        if job["observer"]:
            reply["returned_text"] = repr(reply.get("returned"))[:1000]
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        if not isinstance(stop.code, int | None):
            print(stop.code, file=sys.__stderr__)
        if status or entry:
            reply = {"ending": "exited", "status": status}
    except MemoryError as error:
        reply = {"ending": "memory", "is_spent": True}
        free_traceback(error)
    except BaseException as error:
        reply = {"ending": "raised", "failure": describe(error, job["filenames"])}
        free_traceback(error)
    finish_threads(reply, job["filenames"])
    if not entry:
        atexit._run_exitfuncs()  # Some recipes for fast output print only here.
    if counters:
        reply["steps"] = [(line, job["steps"] - length_hint(counter)) for line, counter in counters]
        if any(count == job["steps"] for _, count in reply["steps"]):
            reply["ending"] = "steps"
    namespace.clear()
    return reply


def entry_of(entry: str, namespace: dict[str, Any]) -> Any:
    name, _, method = entry.partition(".")
    if name not in namespace:
        raise NameError(f"name {name!r} is not defined")
    return getattr(namespace[name](), method) if method else namespace[name]


@cache
def leetcode_names() -> dict[str, Any]:
    modules = LEETCODE_MODULES.split()
    names: dict[str, Any] = {}
    exec(
        "".join(f"from {module} import *\n" for module in modules) + f"import {', '.join(modules[:-2])}",
        names,
    )
    del names["__builtins__"]
    return names


@lru_cache(maxsize=1024)
def compiled(source: str, name: str, counts_steps: bool) -> tuple[CodeType, list[int]]:
    """The code, and the line of each body whose starts it counts.

    A count that has run out raises at the very start of a body, so a `try` cannot keep a loop going.
    """
    if not counts_steps:
        return compile(source, name, "exec", dont_inherit=True), []
    import ast

    tree, lines = ast.parse(source, name), list[int]()
    waiting: list[Any] = list(tree.body)
    for node in waiting:
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            waiting += getattr(node, field, ())
        if isinstance(node, ast.For | ast.While | ast.If | ast.FunctionDef):
            place: Any = {"lineno": node.lineno, "col_offset": 0}
            counter = ast.Name(f"__step{len(lines)}__", ast.Load(), **place)
            node.body.insert(0, ast.Expr(ast.Call(counter, [], [], **place), **place))
            lines.append(node.lineno)
    return compile(tree, name, "exec", dont_inherit=True), lines


@cache
def observer_at(path: str) -> Any:
    from importlib.machinery import SourceFileLoader

    sys.modules["observer"] = module = ModuleType("observer")
    SourceFileLoader("observer", path).exec_module(module)
    return module


@contextmanager
def observed(job: Message, open_log: Callable[[], TextIO]) -> Iterator[None]:
    """An observer sees only one thread."""
    path, options = job["observer"]
    with threads_as_calls(), open_log() as log, observer_at(path).watch(job["filenames"], log, options):
        yield


@contextmanager
def threads_as_calls() -> Iterator[None]:
    """A new thread runs as a plain call. It is most often there only for a deep stack."""
    import threading

    thread: Any = threading.Thread
    start, join = thread.start, thread.join

    def is_plain(self: Any) -> bool:
        module = getattr(self._target, "__module__", None) or ""  # A built-in method has None there.
        return not self.daemon and not module.startswith("concurrent.")

    inline = set()
    thread.start = lambda self: (inline.add(self), self.run()) if is_plain(self) else start(self)  # type: ignore[func-returns-value]
    thread.join = lambda self, timeout=None: None if self in inline else join(self, timeout)
    try:
        yield
    finally:
        thread.start, thread.join = start, join


def finish_threads(reply: Message, filenames: list[str]) -> None:
    """Wait as Python does at exit: running `main` in a thread is a common way to get a deep stack."""
    threading: Any = sys.modules.get("threading")
    others = (
        [one for one in threading.enumerate() if one is not threading.current_thread()] if threading else []
    )
    if any(not thread.daemon for thread in others):
        for end_pools in threading._threading_atexits:  # Idle workers end only on this call, and for good.
            end_pools()
            reply["is_spent"] = True
    for thread in others:
        if not thread.daemon:
            thread.join()
    errors = [error for error in thread_errors if not isinstance(error, SystemExit)]
    thread_errors.clear()
    if errors and reply["ending"] == "finished":
        reply.update(ending="raised", failure=describe(errors[0], filenames))


def describe(error: BaseException, filenames: list[str]) -> tuple[str, str, list[tuple[str, int, str]]]:
    if isinstance(error, SyntaxError) and error.filename in filenames:
        return type(error).__name__, error.msg, [(error.filename, error.lineno or 1, "<module>")]
    frames = []
    link = error.__traceback__
    while link:
        code = link.tb_frame.f_code
        if code.co_filename in filenames:
            frames.append((code.co_filename, link.tb_lineno or code.co_firstlineno, code.co_name))
        link = link.tb_next
    return type(error).__name__, str(error)[:300], frames[:1] + frames[1:][-FRAMES_KEPT:]


def free_traceback(error: BaseException | None) -> None:
    """Free it link by link. Python would recurse, and a browser has too little stack for a long one."""
    links = []
    while error is not None and sys.platform == "emscripten":
        links.append(error.__traceback__)
        while link := links[-1]:
            links.append(link.tb_next)
            link.tb_next = None
        error.__traceback__, error = None, error.__context__
    while links:  # The innermost goes first, because each frame holds its caller.
        links.pop()


@contextmanager
def interpreter_restored(on_loading: Callable[[float], None]) -> Iterator[None]:
    """Undo what a run does to the modules that it imports, and to the environment.

    `on_loading` hears how long libraries have taken to load, which is infinite while one is loading.
    """
    saved = {module: vars(module).copy() for module in (builtins, sys)}
    variables = os.environ._data.copy()  # type: ignore[attr-defined]
    real_import, module_count = builtins.__import__, len(sys.modules)

    loaded_in = 0.0

    @contextmanager
    def loading() -> Iterator[None]:
        nonlocal loaded_in
        start, loaded_in = perf_counter() - loaded_in, INFINITY
        on_loading(loaded_in)
        try:
            yield
        finally:
            loaded_in = perf_counter() - start
            on_loading(loaded_in)

    def noting_import(name: str, namespace: Any = None, *others: Any, **options: Any) -> ModuleType:
        is_library = name not in sys.modules and name.partition(".")[0] not in sys.stdlib_module_names
        with loading() if is_library and loaded_in < INFINITY else nullcontext():
            module = real_import(name, namespace, *others, **options)
        if namespace and namespace.get("__name__") in ("__main__", "solution") and module not in saved:
            saved[module] = vars(module).copy()
        if name == "threading":
            vars(module)["excepthook"] = lambda hook: thread_errors.append(hook.exc_value)
        return module

    vars(builtins)["__import__"] = noting_import
    yield
    for module, before in saved.items():
        now = module.__dict__
        now.update(before)
        for name in now.keys() - before.keys() if len(now) > len(before) else ():
            if not isinstance(now[name], ModuleType):  # A submodule stays imported.
                del now[name]
    sys.setrecursionlimit(1000)
    os.environ._data.clear()  # type: ignore[attr-defined]
    os.environ._data.update(variables)  # type: ignore[attr-defined]
    gc.enable()
    gc.collect()  # A file that was left open on descriptor 0 must close now, and not during the next run.
    if len(sys.modules) != module_count:
        gc.freeze()  # Later collections then look only at what a run has made.
