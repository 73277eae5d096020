"""The wait for each of the checker's verdicts, and for the grades of a class."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.timing import duration, once, progress, require, table
from gridlib import check
from gridlib.judge.trying import Attempt, Examiner
from gridlib.problems import find_problem
from gridlib.running import Script

PROBLEMS = ["banner", "iceberg", "walls", "cheese"]
# A kind of program: its verdict, the target, and the change to the plain solution that makes it.
KINDS = {
    "wrong": ("wrong", "3 s", r"r, c = row \+ down, column \+ right", r"\g<0> * (right > 0)"),
    "error": ("error", "3 s", r"row, column = \w+\.pop\w*\(\)", r"\g<0>; grid[row + 2][column]"),
    "slow": ("slow", "20 s", r"row, column = \w+\.pop\w*\(\)", r"\g<0>; [list(line) for line in grid]"),
    "endless loop": ("slow", "20 s", r"(row, column = \w+)\.pop\w*\(\)", r"\1[0]"),
    "accepted": ("accepted", "3 s beyond its own", r"^", ""),
}
CLASS = ["accepted"] * 15 + ["wrong"] * 10 + ["error"] * 3 + ["slow", "endless loop"]


def program(problem: str, kind: str) -> str:
    _, _, pattern, replacement = KINDS[kind]
    return re.sub(pattern, replacement, find_problem(problem).program)


def command(*arguments: str | Path) -> str:
    """What `gridlib` prints. A rejected program makes it exit with 1, so the status is not checked."""
    line = [sys.executable, "-m", "gridlib", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=False).stdout


def verdict_row(problem: str, kind: str, path: Path) -> list[str]:
    expected, target, _, _ = KINDS[kind]
    source, run, verdicts, own_seconds = program(problem, kind), Examiner.run, [], []

    def run_and_note(*arguments: Any, **keywords: Any) -> Attempt:
        attempt = run(*arguments, **keywords)
        own_seconds.append(attempt.outcome.seconds)
        return attempt

    path.write_text(source, "utf-8")
    whole = once(lambda: verdicts.append(json.loads(command("check", problem, path, "--json"))["verdict"]))
    with patch.object(Examiner, "run", run_and_note):
        call = once(lambda: verdicts.append(check(problem, Script(source)).verdict))
    require(set(verdicts) == {expected}, f"{problem}, {kind}: {verdicts}")
    waits = [duration(seconds) for seconds in (whole, call)]
    if kind == "accepted":
        own = sum(own_seconds)
        waits = [f"{duration(seconds)}, {duration(seconds - own)} beyond" for seconds in (whole, call)]
    return [problem, kind, *waits, target]


def grading_row(problem: str, folder: Path) -> list[str]:
    submissions, grades = folder / problem, folder / f"{problem}.csv"
    submissions.mkdir()
    for number, kind in enumerate(CLASS):
        (submissions / f"{number:02}.py").write_text(f"{program(problem, kind)}# {number}\n", "utf-8")
    seconds = once(lambda: command("grade", problem, submissions, "-o", grades))
    verdicts = [row["verdict"] for row in csv.DictReader(grades.read_text("utf-8-sig").splitlines())]
    require(verdicts == [KINDS[kind][0] for kind in CLASS], f"grades for {problem}")
    return [problem, duration(seconds)]


def tables() -> Iterator[str]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        cases = progress(product(PROBLEMS, KINDS), "checking")
        rows = [verdict_row(problem, kind, folder / "program.py") for problem, kind in cases]
        yield table(["Problem", "Program", "`gridlib check`", "`gridlib.check`", "Target"], rows)
        rows = [grading_row(problem, folder) for problem in progress(["banner"], "grading")]
        yield table([f"A class of {len(CLASS)}", "`gridlib grade`"], rows)
