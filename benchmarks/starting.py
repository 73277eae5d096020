"""Whole processes: `import gridlib`, and `gridlib solve` beside the plain Python program.

Python's bytecode is cached. The plain program is the lessons' solution with only the standard library.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.inputs import noise
from benchmarks.solvers import block, dumbbell, rough
from benchmarks.timing import duration, once, progress, race, require, table, times
from gridlib.grids.case import Case
from gridlib.problems import find_problem

TARGETS = {"`import gridlib`": "300 ms"}
CASES = [
    ("banner", "10², random", noise(10, 0.4)),
    ("banner", "250², random", noise(250, 0.4)),
    ("banner", "750², random", noise(750, 0.4)),
    ("banner", "2000², random", noise(2000, 0.4)),
    ("iceberg", "10², random", rough(10)),
    ("iceberg", "102², narrow neck", dumbbell(102, 7)),
    ("iceberg", "102², block of 10s", block(102)),
    ("walls", "10², random", noise(10, 0.4)),
    ("walls", "300², random", noise(300, 0.4)),
    ("walls", "500², random", noise(500, 0.4)),
    ("walls", "750², random", noise(750, 0.4)),
    ("walls", "1000², random", noise(1000, 0.4)),
    ("cheese", "100², solid", block(100, 1)),
]


def python(*arguments: str, text: str = "", **environment: str) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, text=True, check=True, env=os.environ | environment
    ).stdout


def against_plain(name: str, text: str) -> list[str]:
    runners = {
        "ours": partial(python, "-m", "gridlib", "solve", name, text=text),
        "plain": partial(python, "-c", find_problem(name).program, text=text),
    }
    require(runners["ours"]() == runners["plain"](), f"gridlib solve {name}")
    ours, plain = race(runners, rounds=3).values()
    return [duration(ours), duration(plain), times(plain / ours)]


def tables() -> Iterator[str]:
    large = "import gridlib, numpy; gridlib.label(numpy.eye(1000), connectivity=8).sizes"
    scripts = {
        "Python alone": "pass",
        "`import gridlib`": "import gridlib",
        "`import numpy`": "import numpy",
        "the first `label` of a small grid": "import gridlib; gridlib.label([[1]], connectivity=8).sizes",
        "the first `label` of a large grid": large,
    }
    python("-c", large)
    seconds = race({name: partial(python, "-c", script) for name, script in scripts.items()})
    with TemporaryDirectory() as empty:
        compiling = partial(python, "-c", large, NUMBA_CACHE_DIR=empty)
        seconds["the same, with compiling (once per install)"] = once(compiling)
    rows = [[name, duration(value), TARGETS.get(name, "")] for name, value in seconds.items()]
    yield table(["A fresh process", "Time", "Target"], rows)

    rows = [
        [f"{name}, {shape}", *against_plain(name, find_problem(name).format.write([Case(grid.tolist())]))]
        for name, shape, grid in progress(CASES, "gridlib solve")
    ]
    yield table(["Input", "`gridlib solve`", "Plain program", "Speed-up"], rows)
