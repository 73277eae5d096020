import ast
import os
import re
import runpy
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from nbval.plugin import get_sanitize_patterns

from gridlib.language.catalogue import places
from gridlib.teaching.translation.korean import slips

ROOT = Path(__file__).parents[1]
PROJECT = """[project]
dependencies = ["numba>=1", "numpy>={}"]
optional-dependencies.test = ["pytest"]
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path.resolve() / "학생" / "my course"
    (clone / "gridlib/views/static/lab").mkdir(parents=True)
    (clone / ".venv").mkdir()
    (clone / "gridlib/language").mkdir()
    for name in ("start.py", "gridlib/language/choice.py"):
        (clone / name).write_bytes((ROOT / name).read_bytes())
    (clone / "pyproject.toml").write_text(PROJECT.format(1))
    return clone


@pytest.fixture
def packages(clone):
    """The site-packages of a real, empty environment in the clone."""
    venv.create(clone / ".venv", symlinks=os.name != "nt")
    return next(clone.glob(".venv/**/site-packages"))


def load(clone):
    return runpy.run_path(str(clone / "start.py"))["main"].__globals__


@pytest.fixture
def start(clone):
    """start.py, which lists what it would install and run. pip fails for the requirement `missing`."""
    script = load(clone)
    script["works"] = lambda *arguments: True

    def start(*arguments, missing=None):
        calls = []
        script["pip"] = lambda step, *words: calls.append(words[-1]) or missing not in words
        script["run_module"] = lambda *words, folder=None: calls.append(words[0])
        script["main"](list(arguments))
        return calls

    return start


def test_it_installs_once_and_again_after_an_update(start, clone):
    assert start() == ["numba>=1", "numpy>=1", str(clone), "gridlib"]
    assert start("mine") == ["gridlib"]
    assert start("test") == ["numba>=1", "pytest", str(clone), "pytest"]
    assert start("test", "-x") + start() == ["pytest", "gridlib"]
    (clone / "pyproject.toml").write_text(PROJECT.format(2))
    assert "numpy>=2" in start()
    (clone / "gridlib/views/static/lab/plugin.js").write_text("newer")
    assert str(clone) in start()


def test_a_failed_installation_is_tried_again(start):
    with pytest.raises(SystemExit, match=r"installation failed.*install\.log"):
        start(missing="numpy>=1")
    assert "numpy>=1" in start()


def test_it_goes_on_without_numba(start, capsys):
    assert start(missing="numba>=1")[-1] == "gridlib"
    assert "Numba was not installed" in capsys.readouterr().out


def test_the_clone_is_imported_with_no_pth_file(clone, packages):
    (packages / "_editable_impl_gridlib.pth").write_bytes(b"\xed\xff is in no encoding")
    (clone / "gridlib/__init__.py").write_text("NAME = 'the clone'")
    (clone / "gridlib/__main__.py").write_text("from gridlib import NAME; print(NAME)")
    script = load(clone)
    script["link_to_clone"]()
    assert not list(packages.glob("*.pth"))
    assert subprocess.check_output([script["PYTHON"], "-I", "-m", "gridlib"]).strip() == b"the clone"


def test_a_failure_is_told_through_a_pipe_that_has_no_korean(clone, packages):
    (packages / "pip.py").write_text("import sys; sys.exit('no network' if 'install' in sys.argv else 0)")
    console = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, clone / "start.py"], env=console, capture_output=True)
    assert done.returncode == 1 and b"Traceback" not in done.stderr
    assert b"\\ud559\\uc0dd" in done.stdout and b"no network" in done.stdout


@pytest.mark.parametrize(
    "arguments", [["--port", "8", "--language", "ko"], ["--language=ko", "--copy-only", "x"]]
)
def test_it_speaks_korean_before_anything_is_installed(start, arguments):
    with pytest.raises(SystemExit, match="설치하지 못했습니다"):
        start(*arguments, missing="numpy>=1")


def test_each_of_its_messages_has_its_korean(clone):
    script = load(clone)
    calls = [
        node for node in ast.walk(ast.parse((clone / "start.py").read_bytes())) if isinstance(node, ast.Call)
    ]
    used = {
        getattr(call.args[0], "value", script["__doc__"]) for call in calls if ast.unparse(call.func) == "_"
    }
    assert used == script["KOREAN"].keys()
    for english, korean in script["KOREAN"].items():
        assert (places(korean), list(slips(korean))) == (places(english), [])


def test_an_old_python_is_named(start, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        patch.setattr(sys, "version_info", (3, 9, 0))
        start()


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("took 1.5 s", "took 1,250 ms", True),
        ("a:  9.5 ms", "a: 10.5 ms", True),
        ("0.9 times the plain solution's", "11.2 times the plain solution's", True),
        ("0.003 s로, 기본 풀이의 0.6배입니다", "0.013 s로, 기본 풀이의 11.6배입니다", True),
        ("3배", "4배", False),
        ("3 times", "4 times", False),
        ("3 steps", "4 steps", False),
        ("year 2 in 5 ms", "year 3 in 5 ms", False),
    ],
)
def test_nbval_ignores_timings_only(first, second, same):
    for pattern, replacement in get_sanitize_patterns((ROOT / "tests" / "nbval.cfg").read_text("utf-8")):
        first, second = re.sub(pattern, replacement, first), re.sub(pattern, replacement, second)
    assert (first == second) == same
