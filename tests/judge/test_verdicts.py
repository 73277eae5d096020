"""Right programs in many styles are accepted, and each mistake is named when made in any of them.

None of these programs shares its text with the plain solutions, from which the judge's own models are made.
"""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from gridlib.judge.checking import judge
from gridlib.problems import find_problem
from gridlib.problems.common_mistakes import COMMON_MISTAKES
from gridlib.running import Command, Script

PROGRAMS = tomllib.loads(Path(__file__).with_name("programs.toml").read_text(encoding="utf-8"))
STYLES = [(problem, style) for problem in PROGRAMS for style in PROGRAMS[problem]]
SLIPS = [
    pytest.param(problem, style, slip, id=f"{problem}-{style}-{slip['name'] or 'unknown'}")
    for problem, style in STYLES
    for slip in PROGRAMS[problem][style].get("slips", [])
]


def program_of(problem, style, folder, changes=()):
    source = PROGRAMS[problem][style]["source"]
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    if style == "cpp":
        if not shutil.which("g++"):
            pytest.skip("needs g++")
        (folder / "main.cpp").write_text(source, encoding="utf-8")
        subprocess.run(["g++", "-O2", "main.cpp", "-o", "main.exe"], cwd=folder, check=True)
        return Command.parse("{file}", file=str(folder / "main.exe"))
    return Script(source)


@pytest.mark.parametrize(("problem", "style"), STYLES)
def test_a_right_program_is_accepted(problem, style, tmp_path):
    report = judge(find_problem(problem), program_of(problem, style, tmp_path))
    assert report.passed, report.message


@pytest.mark.parametrize(("problem", "style", "slip"), SLIPS)
def test_a_slip_is_caught_shrunk_and_named(problem, style, slip, tmp_path):
    report = judge(find_problem(problem), program_of(problem, style, tmp_path, slip["changes"]))
    assert report.verdict == slip.get("verdict", "wrong"), report.message
    assert (report.mistake or "") in slip["name"].split(" or "), (report.message, report.grid)
    assert report.problem.allows(report.grid)
    if "cells" in slip:
        assert len(report.grid) * len(report.grid[0]) <= slip["cells"]


def test_every_known_mistake_is_among_the_slips():
    made = {(problem, slip["name"]) for problem, _, slip in (param.values for param in SLIPS)}
    known = {(name, mistake.name) for name in PROGRAMS for mistake in find_problem(name).mistakes}
    assert known <= made
    assert {mistake.name for mistake in COMMON_MISTAKES} <= {name for _, name in made}
