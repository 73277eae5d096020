"""What the judge and the recorder ask of whatever runs code for them."""

import pickle
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

from gridlib.running.outcome import Limits, Outcome
from gridlib.running.programs import Command, Program, Script

Given = str | tuple[Any, ...] | list[tuple[Any, ...]]
"""Standard input, or a call's arguments. A list makes one call after another, and gives a list of results."""
USUAL_LIMITS = Limits()


@dataclass(frozen=True)
class Observer:
    """A standard-library-only file whose `watch(filenames, log, options)` is entered around the code."""

    path: Path
    options: dict[str, Any] = field(default_factory=dict)


class Job(NamedTuple):
    """One run of a program."""

    program: Program
    given: Given
    limits: Limits = USUAL_LIMITS
    observer: Observer | None = None

    def as_message(self, path: list[str]) -> dict[str, Any]:
        """A job in Python as `execution.execute` takes it. `path` is where it may import from."""
        program, given = self.program, self.given
        assert not isinstance(program, Command)
        calls = [] if isinstance(given, str) else given if isinstance(given, list) else [given]
        return {
            "name": program.name,
            "source": program.source if isinstance(program, Script) else None,
            "entry": program.entry if isinstance(program, Script) else "function",
            "pickled": program.pickled,
            "recursion_limit": program.recursion_limit,
            "highest_recursion_limit": self.limits.recursion_limit,
            "filenames": list(program.sources),
            "path": path,
            "text": given if isinstance(given, str) else "",
            # They are pickled apart, so that no two calls share a list that one of them could change.
            "calls": list(map(pickle.dumps, calls)),
            "is_series": isinstance(given, list),
            "steps": self.limits.steps and min(self.limits.steps, sys.maxsize),  # A browser has 32 bits.
            "longest": self.limits.output_megabytes * 2**20,
            "observer": self.observer and (str(self.observer.path), self.observer.options),
        }


class Runner(Protocol):
    """Runs each job as if nothing had run before, and times it from outside."""

    seconds: float
    """The time that all its runs have taken so far, with the starting of processes."""

    def run_each(self, jobs: Iterable[Job]) -> Generator[Outcome, None, None]:
        """The outcomes in order. It may work ahead, so close the generator before anything else is run."""

    def sibling(self) -> Self:
        """Another runner of this kind, which shares nothing with this one."""

    def trusted_sibling(self) -> "Runner":
        """A runner for a problem's own solution, which needs no isolation and may import its own modules."""
        return self.sibling()

    def restart(self) -> None:
        """Give the next run a new process, which no earlier run can have changed."""

    def close(self) -> None:
        """End all processes, and delete all files."""

    def run(
        self,
        program: Program,
        given: Given,
        *,
        limits: Limits = USUAL_LIMITS,
        observer: Observer | None = None,
    ) -> Outcome:
        """The outcome of one run."""
        [outcome] = self.run_each([Job(program, given, limits, observer)])
        return outcome

    def meanwhile(self, work: Callable[[], object]) -> AbstractContextManager[Callable[[], object]]:
        """Do work with this runner while a block uses others. Where that cannot be, it is left undone.

        The block gets a function that waits for the work. Leaving the block stops what is left of it.
        """
        return nullcontext(lambda: None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
