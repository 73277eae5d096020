"""Code as it comes from a notebook."""

import linecache
import textwrap
from itertools import count

import pytest

from gridlib.running import Function

cell_numbers = count()


@pytest.fixture
def define():
    """Run text as a notebook runs a cell, and give its last function."""

    def last_function(text):
        name, text = f"<cell {next(cell_numbers)}>", textwrap.dedent(text).lstrip("\n")
        linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
        namespace = {"__name__": "a_notebook"}
        exec(compile(text, name, "exec"), namespace)
        return Function.of([value for value in namespace.values() if hasattr(value, "__code__")][-1])

    return last_function
