"""The library keeps to the layout that docs/library.md gives."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
PARTS = re.findall(r"^\| `(\w+)/` \|", PAGE, re.MULTILINE)


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_page_lists_every_part():
    assert set(PARTS) == {path.parent.name for path in ROOT.glob("gridlib/*/__init__.py")}


@pytest.mark.parametrize("part", PARTS)
def test_imports_point_down(part):
    allowed = tuple(f"gridlib.{lower}." for lower in PARTS[PARTS.index(part) :])
    for path in (ROOT / "gridlib" / part).rglob("*.py"):
        ours = [name for name in imported_names(path) if name.partition(".")[0] == "gridlib"]
        assert [name for name in ours if not f"{name}.".startswith(allowed)] == [], path
