"""The library keeps to the layout in docs/reference/library.md. Imports inside functions count too."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/reference/library.md").read_text(encoding="utf-8")
PARTS = re.findall(r"^\| `(\w+)/` \|", PAGE, re.MULTILINE)
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "gridlib").rglob("*.py"))
}


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (name if name in FILES else node.module for name in names)


IMPORTS = {module: set(imported_modules(path)) for module, path in FILES.items()}


def modules_in(*parts):
    return {module for module in FILES for part in parts if f"{module}.".startswith(f"gridlib.{part}.")}


def test_the_page_lists_every_part_and_where_to_start():
    assert set(PARTS) == {path.parent.name for path in ROOT.glob("gridlib/*/__init__.py")}
    starts = re.findall(r"^\| `(\w+)/` \|.*\| `(.+)` \|$", PAGE, re.MULTILINE)
    assert [part for part, start in starts if (ROOT / "gridlib" / part / start).exists()] == PARTS


@pytest.mark.parametrize("part", PARTS)
def test_imports_point_down(part):
    allowed = modules_in(*PARTS[PARTS.index(part) :])
    for module in modules_in(part):
        assert IMPORTS[module] & FILES.keys() <= allowed, module


def test_there_is_no_circle_of_imports():
    try:
        TopologicalSorter(IMPORTS).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])), pytrace=False)


PROCESSES = {"concurrent", "multiprocessing", "psutil", "signal", "subprocess"}
THREADS = {"_thread", "threading"}
JUPYTER = {"IPython", "anywidget", "ipykernel", "ipywidgets", "jupyter_client", "nbformat", "traitlets"}
NOT_IN_A_BROWSER = PROCESSES | THREADS | JUPYTER | {"PIL", "matplotlib", "numba"}


@pytest.mark.parametrize("part", ["inference", "judge", "tracing"])
def test_the_judge_and_the_recorder_need_only_plain_python(part):
    """Nor does anything that they import. The engine carries on if its compiler cannot be imported."""
    routes = [[module] for module in sorted(modules_in(part))]
    seen = modules_in(part) | {"gridlib.components.compiler"}
    for route in routes:
        package = route[-1].rpartition(".")[0]  # Python runs a package before any module in it.
        for module in sorted({*IMPORTS.get(route[-1], ()), package} - seen):
            seen.add(module)
            routes.append([*route, module])
    assert [" imports ".join(route) for route in routes if route[-1] in NOT_IN_A_BROWSER] == []
