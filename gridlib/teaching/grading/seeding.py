"""Tests that no student has seen, made from a private seed."""

import secrets
import string
from dataclasses import replace
from math import prod

from gridlib.judge.generation import Generator
from gridlib.judge.reference import Reference, Test
from gridlib.judge.suite import LargeTest, Suite, Tests, pack

PRIVATE_LARGE_TESTS, CHANGES = 2, 4
QUICK_SECONDS, MOST_CELLS = 0.1, 100_000
"""Every student runs the new tests, so they start from those that cost no more than this."""


def new_seed() -> str:
    """Only letters, which a spreadsheet leaves as they are."""
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(16))


def private_suite(tests: Tests, reference: Reference, seed: str) -> Suite:
    """The suite with a few more large tests. The stored ones are public, so their answers could be learnt."""
    generator, added = Generator(tests.problem, (seed, "large")), []
    quick = [
        one for one in tests.suite.large if one.seconds <= QUICK_SECONDS and prod(one.shape) <= MOST_CELLS
    ]
    largest = sorted(quick, key=lambda one: -prod(one.shape))[: 4 * PRIVATE_LARGE_TESTS]
    generator.random.shuffle(largest)
    for start in filter(None, map(tests.large, largest)):
        case = start.cases[0]
        for _ in range(CHANGES):
            case = generator.changed(case) or case
        if case != start.cases[0]:
            test = Test(tests.problem, (case,))
            digest, seconds = reference.expected(test).digest, reference.steady_seconds(test)
            added.append(LargeTest(case.shape, digest, seconds, packed=pack(test.cases)))
        if len(added) == PRIVATE_LARGE_TESTS:
            break
    return replace(tests.suite, large=[*tests.suite.large, *added])
