"""Keep the parts of a lesson that quote the library in step with it. `gridlib tidy` calls this."""

import ast
import re
from contextlib import suppress
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from gridlib.course.exercises import fingerprint
from gridlib.problems import find_problem

_PROGRAM_TAG = "whole-program"
_CHECK_CELL = re.compile(r"%%check +([^\s#]+).*")
_SOLUTION = re.compile(r"(<!-- plain solution: (\S+) -->\s*```python\n).*?(```)", re.DOTALL)
_STARTER = re.compile(r'(exercise\(.*, (\w+), starter=)"\w*"')


def refresh(notebook: Any) -> None:
    """Rewrite, in place, each whole program, each quoted plain solution and each starter's fingerprint."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _SOLUTION.sub(
                lambda it: it[1] + find_problem(it[2]).plain_source + it[3], cell.source
            )
        elif _PROGRAM_TAG in cell.metadata.get("tags", ()) and (magic := _CHECK_CELL.match(cell.source)):
            cell.source = f"{magic[0]}\n{find_problem(magic[1]).program.rstrip()}"
    refresh_starters(notebook)


def refresh_starters(notebook: Any) -> None:
    """Rewrite only the fingerprints, which change with a function's comments."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _STARTER.sub(
                lambda it: f'{it[1]}"{_fingerprint_of(it[2], it.string)}"', cell.source
            )


def _fingerprint_of(name: str, source: str) -> str:
    code = TransformerManager().transform_cell(source)
    with suppress(SyntaxError):  # Running the lesson reports this, with its cell.
        for node in ast.parse(code).body:
            if isinstance(node, ast.FunctionDef) and node.name == name:
                first = (node.decorator_list[0] if node.decorator_list else node).lineno
                return fingerprint("\n".join(code.splitlines()[first - 1 : node.end_lineno]))
    return ""
