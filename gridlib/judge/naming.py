"""Name the mistake behind a failure from the program's behaviour alone. A wrong name is worse than none."""

from collections.abc import Iterable
from functools import cached_property

from gridlib.grids.grid import Grid
from gridlib.judge.cases import SMALL_SIDE, small_cases, weight
from gridlib.judge.growth import MEASURABLE_SECONDS, Climb
from gridlib.judge.lookalikes import FEWEST_FAILURES, mistake_by_answers
from gridlib.judge.trying import Attempt, right_answer
from gridlib.problems.common_mistakes import COMMON_MISTAKES
from gridlib.problems.mistake import (
    Explodes,
    HangsWhen,
    Mistake,
    NeedsSquares,
    PrintsMore,
    Raises,
    Sign,
    SlowOn,
)
from gridlib.running import Function

EVIDENCE_SECONDS = 1.5
MOST_STOPPED = 4
CHANCE = 0.001
"""How likely it may be that squares are spared by luck."""
EXPLOSION = 3
"""What two more rows and columns must multiply the time by. Even the sixth power of the side stays below."""


def name_mistake(climb: Climb, shown: Attempt) -> Mistake | None:
    inquiry = _Inquiry(climb, shown)
    if not inquiry.ever_ends():
        return None
    problem = climb.examiner.problem
    is_small = weight(shown.grid)[0] <= max(weight(grid)[0] for grid in small_cases(problem))
    for mistake in COMMON_MISTAKES:
        if any(isinstance(sign, Raises) and inquiry.shows(sign) for sign in mistake.signs):
            return mistake
    if (
        is_small
        and shown.verdict != "slow"
        and (found := mistake_by_answers(problem, shown, inquiry.evidence))
    ):
        return found
    mistakes = [*COMMON_MISTAKES, *problem.mistakes]
    return next((mistake for mistake in mistakes if any(map(inquiry.shows, mistake.signs))), None)


class _Inquiry:
    def __init__(self, climb: Climb, shown: Attempt) -> None:
        self.climb, self.shown, self.examiner = climb, shown, climb.examiner
        self.problem = climb.examiner.problem

    @cached_property
    def evidence(self) -> list[Attempt]:
        return self.results(small_cases(self.problem))

    def ever_ends(self) -> bool:
        """A program that has had to be stopped every time gets one more chance, on another kind of grid."""
        if not self.examiner.has_ever_ended:
            answer = right_answer(self.problem, self.shown.grid)
            others = (
                grid for grid in small_cases(self.problem) if right_answer(self.problem, grid) != answer
            )
            self.examiner.attempt(min(others, key=weight, default=self.shown.grid))
        return self.examiner.has_ever_ended

    def results(self, grids: Iterable[Grid]) -> list[Attempt]:
        """A run that has to be stopped tells nothing, and a few of them end the search."""
        found, stopped = [], 0
        for attempt in self.examiner.attempts(grids, seconds=EVIDENCE_SECONDS, at_least=40):
            if not attempt.was_costly:
                found.append(attempt)
            elif (stopped := stopped + 1) > MOST_STOPPED:
                break
        return found

    def shows(self, sign: Sign) -> bool:
        match sign:
            case Raises(kind, saying):
                failure = self.shown.outcome.failure
                return failure is not None and failure.kind == kind and saying in failure.message
            case PrintsMore():
                return self.prints_more()
            case NeedsSquares():
                return self.needs_squares()
            case HangsWhen():
                return self.hangs_when(sign)
            case Explodes():
                return self.explodes()
            case SlowOn(family, but_not):
                step = self.climb.failed_at
                is_there = step is not None and step.family == family and self.shown.outcome.ending == "time"
                return is_there and all(map(self.climb.is_far_quicker_on, but_not))
        return False

    def prints_more(self) -> bool:
        if isinstance(self.examiner.program, Function):  # what a function prints is ignored
            return False
        if not (_is_longer(self.shown) and _holds_the_answer(self.shown)):
            return False
        longer = list(filter(_is_longer, self.evidence))
        return sum(map(_holds_the_answer, longer)) >= len(longer) / 2

    def needs_squares(self) -> bool:
        if self.shown.verdict == "slow" or _is_square(self.shown):
            return False
        # A single row or column is special in other ways too, so it is no evidence.
        wide = [
            one for one in self.evidence if min(len(one.grid), len(one.grid[0])) > self.problem.smallest_side
        ]
        squares = [one.symptom == self.shown.symptom for one in wide if _is_square(one)]
        oblongs = [one.symptom == self.shown.symptom for one in wide if not _is_square(one)]
        if any(squares) or not oblongs:
            return False
        return (1 - sum(oblongs) / len(oblongs)) ** len(squares) < CHANCE

    def hangs_when(self, sign: HangsWhen) -> bool:
        if self.shown.verdict != "slow" or self.climb.failed_at:
            return False
        if not sign.answer_is(right_answer(self.problem, self.shown.grid)):
            return False

        grids = sorted(small_cases(self.problem), key=weight)
        should_hang = [grid for grid in grids if sign.answer_is(right_answer(self.problem, grid))]
        others = self.results([grid for grid in grids if grid not in should_hang])
        if len(others) < MOST_STOPPED:
            return False
        # Whatever else is wrong must be known too, or that could be the cause of the hang.
        wrong = [attempt for attempt in others if not attempt.passed]
        if len(wrong) >= FEWEST_FAILURES and not mistake_by_answers(self.problem, wrong[0], others):
            return False
        return all(self.examiner.attempt(grid).verdict == "slow" for grid in should_hang[-2:])

    def explodes(self) -> bool:
        finished = {timing.side: timing.seconds for timing in self.climb.growth if not timing.was_stopped}
        last = max(finished, default=0)
        if last <= SMALL_SIDE + 1 or last - 2 not in finished:
            return False
        return finished[last] > max(MEASURABLE_SECONDS, EXPLOSION * finished[last - 2])


def _is_square(attempt: Attempt) -> bool:
    return len(attempt.grid) == len(attempt.grid[0])


def _is_longer(attempt: Attempt) -> bool:
    return len((attempt.got or "").split()) > len(attempt.expected.split())


def _holds_the_answer(attempt: Attempt) -> bool:
    printed = iter((attempt.got or "").split())
    return all(token in printed for token in attempt.expected.split())
