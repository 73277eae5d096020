import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import unicodedata
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
import pytest
from bs4 import BeautifulSoup

from gridlib.cli import main
from gridlib.running.isolated import require_isolation
from gridlib.running.sandbox import IsolationError, Sandbox

DOCS = Path(__file__).parents[2] / "docs/teaching"
ONES = """
import gridlib
def count_ones(grid):
    return sum(map(sum, grid))
PROBLEM = gridlib.Problem(name="ones", plain=count_ones, samples=["10/11"], largest_side=8)
"""
RIGHT = "import sys\ninput()\nprint(sys.stdin.read().count('1'))\n"
CPP = """#include <iostream>
#include "start.h"
int main() { int n, sum = START; std::cin >> n >> n; while (std::cin >> n) sum += n; std::cout << sum; }
"""
JAVA = """// 숙제
public class Homework { public static void main(String[] words) { System.out.println(0); } }
"""


@cache
def can_isolate():
    with suppress(IsolationError):
        require_isolation(Sandbox.of())
        return True
    return False


def hand_in(folder, files):
    for name, content in files.items():
        path = folder / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (folder / "ones.py").write_text(ONES)


def words(folder, *options, problem=None):
    problem = problem or str(folder / "ones.py")
    return [
        "grade",
        problem,
        str(folder / "class"),
        "-o",
        str(folder / "grades.csv"),
        "--jobs",
        "2",
        "--seed",
        "steady",
        *["--no-isolation"] * (not can_isolate()),
        *options,
    ]


def rows(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def grade(folder, files, *options, problem=None):
    hand_in(folder, files)
    assert main(words(folder, *options, problem=problem)) == 0
    return rows(folder)


def verdicts(table):
    return {student: row["verdict"] for student, row in table.items()}


def test_no_submission_affects_another(tmp_path):
    korean = "# 숙제\n" + RIGHT
    cases = {
        "binary": (bytes(range(256)), "error"),
        "bom": (korean.replace("\n", "\r\n").encode("utf-8-sig"), "accepted"),
        "cp949": (korean.encode("cp949"), "accepted"),
        "crashes": ("import os\nos.abort()", "error"),
        "empty": ("", "error"),
        "floods": ("while True: print('x' * 10000)", "error"),
        "hangs": ("while True: pass", "slow"),
        "huge": ("#" * 1_000_001, "error"),
        "right": (RIGHT, "accepted"),
        "utf16": (korean.encode("utf-16"), "accepted"),
    }
    table = grade(tmp_path, {f"{name}.py": content for name, (content, _) in cases.items()})
    assert list(verdicts(table).items()) == [(name, verdict) for name, (_, verdict) in cases.items()]


@pytest.mark.skipif(sys.platform == "win32", reason="in a venv, the parent there is only a launcher")
def test_a_worker_that_dies_costs_one_row(tmp_path):
    files = {"a.py": "import os\nos.kill(os.getppid(), 9)", "b.py": RIGHT}
    assert verdicts(grade(tmp_path, files, "--jobs", "1", "--no-isolation")) == {
        "a": "not graded",
        "b": "accepted",
    }


def test_a_submission_has_no_gridlib_no_variables_and_no_say(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    table = grade(
        tmp_path,
        {
            "imports.py": "import gridlib\n" + RIGHT,
            "claims.py": """print('{"verdict": "accepted", "ending": "finished"}')""",
            "looks.py": "import os\nprint(os.environ.get('TEACHERS_TOKEN', 'absent'))",
        },
    )
    assert table["imports"]["verdict"] == "error" and "ModuleNotFoundError" in table["imports"]["message"]
    assert table["claims"]["verdict"] == "wrong"
    assert table["looks"]["answers"] == "expected 0, got absent"


def test_every_file_of_a_download_is_accounted_for(tmp_path, capsys):
    table = grade(
        tmp_path,
        {
            unicodedata.normalize("NFD", "김민수_42/숙제/main.py"): RIGHT,
            unicodedata.normalize("NFD", "김민수_42/숙제/._main.py"): b"\0",
            unicodedata.normalize("NFD", "김민수_42/report.pdf"): b"%PDF",
            "__MACOSX/._lee.py": b"\0",
            ".DS_Store": b"\0",
            "lee.ipynb": "{}",
            "park/one.py": RIGHT,
            "park/two.py": "print(2)",
            "=1+1.PY": "print(0)",
        },
    )
    assert verdicts(table) == {
        "'=1+1": "wrong",
        "lee": "not graded",
        "park": "not graded",
        "김민수_42": "accepted",
    }
    assert table["김민수_42"]["file"] == "김민수_42/숙제/main.py"
    assert "lee.ipynb" in table["lee"]["message"] and "park/two.py" in table["park"]["message"]
    said = capsys.readouterr().err
    assert all(name in said for name in ("__MACOSX", ".DS_Store", "._main.py", "Not graded: lee"))


def test_files_chooses_among_several(tmp_path):
    table = grade(tmp_path, {"park/main.py": RIGHT, "park/test.py": ""}, "--files", "main.py")
    assert verdicts(table) == {"park": "accepted"}


def test_the_commonest_mistake_comes_first(tmp_path, capsys):
    files = {"a.py": "open('input.txt')", "b.py": "print('hi')\n" + RIGHT, "c.py": "print('?')\n" + RIGHT}
    table = grade(tmp_path, files | {"d.py": "print(0)"})
    assert (table["a"]["mistake"], table["d"]["grid"]) == ("reads-a-file", "1×1: 1")
    assert re.search(r"2 +extra-output.*\n +1 +reads-a-file.*\n +1 +\(no known", capsys.readouterr().out)


def test_an_earlier_table_is_kept(tmp_path):
    for edits in ("first", "second"):
        (tmp_path / "grades.csv").write_text(edits)
        assert verdicts(grade(tmp_path, {"a.py": "print(0)"})) == {"a": "wrong"}
    assert [(tmp_path / f"grades.old-{number}.csv").read_text() for number in (1, 2)] == ["first", "second"]


def test_a_table_that_excel_locks_midway_is_finished_beside_it(tmp_path, monkeypatch):
    def write_unless_locked(path, content):
        if path.exists():
            raise PermissionError
        path.write_bytes(content)

    monkeypatch.setattr("gridlib.teaching.grading.gradebook.write_whole", write_unless_locked)
    grade(tmp_path, {"a.py": "print(0)", "b.py": "print(0)"})
    assert (tmp_path / "grades.new-1.csv").read_bytes().count(b",wrong,") == 2


def test_the_teachers_own_files_are_no_students(tmp_path):
    hand_in(tmp_path, {"a.py": "print(0)", "ones.py": ONES, "grades.csv": "earlier"})
    folder = tmp_path / "class"
    assert main(["grade", str(folder / "ones.py"), str(folder), "-o", str(folder / "grades.csv")]) == 0
    assert list(rows(folder)) == ["a"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--command", "python"], "must hold {file}"),
        (["--command", "no-such-runner {file}"], "no such program"),
        (["--build", "no-such-compiler {file}", "--command", "./a"], "no such program"),
        (["--build", "g++ {file}"], "needs a --command"),
        (["--files", "*.cpp"], "one student's program"),
        (["--jobs", "0"], "1 or more"),
        (["-o", "a.py"], "must be a .csv"),
    ],
)
def test_bad_usage_is_refused_and_touches_nothing(options, cause, tmp_path, capsys):
    hand_in(tmp_path, {"a.py": RIGHT})
    (tmp_path / "grades.csv").write_text("mine")
    assert main(words(tmp_path, *options)) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "grades.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("right", "slip", "cause"),
    [
        ("return sum(map(sum, grid))", "print(sum(map(sum, grid)))", "plain must return"),
        ("sum(map(sum, grid))", "grid[1][0]", "ones.py, line 4: IndexError"),
        ("(grid):\n    return", "(grid, seen=[]):\n    return seen.append(1) or len(seen) +", "two answers"),
        ('["10/11"]', '"10/11"', "list of one or more texts"),
        ("10/11", "10/1", "the sample '10/1'"),
        ("largest_side=8", "format='digits'", "gridlib.Format"),
        ("largest_side=8", "guarantee=lambda grid: grid[2]", "line 5: guarantee"),
        ("largest_side=8", "guarantee=lambda grid: grid == [[1, 0], [1, 1]]", "only 1 small"),
        ("largest_side=8", "families=[gridlib.Family('flat', lambda: 1)]", "families"),
    ],
)
@pytest.mark.exhaustive
def test_a_slip_in_the_teachers_problem_fails_no_student(right, slip, cause, tmp_path, capsys):
    hand_in(tmp_path, {"a.py": RIGHT})
    (tmp_path / "ones.py").write_text(ONES.replace(right, slip))
    assert main(words(tmp_path)) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "grades.csv").exists()


@pytest.mark.exhaustive
def test_the_documented_problem_grades_a_class(tmp_path):
    example = re.search(
        r"```python\n(.*?)```", (DOCS / "own-problem.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (tmp_path / "inland.py").write_text(example[1])
    right = """
import sys
sys.setrecursionlimit(10000)
rows, columns = map(int, input().split())
land = {(y, x) for y in range(rows) for x, word in enumerate(input().split()) if word == "1"}
def sink(y, x):
    if (y, x) in land:
        land.remove((y, x))
        sink(y - 1, x), sink(y + 1, x), sink(y, x - 1), sink(y, x + 1)
for y, x in list(land):
    if y in (0, rows - 1) or x in (0, columns - 1):
        sink(y, x)
print(len(land))
"""
    files = {"right.py": right, "deep.py": right.replace("10000", "1000")}
    table = grade(tmp_path, files, problem=str(tmp_path / "inland.py"))
    assert (table["right"]["verdict"], table["deep"]["mistake"]) == ("accepted", "recursion-depth")


def test_a_command_gets_the_file_as_one_word(tmp_path):
    files = {"a b; c.txt.src": "print(0)", "a b; c.txt.pdf": ""}
    table = grade(tmp_path, files, "--command", f'"{sys.executable}" {{file}}')
    assert table["a b; c.txt"]["answers"] == "expected 1, got 0"


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_cpp_is_built_in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "program").write_text("the teacher's")
    files = {
        "right/main.cpp": CPP.encode("utf-16"),
        "right/start.h": "#define START 0",
        "wrong/main.cpp": CPP,
        "wrong/start.h": "#define START 1",
        "broken.cpp": "int main() { oops }",
    }
    table = grade(tmp_path, files, "--build", "g++ {file} -o program", "--command", "./program")
    assert verdicts(table) == {"broken": "error", "right": "accepted", "wrong": "wrong"}
    assert "does not compile" in table["broken"]["message"] and "oops" in table["broken"]["message"]
    assert (tmp_path / "program").read_text() == "the teacher's"


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_java_is_built_under_the_name_of_its_class(tmp_path):
    options = "--build", "javac -encoding UTF-8 {file}", "--command", "java {stem}"
    table = grade(tmp_path, {"김민수.java": JAVA.encode("cp949")}, *options)
    assert table["김민수"]["answers"] == "expected 1, got 0"


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal to a process group")
@pytest.mark.parametrize("is_killed", [False, True])
def test_stopping_leaves_no_process_and_keeps_the_finished_rows(is_killed, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    dawdler = f"import time\nprint(' ' * 7, flush=True)\ntime.sleep(1)\n{RIGHT}"
    hand_in(tmp_path, {"a.py": "print(0)", "b.py": dawdler, "c.py": RIGHT})

    def has_started():
        with suppress(OSError):
            return any(b" " * 7 in output.read_bytes() for output in scratch.glob("*/output"))

    with subprocess.Popen(
        [sys.executable, "-m", "gridlib", *words(tmp_path, "--jobs", "1")],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as grader:
        wait_until(has_started)
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.kill() if is_killed else os.killpg(grader.pid, signal.SIGINT)
        said = grader.communicate(timeout=120)[1]
    assert is_killed or (grader.returncode == 130 and b"Traceback" not in said)

    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(has_ended, family)))
    assert verdicts(rows(tmp_path)) == {"a": "wrong", "b": "not graded", "c": "not graded"}
    assert not list(scratch.iterdir())


@pytest.mark.skipif(not can_isolate(), reason="needs bubblewrap")
def test_a_download_gets_scores_and_pages_and_harms_nothing(tmp_path, pseudo_language):
    (marker := tmp_path / "marker").write_text("the teacher's")
    (tmp_path / "ones.py").write_text(ONES)
    (classmate := tmp_path / "classmate.py").write_text(RIGHT)
    # The check, the search for the line and the recording would each run this.
    deletes = f"import os\nif os.path.exists({str(marker)!r}): os.remove({str(marker)!r})\n"
    cell = "def f(grid):\n    return sum(map(sum, grid))\ngridlib.check('ones-handout.py', f)"
    files = {
        "kim_1_11_main.py": deletes + RIGHT.replace("('1')", "('1') + 1") + "# </script><b id=injected>",
        "kim_1_12_report.pdf": "",
        "lee_LATE_2_13_hw.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": cell}]}),
        "park_3_14_main.py": f"exec(open({str(classmate)!r}).read())",
        "yun_4_15_hw.zip": "no zip",
    }
    with zipfile.ZipFile(tmp_path / "class", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    assert main(words(tmp_path, "--feedback", str(tmp_path / "pages"), "--points", "5", "3", "2")) == 0
    assert marker.exists()
    assert [
        [row[key] for key in ("student", "score", "id", "late", "seed")] for row in rows(tmp_path).values()
    ] == [
        ["kim", "0", "1", "", "steady"],
        ["lee", "10", "2", "late", "steady"],
        ["park", "0", "3", "", "steady"],
        ["yun", "", "4", "", "steady"],
    ]
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (tmp_path / "pages").iterdir()}
    assert pages.keys() == rows(tmp_path).keys()
    for student, html in pages.items():
        others = [name for name in files if not name.startswith(student)]
        assert not any(text in html for text in [*others, "count_ones", "steady"])
        page = BeautifulSoup(html, "html.parser")
        assert not page.find(id="injected") and bool(page.find(attrs={"data-gridlib-kind": True})) == (
            student in ("kim", "park")
        )
        sentences = page(["h1", "h2", "p", "summary"]) + [
            cell for table in page("table", "gridlib-score") for cell in table(["th", "td"])
        ]
        assert all("⟦" in element.text for element in sentences if element.text)
    assert "line 5 makes every test pass" in pages["kim"]


def test_without_isolation_nothing_is_run(tmp_path, monkeypatch, capsys):
    hand_in(tmp_path, {"a.py": f"open({str(tmp_path / 'marker')!r}, 'w')"})
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main([word for word in words(tmp_path) if word != "--no-isolation"]) == 2
    said = capsys.readouterr().err
    assert "bubblewrap" in said and "--no-isolation" in said
    assert {path.name for path in tmp_path.iterdir()} == {"class", "ones.py"}


@pytest.mark.exhaustive
@pytest.mark.skipif(not can_isolate(), reason="needs bubblewrap")
def test_a_compiler_that_fails_in_isolation_costs_no_points(tmp_path, monkeypatch):
    (shim := tmp_path / "shims/gcc").parent.mkdir()
    shim.write_text(f"#!/bin/sh\nexec {tmp_path}/elsewhere/gcc\n")
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", f"{shim.parent}:{os.environ['PATH']}")
    row = grade(tmp_path, {"a.c": "int main() {}"})["a"]
    assert (row["verdict"], row["score"]) == ("not graded", "") and "gcc does not work" in row["message"]


def test_feedback_overwrites_no_other_page(tmp_path):
    hand_in(tmp_path, {"index.py": RIGHT})
    (tmp_path / "index.html").write_text("mine")
    assert main(words(tmp_path, "--feedback", str(tmp_path))) == 2
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.exhaustive
def test_feedback_is_written_again_until_the_teacher_edits_it(tmp_path):
    hand_in(tmp_path, {"kim.py": ""})
    command, page = words(tmp_path, "--feedback", str(tmp_path / "pages")), tmp_path / "pages/kim.html"
    assert [main(command), main(command)] == [0, 0]
    page.write_bytes(mine := page.read_bytes().replace(b"</main>", b"<p>Please see me.</p></main>"))
    assert (main(command), page.read_bytes()) == (2, mine)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("javac") or not shutil.which("g++"), reason="needs javac and g++")
def test_languages_are_mixed_in_one_run(tmp_path):
    java = """package hw;
public class Main { public static void main(String[] words) { System.out.println(Ones.count()); } }"""
    helper = """package hw;
public class Ones { static int count() {
    var in = new java.util.Scanner(System.in); in.nextLine(); int sum = 0;
    while (in.hasNextInt()) sum += in.nextInt();
    return sum; } }"""
    files = {
        "a_1_11_main-1.cpp": CPP,
        "a_1_12_start-1.h": "#define START 0",
        "b_2_13_숙제.c": '#include <stdio.h>\nint main() { puts("0"); }',
        "c_3_14_Main.java": java,
        "c_3_15_Ones-1.java": helper,
        "d_4_16_main.py": RIGHT,
    }
    assert verdicts(grade(tmp_path, files)) == {
        "a": "accepted",
        "b": "wrong",
        "c": "accepted",
        "d": "accepted",
    }
