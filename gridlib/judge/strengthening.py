"""Make a problem's suite: test the tests against every slip, and search for inputs where they miss one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice, product

from gridlib.grids.case import Input
from gridlib.judge import extremes, masks
from gridlib.judge.examiner import step_limit
from gridlib.judge.generation import Generator
from gridlib.judge.mutants import LIMITS, Mutant, all_mutants, is_wrong, results
from gridlib.judge.reference import SMALL_CELLS, Reference, Test, is_called
from gridlib.judge.shrinking import shrink, weight
from gridlib.judge.suite import MEDIUM_TESTS, SMALL_TESTS, TINY_TESTS, LargeTest, Suite, Tests, pack
from gridlib.judge.validation import validate, validate_fields
from gridlib.language import _
from gridlib.problems import Problem, ProblemError
from gridlib.problems.mistakes import Mistake
from gridlib.running import Job, Runner

# How long the plain solution may take on each kind of test, in seconds. A learner's program takes longer.
SMALL_SECONDS, MEDIUM_SECONDS, SHAPE_SECONDS, RECORDS_SECONDS, FAMILY_SECONDS = 1.0, 0.3, 0.03, 1.2, 4.0
SECOND_CHANCES, STUBBORN_MUTANTS, CONTENDERS = 10, 20, 4
LARGE_ENOUGH = 20
# Each shape comes as it is and inverted. The snake also comes lying and upright.
SHAPES = [masks.snake, masks.snake, masks.spiral, masks.walk, masks.tree, masks.ring]
SHAPES += [masks.blobs, masks.scattered, masks.dumbbell, masks.few_cells, masks.squares, masks.patchwork]
SHAPES += [masks.moat, masks.checkerboard]
COSTLY_SHAPES = {masks.rubble: 0.8, masks.meander: 0.15}
"""Those that tell only at a great size, with the time that each may take."""


def strengthen(problem: Problem, runner: Runner, *, effort: float = 1, kept: Sequence[Input] = ()) -> Suite:
    """The suite, or a ProblemError that says what is wrong. `kept` are inputs of an earlier suite."""
    validate_fields(problem)
    reference = Reference(problem, runner)
    validate(reference, Tests(problem, Suite()))
    suite = _affordable(reference, Tests(problem, Suite()))
    tests = Tests(problem, suite)
    pool = [
        *tests.first,
        *(test for test in map(tests.of, kept) if test.cells <= SMALL_CELLS),
        *tests.small(),
        *tests.medium,
        *hunting_ground(tests, "hunt", effort),
    ]
    exposing = expose(reference, all_mutants(problem), pool)
    _refuse_unexposed(problem, exposing)
    return replace(
        suite,
        first=[test.text for test in _most_telling(reference, exposing, tests, pool)],
        examples=[test.text for test in _examples(reference, exposing, tests)],
        large=_large_tests(reference, tests, effort, [cases for cases in kept if _is_large(problem, cases)]),
    )


def _affordable(reference: Reference, tests: Tests) -> Suite:
    """Fewer random tests, if the plain solution is slow."""

    def count(some: list[Test], seconds: float, most: int) -> int:
        before = reference.runner.seconds
        reference.prepare(some)
        each = (reference.runner.seconds - before) / max(1, len(some))
        return most if each * most <= seconds else max(most // 6, int(seconds / each))

    small = count(list(islice(tests.small(), 400, 440)), SMALL_SECONDS, SMALL_TESTS)
    return Suite(small_count=small, medium_count=count(tests.medium[:8], MEDIUM_SECONDS, MEDIUM_TESTS))


def hunting_ground(tests: Tests, seed: str, effort: float) -> list[Test]:
    """Inputs that the check itself does not have."""
    generator, suite = Generator(tests.problem, seed), tests.suite
    plans = [(2, 6, suite.small_count / 2), (4, 10, suite.small_count / 2), (8, 16, suite.medium_count)]
    return [
        tests.of((case,))
        for low, high, wanted in plans
        for case in generator.cases(low, high, int(wanted * effort))
    ]


def expose(
    reference: Reference, mutants: Iterable[Mutant], pool: Sequence[Test]
) -> dict[Mutant, Test | None]:
    """For each mutant, the first test of the pool on which it is wrong."""
    found: dict[Mutant, Test | None] = dict.fromkeys(mutants)
    pool, start, size = list(dict.fromkeys(pool)), 0, 1
    while (batch := pool[start : start + size]) and (
        left := [mutant for mutant, test in found.items() if not test]
    ):
        reference.prepare(batch)
        reference.count_steps(batch)
        for mutant in _doubtful(reference, left, batch):
            with closing(results(reference, [(mutant, test) for test in batch])) as answers:
                found[mutant] = next(
                    (
                        test
                        for test, one in zip(batch, answers, strict=True)
                        if is_wrong(reference, test, one)
                    ),
                    None,
                )
        start, size = start + size, min(2 * size, 200)
    return found


def _doubtful(reference: Reference, mutants: list[Mutant], batch: list[Test]) -> list[Mutant]:
    """Those that do not give exactly the plain solution's results, when a whole batch is one run."""
    if not is_called(reference.program):
        return mutants
    series, steps = reference.series(batch), sum(test.steps for test in batch)
    limits = replace(LIMITS, seconds=10, steps=max(map(step_limit, batch)) + 10 * steps)
    right = reference.runner.run(reference.program, series, limits=limits).returned
    outcomes = reference.runner.run_each([Job(mutant.program, series, limits) for mutant in mutants])
    return [
        mutant
        for mutant, outcome in zip(mutants, outcomes, strict=True)
        if outcome.ending != "finished" or repr(outcome.returned) != repr(right)
    ]


def _refuse_unexposed(problem: Problem, exposing: dict[Mutant, Test | None]) -> None:
    shown = {mutant.mistake for mutant, test in exposing.items() if test}
    for mutant in exposing:
        if mutant.mistake in problem.mistakes and mutant.mistake not in shown and mutant.mistake:
            message = _("{name}: the mistake {mistake} gave the right answer on every input that was tried")
            raise ProblemError(message.format(name=problem.name, mistake=mutant.mistake.name))


def _most_telling(
    reference: Reference, exposing: dict[Mutant, Test | None], tests: Tests, pool: list[Test]
) -> list[Test]:
    """Few tests that expose all the mutants. The test of a stubborn mutant tends to expose many others."""
    samples = set(map(tests.of, tests.problem.sample_inputs))
    left = {mutant: test for mutant, test in exposing.items() if test and test not in samples}
    order = {test: index for index, test in enumerate(pool)}
    power: dict[Test, int] = {}
    for test in sorted(set(left.values()), key=order.__getitem__, reverse=True):
        if test in left.values():
            answers = list(results(reference, [(mutant, test) for mutant in left]))
            exposed = [
                mutant for mutant, one in zip(left, answers, strict=True) if is_wrong(reference, test, one)
            ]
            power[test] = len(exposed)
            left = {mutant: other for mutant, other in left.items() if mutant not in exposed}
    # A learner's slip is never quite the mutant's, so the stubborn ones are exposed several times over.
    lateness = {mutant: order[test] for mutant, test in exposing.items() if test}
    stubborn = sorted(lateness, key=lateness.__getitem__)[-STUBBORN_MUTANTS:]
    others = [
        *islice(tests.small(), TINY_TESTS, TINY_TESTS + 100),
        *(one for one in tests.medium[:40] if one.cells <= 256),
    ]
    pairs = list(product(stubborn, others))
    answers = list(results(reference, pairs))
    counts = Counter(
        test for (_mutant, test), one in zip(pairs, answers, strict=True) if is_wrong(reference, test, one)
    )
    best = sorted(power, key=power.__getitem__, reverse=True)
    return list(dict.fromkeys([*best, *(test for test, _count in counts.most_common(SECOND_CHANCES))]))


def _examples(reference: Reference, exposing: dict[Mutant, Test | None], tests: Tests) -> Iterator[Test]:
    """For each named mistake, the smallest input that a few of its tests shrink to."""
    schema, smallest = tests.problem.schema, dict[Mistake, Input]()
    for mutant, test in exposing.items():
        if mutant.mistake and test and (mutant.is_own or mutant.mistake not in smallest):
            fails = partial(_is_exposed, reference, tests, mutant)
            starts = [
                test,
                *islice((one for one in tests.small() if fails(one.cases)), 4 if mutant.is_own else 0),
            ]
            shrunk = [shrink(schema, start.cases, fails) for start in starts]
            smallest[mutant.mistake] = min(
                [*shrunk, *filter(None, [smallest.get(mutant.mistake)])], key=partial(weight, schema)
            )
    return iter(dict.fromkeys(map(tests.of, smallest.values())))


def _is_exposed(reference: Reference, tests: Tests, mutant: Mutant, cases: Input) -> bool:
    test = tests.of(cases)
    reference.expected(test)
    [result] = results(reference, [(mutant, test)])
    return is_wrong(reference, test, result)


def _large_tests(reference: Reference, tests: Tests, effort: float, kept: Sequence[Input]) -> list[LargeTest]:
    problem = tests.problem
    generator = Generator(problem, "large")
    shapes = [
        extremes.shaped(generator, mask, seed, is_inverted=is_inverted)
        for seed, mask in enumerate(SHAPES * 4)
        for is_inverted in (False, True)
    ]
    chosen = [_within(reference, recipe, SHAPE_SECONDS) for recipe in shapes[: 2 * len(SHAPES)]]
    chosen += _costly(reference, generator)
    recipes = [*shapes, extremes.highest(generator), *extremes.champions(reference, generator, effort)]
    chosen += _records(reference, tests, recipes, [Test(problem, cases) for cases in kept])
    large = [
        *_ladders(reference, tests),
        *(_stored(reference, test) for test in chosen if test and _is_large(problem, test.cases)),
    ]
    if max((max(one.shape) for one in large), default=0) < _large_side(problem):
        message = _(
            "{name}: no large grid that keeps the guarantee could be made. Say in the format's counts how "
            "many cells hold each value, or add families=[gridlib.Family(description, build)] with a "
            "build that keeps it"
        )
        raise ProblemError(message.format(name=problem.name))
    return sorted(dict.fromkeys(large), key=lambda one: one.side or max(one.shape))


def _costly(reference: Reference, generator: Generator) -> Iterator[Test | None]:
    for (mask, seconds), is_inverted in product(COSTLY_SHAPES.items(), (False, True)):
        yield _within(reference, extremes.shaped(generator, mask, 0, is_inverted=is_inverted), seconds)


def _records(
    reference: Reference, tests: Tests, recipes: list[extremes.Recipe], kept: list[Test]
) -> list[Test]:
    """The tests on which the answer, and then each loop of the plain solution, comes out largest."""
    problem, sides = tests.problem, tests.problem.schema.sides
    side = max(sides[0], min(sides[-1], extremes.TRIAL_SIDE))
    trials = {recipe: case for recipe in recipes if (case := recipe(side, side))}
    scores = dict(zip(trials, extremes.scores(reference, list(trials.values())), strict=True))
    full = [
        test
        for family in problem.families
        if (family.largest_side or sides[-1]) >= sides[-1] and (test := tests.of_family(family, sides[-1]))
    ]

    def by_answer(some: Iterable[Test | None]) -> dict[Test, extremes.Scores]:
        return {test: extremes.answer_scores(reference, reference.expected(test)) for test in some if test}

    # A shape's answer can collapse at another size, so several compete again once they have grown.
    leaders = sorted(scores, key=lambda recipe: -scores[recipe][extremes.LARGEST_NUMBER])[:CONTENDERS]
    contenders = [*kept, *(Test(problem, (trials[recipe],)) for recipe in leaders[:1])]
    grown = [_within(reference, recipe, RECORDS_SECONDS / 2) for recipe in leaders]
    found = extremes.best_of(by_answer([*contenders, *grown]).items(), by_answer(full).values())
    at_trial = [tests.of_family(family, side) for family in problem.families if not family.largest_side]
    reached = extremes.scores(reference, [test.cases[0] for test in at_trial if test])
    seconds = RECORDS_SECONDS
    for recipe in extremes.best_of(scores.items(), [*reached, *(scores[one] for one in leaders[:1])]):
        frayed = extremes.frayed(reference, recipe, side, scores[recipe])
        if test := _within(reference, frayed or recipe, max(SHAPE_SECONDS, seconds / 2)):
            found.append(test)
            seconds -= reference.seconds(test)
    return found


def _ladders(reference: Reference, tests: Tests) -> Iterator[LargeTest]:
    """Every family at sides that double up to the largest."""
    sides = [tests.problem.largest_side]
    while sides[0] > 14:
        sides.insert(0, (sides[0] + 1) // 2)
    for index, family in enumerate(tests.problem.families):
        for side in sides:
            if side <= (family.largest_side or side) and (test := tests.of_family(family, side)):
                yield (one := replace(_measured(reference, test), family=index, side=side))
                if one.seconds > FAMILY_SECONDS:
                    break


def _within(reference: Reference, recipe: extremes.Recipe, seconds: float) -> Test | None:
    """The recipe at the largest size that the plain solution answers in about this time."""
    sides, best = reference.problem.schema.sides, None
    side = min(sides[-1], max(sides[0], 32))
    smallest = sides[0]
    while case := extremes.at_most(recipe, side, smallest):
        best, smallest = Test(reference.problem, (case,)), max(case.shape) + 1
        growth = min(4, (seconds / max(reference.seconds(best), 1e-4)) ** (1 / 2.5))
        if side == sides[-1] or case.shape[0] < side or (growth < 1.2 and side * growth < sides[-1]):
            break
        side = min(sides[-1], int(side * growth) + 1)
    return best


def _is_large(problem: Problem, cases: Input) -> bool:
    return max(cases[0].shape) >= _large_side(problem)


def _large_side(problem: Problem) -> int:
    return min(problem.largest_side, LARGE_ENOUGH)


def _stored(reference: Reference, test: Test) -> LargeTest:
    """Where an input may hold several cases, a large one comes twice, so that what it leaves behind shows."""
    if reference.problem.format.most_cases > len(test.cases) == 1 and test.cases[0].shape[0] <= 64:
        test = Test(reference.problem, test.cases * 2)
    return replace(_measured(reference, test), packed=pack(test.cases))


def _measured(reference: Reference, test: Test) -> LargeTest:
    seconds = reference.steady_seconds(test)
    return LargeTest(test.cases[0].shape, reference.expected(test).digest, float(f"{seconds:.2g}"))
