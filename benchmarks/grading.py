"""`gridlib grade banner` grades a zip from Moodle in isolation, two students at a time.

In each class about half of the programs are right, a third are wrong, a tenth raise an error, and the rest
are slow or never end. They are those of the section on checking. Most of the time goes to the right
programs, which must run every test.
"""

import csv
import json
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.checking import COMPILED, KINDS, command, program
from benchmarks.timing import duration, once, progress, require, table
from gridlib.problems import find_problem

PROBLEM = "banner"
SMALL_CLASS = {"accepted": 15, "wrong": 10, "error": 3, "slow": 1, "endless loop": 1}
PYTHON_CLASS = {"accepted": 50, "wrong": 34, "error": 10, "slow": 3, "endless loop": 3}
MIXED_CLASS = PYTHON_CLASS | {"accepted": 36, "wrong": 28, "notebook": 10}
MIXED_CLASS |= {"accepted.cpp": 3, "wrong.cpp": 4, "accepted.java": 1, "wrong.java": 2}
# A title, how many hand in each kind of program, whether pages are written, and the target.
CLASSES = [
    ("30 in Python", SMALL_CLASS, False, ""),
    ("100 in Python", PYTHON_CLASS, False, "60 s"),
    ("100: 80 in Python, 10 notebooks, 7 in C++, 3 in Java", MIXED_CLASS, False, "60 s"),
    ("30 in Python, with `--feedback`", SMALL_CLASS, True, ""),
]


def submission(kind: str) -> tuple[str, str, str]:
    """A file's name, its text, and the verdict that it must get."""
    if kind == "notebook":
        problem = find_problem(PROBLEM)
        source = problem.plain_source.replace(problem.reference.name, "mine")
        cells = [source, f'import gridlib\ngridlib.check("{PROBLEM}", mine)']
        notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
        return "homework.ipynb", json.dumps(notebook), "accepted"
    verdict, _, suffix = kind.partition(".")
    if suffix:
        source = COMPILED[f"{PROBLEM}.{suffix}"][2]
        return f"main.{suffix}", source.replace("STRIDE", "1" if verdict == "accepted" else "2"), verdict
    return "main.py", program(PROBLEM, kind), KINDS[kind][0]


def write_download(path: Path, counts: dict[str, int]) -> dict[str, str]:
    """Write a zip as Moodle does, with the kinds spread evenly. The result is each student's verdict."""
    places = sorted((index / count, kind) for kind, count in counts.items() for index in range(count))
    verdicts = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (_, kind) in enumerate(places):
            name, text, verdicts[f"Student {number:03}"] = submission(kind)
            archive.writestr(
                f"Student {number:03}_{number}_assignsubmission_file/{name}", text + "\n" * number
            )
    return verdicts


def seconds_to_grade(counts: dict[str, int], has_feedback: bool) -> float:
    with TemporaryDirectory() as name:
        download, grades = Path(name, "class.zip"), Path(name, "grades.csv")
        verdicts = write_download(download, counts)
        options = ["--jobs", "2", *["--feedback", str(Path(name, "pages"))] * has_feedback]
        seconds = once(lambda: command("grade", PROBLEM, download, "-o", grades, *options))
        rows = csv.DictReader(grades.read_text("utf-8-sig").splitlines())
        require({row["student"]: row["verdict"] for row in rows} == verdicts, "the grades")
    return seconds


def tables() -> Iterator[str]:
    if not all(map(shutil.which, ["bwrap", "g++", "javac"])):
        raise SystemExit("the grading section needs bubblewrap, g++ and javac")
    rows = [
        [title, duration(seconds_to_grade(counts, has_feedback)), target]
        for title, counts, has_feedback, target in progress(CLASSES, "grading")
    ]
    yield table(["Submissions", "`gridlib grade` on two cores", "Target"], rows)
