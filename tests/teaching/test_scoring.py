from dataclasses import replace

import pytest

from gridlib.judge.examiner import Examiner
from gridlib.judge.reference import Reference, Test
from gridlib.judge.suite import LargeTest, Suite, Tests
from gridlib.problems import Problem
from gridlib.running import Script
from gridlib.running.local import LocalRunner
from gridlib.teaching.grading.scoring import examine
from gridlib.teaching.grading.seeding import new_seed, private_suite


def count_ones(grid):
    return sum(map(sum, grid))


PROBLEM = Problem(name="ones", plain=count_ones, samples=["10/11"], largest_side=80)
LADDER = [LargeTest((side, side), "", 0.001, family=0, side=side) for side in (10, 40, 80)]
SUITE = Suite(small_count=20, medium_count=4, large=LADDER)
PROGRAM = """import sys
rows, columns = map(int, input().split())
ones = sys.stdin.read().count("1")
{}
print(ones)
"""


@pytest.fixture(scope="module")
def reference():
    with LocalRunner() as runner:
        yield Reference(PROBLEM, runner)


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        ("", (True, True, True)),
        ("ones = 0", (False, False, False)),
        ("ones +", (False, False, False)),
        ("ones += rows == 1", (False, True, True)),
        ("assert ones != 6400", (True, False, False)),
        pytest.param("ones = min(ones, 2000)", (True, False, False), marks=pytest.mark.exhaustive),
        ("while rows == columns == 80: pass", (True, True, False)),
        pytest.param("while ones > 1500: pass", (True, False, False), marks=pytest.mark.exhaustive),
        pytest.param("while True: pass", (False, False, False), marks=pytest.mark.exhaustive),
        pytest.param(
            "ones += rows == 1\nwhile ones > 2000: pass", (False, False, False), marks=pytest.mark.exhaustive
        ),
    ],
)
def test_each_group_is_judged_by_itself(line, groups, reference):
    with LocalRunner() as runner:
        report, passed = examine(
            Tests(PROBLEM, SUITE), Examiner(reference, Script(PROGRAM.format(line)), runner)
        )
    assert report.verdict in ("accepted", "slow") or report.failure.expected
    assert passed == groups and report.passed == all(groups)


def test_a_seed_gives_its_own_tests_again(reference):
    def inputs(seed):
        suite = private_suite(Tests(PROBLEM, SUITE), reference, seed)
        tests = Tests(PROBLEM, replace(suite, large=suite.large[len(LADDER) :]), seed)
        large = [tests.large(stored) for stored in tests.suite.large]
        digests = [reference.expected(Test(PROBLEM, test.cases)).digest for test in large]
        assert digests == [stored.digest for stored in tests.suite.large]
        return [test.text for test in large], [test.text for test in tests.small()]

    first, again, other = map(inputs, ["a", "a", "b"])
    assert first == again and first[0] != other[0] and first[1] != other[1]
    assert new_seed() != new_seed()
