"""The workbench's Python, with no browser. tests/browser/test_workbench.py has the rest."""

import ast
import functools
import hashlib
import io
import json
import re
import subprocess
import sys
import tarfile
from collections import deque
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlib.course.shipped import shipped_lessons
from gridlib.course.suites import SHIPPED
from gridlib.running import stopwatch
from gridlib.running.flat_calls import flat_calls
from gridlib.teaching.lessons import read_notebook
from gridlib.teaching.site.folder import ExportError
from gridlib.teaching.site.workbench import codemirror, pyodide
from gridlib.teaching.site.workbench.kernel.definitions import needed_by
from gridlib.teaching.site.workbench.library import library_archive
from gridlib.teaching.solutions import worked_solutions

FORMS = [
    "{0} = [{1}[0] + 1]",
    "{0}, {1} = [7], [{2}[-1]]",
    "{0} += [len({1})]",
    "{0}.append({1}[0] * 2)",
    "for item in {1}[:]:\n    {0}[0] += item",
    "def f():\n    return [sum({0})]",
    "{0} = f()",
    "print({0})",
]
STATEMENTS = st.builds(str.format, st.sampled_from(FORMS), *[st.sampled_from("abc")] * 3)


@given(st.lists(STATEMENTS, max_size=8), st.sampled_from(["a", "f()"]))
def test_the_needed_statements_give_a_cell_the_value_that_all_would(statements, cell):
    earlier = ["a = [1]\nb = [2]\nc = [3]\ndef f(): return [0]", "%%check banner\na = 0", *statements]
    whole, picked = {}, {}
    exec("\n".join([earlier[0], *statements]), whole)
    for statement in needed_by(cell, earlier):
        exec(ast.unparse(statement.node), picked)
    assert eval(cell, picked) == eval(cell, whole)


def test_what_a_cell_does_not_need_is_left_out():
    earlier = ["import numba\ngrid = slow()\ndef f(grid): return grid\ndef g(): old()\nshow(f)", "def ("]
    assert [one.node.lineno for one in needed_by("def g(): return f(1)\ng()", earlier)] == [3]
    assert (
        len(needed_by("1", ["import os\nimport sys\nsys.setrecursionlimit(9999)\nfrom math import *"])) == 3
    )


# This Python, cut down to what a browser has: the standard library, NumPy and the site's archive.
KERNEL = """\
import json, sys, sysconfig, tempfile, types, zoneinfo
import numpy
folder = sys.argv[1]
standard = [path for path in sys.path if path.startswith(sys.base_prefix) and "-packages" not in path]
sys.path[:] = [folder, *standard]
sys.platform = "emscripten"
from gridlib.teaching.site.workbench.kernel import session
answers = []
post = lambda text: answers[-1].append(json.loads(text))
answer = session.start(types.SimpleNamespace(announce=lambda *_: None, wants_stop=bool, post=post))
for request in json.load(sys.stdin):
    answers.append([])
    answer(json.dumps({"cell": "0", "lost": [], "suites": {}, **request}))
with open(folder + "/answers.json", "w") as file:
    json.dump(answers, file)
"""


@pytest.fixture
def ask(tmp_path):
    """A function from requests to the messages that answer each."""
    with tarfile.open(fileobj=io.BytesIO(library_archive())) as archive:
        archive.extractall(tmp_path, filter="data")

    def ask(*requests):
        command = [sys.executable, "-I", "-c", KERNEL, str(tmp_path)]
        subprocess.run(command, input=json.dumps(requests).encode(), cwd=tmp_path, check=True)
        return json.loads((tmp_path / "answers.json").read_bytes())

    return ask


def errors(messages):
    return [message["text"] for message in messages if message["type"] == "error"]


def test_the_archive_is_enough_to_report_and_to_paint(ask):
    earlier = ["import gridlib, gridlib.language\ndef ink(grid): return sum(map(sum, grid))"]
    painting = {"source": "gridlib.paint_to_break('banner', ink, '10')", "earlier": earlier}
    korean = "gridlib.set_language('ko')\ngridlib.replay(ink, [[1]])"
    painted, checked, replayed = ask(
        {"work": painting, "widget": 0, "message": {"changes": {"grid": [[1, 1]]}}},
        {"work": {"source": "print(", "reference": "print(1)", "samples": ["1 2\n0 1"]}},
        {"work": {"source": korean, "earlier": earlier}},
    )
    assert errors([*painted, *checked, *replayed]) == []
    assert painted[0]["changes"]["verdict"]["words"].startswith("You broke it")
    assert {"type": "verdict", "passed": False} in checked and "SyntaxError" in checked[-2]["html"]
    assert re.search(
        "[가-힣]", json.loads(replayed[0]["widgets"][0]["state"]["recording"])["runs"][0]["ending"]
    )


@pytest.mark.exhaustive
def test_a_program_is_not_blamed_for_what_a_browser_lacks(ask):
    deep_stack = "import resource; resource.setrlimit(resource.RLIMIT_STACK, [resource.RLIM_INFINITY] * 2)"
    sources = ["import scipy.ndimage", "import os.pth", "import gridlib", deep_stack]
    sent = {"banner": (SHIPPED / "banner.json").read_text(encoding="utf-8")}
    scipy, *judged = ask(*({"work": {"source": one, "problem": "banner"}, "suites": sent} for one in sources))
    assert "needs scipy" in errors(scipy)[0] and not [one for one in scipy if one["type"] == "verdict"]
    for messages, words in zip(judged, ["os.pth", "cannot import gridlib", "printed nothing"], strict=True):
        assert errors(messages) == [] and any(words in one.get("html", "") for one in messages)


@pytest.mark.exhaustive
def test_the_line_is_looked_for_in_no_cell_that_the_lesson_gave(ask):
    earlier = ["import gridlib", "def ink(grid):\n    return [sum(cells) + 1 for cells in zip(*grid)]"]
    source = "def mine(grid):\n    return ink(grid)\ngridlib.check('column-counts', mine)"
    sent = {"column-counts": (SHIPPED / "column-counts.json").read_text(encoding="utf-8")}
    work = {"source": source, "earlier": earlier}
    asking, edited, unedited = ask(
        {"work": work}, {"work": work, "suites": sent}, {"work": work | {"given": earlier}}
    )
    assert {"type": "needs", "suite": "column-counts"} in asking and errors(asking) == []
    assert ["change" in messages[-2]["changes"]["hint"] for messages in (edited, unedited)] == [True, False]


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", shipped_lessons(), ids=lambda path: path.stem)
def test_each_lesson_has_the_definitions_that_its_players_and_solutions_need(ask, path):
    """A solution's names are looked up, and it is not checked: tests/test_lessons.py does that."""
    notebook = read_notebook(path)
    sources = [cell.source * (cell.cell_type == "code") for cell in notebook.cells]
    is_live = re.compile(r"^gridlib\.(replay|compare|paint\w*)\(", re.MULTILINE).search
    cells = {index: source for index, source in enumerate(sources) if is_live(source)}
    for index, code in worked_solutions(notebook):
        if "get_ipython" not in code:
            names = {name for one in needed_by(code, sources[:index]) for name in one.gives & words_of(code)}
            cells[index] = f"[{', '.join(sorted(names - {'_'}))}] and None"
    requests = [{"work": {"source": source, "earlier": sources[:index]}} for index, source in cells.items()]
    assert [error for messages in ask(*requests) for error in errors(messages)] == []


def words_of(code):
    return set(re.findall(r"\w+", code))


@given(
    st.sampled_from(["sum", "min", "max", "sorted", "any", "all"]),
    st.sampled_from(["(x for x in rest)", "map(lambda x: x - 1, rest)", "map(cache(abs), rest)", "[*rest]"]),
    st.lists(st.integers(0, 3), min_size=1),
)
def test_the_stand_ins_give_and_read_what_the_real_functions_do(name, items, numbers):
    def outcome():
        names = {"rest": iter(numbers), "cache": functools.cache}
        return eval(f"{name}({items}), [*rest]", names), sys.getrecursionlimit()

    with flat_calls():
        flat = outcome()
    assert flat == outcome() and isinstance(map, type)


@pytest.fixture
def clock(monkeypatch):
    """A clock that moves only when it is told to. The yardstick takes as long as `slowness` says."""
    clock = SimpleNamespace(now=0.0, slowness=1)

    def yardstick():
        clock.now += stopwatch.ORDINARY_SECONDS * clock.slowness

    monkeypatch.setattr(stopwatch, "perf_counter", lambda: clock.now)
    monkeypatch.setattr(stopwatch, "_yardstick", yardstick)
    monkeypatch.setattr(stopwatch, "_samples", deque(maxlen=3))
    monkeypatch.setattr(stopwatch, "_measured_at", -1000)
    monkeypatch.setattr(stopwatch, "page", SimpleNamespace(announce=lambda *_: None))
    return clock


@pytest.mark.parametrize(
    ("before", "during", "gaps", "ending"),
    [
        (1, 1, [0.1] * 35, "time"),
        (5, 5, [0.1] * 140, None),
        (5, 5, [0.1] * 160, "time"),
        (1, 5, [0.1] * 140, None),  # The computer became busy.
        (1, 1, [0.1, 3600, 0.1], None),  # It slept.
    ],
)
def test_only_the_work_of_an_ordinary_computer_counts(clock, before, during, gaps, ending):
    clock.slowness = before
    with stopwatch.Stopwatch(1, [], 3) as watch:
        watch.start()
        clock.slowness = during
        for gap in gaps:
            clock.now += gap
            watch.look(None, must_stop=False)
    assert watch.passed_limit == ending


def test_only_the_pinned_files_are_kept(monkeypatch, tmp_path):
    pin = pyodide.Pin("python.wasm", 5, (hashlib.sha256(b"right").hexdigest(),))
    monkeypatch.setenv("GRIDLIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(pyodide, "PINS", {"wasm": pin})
    monkeypatch.setattr(pyodide, "CDN", f"{tmp_path.as_uri()}/")
    monkeypatch.setattr(pyodide.shutil, "which", lambda name: None)
    with pytest.raises(ExportError, match="cannot fetch"):
        pyodide.fetch()
    (tmp_path / pin.name).write_bytes(b"wrong")
    with pytest.raises(ExportError, match="not the expected file"):
        pyodide.fetch()
    (tmp_path / pin.name).write_bytes(b"right")
    (pyodide.fetch() / pin.name).write_bytes(b"damaged")
    assert (pyodide.fetch() / pin.name).read_bytes() == b"right"


def test_each_of_the_editors_packages_has_its_licence(tmp_path):
    (tmp_path / "entry.js").touch()
    packages = len(codemirror.modules(tmp_path / "entry.js")) - 1
    assert codemirror.licences().count("Permission is hereby granted") == packages > 0
