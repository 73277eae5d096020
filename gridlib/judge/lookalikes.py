"""Find the known mistakes that would make the plain solution give the very same answers as a program."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import Any

from gridlib.judge.trying import Attempt, answer_text
from gridlib.problems import Problem
from gridlib.problems.mistake import AnswersLike, Edit, Mistake

MOST_MISTAKES_AT_ONCE = 3
FEWEST_FAILURES = 3
"""Fewer wrong answers than this could match by chance."""
STEP_ORDERS = 24
MISSES_PER_FAILURE = 0.08
"""No list of search orders has everyone's, so a mistake that depends on the order may miss this often."""


class Lookalike:
    """The plain solution with some mistakes made in it."""

    def __init__(self, problem: Problem, source: str, *, order_matters: bool) -> None:
        self.problem, self.order_matters = problem, order_matters
        sources = [source, edited(source, problem.other_frontier) or source] if order_matters else [source]
        self._namespaces: list[dict[str, Any]] = [{} for _ in sources]
        for text, namespace in zip(sources, self._namespaces, strict=True):
            exec(_compiled(text), namespace)
        steps = tuple(self._namespaces[0].get("STEPS", ()))
        self._orders = _orders(steps) if order_matters else [steps]

    def could_give(self, attempt: Attempt) -> bool:
        """Whether, in some search order, it answers as the program did or fails as the program did."""
        got = None if attempt.got is None else attempt.got.split()
        return got in self._answers(attempt)

    def is_wrong_on(self, attempt: Attempt) -> bool:
        return any(answer != attempt.expected.split() for answer in self._answers(attempt))

    def matches(self, attempts: Sequence[Attempt]) -> bool:
        misses_left = (
            self.order_matters * MISSES_PER_FAILURE * sum(not attempt.passed for attempt in attempts)
        )
        for attempt in attempts:
            misses_left -= not self.could_give(attempt)
            if misses_left < 0:
                return False
        return True

    def _answers(self, attempt: Attempt) -> Iterator[list[str] | None]:
        for steps, namespace in product(self._orders, self._namespaces):
            namespace["STEPS"] = list(steps)
            try:
                answer = namespace[self.problem.plain.__name__]([row[:] for row in attempt.grid])
            except Exception:
                yield None
            else:
                yield answer_text(self.problem, answer).split()


def mistake_by_answers(problem: Problem, shown: Attempt, attempts: Sequence[Attempt]) -> Mistake | None:
    """Of the fewest mistakes that account for all the attempts, one that accounts for the one shown."""
    failures_first = sorted(attempts, key=lambda attempt: attempt.passed)
    if sum(not attempt.passed for attempt in attempts) < FEWEST_FAILURES:
        return None
    if len({attempt.got for attempt in attempts}) == 1:  # it ignores the grid, so it is like no solution
        return None
    for mistakes, lookalike, alone in _suspects(problem):
        if lookalike.could_give(shown) and lookalike.matches(failures_first):
            fit = [(one.could_give(shown), one.is_wrong_on(shown)) for one in alone]
            return mistakes[fit.index(max(fit))]
    return None


def edited(source: str, *edits: Edit) -> str | None:
    """None if an edit finds nothing to replace, as when two mistakes are made in the same line."""
    for edit in edits:
        for old, new in edit.items():
            if old not in source:
                return None
            source = source.replace(old, new)
    return source


def _suspects(problem: Problem) -> Iterator[tuple[Sequence[Mistake], Lookalike, Iterator[Lookalike]]]:
    """Every way to make one mistake, then two, then three; each time also with its mistakes made alone."""
    ways = [
        (mistake, edit, sign.order_matters)
        for mistake in problem.mistakes
        for sign in mistake.signs
        if isinstance(sign, AnswersLike)
        for edit in sign.edits
    ]

    def made(*chosen: tuple[Mistake, Edit, bool]) -> Lookalike | None:
        source = edited(problem.plain_source, *(edit for _, edit, _ in chosen))
        return Lookalike(problem, source, order_matters=any(way[2] for way in chosen)) if source else None

    for count in range(1, MOST_MISTAKES_AT_ONCE + 1):
        # An exact match is the better evidence, so it gets the first try.
        for chosen in sorted(combinations(ways, count), key=lambda chosen: sum(way[2] for way in chosen)):
            mistakes = [mistake for mistake, _, _ in chosen]
            is_too_loose = count == MOST_MISTAKES_AT_ONCE and any(way[2] for way in chosen)
            is_distinct = len({mistake.name for mistake in mistakes}) == count
            if is_distinct and not is_too_loose and (lookalike := made(*chosen)):
                yield mistakes, lookalike, filter(None, map(made, chosen))


@cache
def _compiled(source: str) -> Any:
    return compile(source, "<lookalike>", "exec")


@cache
def _orders(steps: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    random = Random(0)
    shuffles = [tuple(random.sample(steps, len(steps))) for _ in range(10 * STEP_ORDERS)]
    return list(dict.fromkeys([steps, *shuffles]))[:STEP_ORDERS]
