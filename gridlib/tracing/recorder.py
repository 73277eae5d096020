"""Write down what each line of a program changes. The child process loads this file by its path.

It imports only the standard library and knows nothing about grids. Each line of the log is a JSON list of
events:

    ["call", line, changes, file, function]    ["line", line, changes]    ["return"]
    ["next", line]    the line that was about to run when the log was last written
    ["full"]          recording stopped here       ["abandoned"]    and the program never ended

A change is ["variable", name, value], ["print", text], or one of these about a numbered container:

    ["new", number, kind]    ["splice", number, start, how many go, those that come]
    ["put", number, key, value]    ["drop", number, key]
"""

import json
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, TextIO

MOST_ITEMS = 5000
LONGEST_ROW = 128
BATCH = 400
MUTABLE = (list, deque, set, dict, bytearray)
Change = list[Any]


def encoded(value: Any, depth: int = 3) -> Any:
    """The value as JSON can carry it. It never calls a method that the learner wrote."""
    kind = type(value)
    if kind is int:
        return value if value.bit_length() < 200 else {"text": "a huge number"}
    if kind is bool or kind is float or value is None:
        return value
    if kind is str:
        return value[:LONGEST_ROW]
    if depth and isinstance(value, (tuple, list, deque, set, frozenset, bytearray, bytes)):
        items = [encoded(item, depth - 1) for item in islice(value, LONGEST_ROW)]
        return {"tuple": items} if isinstance(value, tuple) else items
    if depth and kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return encoded(value.item(), depth - 1)
    return {"text": repr(value) if kind is range else f"<{kind.__name__}>"}


def is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray" and value.ndim > 0


def copied(value: Any, most: int = MOST_ITEMS, depth: int = 3) -> Any:
    """A copy that equals the container until it changes. Of a huge one, only the start is copied."""
    if is_array(value):
        return value[(slice(LONGEST_ROW),) * value.ndim].tolist()
    if not depth or not isinstance(value, MUTABLE):
        return value
    if isinstance(value, dict):
        return {key: copied(item, LONGEST_ROW, depth - 1) for key, item in islice(value.items(), most)}
    if isinstance(value, set):
        return set(islice(value, most))
    items: list[Any] = list(islice(value, most))
    if items and (isinstance(items[-1], MUTABLE) or is_array(items[-1])):
        rows = items[:LONGEST_ROW] if len(items[-1]) > LONGEST_ROW else items
        items = [copied(row, LONGEST_ROW, depth - 1) for row in rows]
    return deque(items) if isinstance(value, deque) else items


def splices(old: list[Any], new: list[Any]) -> list[tuple[int, int, list[Any]]]:
    """Edits that turn one list into the other: where, how many items go, and the items that come."""
    growth = len(new) - len(old)
    if growth == 0:
        pairs = enumerate(zip(old, new, strict=True))
        return [(index, 1, [item]) for index, (was, item) in pairs if was != item]
    if growth > 0 and new[: len(old)] == old:
        return [(len(old), 0, new[len(old) :])]
    if growth < 0 and old[-growth:] == new:
        return [(0, -growth, [])]
    if growth < 0 and old[:growth] == new:
        return [(len(new), -growth, [])]
    return [(0, len(old), new)]


class Container:
    """A list, deque, set, dictionary or array, with a copy of what it last held."""

    def __init__(self, value: Any, number: int) -> None:
        self.value, self.number = value, number
        self.kind = "dict" if isinstance(value, dict) else "set" if isinstance(value, set) else "list"
        self.copy: Any = {"dict": {}, "set": set(), "list": []}[self.kind]

    def notice(self, changes: list[Change]) -> None:
        try:
            if not is_array(self.value) and self.value == self.copy:
                return
        except ValueError:  # A list of arrays has no single answer to ==, but its copy has.
            pass
        old, new = self.copy, copied(self.value)
        self.copy = new
        if self.kind == "list":
            for start, gone, items in splices(list(old), list(new)):
                changes.append(["splice", self.number, start, gone, [encoded(item) for item in items]])
            return
        if self.kind == "set":
            dropped, put = old - new, dict.fromkeys(new - old, True)
        else:
            dropped = old.keys() - new.keys()
            put = {key: item for key, item in new.items() if key not in old or old[key] != item}
        changes.extend(["drop", self.number, encoded(key)] for key in dropped)
        changes.extend(["put", self.number, encoded(key), encoded(item)] for key, item in put.items())


class Call:
    """One call of a learner's function, or a program's top level."""

    def __init__(self, frame: FrameType, statements: dict[int, int]) -> None:
        self.statements = statements
        self.line = 0
        self.is_shown = False
        self.known: dict[str, Any] = {}
        self.containers: dict[str, Container] = {}
        names = () if frame.f_locals is frame.f_globals else frame.f_code.co_names
        self.globals = [name for name in names if is_data(frame.f_globals.get(name))]


def is_data(value: Any) -> bool:
    return not callable(value) and not isinstance(value, ModuleType)


class Recorder:
    """Turns the interpreter's trace events into the log."""

    def __init__(self, filenames: Collection[str], log: TextIO, options: dict[str, Any]) -> None:
        self.log, self.options = log, options
        self.statements = {name: dict(options["statements"].get(name, ())) for name in filenames}
        self.calls: list[Call] = []
        self.containers: dict[int, Container] = {}
        self.events: list[list[Any]] = []
        self.printed: list[Change] = []
        self.lines_met: set[int] = set()
        self.steps = self.characters = 0
        self.is_full = False

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        is_expression = code.co_name.startswith("<") and code.co_name != "<module>"
        if is_expression or code.co_filename not in self.statements:
            return None
        if self.calls and not self.calls[-1].is_shown:
            self.events.append(["line", self.calls[-1].line, []])
            self.calls[-1].is_shown = True
        call = Call(frame, self.statements[code.co_filename])
        changes = self.changes(call, frame)
        self.events.append(["call", frame.f_lineno, changes, code.co_filename, code.co_name])
        self.calls.append(call)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        call, line = self.calls[-1], frame.f_lineno
        if event == "exception" or (event == "line" and call.statements.get(line) == call.line):
            return self.on_line
        changes = self.changes(call, frame)
        if call.line and (changes or not call.is_shown):
            self.events.append(["line", call.line, changes])
        if event == "return":
            self.events.append(["return"])
            self.calls.pop()
            return None
        call.line, call.is_shown = call.statements.get(line, line), False
        # A line that never ends is most likely to hang the first time that it runs.
        if len(self.events) >= BATCH or line not in self.lines_met:
            self.lines_met.add(line)
            self.events.append(["next", call.line])
            self.flush()
            if self.steps >= self.options["steps"] or self.characters >= self.options["characters"]:
                self.stop()
        return self.on_line

    def changes(self, call: Call, frame: FrameType) -> list[Change]:
        changes, self.printed = self.printed, []
        known = call.known
        variables = [*frame.f_locals.items()]
        variables += [(name, frame.f_globals.get(name)) for name in call.globals]
        if "self" in known:
            variables += [(f"self.{name}", value) for name, value in attributes(known["self"])]
        for name, value in variables:
            if known.get(name, call) is not value:
                known[name] = value
                self.bind(call, name, value, changes)
        for container in call.containers.values():
            container.notice(changes)
        return changes

    def bind(self, call: Call, name: str, value: Any, changes: list[Change]) -> None:
        call.containers.pop(name, None)
        if name.startswith("__") or not is_data(value) or (value is None and name in call.globals):
            return
        if not isinstance(value, MUTABLE) and not is_array(value):
            changes.append(["variable", name, encoded(value)])
            return
        if id(value) not in self.containers:  # It keeps the value alive, so the id is never used again.
            new = self.containers[id(value)] = Container(value, len(self.containers))
            changes.append(["new", new.number, new.kind])
            new.notice(changes)
        call.containers[name] = self.containers[id(value)]
        changes.append(["variable", name, {"container": call.containers[name].number}])

    def flush(self) -> None:
        text = json.dumps(self.events, separators=(",", ":"))
        self.steps += len(self.events)
        self.characters += len(text)
        self.events = []
        self.log.write(text + "\n")
        self.log.flush()

    def stop(self) -> None:
        """Let the program run on unwatched for a moment, to learn whether it ends."""
        sys.settrace(None)
        self.is_full = True
        self.events.append(["full"])
        self.flush()
        threading.Thread(target=self.abandon, daemon=True).start()

    def abandon(self) -> None:
        deadline = time.process_time() + self.options["grace_seconds"]
        while self.is_full:
            if time.process_time() > deadline:
                self.events.append(["abandoned"])
                self.flush()
                os._exit(1)
            time.sleep(0.02)


def attributes(instance: Any) -> list[tuple[str, Any]]:
    return list(getattr(instance, "__dict__", {}).items())


class Echo:
    """Standard output, which also tells the recorder what is printed and when."""

    def __init__(self, stream: TextIO, recorder: Recorder) -> None:
        self.stream, self.recorder = stream, recorder

    def write(self, text: str) -> int:
        written = self.stream.write(text)
        if not self.recorder.is_full and len(self.recorder.printed) < MOST_ITEMS:
            self.recorder.printed.append(["print", text[:MOST_ITEMS]])
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def threads_in_turn() -> Iterator[None]:
    """Run a thread as a plain call. Programs start one only to get a deeper stack."""
    thread: Any = threading.Thread
    start, join = thread.start, thread.join
    thread.start = lambda self: start(self) if self.daemon else self.run()
    thread.join = lambda self, timeout=None: join(self, timeout) if self.daemon else None
    try:
        yield
    finally:
        thread.start, thread.join = start, join


@contextmanager
def watch(filenames: Collection[str], log: TextIO, options: dict[str, Any]) -> Iterator[None]:
    """Record the code from these files while the block runs."""
    recorder = Recorder(filenames, log, options)
    echo: Any = Echo(sys.stdout, recorder)
    with redirect_stdout(echo), threads_in_turn():
        sys.settrace(recorder.on_call)
        try:
            yield
            if recorder.calls and not recorder.is_full:  # A RecursionError, caught, has switched tracing off.
                recorder.events.append(["full"])
        finally:
            sys.settrace(None)
            recorder.is_full = False
            recorder.flush()
