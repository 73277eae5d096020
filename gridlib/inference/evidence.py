"""Choose among the schemas that fit the samples, by the simplest and by how the reference behaves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import Any

from gridlib.grids.case import Case, Input, ListOf
from gridlib.grids.grid import GridError
from gridlib.inference import rules
from gridlib.inference.cells import with_cells
from gridlib.inference.layouts import Reading, drafts, not_understood, read
from gridlib.inference.parameters import parts_of, positions_of, typed
from gridlib.inference.rules import Rule
from gridlib.inference.samples import Sample, SampleError
from gridlib.judge.generation import Generator
from gridlib.judge.reference import Reference, Test
from gridlib.language import _
from gridlib.problems import Problem
from gridlib.running import Limits, Runner

SAFE_SIDE = 8
"""Nearly every problem allows this. A grid larger than this and than any sample could overflow an array."""
MOST_RIVALS, RIVAL_MARGIN = 24, 3
PROBES, LARGE_PROBES = 30, 4
PROBING_SECONDS = 3
"""After this much of the reference's time, no further rival is tried."""
SLOW_SECONDS, SLOW_PROBES = 0.3, 12
"""A reference that needs more patience than this, as Java does, gets fewer inputs."""
CLEAR_LEAD = 0.3

Plain = Callable[..., Any] | Path


def infer(samples: Sequence[Sample], plain: Plain, runner: Runner, *, sides: range | None = None) -> Problem:
    """The problem that the samples most likely belong to.

    Args:
        samples: One or more whole inputs.
        plain: The reference: a right solution, as a `Problem` takes it.
        runner: What runs the reference.
        sides: How many rows and columns a grid may have, if that is known.

    Raises:
        SampleError: If the samples fit no schema.
        ProblemError: If the reference fails on a sample.
    """
    ranked = readings(samples)
    rivals = [one for one in ranked if _cost(one) <= _cost(ranked[0]) + RIVAL_MARGIN][:MOST_RIVALS]
    prober = _Prober(plain, runner)
    best = prober.evidence(rivals[0])
    end = runner.seconds + PROBING_SECONDS
    for reading in rivals[1:]:
        if best.is_convincing or runner.seconds > end:
            break
        if (evidence := prober.evidence(reading)).beats(best):
            best = evidence
    corners = (
        [] if best.mirrored == 1 and rules.can_mirror(best.reading) else rules.about_corners(best.reading)
    )
    problem = _problem(best.reading, plain, [*best.rules, *corners])
    return problem if sides is None else _within(problem, sides)


def readings(samples: Sequence[Sample]) -> list[Reading]:
    """The formats that fit all the samples, the simplest first. A SampleError says why there is none."""
    if found := _readings(samples):
        return sorted(found, key=_cost)
    for sample in samples:
        if not _readings([sample]):
            raise not_understood(sample)
    count = next(count for count in range(2, len(samples) + 1) if not _readings(samples[:count]))
    odd, earlier = readings([samples[count - 1]])[0], readings(samples[: count - 1])[0]
    if _cost(odd) > _cost(earlier) + RIVAL_MARGIN:  # It fits a layout only by chance.
        raise not_understood(samples[count - 1])
    message = _(
        "the samples do not have one form: {name} reads as {layout!r}, but {first} as {first_layout!r}"
    )
    raise SampleError(
        message.format(
            name=samples[count - 1].name,
            layout=odd.format.layout,
            first=samples[0].name,
            first_layout=earlier.format.layout,
        )
    )


def _readings(samples: Sequence[Sample]) -> list[Reading]:
    found = drafts(samples) if all(sample.lines for sample in samples) else []
    narrowed = (read(samples, with_cells(one)) for draft in found for one in typed(samples, draft))
    return list(filter(None, narrowed))


def _cost(reading: Reading) -> float:
    """How much a format leaves unexplained, and how unusual it is."""
    format, words = reading.format, reading.format.words
    positions = positions_of(format)
    cost = 2 * len(parts_of(format)) + sum(1 if position.on is None else 0.5 for position in positions)
    for name, one in format.parameters.items():
        if isinstance(one, ListOf):
            lengths = {len(case.parameters[name]) for case in reading.cases}
            # A line that always has two or three values is more likely just that than a list.
            cost += 6 if one.separator == " " and len(lengths) == 1 and max(lengths) <= 3 else 1
    cost += 3 * ("grid" not in words) + 0.5 * (format.most_cases > 1) + (format.last_line == "")
    cost += bool(positions) * (0.1 * (format.origin == 0) + 0.3 * format.column_first)
    sizes = [index for index, word in enumerate(words) if word in ("rows", "columns", "side")]
    cost += 1.5 * ("rows" in words and all(case.shape[0] == case.shape[1] for case in reading.cases))
    cost += 0.2 * (words[sizes[0]] == "columns") + 0.05 * sum(sizes) + 0.1 * (not format.separator)
    return cost


def _problem(reading: Reading, plain: Plain, found: Sequence[Rule]) -> Problem:
    problem = Problem(
        name=plain.stem if isinstance(plain, Path) else getattr(plain, "__name__", "reference"),
        plain=plain,
        samples=[],
        format=reading.format,
        largest_side=max(SAFE_SIDE, *(side for case in reading.cases for side in case.shape)),
        guarantee=rules.guarantee(reading, found),
        is_inferred=True,
    )
    return replace(problem, samples=[_as_sample(problem, cases) for cases in reading.inputs])


def _as_sample(problem: Problem, cases: Input) -> str:
    """The whole input, unless its line of sizes would pass for a row of the grid."""
    whole = problem.format.write(cases)
    try:
        is_clear = problem.schema.parse_sample(whole) == cases
    except GridError:
        is_clear = False
    return whole if is_clear else "".join(whole.splitlines(keepends=True)[1:])


def _within(problem: Problem, sides: range) -> Problem:
    for case in (case for cases in problem.sample_inputs for case in cases):
        if not all(side in sides for side in case.shape):
            message = _("a sample has a {size} grid, so the sides cannot be from {low} to {high}")
            raise SampleError(
                message.format(size="{}×{}".format(*case.shape), low=sides.start, high=sides.stop - 1)
            )
    return replace(problem, smallest_side=sides[0], largest_side=sides[-1])


@dataclass(frozen=True)
class _Evidence:
    """How the reference does on inputs of one format. In a wrong one it fails, or sees a scrambled grid."""

    reading: Reading
    rules: list[Rule]
    answered: float = 0
    """The share of the inputs that it answered."""
    mirrored: float = 0
    """The share of those whose mirror image got the same answer."""
    transposed: float = 0

    @property
    def symmetry(self) -> float:
        return max(self.mirrored, self.transposed)

    @property
    def is_convincing(self) -> bool:
        return self.answered > 1 - CLEAR_LEAD and self.symmetry > 1 - CLEAR_LEAD

    def beats(self, simpler: "_Evidence") -> bool:
        """A right format may lose inputs to a rule that is not known, so only a clear lead counts."""
        if abs(self.answered - simpler.answered) >= CLEAR_LEAD:
            return self.answered > simpler.answered
        return self.symmetry == 1 and simpler.symmetry <= 1 - CLEAR_LEAD


class _Prober:
    def __init__(self, plain: Plain, runner: Runner) -> None:
        self.plain, self.runner = plain, runner
        self.patience: Limits | None = None

    def evidence(self, reading: Reading) -> _Evidence:
        found = rules.about_parameters(reading)
        if (crowding := rules.about_crowding(reading)) and self._is_stopped(
            _problem(reading, self.plain, found)
        ):
            found += crowding
        problem = _problem(reading, self.plain, found)
        schema, generator = problem.schema, Generator(problem, "probes")
        shapes = (generator.shape(3, 6) for _try in range(20 * PROBES))
        telling = (shape for shape in shapes if problem.format.is_square or shape[0] != shape[1])
        count = SLOW_PROBES if self._reference(problem).patience.seconds > SLOW_SECONDS else PROBES
        cases = (
            list(islice(filter(None, (generator.case(*shape) for shape in telling)), count))
            or reading.cases[:1]
        )
        answers = self._answers(problem, cases)
        if problem.format.most_cases > 1:
            one, two = self._run(problem, [(reading.cases[0],) * copies for copies in (1, 2)])
            if len(_words(two)) <= len(_words(one)):
                return _Evidence(reading, found)
        answered = {index: answer for index, answer in enumerate(answers) if answer}

        def unchanged(change: Callable[[Case], Case]) -> float:
            changed = self._answers(problem, [change(cases[index]) for index in answered])
            pairs = [pair for pair in zip(answered.values(), changed, strict=True) if pair[1]]
            return mean(before == after for before, after in pairs) if len(set(pairs)) > 1 else 0

        def mirrored(case: Case) -> Case:
            return schema.select(case, range(case.shape[0])[::-1], range(case.shape[1]))

        return _Evidence(
            reading, found, len(answered) / len(cases), unchanged(mirrored), unchanged(schema.transposed)
        )

    def _is_stopped(self, problem: Problem) -> bool:
        """Whether some large grid takes the reference far longer than any sample."""
        generator, side = Generator(problem, "large probes"), min(problem.largest_side, 2 * SAFE_SIDE)
        cases = islice(
            filter(None, (generator.case(side, side) for _try in range(5 * LARGE_PROBES))), LARGE_PROBES
        )
        tests = (test for case in cases for test in self._run(problem, [(case,)]))
        return any(test.dropped_by and test.dropped_by.was_stopped for test in tests)

    def _answers(self, problem: Problem, cases: list[Case]) -> list[str]:
        """Their signs are sorted, so that an answer that is a grid can be compared with its mirror image."""
        return [
            "".join(sorted("".join(_words(test)))) for test in self._run(problem, [(case,) for case in cases])
        ]

    def _run(self, problem: Problem, inputs: list[Input]) -> list[Test]:
        tests = [Test(problem, cases) for cases in inputs]
        self._reference(problem).prepare(tests)
        return tests

    def _reference(self, problem: Problem) -> Reference:
        """All share one patience, so that the samples are run only once."""
        reference = Reference(problem, self.runner)
        reference.patience = self.patience = self.patience or reference.patience
        return reference


def _words(test: Test) -> list[str]:
    return test.expected.text.split() if test.expected else []
