"""Find the line: the smallest change to a learner's own Python that makes it pass the whole check."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import islice, zip_longest

from gridlib.judge.checking import Check
from gridlib.judge.examiner import MARGIN, SMALL_TEST_SECONDS, Examiner, script_of
from gridlib.judge.reference import SMALL_CELLS, Reference, Test, place_in
from gridlib.judge.report import Report
from gridlib.judge.slips import BOLD_SLIPS, SLIPS, Slip
from gridlib.judge.slips.syntax import Code
from gridlib.judge.suite import Tests
from gridlib.running import Job, Runner, Script
from gridlib.running.programs import Place

SEARCH_SECONDS = 4.0
"""For each of the two runners. The whole check of a promising change comes on top."""
SECOND_EDIT_SHARE = 0.3
LONGEST_SOURCE = 20_000  # characters
BATCH = 150
SIEVE_TESTS = 60
MOST_WHOLE_CHECKS = 6
PATIENCE = 5
"""How many times the step limit a change gets once it has mended the failure, and so may well be right."""


@dataclass(frozen=True)
class Hunk:
    """Lines that go, and those that come in their place."""

    place: Place
    """The first line that goes; or, if none does, the line after which the new ones come."""
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True)
class Repair:
    """A change with which the program passed every test."""

    hunks: tuple[Hunk, ...]

    @property
    def places(self) -> list[Place]:
        """Where to look. A statement that only moves counts where it is now."""
        gone = {line.strip() for hunk in self.hunks for line in hunk.old}
        return [
            hunk.place for hunk in self.hunks if hunk.old or not {line.strip() for line in hunk.new} <= gone
        ]


def find_repair(
    tests: Tests, report: Report, runner: Runner, *, given: Collection[str] = ()
) -> Repair | None:
    """None if the program is not Python, or if no repair was found in the time.

    `given` names the files or cells that the learner did not write. No repair changes them.
    """
    script = script_of(report.program)
    if (
        script is None
        or report.failure is None
        or report.is_unreadable
        or report.failure.outcome.is_costly
        or len(script.source) > LONGEST_SOURCE
    ):
        return None
    with runner.trusted_sibling() as ours, runner.sibling() as helper:
        search = _Search(tests, script, report, Reference(tests.problem, ours), [runner, helper], given)
        source = search.repaired()
    return Repair(tuple(_hunks(report, script, source))) if source else None


class _Search:
    def __init__(
        self,
        tests: Tests,
        script: Script,
        report: Report,
        reference: Reference,
        runners: list[Runner],
        given: Collection[str],
    ) -> None:
        assert report.failure
        self.tests, self.script, self.reference, self.runners = tests, script, reference, runners
        self.report, self.given = report, given
        self.examiner = Examiner(reference, script, runners[0])
        self.seen = {script.source}
        self.whole_checks = 0.0
        self.own_seconds = 0.0
        """What the whole checks took."""
        self.partly_right: list[tuple[int, str]] = []
        self.hard = [report.failure.test]
        """The tests on which a change has failed so far, which are the ones to try first."""
        small = list(dict.fromkeys([*tests.first, *tests.tiny]))[:SIEVE_TESTS]
        attempts = list(self.examiner.attempts(small, seconds=0.5, at_least=5, in_haste=True))
        if report.verdict != "slow":  # Then a run that was cut short is a long way round, and no failure.
            attempts = [attempt for attempt in attempts if attempt.outcome.ending != "steps"]
        self.failing = [attempt.test for attempt in attempts if not attempt.passed]
        self.sieve = [*self.failing[::-1], *(attempt.test for attempt in attempts[::-1] if attempt.passed)]
        self.slow_seconds = report.failure.outcome.seconds if report.timings else None

    def repaired(self) -> str | None:
        """One edit first. A second is tried on top of those that mended the most tests and spoilt none."""
        if source := self._search(
            self.script.source, SLIPS + BOLD_SLIPS, SEARCH_SECONDS * (1 - SECOND_EDIT_SHARE)
        ):
            return source
        for _, first in sorted(self.partly_right, key=lambda pair: -pair[0])[:4]:
            if source := self._search(first, SLIPS, SEARCH_SECONDS):
                return source
        # Any time that is left goes to the single edits that have not been tried.
        return self._search(self.script.source, SLIPS + BOLD_SLIPS, SEARCH_SECONDS)

    def _has_time(self, seconds: float) -> bool:
        spent = (sum(runner.seconds for runner in self.runners) - self.own_seconds) / len(self.runners)
        return spent < seconds and self.whole_checks < MOST_WHOLE_CHECKS

    def _search(self, source: str, slips: Sequence[Slip], seconds: float) -> str | None:
        candidates = self._candidates(Code(source), slips)
        while self._has_time(seconds) and (batch := list(islice(candidates, BATCH))):
            for candidate in self._sifted(batch, is_first_edit=source == self.script.source):
                if (
                    self._has_time(seconds)
                    and self._passes_hard_tests(candidate)
                    and self._passes_all(candidate)
                ):
                    return candidate.source
                if self.failing:
                    self.partly_right.append((len(self.failing) + 1, candidate.source))
        return None

    def _candidates(self, code: Code, slips: Sequence[Slip]) -> Iterator[Script]:
        for slip in slips:
            for source in (one for edited in slip.undo(code) for one in _with_copies(code.source, edited)):
                if source not in self.seen and source != code.source:
                    self.seen.add(source)
                    if not self._changes_given_code(source):
                        yield replace(self.script, source=source)

    def _changes_given_code(self, source: str) -> bool:
        hunks = _hunks(self.report, self.script, source) if self.given else ()
        return any(hunk.place[0] in self.given for hunk in hunks)

    def _sifted(self, candidates: list[Script], *, is_first_edit: bool) -> list[Script]:
        """Those that pass the small tests. Nearly all fail the very first."""
        small = [test for test in self.hard[::-1] if test.cells <= SMALL_CELLS and self.slow_seconds is None]
        tests = list(dict.fromkeys([*small, *self.sieve]))
        promising = candidates = self._passing(candidates, tests[:1])
        start, size = 1, 1
        while candidates and start < len(tests):
            candidates = self._passing(candidates, tests[start : start + size], PATIENCE)
            start, size = start + size, 3 * size
        if is_first_edit and self.failing:
            right = [test for test in self.sieve if test not in self.failing][:8]
            for candidate in self._passing([one for one in promising if one not in candidates], right)[:10]:
                self.partly_right.append(
                    (sum(self._verdicts([(candidate, test) for test in self.failing])), candidate.source)
                )
        return candidates

    def _passing(self, candidates: list[Script], tests: list[Test], patience: int = 1) -> list[Script]:
        verdicts = self._verdicts([(candidate, test) for candidate in candidates for test in tests], patience)
        return [
            one
            for index, one in enumerate(candidates)
            if all(verdicts[index * len(tests) : (index + 1) * len(tests)])
        ]

    def _verdicts(self, pairs: list[tuple[Script, Test]], patience: int = 1) -> list[bool]:
        """Whether each candidate passes its test. The two runners each take a half, at the same time."""
        examiner, limits = self.examiner, replace(self.examiner.limits(SMALL_TEST_SECONDS / 2), megabytes=512)
        self.reference.prepare([test for _, test in pairs[:1]])
        jobs = [
            Job(script, examiner.given(test), replace(limits, steps=patience * examiner.step_limit(test)))
            for script, test in pairs
        ]
        middle = (len(jobs) + 1) // 2
        halves = [
            runner.run_each(half)
            for runner, half in zip(self.runners, (jobs[:middle], jobs[middle:]), strict=True)
        ]
        together = list(zip_longest(*halves))
        outcomes = [pair[0] for pair in together] + [pair[1] for pair in together if pair[1]]
        return [
            examiner.compared(test, outcome).passed
            for (_, test), outcome in zip(pairs, outcomes, strict=True)
        ]

    def _passes_hard_tests(self, candidate: Script) -> bool:
        """A change that is not clearly quicker than a slow program could pass the whole check by luck."""
        for test in self.hard[::-1]:
            seconds = 1 + MARGIN * self.reference.seconds(test)
            if self.slow_seconds and test is self.hard[0]:
                seconds = self.slow_seconds / 4
            outcome = self.runners[0].run(
                candidate, self.examiner.given(test), limits=self.examiner.limits(seconds)
            )
            if not self.examiner.compared(test, outcome).passed:
                return False
        return True

    def _passes_all(self, candidate: Script) -> bool:
        runner = self.runners[0]
        runner.restart()
        before = runner.seconds
        failure = Check(self.tests, Examiner(self.reference, candidate, runner)).first_failure()
        self.own_seconds += runner.seconds - before
        if failure:
            self.whole_checks += failure.test.cells > SMALL_CELLS or 0.2
            self.hard.append(failure.test)
        return failure is None


def _with_copies(source: str, edited: str) -> Iterator[str]:
    """The edited text. A slip gets copied with its line, so then also with that edit in every such line."""
    yield edited
    old, new = source.split("\n"), edited.split("\n")
    changed = [(one.strip(), other.strip()) for one, other in zip(old, new, strict=False) if one != other]
    if len(old) == len(new) and len(changed) == 1:
        yield "\n".join(line.replace(*changed[0]) if line.strip() == changed[0][0] else line for line in old)


def _hunks(report: Report, script: Script, source: str) -> Iterable[Hunk]:
    old, new = script.source.rstrip("\n").split("\n"), source.rstrip("\n").split("\n")
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            place = place_in(report.program, script.name, start + 1 if end > start else max(start, 1))
            yield Hunk(place, tuple(old[start:end]), tuple(new[new_start:new_end]))
