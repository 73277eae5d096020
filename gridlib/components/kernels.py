"""Kernels: plain Python loops that Numba compiles, but only once that is worth the wait.

Loading Numba takes about half a second, and Python finishes a small grid long before that. So a kernel runs
as it is written until a large grid arrives, or until small ones have used up that half second between them.
From then on every kernel runs compiled. It is the same source either way.
"""

from collections.abc import Callable, Iterable
from time import thread_time
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_new_helpers: list[Callable[..., Any]] = []


class Kernel(Generic[Arguments, Result]):
    """A function that is interpreted or compiled, whichever should answer sooner."""

    patience = 0.5
    """Seconds of interpreting left, shared by all kernels. CPU time, since a busy machine slows Numba too."""

    def __init__(self, function: Callable[Arguments, Result], small: int) -> None:
        self.function = function
        self.small = small
        self.compiled: Callable[Arguments, Result] | None = None

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if Kernel.patience > 0 and np.size(arguments[0]) <= self.small:  # type: ignore[arg-type]
            started = thread_time()
            with np.errstate(over="ignore"):  # Words wrap around on purpose.
                result = self.function(*arguments, **keywords)
            Kernel.patience -= thread_time() - started
            return result
        if self.compiled is None:
            from gridlib.components.compiler import compile_kernel

            Kernel.patience = 0
            self.compiled = compile_kernel(self.function, _new_helpers)
        return self.compiled(*arguments, **keywords)


def kernel(*, small: int) -> Callable[[Callable[Arguments, Result]], Kernel[Arguments, Result]]:
    """Make a kernel. A first argument larger than `small` means a job that is worth loading Numba for."""
    return lambda function: Kernel(function, small)


def helper(function: Function) -> Function:
    """Let kernels call this function. It must be in the kernel's own file or in this package."""
    _new_helpers.append(function)
    return function


def at_once(count: Any) -> Iterable[Any]:
    """Like `range`, for a loop that has no branch and in which no round depends on another.

    Compiled, it is `range`. Interpreted, it gives all the indices as one array, and NumPy does the loop.

    >>> [index.tolist() for index in at_once(3)]
    [[0, 1, 2]]
    """
    return [np.arange(count, dtype=type(count))]
