"""Programs that are wrong only on rare inputs are rejected, and the large tests reach the limits."""

import re

import pytest

from gridlib import check
from gridlib.judge.checking import judge
from gridlib.judge.reference import Reference
from gridlib.judge.suite import Tests
from gridlib.running import Script
from gridlib.running.local import LocalRunner

pytestmark = pytest.mark.exhaustive

GROUPS = """
rows, columns = map(int, input().split())
cells = {(r, c): value for r in range(rows) for c, value in enumerate(input().replace(" ", ""))}
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]

def around(cell, steps=SIDES):
    return [(cell[0] + down, cell[1] + right) for down, right in steps]

def groups_of(value, steps=SIDES):
    left, found = {cell for cell in cells if cells[cell] == value}, []
    for start in cells:
        if start in left:
            left.remove(start)
            found.append([start])
            for cell in found[-1]:
                found[-1] += (new := left.intersection(around(cell, steps)))
                left -= new
    return found
"""
WALLS = """
sizes, keys = {}, {}
for number, group in enumerate(groups_of("0")):
    key = KEY
    sizes[key] = len(group)
    keys.update(dict.fromkeys(group, key))
for r in range(rows):
    touching = ({keys[n] for n in around((r, c)) if n in keys} for c in range(columns))
    totals = (1 + sum(map(sizes.get, near)) for near in touching)
    print("".join(str(total % 10 * int(cells[r, c])) for c, total in enumerate(totals)))
"""
ONE_BREAK = """
queue, seen, answer = [((0, 0), 0, 1)], {((0, 0), 0)}, -1
for cell, broken, length in queue:
    if cell == (rows - 1, columns - 1):
        answer = length
        break
    for step, near in zip(SIDES, around(cell)):
        walls = broken + int(cells.get(near, 2))
        if walls < 2 and (near, walls) not in seen and (walls == broken or step != NEVER):
            seen.add((near, walls))
            queue.append((near, walls, length + 1))
print(answer)
"""
RARE = {
    "only the ten largest groups": (
        "constellations",
        """
groups = sorted((group for group in groups_of("1", SIDES + CORNERS) if len(group) > 1), key=len)
spans = [[max(axis) - min(axis) + 1 for axis in zip(*group)] for group in groups[-10:]]
print(len(groups), max((height * width for height, width in spans), default=0), sep="\\n")
""",
    ),
    "only beside the twenty largest groups": (
        "one-flip",
        """
groups = sorted(groups_of("1"), key=len)
number = {cell: index for index, group in enumerate(groups) for cell in group}
gaps = {near for group in groups[-20:] for cell in group for near in around(cell) if cells.get(near) == "0"}
joined = [1 + sum(len(groups[k]) for k in {number[n] for n in around(gap) if n in number}) for gap in gaps]
print(max([1, *joined, *map(len, groups)]))
""",
    ),
    "a find that climbs three links": (
        "banner",
        """
up, count = {cell: cell for cell in cells}, 0
def find(cell):
    up[cell] = up[up[up[cell]]]
    return up[cell]
for cell in (cell for cell in cells if cells[cell] == "1"):
    count += 1
    for near in around(cell, [(0, -1), (-1, -1), (-1, 0), (-1, 1)]):
        if cells.get(near) == "1" and (one := find(cell)) != (other := find(near)):
            up[max(one, other)] = min(one, other)
            count -= 1
print(count)
""",
    ),
    "keys that meet at the full width": ("walls", WALLS.replace("KEY", "group[0][0] * 999 + group[0][1]")),
    "labels of two bytes": ("walls", WALLS.replace("KEY", "number % 2**16")),
}


@pytest.mark.parametrize("fault", RARE)
def test_a_program_that_passes_the_tiny_tests_is_still_rejected(fault):
    problem, source = RARE[fault]
    report = check(problem, Script(GROUPS + source))
    assert report.verdict == "wrong"
    assert report.failure.test.cells > 25


@pytest.mark.parametrize("never", ["(-1, 0)", "(0, -1)"])
def test_a_wall_must_also_be_broken_on_a_step_away_from_the_goal(never):
    report = check("boj-2206", Script(GROUPS + ONE_BREAK.replace("NEVER", never)))
    assert report.verdict == "wrong"


def test_a_region_on_opposite_sides_of_a_wall_must_count_once():
    source = """
wall, groups = tuple(map(int, input().split())), groups_of("0")
near = [group for cell in around(wall) for group in groups if cell in group]
print(1 + sum(map(len, [group for k, group in enumerate(near) if group != near[k - 1]] or near[:1])))
"""
    assert check("one-wall", Script(GROUPS + source)).verdict == "wrong"


@pytest.mark.parametrize("seed", range(1, 6))
@pytest.mark.parametrize("fault", [fault for fault in RARE if "largest groups" in fault])
def test_looking_at_only_the_largest_groups_fails_with_any_seed(fault, seed, tests_of):
    name, source = RARE[fault]
    shipped = tests_of(name)
    with LocalRunner() as runner:
        report = judge(Tests(shipped.problem, shipped.suite, seed), Script(GROUPS + source), runner)
    assert report.verdict == "wrong"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("boj-7576", 650_000),  # One corridor fills two thirds of the largest grid.
        ("boj-4179", 650_000),
        ("programmers-1844", 6_500),
        ("boj-2667", (25 * 25 + 1) // 2),
        ("programmers-154540", 9 * 100 * 100),
    ],
)
def test_some_large_test_has_nearly_the_largest_answer(name, answer, tests_of):
    tests = tests_of(name)
    largest = [tests.large(one) for one in tests.suite.large if max(one.shape) == tests.problem.largest_side]
    with LocalRunner() as runner:
        reference = Reference(tests.problem, runner)
        numbers = [re.findall(r"\d+", reference.expected(test).text) for test in largest]
    assert answer <= max(int(number) for found in numbers for number in found)
