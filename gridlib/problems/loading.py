"""Load the problem that a teacher's file defines."""

import ast
import linecache
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from gridlib.language import _
from gridlib.problems.problem import Problem, ProblemError
from gridlib.running import Script


def load_problem(path: Path) -> Problem:
    """Run the file, and give its `PROBLEM`."""
    from gridlib.problems import version1  # Only a teacher's file needs it.

    source, filename = Script.read(path).source, str(path.absolute())
    if not _defines_problem(source):  # It is most likely a learner's program, which must never run here.
        message = _(
            "{file} must define PROBLEM = gridlib.Problem(...); if it is a program, put the problem's "
            "name before it"
        )
        raise ProblemError(message.format(file=path.name))
    module = ModuleType(f"gridlib_problem_{path.stem}")
    module.__file__ = filename
    sys.modules[module.__name__] = module
    # The text that ran is the one to lift functions from, however the file is encoded or changed later.
    linecache.cache[filename] = len(source), None, [f"{line}\n" for line in source.split("\n")], filename
    try:
        code = compile(version1.migrate(ast.parse(source, filename)), filename, "exec")
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise ProblemError(
            f"{place_of(error, filename, name=path.name)}: {type(error).__name__}: {error}"
        ) from None
    finally:
        del sys.modules[module.__name__]  # No child could import it, so its functions must travel whole.
    found = getattr(module, "PROBLEM", None)
    if not isinstance(found, Problem):
        raise ProblemError(_("{file} must define PROBLEM = gridlib.Problem(...)").format(file=path.name))
    found = version1.with_examples(found)
    return (
        replace(found, plain=path.absolute().parent / found.plain)
        if isinstance(found.plain, str | Path)
        else found
    )


def place_of(error: BaseException, filename: str | None, *, name: str) -> str:
    """`name`, with the last line of this file that an error passed through, if there is one."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == filename]
    return _("{file}, line {line}").format(file=name, line=frames[-1].lineno) if frames else name


def _defines_problem(source: str) -> bool:
    """Whether the text imports gridlib and gives PROBLEM a value. A syntax error is reported later."""
    with suppress(SyntaxError, ValueError):
        nodes = list(ast.walk(ast.parse(source)))
        stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        imports = [
            ast.unparse(node).split() for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        words = {word.strip(",").partition(".")[0] for line in imports for word in line}
        return "gridlib" in words and "PROBLEM" in stored | words
    return "PROBLEM" in source
