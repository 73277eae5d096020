"""The wait for each of the checker's verdicts, and for the line.

Each time is one run, by the clock on the wall. `gridlib check` is a whole process, and `gridlib.check` is a
call in a process that has loaded gridlib. Every program is the problem's plain solution, with one change:

- wrong: it adds the step down to the column, in place of the step to the right.
- error: it reads two rows below each cell that it visits.
- slow: it copies the grid at each cell that it visits.
- endless loop: it looks at the first waiting cell, and never removes it.
- accepted: no change. "Beyond" is the wait less the program's own CPU time on all the grids.
"""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import duration, once, progress, require, table
from gridlib import check
from gridlib.course.suites import tests_of
from gridlib.judge.checking import judge
from gridlib.problems import find_problem
from gridlib.running import Script, read_program
from gridlib.running.local import LocalRunner

PROBLEMS = ["banner", "iceberg", "walls", "cheese"]
TAKING = r"row, column = \w+\.pop\w*\(\)"
# A kind of program: its verdict, the target, and the change to the plain solution that makes it.
KINDS = {
    "wrong": (
        "wrong",
        "1 s, and 5 s more",
        r"r, c = row \+ down, column \+ right",
        "r, c = row + down, column + down",
    ),
    "error": ("error", "1 s, and 5 s more", TAKING, r"\g<0>; grid[row + 2][column]"),
    "slow": ("slow", "3 s", TAKING, r"\g<0>; [list(line) for line in grid]"),
    "endless loop": ("slow", "3 s", r"(row, column = \w+)\.pop\w*\(\)", r"\1[0]"),
    "accepted": ("accepted", "2 s beyond its own", r"^", ""),
}
COMPILED = {
    "banner.cpp": (
        "g++",
        "3 s",
        """#include <cstdio>
int n, m, g[252][252], letters;
int wipe(int r, int c) {
  if (!g[r][c]) return 0;
  g[r][c] = 0;
  for (int k = 0; k < 9; k += STRIDE) wipe(r + k / 3 - 1, c + k % 3 - 1);
  return 1;
}
int main() {
  scanf("%d %d", &n, &m);
  for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) scanf("%d", &g[r][c]);
  for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) letters += wipe(r, c);
  printf("%d", letters);
}""",
    ),
    "banner.java": (
        "javac",
        "6 s",
        """import java.io.*;
public class Main {
  static int[][] g = new int[252][252];
  static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
  static int next() throws IOException { in.nextToken(); return (int) in.nval; }
  static int wipe(int r, int c) {
    if (g[r][c] == 0) return 0;
    g[r][c] = 0;
    for (int k = 0; k < 9; k += STRIDE) wipe(r + k / 3 - 1, c + k % 3 - 1);
    return 1;
  }
  public static void main(String[] words) throws IOException {
    int n = next(), m = next(), letters = 0;
    for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) g[r][c] = next();
    for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) letters += wipe(r, c);
    System.out.println(letters);
  }
}""",
    ),
}


def program(problem: str, kind: str) -> str:
    _, _, pattern, replacement = KINDS[kind]
    return re.sub(pattern, replacement, find_problem(problem).program)


def command(*arguments: str | Path) -> tuple[float, float, str]:
    """The wait for the first line that `gridlib` prints, the wait for its end, and all that it prints."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "gridlib", *arguments]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as process:
        assert process.stdout
        first = process.stdout.readline()
        waited = time.perf_counter() - start
        printed = first + process.stdout.read()
    return waited, time.perf_counter() - start, printed


def own_seconds(problem: str, source: str) -> float:
    with LocalRunner() as runner:
        judge(tests_of(find_problem(problem), runner), Script(source), runner)
        return runner.seconds


def verdict_row(problem: str, kind: str, path: Path) -> list[str]:
    expected, target, _, _ = KINDS[kind]
    source, reports = program(problem, kind), []
    path.write_text(source, "utf-8")
    verdict, whole, printed = command("check", problem, path)
    call = once(lambda: reports.append(check(problem, Script(source))))
    require(reports[0].verdict == expected, f"{problem}, {kind}: {reports[0].verdict}")
    waits = [duration(verdict), duration(call)]
    if kind == "accepted":
        own = own_seconds(problem, source)
        waits = [
            f"{duration(seconds)}, {duration(max(seconds - own, 0.001))} beyond"
            for seconds in (verdict, call)
        ]
    line = (
        ""
        if kind == "accepted"
        else duration(whole - verdict) + " (none found)" * ("every test" not in printed)
    )
    return [problem, kind, *waits, line, target]


def compiled_row(name: str, is_right: bool, folder: Path) -> list[str]:
    _, target, source = COMPILED[name]
    (path := folder / name).write_text(source.replace("STRIDE", "1" if is_right else "2"), "utf-8")
    with LocalRunner() as runner:
        building = once(lambda: runner.run(read_program(path), "1 1\n0\n"))
    verdict, _, printed = command("check", "banner", path)
    require(printed.startswith("Accepted" if is_right else "Wrong"), f"{name}: {printed}")
    return [
        name,
        "accepted" if is_right else "wrong",
        duration(building),
        duration(verdict - building),
        target,
    ]


def tables() -> Iterator[str]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        cases = progress(product(PROBLEMS, KINDS), "checking")
        rows = [verdict_row(problem, kind, folder / "program.py") for problem, kind in cases]
        yield table(
            ["Problem", "Program", "`gridlib check`", "`gridlib.check`", "Then the line", "Target"], rows
        )
        names = [name for name, (compiler, _, _) in COMPILED.items() if shutil.which(compiler)]
        rows = [compiled_row(*pair, folder) for pair in progress(product(names, (False, True)), "compiled")]
        yield table(["File", "Program", "Compiling", "`gridlib check`, beyond that", "Target"], rows)
