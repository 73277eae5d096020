"""The result of a check, as plain data and plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from gridlib.grids.grid import Grid
from gridlib.judge.growth import Timing
from gridlib.judge.trying import Attempt, Verdict
from gridlib.problems import Problem
from gridlib.problems.mistake import Mistake
from gridlib.problems.patterns import Family
from gridlib.running import Function, Limits, Program, Script

UNKNOWN = "None of the known mistakes fits, so this grid is your best clue."


@dataclass(frozen=True, kw_only=True)
class Report:
    problem: Problem
    program: Program
    failure: Attempt | None = None
    """The smallest failure that was found."""
    cause: Mistake | None = None
    family: Family | None = None
    """The growing family on which the program was too slow."""
    timings: Sequence[Timing] = field(default=(), repr=False)
    """The growth on that family; or, if the program passed, its slowest run alone."""

    @property
    def passed(self) -> bool:
        return self.failure is None

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else "accepted"

    @property
    def mistake(self) -> str | None:
        return self.cause.name if self.cause else None

    @property
    def grid(self) -> Grid | None:
        return [row[:] for row in self.failure.grid] if self.failure else None

    @property
    def headline(self) -> str:
        """What happened, in a sentence or two."""
        if self.failure is None:
            size = f"{self.problem.largest_side}×{self.problem.largest_side}"
            return f"Accepted. Right on samples, corner cases, random grids and hard grids of up to {size}."
        grid, outcome = self.failure.grid, self.failure.outcome
        where = f"on a {len(grid)}×{len(grid[0])} grid" + (
            f" ({self.family.description})" if self.family else ""
        )
        is_function = isinstance(self.program, Function)
        match outcome.ending:
            case "finished" if is_function and outcome.returned is None:
                return (
                    f"Wrong answer {where}. The function returned None: return the answer, do not print it."
                )
            case "finished":
                return f"Wrong answer {where}."
            case "raised" if outcome.failure:
                is_unreadable = outcome.failure.kind in ("SyntaxError", "IndentationError", "TabError")
                return (
                    "Python cannot read the program." if is_unreadable else f"{outcome.failure.kind} {where}."
                )
            case "exited" if is_function:
                return f"The function called exit() {where}. It must return its answer."
            case "exited":
                return f"The program ended with status {outcome.status} {where}. A judge expects 0."
            case "time" if self.timings:
                return f"Too slow {where}: it was stopped far behind the plain solution."
            case "time":
                return f"No answer {where}: it was stopped, most likely in an endless loop."
            case "memory":
                return f"Too much memory {where}: it was stopped at {Limits().megabytes:,} MB."
            case "output":
                return f"The program printed without end {where}, and was stopped."
        return f"The program crashed {where}."

    @property
    def advice(self) -> str:
        """The likely mistake and where it is taught, or how the program's speed compares."""
        if self.cause:
            number, _, title = self.cause.lesson.partition("-")
            lesson = f"lesson {number} ({title.replace('-', ' ').capitalize()})"
            return f'{self.cause.explanation} See "{self.cause.section}" in {lesson}.'
        if self.failure:
            return UNKNOWN
        sentences = [
            f"Its slowest run took {run.seconds:.2f} s, {run.ratio:.1f} times the plain solution's time."
            for run in self.timings
        ]
        if limit := self.problem.judge_seconds:
            sentences.append(f"The judge's limit is {limit:g} s; judges often give Python more.")
        return " ".join(sentences)

    @property
    def traceback(self) -> str:
        """The exception with the learner's own lines, or what a command wrote to standard error."""
        if self.failure is None or self.verdict != "error":
            return ""
        failure = self.failure.outcome.failure
        if failure is None:
            return self.failure.outcome.complaints.strip()[-600:]
        lines = []
        for (filename, number, function), repeats in groupby(failure.frames):
            text = "".join(self.program.sources[filename].split("\n")[number - 1 : number]).strip()
            place = f"{filename}, line {number}" if isinstance(self.program, Script) else f"line {number}"
            lines += [place + ("" if function == "<module>" else f", in {function}"), f"    {text[:200]}"]
            lines += ["(and again, in deeper calls)"] * (len(list(repeats)) > 1)
        return "\n".join([*lines, f"{failure.kind}: {failure.message}"])

    @property
    def message(self) -> str:
        return "\n".join(filter(None, [self.headline, self.traceback, self.advice]))

    def as_json(self) -> dict[str, str | None]:
        """The object that `gridlib check --json` prints."""
        failure = self.failure
        return {
            "verdict": self.verdict,
            "input": self.problem.format.write(failure.grid) if failure else None,
            "expected": failure.expected if failure else None,
            "got": failure.got if failure else None,
            "mistake": self.mistake,
            "message": self.message,
        }
