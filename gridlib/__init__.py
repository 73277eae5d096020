"""Grid connectivity: label grids, solve the course's problems, and check and replay your own code."""

import sys
from importlib import import_module
from typing import Any

# Each name is imported on first use, so that `import gridlib` loads no compiler or plotting library.
_HOMES = {
    "GridError": "grids.grid",
    "neighbours": "grids.neighbours",
    "parse_grid": "grids.reading",
    "read_grid": "grids.reading",
    "count_components": "components.labelling",
    "label": "components.labelling",
    "banner": "problems",
    "cheese": "problems",
    "iceberg": "problems",
    "walls": "problems",
    "lettering": "grids.lettering",
    "Scene": "views.scene",
    "show": "views.pictures",
    "chart": "views.charts",
    "flipbook": "views.flipbook",
    "point_at": "views.pointer",
    "explore": "views.explorer",
    "paint": "views.painter",
    "Family": "problems.patterns",
    "Format": "grids.format",
    "Problem": "problems",
    "check": "course.checking",
    "break_it": "course.exercises",
    "exercise": "course.exercises",
    "paint_to_break": "course.exercises",
    "compare": "course.replaying",
    "replay": "course.replaying",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gridlib' has no attribute {name!r}")
    home = f"gridlib.{_HOMES[name]}"
    module = import_module(home)
    value = getattr(module, name) if hasattr(module, name) else import_module(f"{home}.{name}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__


def _check_cell(line: str, cell: str) -> Any:
    """%%check PROBLEM: check the whole program in this cell, which reads standard input."""
    return import_module("gridlib.course.checking").check_cell(line, cell)


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _shell.register_magic_function(_check_cell, "cell", "check")
