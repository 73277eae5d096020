"""Editors and type checkers see the public names, although they are imported only on first use."""

import os
import re
import subprocess
import sys
from pathlib import Path

import jedi

import gridlib

ROOT = Path(__file__).parents[1]


def test_importing_gridlib_loads_none_of_its_parts():
    script = "import sys, gridlib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name.startswith(("gridlib.", "numpy", "IPython"))] == []


def test_the_library_page_mentions_each_name():
    words = re.findall(r"\w+", (ROOT / "docs/reference/library.md").read_text(encoding="utf-8"))
    assert set(gridlib.__all__) <= set(words)


def test_an_editor_completes_each_name_and_shows_its_help(tmp_path, monkeypatch):
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path))
    options = {"project": jedi.Project(ROOT), "environment": jedi.InterpreterEnvironment()}
    offered = {one.name: one for one in jedi.Script("import gridlib\ngridlib.", **options).complete()}
    assert offered.keys() >= set(gridlib.__all__)
    assert "connectivity: 4 joins" in offered["label"].docstring()
    [signature] = jedi.Script("import gridlib\ngridlib.iceberg.timeline(", **options).get_signatures()
    assert [parameter.name for parameter in signature.params] == ["grid"]


def test_a_type_checker_knows_each_name_and_no_other(tmp_path):
    lines = ["import gridlib", *(f"gridlib.{name}" for name in gridlib.__all__)]
    lines += ["count: str = gridlib.banner.solve([[1]])", "gridlib.label([[1]])", "gridlib.lable"]
    (tmp_path / "user.py").write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "--no-site-packages"]
    environment = os.environ | {"MYPYPATH": str(ROOT)}
    done = subprocess.run([*command, "user.py"], cwd=tmp_path, env=environment, capture_output=True)
    assert re.findall(rb"error: .*\[(.+)\]", done.stdout) == [b"assignment", b"call-arg", b"attr-defined"]
