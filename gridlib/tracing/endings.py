"""Say in plain words how a run ended."""

from gridlib.running import Failure, Function, Limits, Outcome, Script
from gridlib.tracing.memory import shortened

LONGEST_ANSWER = 300


def describe_ending(
    program: Function | Script, outcome: Outcome, limits: Limits, *, is_abandoned: bool
) -> str:
    """One or two sentences that are the same on every machine."""
    if is_abandoned or outcome.ending == "time":
        return "It was still running when it was stopped. It may be in an endless loop."
    if outcome.failure:
        return _describe_failure(outcome.failure)
    printed = shortened(
        " / ".join(line.strip() for line in outcome.printed.strip().splitlines()), LONGEST_ANSWER
    )
    if outcome.ending == "finished":
        if isinstance(program, Script) or (printed and outcome.returned is None):
            return f"It prints {printed or 'nothing'}."
        return f"It returns {shortened(outcome.returned_text, LONGEST_ANSWER)}."
    return {
        "exited": f"It prints {printed} and calls exit()." if printed else "It calls exit() with no answer.",
        "memory": f"It was stopped at {limits.megabytes} MB of memory. Something grows without end.",
        "output": f"It was stopped for printing over {limits.output_megabytes} MB.",
        "crashed": "Python itself crashed.",
    }[outcome.ending]


def _describe_failure(failure: Failure) -> str:
    if failure.kind == "RecursionError":  # The line and Python's wording depend on the last few frames.
        return "It stops with a RecursionError: the calls go deeper than Python allows."
    where = f" on line {failure.frames[-1][1]}" if failure.frames else ""
    return f"It stops{where} with {failure.kind}" + (
        f": {failure.message.rstrip('.')}." if failure.message else "."
    )
