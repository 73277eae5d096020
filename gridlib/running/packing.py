"""Pack a function for another process: as it is, and as a text that can be changed."""

import ast
import dataclasses
import functools
import inspect
import io
import linecache
import marshal
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from gridlib.running.statements import Statement


class Listing(NamedTuple):
    """The definitions of a function, of its helpers and of its constants, as one text."""

    source: str
    places: tuple[tuple[str, int], ...]
    pickled: bytes
    """The other global variables that the text uses."""


def pack(function: Callable[..., object]) -> tuple[bytes, dict[str, str]]:
    """The pickled function, and the text of each file or notebook cell that its code comes from."""
    with ExitStack() as cleanup:
        # By reference, the function's module would keep its globals from one run to the next.
        if module := sys.modules.get(getattr(function, "__module__", "")):
            cloudpickle.register_pickle_by_value(module)
            cleanup.callback(cloudpickle.unregister_pickle_by_value, module)
        pickled, filenames = _pickle(function)
    return pickled, {filename: "".join(linecache.getlines(filename)) for filename in sorted(filenames)}


def listing(function: Callable[..., object]) -> Listing | None:
    """None if some of the code is no plain `def`, or if one name has two meanings."""
    root = _own_function(function, getattr(function, "__name__", ""), function)
    if root is None:
        return None
    waiting, meanings, others = [root], {root.__name__: function}, {}
    statements: dict[tuple[str, int], ast.stmt] = {}
    for current in waiting:
        filename = current.__code__.co_filename
        text = "".join(linecache.getlines(filename))
        definition = _definition(_parse(text), current.__code__)
        if definition is None or _rebinds_outer_variables(current, definition):
            return None
        statements[filename, current.__code__.co_firstlineno] = definition
        for name, value in _outer_variables(current, definition).items():
            if name in meanings:
                if meanings[name] is not value and repr(meanings[name]) != repr(value):
                    return None
            elif helper := _own_function(value, name, root):
                waiting.append(helper)
            elif constant := _assignment(_parse(text), name, value):
                statements[filename, constant.lineno] = constant
            else:
                others[name] = value
            meanings[name] = value
    pickled, holds_code = _pickle(others)
    module = root.__module__
    if holds_code or any(getattr(value, "__module__", None) == module for value in others.values()):
        return None
    return Listing(*_joined(statements), pickled)


def _joined(statements: dict[tuple[str, int], ast.stmt]) -> tuple[str, tuple[tuple[str, int], ...]]:
    """Constants come first, and helpers before their users, in case they are decorators or defaults."""
    lines, places = [], []
    ordered = sorted(statements.items(), key=lambda item: not isinstance(item[1], ast.FunctionDef))[::-1]
    for (filename, first), statement in ordered:
        for number in range(first, (statement.end_lineno or first) + 1):
            line = linecache.getline(filename, number).rstrip("\n")
            lines.append(line[statement.col_offset :] if line[: statement.col_offset].isspace() else line)
            places.append((filename, number))
    return "\n".join(lines) + "\n", tuple(places)


def _own_function(value: Any, name: str, root: Any) -> FunctionType | None:
    """The function behind a name, if it was defined under that name and by the same author."""
    function = value.__wrapped__ if isinstance(value, functools._lru_cache_wrapper) else value
    if not inspect.isfunction(function) or function.__code__.co_name != name:
        return None
    return (
        function if str(function.__module__).split(".")[:2] == str(root.__module__).split(".")[:2] else None
    )


@functools.lru_cache(maxsize=32)
def _parse(text: str) -> ast.Module:
    with suppress(SyntaxError, ValueError):  # A notebook's cell may hold a magic.
        return ast.parse(text)
    return ast.Module([], [])


def _definition(tree: ast.Module, code: CodeType) -> ast.FunctionDef | None:
    nodes = tree.body if code.co_qualname == code.co_name else ast.walk(tree)
    named = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == code.co_name)
    return next((node for node in named if Statement(node).first_line == code.co_firstlineno), None)


def _rebinds_outer_variables(function: FunctionType, definition: ast.FunctionDef) -> bool:
    outer = function.__code__.co_freevars
    declared = (node.names for node in ast.walk(definition) if isinstance(node, ast.Nonlocal))
    return bool(outer) and any(name in outer for names in declared for name in names)


def _outer_variables(function: FunctionType, definition: ast.FunctionDef) -> dict[str, Any]:
    code = function.__code__
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    visible = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
    return {name: visible[name] for name in _outer_names(definition) if name in visible}


@functools.lru_cache(maxsize=128)
def _outer_names(definition: ast.FunctionDef) -> list[str]:
    return Statement(definition).names


def _assignment(tree: ast.Module, name: str, value: Any) -> ast.stmt | None:
    """The statement that gives the name a literal, if that is still its value."""
    for node in tree.body:
        if isinstance(node, ast.Assign) and [ast.unparse(target) for target in node.targets] == [name]:
            with suppress(ValueError, TypeError):
                literal = ast.literal_eval(node.value)
                if type(literal) is type(value) and literal == value:
                    return node
    return None


def _pickle(value: object) -> tuple[bytes, set[str]]:
    """The pickle, and the files of the code that is in it."""
    packed = io.BytesIO()
    pickler = _Pickler(packed)
    pickler.dump(value)
    return packed.getvalue(), pickler.filenames


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.filenames: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            self.filenames.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)  # cloudpickle would drop the file name.
        if isinstance(value, functools._lru_cache_wrapper):  # It is pickled by a name that the child lacks.
            return functools.cache, (value.__wrapped__,)
        if type(value).__module__ == "IPython.core.autocall":  # These are a notebook's exit and quit.
            return getattr, (sys, "exit")
        return super().reducer_override(value)


def fingerprint(value: Any, seen: tuple[int, ...] = ()) -> str:
    """A text that is the same in every process, and that changes with the value and with the code in it."""
    if id(value) in seen or isinstance(value, ModuleType | type):
        return ""
    parts: Iterable[Any]
    if isinstance(value, CodeType):
        parts = [value.co_code, value.co_names, value.co_consts]
    elif isinstance(value, FunctionType):
        codes = [value.__code__]
        for code in codes:
            codes += filter(inspect.iscode, code.co_consts)
        is_library = str(value.__module__).partition(".")[0] in ("gridlib", "numpy", *sys.stdlib_module_names)
        used = [] if is_library else [value.__globals__.get(name) for code in codes for name in code.co_names]
        parts = [
            value.__code__,
            value.__defaults__,
            [cell.cell_contents for cell in value.__closure__ or ()],
            used,
        ]
    elif isinstance(value, set | frozenset):
        parts = sorted(map(repr, value))
    elif isinstance(value, list | tuple | dict):
        parts = value.items() if isinstance(value, dict) else value
    elif dataclasses.is_dataclass(value):
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif " at 0x" in repr(value) and not isinstance(value, str):
        parts = [getattr(value, "__dict__", None)]
    else:
        return repr(value)
    return f"({','.join(fingerprint(part, (*seen, id(value))) for part in parts)})"
