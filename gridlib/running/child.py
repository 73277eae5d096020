"""The program that runs in the child process. It is started by its path and imports nothing of gridlib.

Each request is run as if in a new interpreter: real standard streams, an empty namespace, and afterwards
every change to the interpreter undone. That makes a run cost a fraction of a millisecond, not twenty.
"""

import _thread
import atexit
import builtins
import gc
import json
import os
import pickle
import sys
import time
from _queue import SimpleQueue
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from types import ModuleType
from typing import Any

Message = dict[str, Any]
WORK = os.path.abspath(".")  # noqa: PTH100  (pathlib is slow to import)
FOLDER = WORK.removesuffix("work")
OWN_FRAMES = 3
FRAMES_KEPT = 12


def serve() -> None:
    requests: SimpleQueue[Message] = SimpleQueue()
    _thread.start_new_thread(listen, (os.dup(0), requests))
    with os.fdopen(os.dup(1), "w", encoding="ascii") as replies:
        gc.freeze()  # collections between runs then look only at what the run made
        while True:
            request = requests.get()
            with interpreter_restored(), standard_streams():
                reply = run(request)
            reply["is_tidy"] = _thread._count() <= 1 and reply["ending"] != "memory"
            print(encode(reply, request["longest_reply"]), file=replies, flush=True)


def listen(descriptor: int, requests: SimpleQueue[Message]) -> None:
    """Pass requests on. If the parent dies the pipe closes, and even an endless loop must then end."""
    with suppress(EOFError, pickle.UnpicklingError), os.fdopen(descriptor, "rb") as pipe:
        while True:
            requests.put(pickle.load(pipe))
    import shutil

    os.chdir(FOLDER + os.pardir)  # Windows will not delete a current folder
    shutil.rmtree(FOLDER, ignore_errors=True)
    os._exit(1)


def run(request: Message) -> Message:
    sys.path[:], sys.argv = request["path"], [request["name"]]
    sys.modules["__main__"] = main = ModuleType("__main__")
    main.__file__ = request["name"]
    is_function = "pickled" in request
    reply: Message = {"ending": "finished"}
    start = time.process_time()
    try:
        action: Callable[..., object]
        if is_function:
            action, arguments = pickle.loads(request["pickled"]), [request["grid"]]
        else:
            action, arguments = exec, [compiled(request["source"], request["name"]), vars(main)]
        sys.setrecursionlimit(request.get("recursion_limit", 1000) + OWN_FRAMES)
        start = time.process_time()
        with observed(request):
            reply["returned"] = action(*arguments)
        if request["observer"]:
            reply["returned_text"] = repr(reply["returned"])[:1000]
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        if status or is_function:
            reply = {"ending": "exited", "status": status}
    except MemoryError:
        reply = {"ending": "memory"}
    except BaseException as error:
        reply = {"ending": "raised", "failure": describe(error, request["filenames"])}
    finish_threads(reply, request["filenames"])
    if not is_function:
        atexit._run_exitfuncs()  # some fast-output recipes print only here
    reply["seconds"] = time.process_time() - start
    vars(main).clear()
    return reply


@cache
def compiled(source: str, name: str) -> Any:
    return compile(source, name, "exec", dont_inherit=True)


@cache
def observer_at(path: str) -> Any:
    from importlib.machinery import SourceFileLoader

    sys.modules["observer"] = module = ModuleType("observer")
    SourceFileLoader("observer", path).exec_module(module)
    return module


@contextmanager
def observed(request: Message) -> Iterator[None]:
    with open(FOLDER + "log", "w", encoding="utf-8") as log:  # noqa: PTH123
        watch: AbstractContextManager[object] = nullcontext()
        if request["observer"]:
            path, options = request["observer"]
            watch = observer_at(path).watch(request["filenames"], log, options)
        with watch:
            yield


thread_errors: list[BaseException] = []


def finish_threads(reply: Message, filenames: list[str]) -> None:
    """Wait as Python does at exit: running `main` in a thread is a common way to get a deep stack."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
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


def encode(reply: Message, longest: int) -> str:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else f"<{type(value).__name__}>"

    try:
        line = json.dumps(reply, default=plain)
    except (ValueError, TypeError, RecursionError):  # it holds itself, or has keys that JSON lacks
        line = json.dumps(reply | {"returned": f"<{type(reply['returned']).__name__}>"})
    return line if len(line) <= longest else json.dumps({"ending": "output", "is_tidy": False})


@contextmanager
def standard_streams() -> Iterator[None]:
    """Point descriptors 0, 1 and 2 at files, so that `open(0)` and `sys.stdin.buffer` work too."""
    streams = []
    for number, (name, mode) in enumerate([("input", "r"), ("output", "w"), ("complaints", "w")]):
        flags = os.O_RDONLY if mode == "r" else os.O_WRONLY | os.O_TRUNC
        descriptor = os.open(FOLDER + name, flags | getattr(os, "O_BINARY", 0))
        if descriptor != number:
            os.dup2(descriptor, number)
            os.close(descriptor)
        streams.append(os.fdopen(number, mode, encoding="utf-8", errors="replace", closefd=False))
    sys.stdin, sys.stdout, sys.stderr = streams
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    yield
    for stream in (sys.stdout, *streams):
        with suppress(Exception):
            stream.flush()


@contextmanager
def interpreter_restored() -> Iterator[None]:
    """Undo what a run does to the modules that it imports, and to the process."""
    saved = {module: vars(module).copy() for module in (builtins, sys)}
    environment = dict(os.environ)
    real_import = builtins.__import__

    def noting_import(name: str, namespace: Any = None, *others: Any, **options: Any) -> ModuleType:
        if name == "numba":  # the parent allows time for compiling
            os.close(os.open(FOLDER + "compiling", os.O_CREAT))
        module = real_import(name, namespace, *others, **options)
        if namespace and namespace.get("__name__") == "__main__" and module not in saved:
            saved[module] = vars(module).copy()
        if name == "threading":
            vars(module)["excepthook"] = lambda hook: thread_errors.append(hook.exc_value)
        return module

    vars(builtins)["__import__"] = noting_import
    yield
    for module, before in saved.items():
        now = module.__dict__
        now.update(before)
        for name in now.keys() - before.keys():
            if not isinstance(now[name], ModuleType):  # a submodule stays imported
                del now[name]
    sys.setrecursionlimit(1000)
    os.chdir(WORK)
    if os.environ != environment:
        os.environ.clear()
        os.environ.update(environment)
    gc.enable()
    gc.collect()  # a file left open on descriptor 0 must close now, not during the next run


if __name__ == "__main__":
    this_module = sys.modules["__main__"]  # runs replace that entry
    serve()
