"""Let a recursion through `sum`, `map` or `@cache` go as deep in a browser as it does on a computer.

Those are written in C, so each level of such a recursion takes room on the browser's own stack, which is full
after some hundreds. Calls from Python to Python take none. So here they have stand-ins in Python.
"""

import builtins
import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import module_from_spec
from sys import getrecursionlimit, setrecursionlimit
from types import FunctionType, GeneratorType, MethodType
from typing import Any

from gridlib.running.execution import leetcode_names

Call = Callable[..., Any]
SLOWDOWN = 3
"""How many times longer a program may take with the stand-ins."""
HIGHEST_RECURSION_LIMIT = 2**31 - 1


@contextmanager
def flat_calls() -> Iterator[None]:
    """A block in which the stand-ins have the places of the real functions."""
    places = [(vars(builtins), _BUILTINS), (leetcode_names(), _BUILTINS), (vars(functools), _caching())]
    real = [(names, {name: names[name] for name in stand_ins}) for names, stand_ins in places]
    for names, stand_ins in places:
        names.update(stand_ins)
    try:
        yield
    finally:
        for names, functions in real:
            names.update(functions)


def _uncounted(function: Call, frames: int) -> Call:
    """The function, with so many frames of stand-ins added to the recursion limit while it runs."""

    def call(*arguments: Any, **options: Any) -> Any:
        added = frames * (getrecursionlimit() + frames <= HIGHEST_RECURSION_LIMIT)
        setrecursionlimit(getrecursionlimit() + added)
        try:
            return function(*arguments, **options)
        finally:
            try:  # noqa: SIM105 (there may be no room for a call of Python)
                setrecursionlimit(getrecursionlimit() - added)
            except RecursionError:  # This very frame is beyond the lower limit.
                pass

    return call


def _reading(builtin: Call, ends: Callable[[Any], bool] | None = None) -> Call:
    """A stand-in that runs a generator itself, up to the item that `ends` it, and hands over a list."""

    def read(generator: Iterable[Any]) -> list[Any]:
        items = []
        for item in generator:
            items.append(item)
            if ends and ends(item):
                break
        return items

    uncounted = _uncounted(read, 3)

    def stand_in(*arguments: Any, **options: Any) -> Any:
        if arguments and isinstance(arguments[0], GeneratorType):
            return builtin(uncounted(arguments[0]), *arguments[1:], **options)
        return builtin(*arguments, **options)

    return stand_in


def _map(function: Call, *iterables: Iterable[Any], real: Call = map, **options: Any) -> Any:
    if not isinstance(function, FunctionType | MethodType):
        return real(function, *iterables, **options)
    call = _uncounted(function, 2)
    return (call(*arguments) for arguments in zip(*iterables, strict=options.get("strict", False)))


@functools.cache
def _caching() -> dict[str, Call]:
    """`functools` has a cache in Python too, which it uses where its part in C is missing."""
    assert functools.__spec__ and functools.__spec__.loader
    plain, in_c = module_from_spec(functools.__spec__), sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        functools.__spec__.loader.exec_module(plain)
    finally:
        sys.modules["_functools"] = in_c
    wrapper = plain._lru_cache_wrapper
    return {"_lru_cache_wrapper": lambda function, *options: wrapper(_uncounted(function, 2), *options)}


_BUILTINS = {
    **{builtin.__name__: _reading(builtin) for builtin in (sum, min, max, sorted)},
    "any": _reading(any, bool),
    "all": _reading(all, lambda item: not item),
    "map": _map,
}
