"""Name the mistake behind a failure from the program's behaviour. A false name is worse than none."""

import ast
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import islice
from statistics import fmean

from gridlib.judge.common_mistakes import COMMON_MISTAKES
from gridlib.judge.examiner import SMALL_TEST_SECONDS, Attempt, script_of
from gridlib.judge.generation import Generator
from gridlib.judge.mutants import mistake_of, named_mutants, table
from gridlib.judge.reference import SMALL_CELLS, Test, is_called, place_in
from gridlib.judge.resemblance import mutant_by_answers, predicted_failures
from gridlib.judge.scaling import FIRST_SIDE, MEASURABLE_SECONDS, ScalingTest
from gridlib.judge.slips import SLIPS
from gridlib.judge.slips.syntax import Code
from gridlib.problems.mistakes import Mistake, Raises, Sign, SlowOn
from gridlib.running.programs import Place, Script

EVIDENCE_SECONDS, PREDICTING_SECONDS = 0.5, 0.2
CONVINCING_FAILURES = 10
"""Two rare mistakes can agree on fewer by chance, so a match on fewer must also predict new failures."""
FEWEST_TO_WEIGH = 30
MOST_STOPPED = 2
MOST_UNDONE = 40
CHANCE = 0.001
"""How likely it may be that squares are spared by luck."""
EXPLOSION = 3
"""What two more rows and columns must multiply the time by. Even the sixth power of the side stays below."""
CHANGING_METHODS = (
    "add",
    "append",
    "appendleft",
    "extend",
    "update",
    "pop",
    "popleft",
    "remove",
    "setdefault",
)


class Diagnosis:
    """What can be found out about one failure."""

    def __init__(self, scaling: ScalingTest, shown: Attempt) -> None:
        self.scaling, self.shown, self.tests = scaling, shown, scaling.tests
        self.examiner, self.problem = scaling.examiner, scaling.tests.problem
        self.script = script_of(self.examiner.program)

    def mistake(self) -> Mistake | None:
        return (
            self._common({"recursion-depth": self.overflows, "state-left-over": self.keeps_state})
            or self._by_exception()
            or self._by_answers()
            or self._by_undoing()
            or self._common(
                {
                    "extra-output": self.prints_more,
                    "rows-columns-swapped": self.needs_squares,
                    "marked-on-pop": self.explodes,
                }
            )
            or next(
                (mistake for mistake in self.problem.mistakes if any(map(self.shows, mistake.signs))), None
            )
        )

    def _common(self, signs: dict[str, Callable[[], bool]]) -> Mistake | None:
        return next((COMMON_MISTAKES[name] for name, shows in signs.items() if shows()), None)

    def _by_exception(self) -> Mistake | None:
        failure = self.shown.outcome.failure
        if failure is None or is_called(self.examiner.program):
            return None
        if failure.kind == "FileNotFoundError":
            return COMMON_MISTAKES["reads-a-file"]
        if failure.kind != "ValueError" or "int()" not in failure.message:
            return None
        if not self.problem.format.separator:
            return COMMON_MISTAKES["newline-in-row"] if failure.message.endswith(r"'\n'") else None
        is_by_character = failure.message.endswith((r"'\n'", "' '")) and "split" not in self._line_of(
            failure.frames
        )
        return COMMON_MISTAKES["missing-split"] if is_by_character else None

    def _line_of(self, frames: tuple[tuple[str, int, str], ...]) -> str:
        return "".join(
            self.examiner.program.sources[name].split("\n")[line - 1] for name, line, _ in frames[-1:]
        )

    def _by_answers(self) -> Mistake | None:
        if self.scaling.has_failed or self.shown.test.cells > SMALL_CELLS or not named_mutants(self.problem):
            return None
        reference = self.examiner.reference
        mutant = mutant_by_answers(reference, self.shown, self.evidence)
        lacking = CONVINCING_FAILURES - sum(not one.passed for one in self.evidence)
        if mutant and lacking > 0:
            tried = {one.test for one in self.evidence}
            untried = (test for test in self.tests.small() if test not in tried)
            predicted = predicted_failures(
                reference, mutant, untried, self.examiner.budget(PREDICTING_SECONDS)
            )
            if more := self._attempts(list(islice(predicted, lacking)), self.shown.symptom == "endless"):
                mutant = mutant_by_answers(reference, self.shown, [*self.evidence, *more])
        return mutant.mistake if mutant else None

    def _by_undoing(self) -> Mistake | None:
        """A slip that the plain solution has no place for is known if undoing it mends all the evidence."""
        if self.script is None or self.scaling.has_failed or self.shown.test.cells > SMALL_CELLS:
            return None
        examiner, code = self.examiner, Code(self.script.source)

        def passes(script: Script, test: Test) -> bool:
            limits = replace(examiner.limits(SMALL_TEST_SECONDS), steps=examiner.step_limit(test))
            outcome = examiner.runner.run(script, examiner.given(test), limits=limits)
            return examiner.compared(test, outcome).passed

        is_out_of_range = self.shown.symptom == "IndexError"
        for slip in (slip for slip in SLIPS if slip.is_unmistakable or (slip.raises and is_out_of_range)):
            for source in islice(slip.undo(code), MOST_UNDONE):
                tests = [one.test for one in [self.shown, *self.evidence[: 2 * FEWEST_TO_WEIGH]]]
                if all(passes(replace(self.script, source=source), test) for test in tests):
                    return mistake_of(self.problem, slip)
        return None

    @cached_property
    def evidence(self) -> list[Attempt]:
        """The program's results on tiny tests, and on relatives of the failure, which may be a rare one."""
        generator, cases = Generator(self.problem, "relatives"), self.shown.test.cases
        relatives = []
        if len(cases) == 1 and self.shown.test.cells <= SMALL_CELLS:
            relatives = [
                *generator.images(cases[0]),
                *filter(None, (generator.changed(cases[0]) for _ in range(16))),
            ]
        tests = list(
            dict.fromkeys(
                [*self.tests.first, *(self.tests.of((case,)) for case in relatives), *self.tests.tiny]
            )
        )
        is_endless = self.shown.symptom == "endless"
        return self._attempts(
            self._ending_first(tests) if is_endless and not self.script else tests, is_endless
        )

    def _attempts(self, tests: list[Test], in_haste: bool) -> list[Attempt]:
        """A stopped run costs much time. Python then goes on in haste, and other languages give up."""
        found, stopped = [], 0
        with closing(
            self.examiner.attempts(
                tests, seconds=EVIDENCE_SECONDS, at_least=FEWEST_TO_WEIGH, in_haste=in_haste
            )
        ) as attempts:
            for attempt in attempts:
                found.append(attempt)
                stopped += attempt.outcome.was_stopped and attempt.outcome.ending != "steps"
                if stopped > (MOST_STOPPED if in_haste or not self.script else 0):
                    break
        return self._attempts(tests, True) if stopped and self.script and not in_haste else found

    def _ending_first(self, tests: list[Test]) -> list[Test]:
        """The tests on which a mutant that also hangs here comes to an end, and then the others."""
        reference, mutants = self.examiner.reference, named_mutants(self.problem)
        here = table(reference, mutants, [self.shown.test])
        hanging = [mutant for mutant in mutants if here[mutant] == ["endless"]][:1]
        for row in table(reference, hanging, tests).values():
            ending = [test for test, result in zip(tests, row, strict=True) if result != "endless"]
            return [*ending[: FEWEST_TO_WEIGH - 5], *(test for test in tests if test not in ending)]
        return []

    def shows(self, sign: Sign) -> bool:
        match sign:
            case Raises(kind, saying):
                failure = self.shown.outcome.failure
                return failure is not None and failure.kind == kind and saying in failure.message
            case SlowOn(family, but_not):
                is_there = self.scaling.failed_on == family and self.shown.outcome.ending == "time"
                return is_there and all(map(self.scaling.is_far_quicker_on, but_not))
        return False

    def overflows(self) -> bool:
        return self.shown.symptom == "RecursionError"

    def keeps_state(self) -> bool:
        """Whether it is right on each case alone. A program that reads only the first case is not."""
        cases = self.shown.test.cases
        if len(cases) == 1 or (
            self.shown.got is not None and len(self.shown.got.split()) < len(self.shown.expected.split())
        ):
            return False
        is_wrong = self.shown.verdict == "wrong" and len((self.shown.got or "").split()) == len(
            self.shown.expected.split()
        )
        return (is_wrong or is_called(self.examiner.program)) and all(
            self.examiner.attempt(self.tests.of((case,))).passed for case in cases
        )

    def prints_more(self) -> bool:
        if is_called(self.examiner.program) or not (_is_longer(self.shown) and _holds_the_answer(self.shown)):
            return False
        longer = list(filter(_is_longer, self.evidence))
        return len({attempt.expected for attempt in longer}) > 1 and all(map(_holds_the_answer, longer))

    def needs_squares(self) -> bool:
        if self.shown.verdict == "slow" or _is_square(self.shown.test):
            return False
        # A single row or column is special in other ways too, so it is no evidence.
        # Nor are the failure's relatives, which would share its shape whatever the cause.
        thinnest = self.problem.schema.sides[0]
        wide = [test for test in self.tests.tiny if all(min(case.shape) > thinnest for case in test.cases)]
        results = {one.test: one.passed for one in self.evidence}
        squares, oblongs = ([test for test in wide if _is_square(test) is kind] for kind in (True, False))
        if not oblongs or not all(results.get(test, True) for test in squares):
            return False
        # A busy machine gathers little evidence in its time, so what is missing is tried now.
        results |= {test: self.examiner.attempt(test).passed for test in oblongs[:FEWEST_TO_WEIGH]}
        passing = fmean(results[test] for test in oblongs if test in results)
        enough = next((count for count in range(1, len(squares) + 1) if passing**count < CHANCE), 0)
        return enough > 0 and all(self.examiner.attempt(test).passed for test in squares[:enough])

    def explodes(self) -> bool:
        finished = {timing.side: timing.seconds for timing in self.scaling.growth if not timing.was_stopped}
        last = max(finished, default=0)
        if last <= FIRST_SIDE + 1 or last - 2 not in finished:
            return False
        return finished[last] > max(MEASURABLE_SECONDS, EXPLOSION * finished[last - 2])

    def endless_loop(self) -> Place | None:
        """The outermost loop that is still going round, however long the program is given."""
        if self.script is None or self.shown.verdict != "slow" or self.scaling.has_failed:
            return None
        examiner, test = self.examiner, self.shown.test
        limit, limits = 5 * examiner.step_limit(test), examiner.limits(SMALL_TEST_SECONDS)
        early, late = (
            examiner.runner.run(self.script, examiner.given(test), limits=replace(limits, steps=steps))
            for steps in (limit, 2 * limit)
        )
        if late.failure is None or {early.ending, late.ending} != {"steps"}:
            return None
        going = {
            line for (line, before), (_, after) in zip(early.steps, late.steps, strict=True) if after > before
        }
        loops = sorted(Code(self.script.source).nodes(ast.While, ast.For), key=lambda loop: loop.lineno)
        for _, line, _ in late.failure.frames:
            for loop in loops:
                if loop.lineno in going and loop.lineno <= line <= loop.end_lineno:
                    return place_in(examiner.program, self.script.name, loop.lineno)
        return None

    def changed_globals(self) -> list[str]:
        """The variables outside a function that it adds to or takes from, and never empties or sets anew."""
        if self.script is None or not self.script.pickled:
            return []
        code = Code(self.script.source)
        inner = {
            node.id
            for node in code.nodes(ast.Name)
            if isinstance(node.ctx, ast.Store) and code.scope(node) is not code.tree
        }
        inner |= {node.arg for node in code.nodes(ast.arg)} | {
            code.text(found["A"]) for _, found in code.matches("A.clear()")
        }
        changed = [node.value for node in code.nodes(ast.Attribute) if node.attr in CHANGING_METHODS]
        changed += [
            found["A"] for pattern in ("A[B] = C", "A[B][D] = C") for _, found in code.matches(pattern)
        ]
        imported = {alias.asname or alias.name for alias in code.nodes(ast.alias)} | {"np", "numpy"}
        return sorted({node.id for node in changed if isinstance(node, ast.Name)} - inner - imported)


def _is_square(test: Test) -> bool:
    return all(case.shape[0] == case.shape[1] for case in test.cases)


def _is_longer(attempt: Attempt) -> bool:
    return len((attempt.got or "").split()) > len(attempt.expected.split())


def _holds_the_answer(attempt: Attempt) -> bool:
    printed = iter((attempt.got or "").split())
    return all(word in printed for word in attempt.expected.split())
