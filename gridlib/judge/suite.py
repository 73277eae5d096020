"""A problem's tests: those that were searched for and stored, and random ones that a seed gives again."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, Self

from gridlib.grids.case import Case, Input, Position, map_parts
from gridlib.grids.inputs import parse_input
from gridlib.judge import masks
from gridlib.judge.generation import Generator
from gridlib.judge.reference import Test
from gridlib.problems import Problem
from gridlib.problems.handout import Handout
from gridlib.problems.shapes import Family

TINY_SIDE, SMALL_SIDE, MEDIUM_SIDE, FIELD_SIDE = 5, 8, 24, 40
TINY_TESTS, SMALL_TESTS, MEDIUM_TESTS = 300, 2000, 240
PAIRS = 20


@dataclass(frozen=True)
class LargeTest:
    """One of the problem's families at one side, or a stored input."""

    shape: tuple[int, int]
    digest: str
    """Of the plain solution's answer."""
    seconds: float
    """What the plain solution took on the machine that made the suite."""
    family: int | None = None
    side: int = 0
    packed: str = field(default="", repr=False)


@dataclass(frozen=True)
class Suite:
    """What `strengthen` found out about a problem."""

    first: list[str] = field(default_factory=list)
    """A few inputs that together expose every slip, the most telling first."""
    examples: list[str] = field(default_factory=list)
    """The smallest inputs that were found to expose each named mistake."""
    small_count: int = SMALL_TESTS
    medium_count: int = MEDIUM_TESTS
    large: list[LargeTest] = field(default_factory=list)

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        fields = json.loads(text)
        large = [LargeTest(**one | {"shape": tuple(one["shape"])}) for one in fields.pop("large")]
        return cls(**fields, large=large)


def pack(cases: Input) -> str:
    text = json.dumps([[case.grid, dict(case.parameters)] for case in cases], separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(), 9)).decode()


class Tests:
    """A suite made into tests. Each is made once, when it is first needed, and keeps its right answer."""

    __test__ = False  # pytest must not collect it.

    def __init__(self, problem: Problem, suite: Suite, seed: object = 0) -> None:
        self.problem, self.suite, self.seed = problem, suite, seed
        self._by_text: dict[str, Test] = {}
        self._large: dict[object, Test | None] = {}
        """Two threads may make the same one at once. The first to finish counts."""
        self._small: list[Test] = []
        self._coming = self._random_small()

    def of(self, cases: Input) -> Test:
        test = Test(self.problem, cases)
        return self._by_text.setdefault(test.text, test)

    @property
    def dropped(self) -> int:
        """How many have been dropped so far."""
        return sum(test.dropped_by is not None for test in self._by_text.values())

    @cached_property
    def first(self) -> list[Test]:
        """The samples, then the inputs that expose the most."""
        return _distinct(map(self.of, [*self.problem.sample_inputs, *self._stored(self.suite.first)]))

    @cached_property
    def tiny(self) -> list[Test]:
        """The inputs that a person could work by hand."""
        generator = Generator(self.problem, self.seed)
        known = [*self.problem.sample_inputs, *self._stored(self.suite.examples)]
        images = [(image,) for cases in known for case in cases for image in generator.images(case)]
        return _distinct([*map(self.of, known), *islice(self.small(), TINY_TESTS), *map(self.of, images)])

    def small(self) -> Iterator[Test]:
        for index in range(self.suite.small_count):
            if index == len(self._small):
                self._small += islice(self._coming, 1)
            if index == len(self._small):
                return
            yield self._small[index]

    @cached_property
    def pairs(self) -> list[Test]:
        """Two cases at a time, for a function that may keep something from one call to the next."""
        single = [test.cases for test in self.tiny if len(test.cases) == 1][-2 * PAIRS :]
        return [self.of(one + other) for one, other in zip(single, single[:1] + single[:0:-1], strict=True)][
            :PAIRS
        ]

    @cached_property
    def medium(self) -> list[Test]:
        """Larger random inputs, the longest and the widest strips, and fields of very many groups."""
        generator, sides = Generator(self.problem, (self.seed, "medium")), self.problem.schema.sides
        thin = [] if self.problem.format.is_square else [*sides[:6]] * (1 + self.suite.medium_count // 120)
        strips = (generator.case(*shape) for side in thin for shape in [(side, sides[-1]), (sides[-1], side)])
        cases = generator.cases(SMALL_SIDE, MEDIUM_SIDE, self.suite.medium_count)
        tiles = generator.cases(3, SMALL_SIDE, self.suite.medium_count // 12)
        fields = (generator.copies(tile, FIELD_SIDE) for tile in tiles)
        side = min(sides[-1], FIELD_SIDE)
        crowds = (generator.case(side, side, masks.crowd) for _ in range(self.suite.medium_count // 8))
        others = filter(None, chain(strips, fields, crowds))
        inputs = [*self._joined(generator, cases), *((case,) for case in others)]
        generator.random.shuffle(inputs)
        return _distinct(map(self.of, inputs))

    def large(self, stored: LargeTest) -> Test | None:
        """None if the problem has changed, so that the input is no longer legal."""
        if stored.family is not None and not stored.packed:
            return self.of_family(self.problem.families[stored.family], stored.side)
        if stored not in self._large:
            cases = tuple(self._case(*pair) for pair in json.loads(zlib.decompress(b64decode(stored.packed))))
            self._large.setdefault(
                stored, Test(self.problem, cases) if self.problem.schema.allows(cases) else None
            )
        return self._large[stored]

    def of_family(self, family: Family, side: int) -> Test | None:
        """None if the shape breaks the problem's guarantees."""
        if isinstance(self.problem, Handout):  # It has only the sides that are stored.
            place = self.problem.families.index(family), side
            return next(
                (self.large(one) for one in self.suite.large if (one.family, one.side) == place), None
            )
        if (family, side) not in self._large:
            case = Generator(self.problem, side).of_family(family, side)
            self._large.setdefault((family, side), Test(self.problem, (case,)) if case else None)
        return self._large[family, side]

    def _case(self, grid: list[list[Any]], stored: dict[str, Any]) -> Case:
        parameters = {
            name: map_parts(
                one, stored[name], lambda part, value: tuple(value) if isinstance(part, Position) else value
            )
            for name, one in self.problem.format.parameters.items()
        }
        return Case(grid, parameters)

    def _stored(self, texts: list[str]) -> Iterator[Input]:
        return filter(self.problem.schema.allows, (parse_input(text, self.problem.format) for text in texts))

    def _random_small(self) -> Iterator[Test]:
        generator, seen = Generator(self.problem, self.seed), set()
        for high, wanted in [(TINY_SIDE, TINY_TESTS), (SMALL_SIDE, 2 * self.suite.small_count)]:
            for cases in self._joined(
                generator, generator.cases(1 if high == TINY_SIDE else 2, high, wanted)
            ):
                if (test := self.of(cases)) not in seen:
                    seen.add(test)
                    yield test

    def _joined(self, generator: Generator, cases: Iterator[Case]) -> Iterator[Input]:
        """Where an input may hold several cases, some hold a few, and one holds many."""
        most = self.problem.format.most_cases
        for index in count():
            size = (
                1 if most == 1 else min(most, 50 if index == 100 else generator.random.choice([1, 1, 2, 3]))
            )
            if not (taken := tuple(islice(cases, size))):
                return
            yield taken


def _distinct(tests: Iterable[Test]) -> list[Test]:
    return list(dict.fromkeys(tests))
