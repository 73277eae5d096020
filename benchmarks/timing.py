"""Measuring and reporting, for every section."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from time import perf_counter
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def race(runners: Mapping[str, Callable[[], object]], *, rounds: int = 5) -> dict[str, float]:
    """Each runner's best time in seconds. They take turns, so that a busy moment hurts them all alike.

    A quick runner repeats for 10 ms in each turn. One that has used 2 s in all sits out the rest.
    """
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, run in runners.items():
            turn_ends = perf_counter() + 0.01 if sum(times[name]) < 2 else 0
            while (started := perf_counter()) < turn_ends:
                run()
                times[name].append(perf_counter() - started)
    return {name: min(seconds) for name, seconds in times.items()}


def once(run: Callable[[], object]) -> float:
    """The seconds of one run, for work that is too long to repeat."""
    started = perf_counter()
    run()
    return perf_counter() - started


def require(agrees: object, what: str) -> None:
    """Stop the benchmark if results differ: a time for a wrong answer means nothing."""
    if not agrees:
        raise SystemExit(f"results differ: {what}")


def progress(items: Iterable[Item], title: str) -> Iterable[Item]:
    return tqdm(list(items), desc=title, leave=False)


def duration(seconds: float) -> str:
    """Three significant figures, in a unit that suits them."""
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×" if ratio >= 1 else f"{ratio:.2f}×"


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
