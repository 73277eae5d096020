"""Put a trace into words: each step, the ending, and the difference between two runs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from gridlib.grids.grid import Cell
from gridlib.language import N_, _, ngettext
from gridlib.running import Failure
from gridlib.tracing import MOST_CELLS, events
from gridlib.tracing.difference import Difference
from gridlib.tracing.memory import differences, shortened
from gridlib.tracing.recording import LIMITS
from gridlib.tracing.trace import Step, Trace
from gridlib.views.printable import printable

LONGEST_ANSWER = 300
MOST_ASSIGNED = 3
SILENT = frozenset({events.Look, events.Assign, events.Reach, events.Visit})
"""Events that never count as a change. Most steps have no others."""
LESSER = events.Return, events.Call, events.Assign, events.Look
JOINS = {
    "queue": N_("{cell} joins the queue."),
    "stack": N_("{cell} joins the stack."),
    "heap": N_("{cell} joins the heap."),
}
LEAVES = {
    "queue": N_("{cell} leaves the queue."),
    "stack": N_("{cell} leaves the stack."),
    "heap": N_("{cell} leaves the heap."),
}
STOPS = {
    "time": N_("It was still running when it was stopped. It may be in an endless loop."),
    "waiting": N_("It was stopped because it only waited, and did no work."),
    "memory": N_("It was stopped at {limits.megabytes} MB of memory. Something grows without end."),
    "output": N_("It was stopped for printing over {limits.output_megabytes} MB."),
    "unbuilt": N_("It cannot be run."),
    "crashed": N_("Python itself crashed."),
}
DIFFERENCES = {
    "value": N_(
        "Cell {cell} goes from {detail} to {one} in {first}, but from {detail} to {other} in {second}."
    ),
    "search": N_("Cell {cell} is reached by search {one} in {first}, but by search {other} in {second}."),
    "twice": N_("Cell {cell} is reached twice by one search in {first}, but not in {second}."),
    "table": N_("In {detail}, cell {cell} becomes {one} in {first}, but {other} in {second}."),
    "reached": N_("Cell {cell} is reached by a search in {first}, but not in {second}."),
    "written": N_("Cell {cell} becomes {one} in {first}, but not in {second}."),
    "ending": N_("The runs differ in how they end. {first}: {one} {second}: {other}"),
    "order": N_("Only the order differs: visit {detail} is to {one} in {first}, but to {other} in {second}."),
}


def step_words(step: Step) -> tuple[str, bool]:
    """What a step did, and whether that counts as a change. Lesser things are said only if there is none."""
    kinds = {type(event): event for event in step.events}
    if not SILENT.issuperset(kinds):
        printed = "".join(event.text for event in step.events if type(event) is events.Print)
        if changes := [words for event in step.events for words in _changes(event)] + _printing(printed):
            return " ".join(changes), True
    for kind in LESSER:
        if kind in kinds and (words := _lesser(kinds[kind])):
            return words, False
    return "", False


def _printing(text: str) -> list[str]:
    words = " ".join(text.split())
    return [_("It prints {text}").format(text=shortened(words, 40))] if words else []


def _changes(event: events.Event) -> Iterator[str]:
    match event:
        case events.Write(None, [(cell, old, new)]):
            yield _("Cell {cell} goes from {old} to {new}.").format(cell=cell, old=old, new=new)
        case events.Write(table, [(cell, old, new)]):
            yield _("In {table}, {cell} becomes {new}.").format(table=table, cell=cell, new=new)
        case events.Write(None, cells):
            message = ngettext(
                "{count} cell of the grid changes.", "{count} cells of the grid change.", len(cells)
            )
            yield message.format(count=len(cells))
        case events.Write(table, cells):
            message = ngettext(
                "{count} cell of {table} changes.", "{count} cells of {table} change.", len(cells)
            )
            yield message.format(count=len(cells), table=table)
        case events.NewTable(name):
            yield _("{name} is a new table.").format(name=name)
        case events.Mark(marked, unmarked):
            yield from [_("Visited marks are taken off.")] if unmarked else []
            if len(marked) == 1:
                yield _("{cell} is marked as visited.").format(cell=marked[0])
            elif marked:
                count = len(marked)
                message = ngettext(
                    "{count} cell is marked as visited.", "{count} cells are marked as visited.", count
                )
                yield message.format(count=count)
        case events.Push(kind, name, [cell], is_alone):
            message = _(JOINS[kind]) if is_alone and kind in JOINS else _("{cell} joins {name}.")
            yield message.format(cell=cell, name=name)
        case events.Push(kind, name, cells):
            message = ngettext("{count} cell joins {name}.", "{count} cells join {name}.", len(cells))
            yield message.format(count=len(cells), name=name)
        case events.Take(kind, name, cell, is_alone):
            message = _(LEAVES[kind]) if is_alone and kind in LEAVES else _("{cell} leaves {name}.")
            yield message.format(cell=cell, name=name)
        case events.Call(function, cell) if cell:
            yield _("{function} is called on {cell}.").format(function=function, cell=cell)
        case events.Return(function, cell, None) if cell:
            yield _("The call on {cell} returns.").format(cell=cell)
        case events.Return(function, cell, value) if cell:
            yield _("The call on {cell} returns {value}.").format(cell=cell, value=value)
        case events.Count(name, value):
            yield _("{name} becomes {value}.").format(name=name, value=value)
        case events.Gain(name, entry):
            yield _("{name} gains an entry, {entry}.").format(name=name, entry=entry)
        case events.Wrap(index, cell):
            yield _("{index} wraps round to cell {cell}.").format(index=index, cell=cell)


def _lesser(event: events.Event) -> str:
    if type(event) is events.Assign:  # The commonest two are spared `match`, which is slow.
        return ", ".join(map(" = ".join, event.values)) if len(event.values) <= MOST_ASSIGNED else ""
    if type(event) is events.Look:
        if event.is_outside:
            return _about(_("Looking at {cell}, which is outside the grid."), event.cell)
        return _about(_("Looking at {cell}."), event.cell)
    match event:
        case events.Call(function):
            return _("{function} is called.").format(function=function)
        case events.Return(function, None, value) if value:
            return _("{function} returns {value}.").format(function=function, value=value)
    return ""


@lru_cache(maxsize=2 * MOST_CELLS)
def _about(message: str, cell: Cell) -> str:
    """A search looks at each cell many times."""
    return message.format(cell=cell)


def ending_words(trace: Trace, skipped: int = 0) -> str:
    """How a run ended, in the same words on every machine. `skipped` cuts the start of its answer."""
    outcome = trace.outcome
    if outcome.failure:
        return printable(_failure_words(outcome.failure))
    if outcome.ending not in ("finished", "exited"):
        return _(STOPS[outcome.ending]).format(limits=LIMITS)
    is_printed, answer = trace.answer
    if outcome.ending == "exited":
        message = (
            _("It prints {answer} and calls exit().") if answer else _("It calls exit() with no answer.")
        )
    elif is_printed:
        message = _("It prints {answer}.") if answer else _("It prints nothing.")
    else:
        message = _("It returns {answer}.")
    return message.format(answer=printable(shortened("…" * bool(skipped) + answer[skipped:], LONGEST_ANSWER)))


def last_words(trace: Trace) -> str:
    """The words of a run's last step."""
    is_too_deep = trace.outcome.failure and trace.outcome.failure.kind == "RecursionError"
    if trace.is_cut and not is_too_deep:
        return _("The run is too long to record any further. {ending}").format(ending=ending_words(trace))
    return ending_words(trace)


def _failure_words(failure: Failure) -> str:
    if failure.kind == "RecursionError":  # The line and Python's wording depend on the last few frames.
        return _("It stops with a RecursionError: the calls go deeper than Python allows.")
    error = f"{failure.kind}: {failure.message.rstrip('.')}" if failure.message else failure.kind
    if failure.frames:
        return _("It stops on line {line} with {error}.").format(line=failure.frames[-1][1], error=error)
    return _("It stops with {error}.").format(error=error)


def difference_words(difference: Difference, traces: Sequence[Trace]) -> str:
    """Where two runs part, in one or two sentences."""
    if difference.kind == "none":
        if any(trace.is_cut for trace in traces):
            return _("No difference shows in the recorded steps: both end in the same way.")
        return _("No difference shows on this grid: both end in the same way.")
    names, values = [printable(trace.name) for trace in traces], difference.values
    if difference.kind == "ending":
        shared = next(differences(*(trace.answer[1] for trace in traces)), (0,))[0]
        skipped = shared - 20 if shared > LONGEST_ANSWER // 2 else 0
        values = ending_words(traces[0], skipped), ending_words(traces[1], skipped)
    elif values[0] is None:  # The run in which it happens comes first.
        names, values = names[::-1], values[::-1]
    places = {"first": names[0], "second": names[1], "one": values[0], "other": values[1]}
    return printable(
        _(DIFFERENCES[difference.kind]).format(cell=difference.cell, detail=difference.detail, **places)
    )
