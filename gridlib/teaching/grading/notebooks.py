"""Lift a student's answer out of a notebook, without running any of it."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from gridlib.course.lesson_cells import shipped_statements, statements
from gridlib.grids.text import decode
from gridlib.running import Script
from gridlib.running.programs import LARGEST_PROGRAM
from gridlib.running.statements import Statement

MOST_STATEMENTS = 5000
RECURSION_LIMIT = 3000
"""As in JupyterLab, whose completer raises it."""
SETTINGS = ("setrecursionlimit", "stack_size")
"""Calls that define nothing, and matter all the same."""
_CHECK_CELL = re.compile(r"\s*%%check +[\"']?([^#\n\"']+)[^\n]*\n?")
_CHECK_CALL = re.compile(r"\b(?:check|exercise)\(\s*[\"']([^\"'\n]+)[\"']")
_MAGIC = re.compile(r"^([ \t]*)(?:%%?|!)[A-Za-z].*", re.MULTILINE)
_UNREADABLE = SyntaxError, ValueError, RecursionError, MemoryError


def answer_in(content: bytes, name: str, is_the_problem: Callable[[str], bool]) -> tuple[Script, int] | None:
    """The last code that the notebook checks against the problem, and the number of the cell that does so.

    Code that is wholly the lessons' own does not count. The result is None if there is no other.

    Raises:
        ValueError: If the content is no notebook, or its code is too long.
    """
    try:
        cells = [
            "".join(cell["source"]).replace("\r\n", "\n") if cell["cell_type"] == "code" else ""
            for cell in json.loads(decode(content))["cells"]
        ]
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError(error) from None
    if sum(map(len, cells)) > LARGEST_PROGRAM:
        raise ValueError(name)
    with warnings.catch_warnings(action="ignore"):
        notebook = _Notebook(cells, name)
        if len(cells) + len(notebook.statements) > MOST_STATEMENTS:
            raise ValueError(name)
        answers = notebook.checked(is_the_problem)
        return next((pair for pair in answers if not _is_the_lessons_own(pair[0].source)), None)


@dataclass(frozen=True, eq=False)
class _Statement(Statement):
    text: str
    cell: int

    @cached_property
    def changed(self) -> set[str]:
        return self.changes()

    @property
    def is_always_needed(self) -> bool:
        match self.node:
            case ast.Expr(ast.Call(function)):
                return ast.unparse(function).endswith(SETTINGS)
            case ast.ImportFrom(module, [ast.alias("*")]):
                return not str(module).startswith("gridlib")
        return False


class _Notebook:
    def __init__(self, cells: list[str], name: str) -> None:
        self.cells, self.name = cells, name
        self.unreadable: set[int] = set()
        self.statements = [one for number, cell in enumerate(cells, 1) for one in self._parsed(cell, number)]

    def _parsed(self, cell: str, number: int) -> Iterator[_Statement]:
        if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(("%%time\n", "%%capture")):
            return
        for source in (cell, _MAGIC.sub(r"\1pass", cell)):
            with suppress(*_UNREADABLE):
                lines = source.encode().splitlines(keepends=True)
                yield from [_Statement(node, _text(lines, node), number) for node in ast.parse(source).body]
                return
        self.unreadable.add(number)

    def checked(self, is_the_problem: Callable[[str], bool]) -> Iterator[tuple[Script, int]]:
        """All the code that is checked against the problem, from the last cell to the first."""
        for number, cell in reversed(list(enumerate(self.cells, 1))):
            if magic := _CHECK_CELL.match(cell):
                if is_the_problem(magic[1].strip()):
                    # The magic stays as a comment, to keep the lines' numbers.
                    yield Script(cell.replace("%%check", "# %%check", 1), self.name), number
            elif number in self.unreadable and any(map(is_the_problem, _CHECK_CALL.findall(cell))):
                yield Script(cell, self.name), number
            for index, statement in reversed(list(enumerate(self.statements))):
                for problem, function in _checks(statement.node) if statement.cell == number else ():
                    if is_the_problem(self._text_of(problem, index)):
                        yield self._script(function, index), number

    def _text_of(self, node: ast.expr, place: int) -> str:
        """The value of a string, or of a name that was set to one."""
        if isinstance(node, ast.Name) and (givers := self._givers(node.id, place)):
            node = getattr(self.statements[givers[0]].node, "value", node)
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""

    def _script(self, function: ast.expr, place: int) -> Script:
        """The function, with just the statements that it needs, in their order."""
        entry = function.id if isinstance(function, ast.Name) else "checked_function"
        naming = [] if isinstance(function, ast.Name) else [f"{entry} = {ast.unparse(function)}"]
        if not naming and not self._givers(entry, place):
            # Its cell may have a syntax error, which says more.
            for cell in (self.cells[number - 1] for number in sorted(self.unreadable, reverse=True)):
                if f"def {entry}(" in cell:
                    return Script(cell, self.name, entry)
        kept = {index for index, one in enumerate(self.statements[:place]) if one.is_always_needed}
        needs = [(node.id, place) for node in ast.walk(function) if isinstance(node, ast.Name)]
        needs += [(name, index) for index in kept for name in self.statements[index].reads]
        for name, where in needs:
            for index in set(self._givers(name, where)) - kept:
                kept.add(index)
                one = self.statements[index]
                # A function looks its names up when it is called, which may be as late as the check.
                needs += [(used, place if one.is_definition else index) for used in one.reads | one.changed]
        ordered = sorted(kept, key=lambda index: (not self.statements[index].is_import, index))
        source = "\n\n".join([*(self.statements[index].text for index in ordered), *naming]) + "\n"
        return Script(source, self.name, entry, recursion_limit=RECURSION_LIMIT)

    def _givers(self, name: str, place: int) -> list[int]:
        """The statements that give a name its value at a place, the last first.

        If none stands above, the student must have run a cell further down first.
        """
        found: list[int] = []
        for index in reversed(range(place)):
            one = self.statements[index]
            if name in one.binds:  # What is called on a module, such as `np.save`, does not change it.
                return [index] if one.is_import else [*found, index]
            found += [index] * (name in one.changed)
        below = range(place + 1, len(self.statements))
        return [index for index in below if name in self.statements[index].binds][:1]


def _text(lines: list[bytes], node: ast.stmt) -> str:
    """A top-level statement as it was written, with its decorators. Columns count in bytes."""
    *above, last = lines[Statement(node).first_line - 1 : node.end_lineno]
    return (b"".join(above) + last[: node.end_col_offset])[node.col_offset :].decode()


def _checks(statement: ast.stmt) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The problem and the function of each call of `check` or `exercise`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in ("check", "exercise"):
            given = dict(zip(("problem", "function"), node.args, strict=False))
            given |= {str(keyword.arg): keyword.value for keyword in node.keywords}
            if "problem" in given and "function" in given:
                yield given["problem"], given["function"]


def _is_the_lessons_own(source: str) -> bool:
    return bool(own := statements(source)) and shipped_statements().issuperset(own)
