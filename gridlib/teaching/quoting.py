"""Keep the parts of a lesson that quote the library in step with it. `gridlib tidy` calls this."""

import ast
import re
from typing import Any

from gridlib.course.exercises import fingerprint
from gridlib.problems import find_problem

_PROGRAM_TAG = "whole-program"
_SOLUTION = re.compile(r"(<!-- plain solution: (\S+) -->\s*```python\n).*?(```)", re.DOTALL)
_STARTER = re.compile(r'(exercise\(.*, (\w+), starter=)"\w*"')


def refresh(notebook: Any) -> None:
    """Rewrite, in place, each whole program, each quoted plain solution and each starter's fingerprint."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _SOLUTION.sub(
                lambda it: it[1] + find_problem(it[2]).plain_source + it[3], cell.source
            )
        elif _PROGRAM_TAG in cell.metadata.get("tags", ()):
            magic = cell.source.partition("\n")[0]
            cell.source = f"{magic}\n{find_problem(magic.split()[-1]).program.rstrip()}"
    refresh_starters(notebook)


def refresh_starters(notebook: Any) -> None:
    """Rewrite only the fingerprints, which change with a function's comments."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _STARTER.sub(
                lambda it: f'{it[1]}"{_fingerprint_of(it[2], it.string)}"', cell.source
            )


def _fingerprint_of(name: str, source: str) -> str:
    lines = source.splitlines()
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return fingerprint("\n".join(lines[node.lineno - 1 : node.end_lineno]))
    return ""
