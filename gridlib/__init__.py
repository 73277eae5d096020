"""Grid connectivity: label grids, solve the course's problems, and check and replay your own code."""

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
    "show": "views.pictures",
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
