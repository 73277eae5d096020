"""Write down what each line of a program reads and changes. A runner loads this file by its path.

It imports only the standard library and knows nothing about grids. Each line of the log is a JSON list of
records:

    ["scope", number, file, function, parameters, globals, is generator]    a function is first met
    ["call", line, changes, scope]     ["line", line, changes]     ["return", line, changes, value]
    ["leave"]         the innermost call yields, or an exception ends it
    ["next", line]    this line is about to run
    ["cut"]           the program went on, but the recording did not

Scope 0 holds the global variables. Containers are numbered too. A change is one of these:

    ["set", scope, name, value]    ["bind", scope, name, container]    ["unset", scope, name]
    ["new", container, type, items]    ["forget", container]    ["splice", container, start, gone, items]
    ["put", container, path, value]    ["drop", container, key]    ["print", text]
    ["read" or "write", container, site, key]    ["take", container, "front", "back", "least" or "any"]
"""

import dis
import heapq
import json
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import compress, count, filterfalse, islice
from operator import ne
from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any, TextIO

MOST_ITEMS = 20_000
LONGEST_ROW = 128
BATCH = 400
NUMBERS = frozenset({bool, int, float, type(None)})
SEQUENCES = (list, tuple, deque, bytearray, bytes)
QUEUES = {"Queue": "front", "LifoQueue": "back", "PriorityQueue": "least"}
OPERATIONS = ("BINARY_SUBSCR", "BINARY_OP", "STORE_SUBSCR", "DELETE_SUBSCR", "CONTAINS_OP", "CALL")
IS_FUNCTION, IS_GENERATOR = 0x1, 0x20 | 0x80 | 0x200  # flags of a code object; `inspect` is slow to import
IS_SWITCH_CHEAP = sys.version_info < (3, 12)
"""Later versions rewrite a function's code whenever the tracing of instructions is switched on or off."""
Change = list[Any]


class LogFull(BaseException):
    """Ends a run that is too long to record."""


class Described:
    """Stands in for an object, so that comparing it with its copy calls none of the learner's methods."""

    def __init__(self, name: str, fields: dict[str, Any] | None = None) -> None:
        self.name, self.fields = name, fields

    def __eq__(self, other: object) -> bool:
        return type(other) is Described and (self.name, self.fields) == (other.name, other.fields)

    def __hash__(self) -> int:
        return hash((self.name, *(item for item in (self.fields or {}).values() if type(item) is int)))


def attributes(value: Any) -> dict[str, Any]:
    """The attributes of an object, also of one with `__slots__`."""
    is_standard = type(value).__module__.partition(".")[0] in sys.stdlib_module_names
    if callable(value) or (is_standard and type(value) is not SimpleNamespace):
        return {}
    state = object.__getstate__(value)
    own, slots = state if isinstance(state, tuple) else (state, {})
    return {name: item for name, item in {**(own or {}), **slots}.items() if not name.startswith("_")}


def contents(value: Any, most: int = MOST_ITEMS) -> Any:
    """A container's items as a list, a set or a dictionary, or None for anything else. A huge one is cut."""
    kind = type(value)
    if kind is deque and len(value) <= most:
        value = list(value)
    elif kind is not list:
        if kind.__module__ == "queue" and kind.__name__ in QUEUES:
            value = value.queue
        elif kind.__name__ == "ndarray" and value.ndim:
            return value[(slice(LONGEST_ROW if value.ndim > 1 else most),) * value.ndim].tolist()
        if isinstance(value, dict):
            return value if len(value) <= most else dict(islice(value.items(), most))
        if isinstance(value, set | frozenset):
            return value if len(value) <= most else set(islice(value, most))
        if not isinstance(value, SEQUENCES):
            return None
        value = list(islice(value, most))
    if value and type(value[-1]) is list and len(value[-1]) > LONGEST_ROW:
        return [row[:LONGEST_ROW] if type(row) is list else row for row in value[:LONGEST_ROW]]
    return value if len(value) <= most else value[:most]


def snapshot(value: Any, depth: int = 3) -> Any:
    """A copy of the value as plain data."""
    kind = type(value)
    if kind in NUMBERS:
        is_huge = kind is int and value.bit_length() > 200
        return Described("≥ 2**200" if value > 0 else "≤ -2**200") if is_huge else value
    if kind is str:
        return value[:LONGEST_ROW]
    if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return snapshot(value.item(), 0)
    if not depth or kind is range:
        return Described(repr(value) if kind is range else f"<{kind.__name__}>")
    items = contents(value, LONGEST_ROW)
    if items is None:
        fields = {name: snapshot(item, min(depth - 1, 1)) for name, item in attributes(value).items()}
        return Described(kind.__name__, fields) if fields else snapshot(value, 0)
    if isinstance(items, dict):
        return {snapshot_key(key): snapshot(item, depth - 1) for key, item in items.items()}
    if not isinstance(items, list):
        return frozenset(map(snapshot_key, items))
    copies = [snapshot(item, depth - 1) for item in items]
    return tuple(copies) if isinstance(value, tuple) else copies


def snapshot_key(key: Any) -> Any:
    """A copy of a dictionary's key that can still be hashed."""
    if isinstance(key, tuple):
        return tuple(map(snapshot_key, key[:LONGEST_ROW]))
    copy = snapshot(key, 1)
    return snapshot(key, 0) if isinstance(copy, list | dict) else copy


def encoded(value: Any) -> Any:
    """A snapshot as JSON can carry it."""
    kind = type(value)
    if kind is list:
        return value[:] if NUMBERS.issuperset(map(type, value)) else list(map(encoded, value))
    if kind is tuple or kind is frozenset:
        return {kind.__name__: encoded(list(value))}
    if kind is dict:
        return {"dict": [[encoded(key), encoded(item)] for key, item in value.items()]}
    return {"object": [value.name, encoded(value.fields)]} if kind is Described else value


def written(value: Any) -> Any:
    """A value as the log holds it."""
    return value if type(value) is int and value.bit_length() < 64 else encoded(snapshot(value))


def splice(old: list[Any], new: list[Any]) -> tuple[int, int, list[Any]]:
    """The edit that turns one list into the other: where, how many items go, and the items that come."""
    growth, shorter = len(new) - len(old), min(len(old), len(new))
    if growth < 0 and old[-growth:] == new:
        return 0, -growth, []
    if old[:shorter] == new[:shorter]:
        return shorter, len(old) - shorter, new[shorter:]
    start = next(compress(count(), map(ne, old, new)), shorter)
    kept = next(compress(count(), map(ne, reversed(old[start:]), reversed(new[start:]))), shorter - start)
    return start, len(old) - start - kept, new[start : len(new) - kept]


class Container:
    """A container of the program's, with a copy of what it last held. A set is kept as a dictionary."""

    def __init__(self, value: Any, number: int) -> None:
        self.value, self.number, self.holders = value, number, 0
        items = contents(value)
        self.is_set = not isinstance(items, list | dict)
        self.copy: Any = list(map(snapshot, items)) if isinstance(items, list) else {}
        self.notice([])

    def notice(self, changes: list[Change]) -> None:
        """Bring the copy up to date, and add the changes that this took."""
        items = contents(self.value)
        try:
            if (self.copy.keys() if self.is_set else self.copy) != items:
                self._update(items, changes)
        except (ValueError, AttributeError, TypeError):  # An array, or a careless __eq__, cannot be compared.
            if isinstance(items, dict):
                self._update({key: snapshot(item) for key, item in items.items()}, changes)
            else:
                self._update(list(map(snapshot if type(items) is list else snapshot_key, items)), changes)

    def _update(self, items: Any, changes: list[Change]) -> None:
        if type(self.copy) is dict:
            self._update_keys(dict.fromkeys(items, True) if self.is_set else items, changes)
        elif len(items) == len(self.copy):
            self._update_items(self.copy, items, [], changes)
        else:
            start, gone, added = splice(self.copy, items)
            self.copy[start : start + gone] = added = list(map(snapshot, added))
            changes.append(["splice", self.number, start, gone, encoded(added)])

    def _update_items(
        self, copy: list[Any], items: list[Any], path: list[int], changes: list[Change]
    ) -> None:
        for index in list(compress(count(), map(ne, copy, items))):
            old, item = copy[index], items[index]
            if type(old) is type(item) is list and len(old) == len(item):
                self._update_items(old, item, [*path, index], changes)
            elif (new := snapshot(item, 3 - len(path))) != old:
                copy[index] = new
                changes.append(["put", self.number, [*path, index], encoded(new)])

    def _update_keys(self, items: dict[Any, Any], changes: list[Change]) -> None:
        differing = filterfalse(self.copy.items().__contains__, items.items())
        fresh = {snapshot_key(key): snapshot(item) for key, item in differing}
        for key in self.copy.keys() - items.keys() - fresh.keys():
            del self.copy[key]
            changes.append(["drop", self.number, encoded(key)])
        for key, item in filterfalse(self.copy.items().__contains__, fresh.items()):
            self.copy[key] = item
            changes.append(["put", self.number, [encoded(key)], encoded(item)])


class Scope:
    """The variables of one function, as its innermost call last had them."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.known: dict[str, Any] = {}
        self.objects: set[str] = set()
        self.containers: dict[str, Container] = {}
        """The last container that each variable held. It is watched even after the call has ended."""


class Code:
    """What the recorder needs to know of one function's code, or of a program's top level."""

    def __init__(self, code: CodeType, number: int, options: dict[str, Any]) -> None:
        self.raw, self.scope = code, Scope(number)  # It keeps the code alive, so the id stays its own.
        self.statements = dict(options["statements"].get(code.co_filename, ()))
        sites = {tuple(span): (site, text) for site, span, text in options["sites"].get(code.co_filename, ())}
        self.probes: dict[int, tuple[int, str, CodeType]] = {}
        """For each instruction that may use a container: its site, its name, and how to find its operands."""
        self.probed_lines: set[int | None] = set()
        """Only there is each instruction traced, which is slow."""
        names = {}
        self.returns, self.imports = set(), set()
        """The instructions that return, and the lines that have an `import *`."""
        for instruction in dis.get_instructions(code):
            name, span = instruction.opname, tuple(instruction.positions or ())
            if name in OPERATIONS and span in sites:
                site, text = sites[span]
                self.probes[instruction.offset] = site, name, compile(text, "<probe>", "eval")
                self.probed_lines.add(span[0])
            elif name.endswith("_GLOBAL"):
                names[instruction.argval] = True
            elif name.startswith("RETURN_"):
                self.returns.add(instruction.offset)
            elif instruction.argval == ("*",):
                self.imports.add(span[0])
        self.globals = list(names)


class Call:
    """One call of a learner's function, or a program's top level."""

    def __init__(self, frame: FrameType, code: Code) -> None:
        self.frame, self.code = frame, code
        self.line = 0
        self.is_shown = False
        """Whether the running line has had its step already, because it made a call."""


class Recorder:
    """Turns the interpreter's trace events into the log."""

    def __init__(self, filenames: Collection[str], log: TextIO, options: dict[str, Any]) -> None:
        self.filenames, self.log, self.options = filenames, log, options
        self.codes: dict[int, Code] = {}
        self.globals = Scope(0)
        self.calls: list[Call] = []
        self.containers: dict[int, Container] = {}
        self.numbers = count()
        self.records: list[list[Any]] = []
        self.pending: list[Change] = []
        self.lines_met: set[int] = set()
        self.is_on_new_line = False
        self.steps = self.characters = 0

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Callable[..., Any] | None:
        raw = frame.f_code
        is_function = raw.co_flags & IS_FUNCTION and not raw.co_name.startswith("<")
        if raw.co_filename not in self.filenames or not (is_function or raw.co_name == "<module>"):
            return None
        if self.calls:
            self.end_line(self.calls[-1])
        if id(raw) not in self.codes:
            code = self.codes[id(raw)] = Code(raw, len(self.codes) + 1, self.options)
            parameters = raw.co_varnames[: raw.co_argcount + raw.co_kwonlyargcount]
            details = raw.co_filename, raw.co_name, parameters, code.globals, raw.co_flags & IS_GENERATOR
            self.records.append(["scope", code.scope.number, *details])
        call = Call(frame, self.codes[id(raw)])
        if raw.co_flags & IS_GENERATOR:
            call.line, call.is_shown = frame.f_lineno, True
        self.records.append(["call", frame.f_lineno, self.changes(call), call.code.scope.number])
        self.calls.append(call)
        frame.f_trace = self.tracer(call)  # Python 3.13 traces instructions only if this is set first.
        frame.f_trace_opcodes = bool(call.code.probes)
        return frame.f_trace

    def tracer(self, call: Call) -> Callable[[FrameType, str, Any], None]:
        """The trace function of one call. It runs for most instructions, so all that it needs is at hand."""
        probes, statements, probed_lines = call.code.probes, call.code.statements, call.code.probed_lines

        def on_event(frame: FrameType, event: str, argument: Any) -> None:
            if event == "opcode":
                if frame.f_lasti in probes:
                    try:
                        self.probe(frame, *probes[frame.f_lasti])
                    except Exception:  # The program is about to meet the same error.
                        return
            elif event == "line":
                line = frame.f_lineno
                if statements.get(line) != call.line:
                    self.end_line(call)
                    self.begin_line(call, line)
                if IS_SWITCH_CHEAP:
                    frame.f_trace_opcodes = line in probed_lines
            elif event == "return":
                self.end_call(call, argument)

        return on_event

    def end_call(self, call: Call, value: Any) -> None:
        if call.frame.f_lasti in call.code.returns and call.line:
            self.records.append(["return", call.line, self.changes(call), written(value)])
        else:
            self.end_line(call)
            self.records.append(["leave"])
        del self.calls.pop().frame  # The frame holds this call, and the two would keep each other alive.

    def begin_line(self, call: Call, line: int) -> None:
        call.line, call.is_shown = call.code.statements.get(line, line), False
        # A line that hangs most likely does so on its first run, and the log must then end with it.
        was_on_new_line, self.is_on_new_line = self.is_on_new_line, line not in self.lines_met
        if self.is_on_new_line:
            self.lines_met.add(line)
            self.records.append(["next", call.line])
        if self.is_on_new_line or was_on_new_line or len(self.records) >= BATCH:
            self.flush()
            if self.steps >= self.options["steps"] or self.characters >= self.options["characters"]:
                raise LogFull

    def end_line(self, call: Call) -> None:
        if call.line and ((changes := self.changes(call)) or not call.is_shown):
            self.records.append(["line", call.line, changes])
        call.is_shown = True

    def probe(self, frame: FrameType, site: int, operation: str, operands: CodeType) -> None:
        """Note what an instruction is about to do to a container. Finding its operands changes nothing."""
        subject, *keys = eval(operands, frame.f_globals, frame.f_locals)
        action = "write" if operation == "STORE_SUBSCR" else "read"
        if operation == "CALL":
            method = "heappop" if subject is heapq.heappop else subject.__name__
            subject = keys.pop() if method == "heappop" else subject.__self__
        else:
            method = "pop" if operation == "DELETE_SUBSCR" else ""
        if container := self.containers.get(id(subject)):
            if end := end_taken(subject, method, keys):
                self.pending.append(["take", container.number, end])
            elif keys and method in ("", "get"):
                self.pending.append([action, container.number, site, [*map(written, keys)]])

    def changes(self, call: Call) -> list[Change]:
        changes, self.pending = self.pending, []
        frame, names = call.frame, call.frame.f_globals
        for container in self.containers.values():
            container.notice(changes)
        if not frame.f_code.co_flags & IS_FUNCTION:
            if call.line in call.code.imports:  # What `from sys import *` brings is not the program's data.
                self.globals.known = names | self.globals.known
            self.follow(self.globals, names, changes, is_whole=True)
            return changes
        self.follow(call.code.scope, frame.f_locals, changes, is_whole=True)
        known = self.globals.known
        for name in call.code.globals:
            if self.globals.objects or known.get(name, known) is not names.get(name, known):
                used = {name: names[name] for name in call.code.globals if name in names}
                self.follow(self.globals, used, changes, is_whole=False)
                break
        return changes

    def follow(self, scope: Scope, variables: dict[str, Any], changes: list[Change], is_whole: bool) -> None:
        known = scope.known
        for name, value in variables.items():
            if known.get(name, known) is not value:
                self.bind(scope, name, value, changes)
        if scope.objects:
            owners = sorted(scope.objects.intersection(variables))
            fields = {
                f"{own}.{name}": item for own in owners for name, item in attributes(known[own]).items()
            }
            for name, value in fields.items():
                if known.get(name, known) is not value:
                    self.bind(scope, name, value, changes)
            variables = {**variables, **fields}
        if is_whole and len(known) > len(variables):
            for name in sorted(known.keys() - variables.keys()):
                del known[name]
                changes.append(["unset", scope.number, name])

    def bind(self, scope: Scope, name: str, value: Any, changes: list[Change]) -> None:
        was_known = name in scope.known
        scope.known[name] = value
        before = scope.containers.pop(name, None)
        kind = type(value)
        if kind in NUMBERS or kind is str or (kind is tuple and NUMBERS.issuperset(map(type, value))):
            if name[:2] != "__":
                changes.append(["set", scope.number, name, written(value)])
        elif name.startswith("__") or callable(value) or isinstance(value, ModuleType):
            changes += [["unset", scope.number, name]] * was_known
        elif id(value) in self.containers or contents(value, 1) is not None:
            if id(value) not in self.containers:  # It keeps the value alive, so the id stays its own.
                new = self.containers[id(value)] = Container(value, next(self.numbers))
                changes.append(["new", new.number, "set" if new.is_set else kind.__name__, encoded(new.copy)])
            container = scope.containers[name] = self.containers[id(value)]
            container.holders += 1
            changes.append(["bind", scope.number, name, container.number])
        else:
            changes.append(["set", scope.number, name, encoded(snapshot(value, 0))])
            scope.objects.update([name] * ("." not in name))
        if before:
            before.holders -= 1
            if not before.holders:
                del self.containers[id(before.value)]
                changes.append(["forget", before.number])

    def flush(self) -> None:
        text = json.dumps(self.records, separators=(",", ":"), check_circular=False)
        self.steps += len(self.records)
        self.characters += len(text)
        self.records = []
        self.log.write(text + "\n")
        self.log.flush()


def end_taken(container: Any, method: str, arguments: list[Any]) -> str | None:
    """Where this method takes an item out of the container, if it does."""
    if method in ("get", "get_nowait"):
        return QUEUES.get(type(container).__name__)
    if method != "pop" or isinstance(container, dict):
        return {"popleft": "front", "heappop": "least"}.get(method)
    ends = {} if isinstance(container, set) else {(): "back", (-1,): "back", (0,): "front"}
    return ends.get(tuple(arguments), "any")


class Echo:
    """Standard output, which also tells the recorder what is printed and when."""

    def __init__(self, stream: TextIO, recorder: Recorder) -> None:
        self.stream, self.recorder = stream, recorder

    def write(self, text: str) -> int:
        written = self.stream.write(text)
        if len(self.recorder.pending) < MOST_ITEMS:
            self.recorder.pending.append(["print", text[:MOST_ITEMS]])
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def watch(filenames: Collection[str], log: TextIO, options: dict[str, Any]) -> Iterator[None]:
    """Record the code from these files while the block runs. With no steps allowed, it runs unwatched."""
    if not options["steps"]:
        yield
        return
    recorder = Recorder(filenames, log, options)
    echo: Any = Echo(sys.stdout, recorder)
    with redirect_stdout(echo):
        sys._getframe().f_trace_opcodes = True  # Python 3.12 traces instructions only if asked beforehand.
        sys.settrace(recorder.on_call)
        try:
            yield
        finally:
            # Python stops tracing when the recorder raises: the log is full, or the calls are too deep.
            recorder.records += [["cut"]] * (sys.gettrace() != recorder.on_call)
            sys.settrace(None)
            recorder.flush()
