"""Wrong solutions: the plain one with a slip made in it, and those that a problem's own mistakes describe."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from gridlib.judge.answers import Answer
from gridlib.judge.common_mistakes import COMMON_MISTAKES
from gridlib.judge.examiner import script_of, step_limit, symptom_of
from gridlib.judge.reference import Reference, Test, is_called
from gridlib.judge.slips import NEVER_SPREADS, SLIPS, STACK_FOR_QUEUE, Slip
from gridlib.judge.slips.steps import other_orders
from gridlib.judge.slips.syntax import Code
from gridlib.language import _
from gridlib.problems import Problem, ProblemError
from gridlib.problems.mistakes import AnswersLike, Change, Mistake, Way
from gridlib.running import Function, Job, Limits, Outcome, Script

LIMITS = Limits(seconds=1, megabytes=512)


@dataclass(frozen=True, eq=False)
class Mutant:
    program: Script | Function
    mistake: Mistake | None = None
    order_matters: bool = False
    raises: bool = True
    """Whether an exception is evidence for its mistake."""
    is_own: bool = False
    """Whether the problem itself describes the mistake."""

    def in_other_orders(self) -> list["Mutant"]:
        """The same mistake with the steps in other orders, and with a stack and a queue exchanged."""
        script = self.program
        if not isinstance(script, Script):
            return []
        code = Code(script.source)
        exchanged = [*STACK_FOR_QUEUE.make(code), *STACK_FOR_QUEUE.undo(code)]
        is_about_that = self.mistake and self.mistake.name == STACK_FOR_QUEUE.name
        bases = [script.source, *([] if is_about_that else exchanged[:3])]
        sources = dict.fromkeys(text for base in bases for text in [base, *other_orders(Code(base))])
        return [replace(self, program=replace(script, source=source)) for source in sources]


@lru_cache(maxsize=64)
def named_mutants(problem: Problem) -> list[Mutant]:
    """Those that stand for a mistake with a name, the problem's own first, and their rivals with none."""
    script = script_of(problem.reference)
    mutants = [
        Mutant(program, mistake, sign.order_matters, is_own=True)
        for mistake, sign, way in _ways(problem)
        if not isinstance(way, str)
        for program in [_wrong_solution(problem, script, mistake, way)]
    ]
    slips = [*_named_slips(), NEVER_SPREADS]
    return _distinct([*mutants, *(slipped(problem, script, slips) if script else ())])


def all_mutants(problem: Problem) -> list[Mutant]:
    script = script_of(problem.reference)
    return _distinct([*named_mutants(problem), *(slipped(problem, script, SLIPS) if script else ())])


def with_second_mistake(problem: Problem, first: Mutant) -> list[Mutant]:
    """The mutant with each other named mistake made in it too."""
    script = first.program
    if not isinstance(script, Script):
        return []
    code, mutants = Code(script.source), []
    for mistake, _sign, way in _ways(problem):
        if source := _changed(code, way):
            mutants.append(Mutant(replace(script, source=source), mistake, is_own=True))
    mutants += slipped(
        problem, script, [slip for slip in _named_slips() if not slip.order_matters or slip.raises]
    )
    return [mutant for mutant in _distinct(mutants) if mutant.mistake is not first.mistake]


def slipped(problem: Problem, script: Script, slips: Iterable[Slip]) -> Iterator[Mutant]:
    code = Code(script.source)
    for slip in slips:
        mistake = mistake_of(problem, slip)
        is_own = mistake in problem.mistakes
        for source in slip.make(code):
            if source != code.source:
                yield Mutant(replace(script, source=source), mistake, slip.order_matters, slip.raises, is_own)


def mistake_of(problem: Problem, slip: Slip) -> Mistake | None:
    """A slip goes by the name and the words that the problem gives it, if it gives any."""
    own = {mistake.name: mistake for mistake in problem.mistakes if mistake.explanation and not mistake.signs}
    own |= {way: mistake for mistake, _sign, way in _ways(problem) if isinstance(way, str)}
    return own.get(slip.name) or COMMON_MISTAKES.get(slip.name)


def _named_slips() -> list[Slip]:
    return [slip for slip in SLIPS if slip.name]


def _ways(problem: Problem) -> Iterator[tuple[Mistake, AnswersLike, Way]]:
    for mistake in problem.mistakes:
        for sign in mistake.signs:
            if isinstance(sign, AnswersLike):
                yield from ((mistake, sign, way) for way in sign.ways)


def _changed(code: Code, way: Way) -> str | None:
    if isinstance(way, Mapping):
        return code.rewritten(way)
    return way.apply(code.source) if isinstance(way, Change) else None


def _wrong_solution(problem: Problem, script: Script | None, mistake: Mistake, way: Way) -> Script | Function:
    if callable(way):
        function = Function.of(way)
        return function.script or function
    with suppress(SyntaxError):
        if script and (source := _changed(Code(script.source), way)):
            Code(source)
            return replace(script, source=source)
    message = _(
        "{name}: a rule of the mistake {mistake} fits nowhere in the plain solution, or is not Python"
    )
    raise ProblemError(message.format(name=problem.name, mistake=mistake.name))


def _distinct(mutants: Iterable[Mutant]) -> list[Mutant]:
    first: dict[object, Mutant] = {}
    for mutant in mutants:
        first.setdefault(mutant.program, mutant)
    return list(first.values())


Result = Answer | str
"""A mutant's answer, or else its symptom."""


def results(reference: Reference, pairs: Sequence[tuple[Mutant, Test]]) -> Generator[Result, None, None]:
    """What each mutant does on its test. It is stopped after far more steps than the plain solution takes."""
    jobs = (
        Job(
            mutant.program,
            _given(reference, mutant, test),
            replace(LIMITS, steps=_most_steps(test)),
        )
        for mutant, test in pairs
    )
    with closing(reference.runner.run_each(jobs)) as outcomes:
        for (mutant, test), outcome in zip(pairs, outcomes, strict=True):
            yield _result(reference, mutant, test, outcome)


def _most_steps(test: Test) -> int:
    return 200 + 20 * test.steps if test.steps else step_limit(test)


def table(
    reference: Reference, mutants: Sequence[Mutant], tests: Sequence[Test]
) -> dict[Mutant, list[Result]]:
    """Each mutant's results on all the tests."""
    every = list(results(reference, list(product(mutants, tests))))
    return {mutant: every[row * len(tests) : (row + 1) * len(tests)] for row, mutant in enumerate(mutants)}


def _given(reference: Reference, mutant: Mutant, test: Test) -> str | list[tuple[object, ...]]:
    if is_called(mutant.program) and not is_called(reference.program):  # a wrong function beside a program
        return list(map(reference.problem.format.plain_arguments, test.cases))
    return reference.given(test)


def _result(reference: Reference, mutant: Mutant, test: Test, outcome: Outcome) -> Result:
    if outcome.ending != "finished":
        return symptom_of(outcome, test)
    if is_called(mutant.program):
        return Answer.returned(outcome.returned, reference.problem.format, like=test.expected)
    return Answer(outcome.printed)


def is_wrong(reference: Reference, test: Test, result: Result) -> bool:
    return isinstance(result, str) or not reference.accepts(test, result.text)
