"""Search for the large inputs that make the answer, and each loop of the plain solution, as large as can be.

The search works on small cases that can grow to any size: repeated, magnified, or stretched in the middle.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from gridlib.grids.case import Case
from gridlib.judge import masks
from gridlib.judge.answers import Answer
from gridlib.judge.generation import LOW_VALUES, Generator
from gridlib.judge.reference import LIMITS, Reference, Test
from gridlib.running import Job, Script

Recipe = Callable[[int, int], Case | None]
"""Makes a case of so many rows and columns, if it can make a legal one."""
Scores = dict[tuple[str, int], float]
"""Each number of the answer, and how often each body of the plain solution starts."""

Growth = Callable[[int, int, int], int]
"""Which old line stands at a place, given the old and the new number of lines."""

T = TypeVar("T")

LARGEST_NUMBER = ("answer", 1)
GENERATIONS, OFFSPRING = 14, 60
SEARCH_SECONDS = 2.0
TRIAL_SIDE, FRAYED_ROWS = 48, 4
CLOSE_ENOUGH = 0.95
_NUMBER = re.compile(r"-?\d{1,18}")


def shaped(generator: Generator, mask: masks.Mask, seed: int, *, is_inverted: bool) -> Recipe:
    """A shape that is turned and filled in the same way at every size. Odd seeds transpose it."""

    def make(rows: int, columns: int) -> Case | None:
        fresh, rim = Generator(generator.problem, seed), 2 * generator.rim
        shape = masks.turned(mask, Random(seed), rows - rim, columns - rim, is_transposed=seed % 2 == 1)
        inside = fresh.filled([[bit ^ is_inverted for bit in row] for row in shape], is_hard=True)
        return fresh.completed(fresh.framed(inside), is_hard=True)

    return make


def highest(generator: Generator) -> Recipe:
    """The highest value in every cell, where a sum is as large as it can be."""
    rim, value = 2 * generator.rim, generator.common_values[-1]
    return lambda rows, columns: generator.completed(
        generator.framed([[value] * (columns - rim) for _ in range(rows - rim)]), is_hard=True
    )


def repeated(place: int, old: int, new: int) -> int:
    return place % old


def magnified(place: int, old: int, new: int) -> int:
    return place * old // new


def stretched(place: int, old: int, new: int) -> int:
    """What lies near an edge keeps its size."""
    return min(place, old // 2) + max(0, place - (new - old) - old // 2) if new > old else place


def grown(generator: Generator, seed: Case, growth: Growth, rows: int, columns: int) -> Case | None:
    """The inside of a small case, made larger."""
    rim = generator.rim

    def indices(old: int, new: int) -> list[int]:
        old, new = old - 2 * rim, new - 2 * rim
        inside = [rim + growth(index, old, new) for index in range(new)]
        return [*[0] * rim, *inside, *[old + rim] * rim]

    case = generator.schema.select(seed, indices(seed.shape[0], rows), indices(seed.shape[1], columns))
    return Generator(generator.problem, rows).completed(case.grid, case.parameters, is_hard=True)


def frayed(reference: Reference, recipe: Recipe, side: int, record: Scores) -> Recipe | None:
    """The recipe with noise in its last rows, if that keeps most of its record at this side.

    A record is very regular. So a label that overflows would get the size of its twin, and do no harm.
    """

    def make(rows: int, columns: int) -> Case | None:
        if not (case := recipe(rows, columns)):
            return None
        fresh = Generator(reference.problem, rows)
        values = fresh.common_values[:LOW_VALUES]
        noise = [fresh.random.choices(values, k=columns) for _ in range(min(rows // 12, FRAYED_ROWS))]
        return fresh.completed(case.grid[: rows - len(noise)] + noise, case.parameters, is_hard=True)

    found = scores(reference, [case])[0] if (case := make(side, side)) else {}
    work = [key for key in record if key[0] == "steps" and record[key] > side]
    return make if work and all(found.get(key, 0) >= 0.7 * record[key] for key in work) else None


def at_most(recipe: Recipe, side: int, smallest: int) -> Case | None:
    """The largest legal square up to this side. A guarantee may limit the number of cells."""
    while side >= smallest:
        if case := recipe(side, side):
            return case
        side = side * 9 // 10
    return None


def scores(reference: Reference, cases: Sequence[Case]) -> list[Scores]:
    tests = [Test(reference.problem, (case,)) for case in cases]
    limits = replace(LIMITS, steps=2**40) if isinstance(reference.program, Script) else LIMITS
    jobs = (Job(reference.program, reference.given(test), limits) for test in tests)
    found = []
    for test, outcome in zip(tests, list(reference.runner.run_each(jobs)), strict=True):
        answer = reference.answer(outcome) if outcome.ending == "finished" else reference.expected(test)
        steps = {("steps", place): count for place, (_line, count) in enumerate(outcome.steps)}
        found.append(answer_scores(reference, answer) | steps)
    return found


def answer_scores(reference: Reference, answer: Answer) -> Scores:
    words = re.findall(r"[^\s,\[\]]+", answer.text)  # A judge that calls a function writes lists as JSON.
    # A packed row of digits is no number.
    is_packed_grid = not reference.problem.format.separator and (answer.depth == 2 or len(words) > 3)
    numbers = [] if is_packed_grid else [int(word) for word in words if _NUMBER.fullmatch(word)]
    features = [len(words), max(numbers, default=0), *(numbers if len(numbers) <= 3 else ())]
    return {("answer", place): value for place, value in enumerate(features)}


def champions(reference: Reference, generator: Generator, effort: float) -> Iterator[Recipe]:
    """For each score, and each way to grow, the best small case that evolution finds."""
    random, sides, rim = generator.random, generator.schema.sides, 2 * generator.rim
    side = max(
        sides[0], min(sides[-1], 12 + (sides[-1] - rim) % 12 + rim)
    )  # A tile fits it as it fits the largest.
    for growth in (repeated, magnified, stretched) if sides[-1] > 12 else ():
        best: dict[tuple[str, int], tuple[float, Case]] = {}
        deadline = reference.runner.seconds + effort * SEARCH_SECONDS
        for generation in range(int(effort * GENERATIONS)):
            parents = [seed for _, seed in best.values()]
            seeds = [
                _varied(generator, random.choice(parents))
                if generation > 3 and parents and random.random() < 0.8
                else _new_seed(generator, 4 if growth is repeated else 7)
                for _ in range(OFFSPRING)
            ]
            pairs = [(seed, case) for seed in seeds if (case := grown(generator, seed, growth, side, side))]
            for (seed, _), found in zip(pairs, scores(reference, [case for _, case in pairs]), strict=True):
                best |= {
                    key: (value, seed) for key, value in found.items() if value >= best.get(key, (1,))[0]
                }
            if reference.runner.seconds > deadline:
                break
        winners = {id(seed): seed for _, seed in best.values()}
        yield from (partial(grown, generator, seed, growth) for seed in winners.values())


def _new_seed(generator: Generator, longest: int) -> Case:
    random = generator.random
    mask = random.choice(
        [masks.scattered, masks.scattered, masks.blobs, masks.walk, masks.few_cells, masks.dumbbell]
    )
    grid = generator.framed(
        generator.filled(masks.turned(mask, random, random.randint(1, longest), random.randint(1, longest)))
    )
    return Case(grid, generator.parameters(grid))


def _varied(generator: Generator, seed: Case) -> Case:
    varied = generator.varied(seed)
    return varied if all(2 * generator.rim < side <= 12 for side in varied.shape) else seed


def best_of(candidates: Iterable[tuple[T, Scores]], reached: Iterable[Scores]) -> list[T]:
    """The candidates that come closer to some score's record than the tests that are there already."""
    candidates, reached, chosen = list(candidates), list(reached), []
    for key in sorted({key for _, found in candidates for key in found}):
        best, found = max(candidates, key=lambda pair: pair[1].get(key, 0))
        # A table for the answer may be too short by just one place.
        enough = found[key] if key[0] == "answer" else CLOSE_ENOUGH * found[key] - 1
        if max((other.get(key, 0) for other in reached), default=0) < enough:
            chosen.append(best)
            reached.append(found)
    return chosen
