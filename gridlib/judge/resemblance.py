"""Name a mistake by its answers: find the mutant that does just what the program does on every small test."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import compress, islice

from gridlib.judge.examiner import Attempt
from gridlib.judge.mutants import Mutant, Result, is_wrong, named_mutants, results, table, with_second_mistake
from gridlib.judge.reference import Reference, Test

FEWEST_FAILURES = 3
"""Fewer wrong answers than this could match by chance."""
PROBES, BATCH = 6, 50
MISSES_PER_FAILURE = 0.08
"""No list of search orders has everyone's, so a mistake that depends on the order may miss this often."""
MOST_REORDERED, MOST_EXTENDED = 5, 2


def mutant_by_answers(reference: Reference, shown: Attempt, evidence: Sequence[Attempt]) -> Mutant | None:
    """The mutant that explains all the evidence. Of two that do so together, it is the one shown."""
    failures = [shown, *(one for one in evidence if not one.passed and one.test is not shown.test)]
    attempts = [*failures, *(one for one in evidence if one.passed)]
    if len(failures) < FEWEST_FAILURES or _ignores_the_input(attempts):
        return None
    probes = [shown, *failures[1 :: max(1, len(failures) // PROBES)]][:PROBES]
    mutants = named_mutants(reference.problem)
    rows = table(reference, mutants, [probe.test for probe in probes])
    fits = {mutant: list(map(partial(_agrees, mutant), rows[mutant], probes)) for mutant in mutants}
    ranked = sorted(
        (mutant for mutant in mutants if any(fits[mutant])),
        key=lambda mutant: (-sum(fits[mutant]), not mutant.is_own),
    )

    if exact := _matching(reference, [mutant for mutant in ranked if all(fits[mutant])], attempts):
        return _unrivalled(exact)
    reordered = [mutant for mutant in ranked if mutant.order_matters and 3 * sum(fits[mutant]) >= len(probes)]
    if shown.got is not None and all(one.got == shown.got for one in failures):
        # A search that stops early always says "no way". Some order of nearly any slip says that too.
        reordered = [mutant for mutant in reordered if mutant.is_own]
    if loose := [
        one
        for one in _first_of_each(reordered, MOST_REORDERED, each=3)
        if _matches_in_some_order(reference, one, attempts)
    ]:
        return _unrivalled(loose)
    showing = [mutant for mutant in ranked if fits[mutant][0]]
    alarms = _false_alarms(reference, showing, attempts)
    # A mistake that fails where the program is mostly right would need the second one to cancel it.
    showing = [mutant for mutant in showing if alarms[mutant] <= 0.5]
    likeliest = _first_of_each(showing, MOST_EXTENDED) + sorted(showing, key=alarms.__getitem__)[:1]
    for first in dict.fromkeys(likeliest):
        if _matching(reference, with_second_mistake(reference.problem, first), [*probes[::-1], *attempts]):
            return first
    return None


def predicted_failures(
    reference: Reference, mutant: Mutant, tests: Iterator[Test], has_time: Callable[[], bool]
) -> Iterator[Test]:
    """The tests that a program must fail too, if it really has the mutant's mistake."""
    while has_time() and (batch := list(islice(tests, BATCH))):
        reference.prepare(batch)
        row = table(reference, [mutant], batch)[mutant]
        yield from compress(batch, map(partial(is_wrong, reference), batch, row))


def _ignores_the_input(attempts: Sequence[Attempt]) -> bool:
    """Whether it always gives one answer, or fills every grid with one digit. Many slips can lead to that."""
    answers = {one.got for one in attempts}
    signs = {sign for got in answers for sign in "".join((got or "").split())}
    return len(answers) == 1 or (None not in answers and len(signs) == 1)


def _false_alarms(
    reference: Reference, mutants: list[Mutant], attempts: Sequence[Attempt]
) -> dict[Mutant, float]:
    """For each mutant, the share that it fails of some tests on which the program is right."""
    passed = list({one.expected: one.test for one in attempts if one.passed}.values())[:PROBES]
    rows = table(reference, mutants, passed)
    return {
        one: sum(map(partial(is_wrong, reference), passed, rows[one])) / max(1, len(passed))
        for one in mutants
    }


def _agrees(mutant: Mutant, result: Result, attempt: Attempt) -> bool:
    if isinstance(result, str):
        return result == attempt.symptom and (mutant.raises or result == "endless")
    return attempt.got is not None and result.equals(attempt.got)


def _fits(reference: Reference, mutant: Mutant, result: Result, attempt: Attempt) -> bool:
    """Where several answers are right, two right ones need not be the same."""
    return (
        not is_wrong(reference, attempt.test, result) if attempt.passed else _agrees(mutant, result, attempt)
    )


def _matching(reference: Reference, mutants: list[Mutant], attempts: Sequence[Attempt]) -> list[Mutant]:
    start, size = 0, 1
    while mutants and (batch := attempts[start : start + size]):
        rows = table(reference, mutants, [attempt.test for attempt in batch])
        mutants = [one for one in mutants if all(map(partial(_fits, reference, one), rows[one], batch))]
        start, size = start + size, 4 * size
        if start > PROBES:  # One of each kind is enough for the long part.
            mutants = _first_of_each(mutants, len(mutants), each=3)
    return mutants


def _matches_in_some_order(reference: Reference, mutant: Mutant, attempts: Sequence[Attempt]) -> bool:
    """The attempts start with the one that is shown, which may never be missed."""
    orders = [mutant, *mutant.in_other_orders()]
    misses_left = MISSES_PER_FAILURE * sum(not attempt.passed for attempt in attempts)
    usual = table(reference, [mutant], [attempt.test for attempt in attempts])[mutant]
    for attempt, result in zip(attempts, usual, strict=True):
        if _fits(reference, mutant, result, attempt):
            continue
        with closing(results(reference, [(order, attempt.test) for order in orders])) as answers:
            fitting = next(
                (
                    order
                    for order, one in zip(orders, answers, strict=True)
                    if _fits(reference, order, one, attempt)
                ),
                None,
            )
        if fitting:
            orders.insert(0, orders.pop(orders.index(fitting)))
        elif attempt is attempts[0] or (misses_left := misses_left - 1) < 0:
            return False
    return True


def _first_of_each(mutants: Iterable[Mutant], most: int, *, each: int = 1) -> list[Mutant]:
    """The first mutants of each mistake."""
    chosen: list[Mutant] = []
    for mutant in mutants:
        if sum(one.mistake is mutant.mistake for one in chosen) < each:
            chosen.append(mutant)
    return chosen[:most]


def _unrivalled(mutants: list[Mutant]) -> Mutant | None:
    """A problem's own mistake is the more exact name. If two common ones fit, neither can be trusted."""
    own = [mutant for mutant in mutants if mutant.is_own]
    return own[0] if own else mutants[0] if len({mutant.mistake for mutant in mutants}) == 1 else None
