"""Find the layouts that read every sample: which numbers are sizes, and where the grid and the lists stand.

A layout comes as a draft: a `Format` whose parameters are still plain words, of any value.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, islice, permutations

from gridlib.grids.case import Case, Input, ListOf
from gridlib.grids.format import ANY_COUNT, Format
from gridlib.grids.grid import GridError
from gridlib.grids.inputs import parse_input
from gridlib.inference.samples import Sample, SampleError
from gridlib.language import _

MOST_VALUES, MOST_LINES, MOST_LISTS, MOST_PARTS = 8, 4, 2, 6
"""Of one case: single values, lines of them, lists, and the parts of a list's item."""
MOST_SKETCHES = 400
MOST_SAMPLE_CELLS = 1_000_000
"""Any number may be tried as the side of an empty board, which takes memory though it is not written."""
ANY_WORD = ["?"]
NUMBER, LARGEST_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}"), 10**18


@dataclass(frozen=True)
class Reading:
    """A format, and the input that it reads in each sample."""

    format: Format
    inputs: list[Input]

    @property
    def cases(self) -> list[Case]:
        return [case for cases in self.inputs for case in cases]


@dataclass(frozen=True)
class _Sketch:
    """A layout for the first lines of a case."""

    lines: tuple[tuple[str, ...], ...] = ()
    free: dict[str, str] = field(default_factory=dict)
    """The words that have no role yet, with what the sample holds there."""
    lists: dict[str, ListOf] = field(default_factory=dict)
    separator: str | None = None
    """None until there is a grid."""
    value_count: int = 0

    def with_roles(self, roles: dict[str, str]) -> "_Sketch":
        lines = tuple(tuple(roles.get(word, word) for word in line) for line in self.lines)
        return replace(
            self, lines=lines, free={name: self.free[name] for name in self.free if name not in roles}
        )

    def then(self, *words: str) -> "_Sketch":
        return replace(self, lines=(*self.lines, words))


def drafts(samples: Sequence[Sample]) -> list[Reading]:
    """Every layout that reads all the samples and writes them back in the same shape."""
    symbols = "".join(sorted({sign for sample in samples for sign in "".join(sample.text.split())}))
    found: dict[object, Reading | None] = {}
    # A sample with an empty or short list does not show how that list is written, so two are followed.
    for guide in dict.fromkeys([samples[0], max(samples, key=lambda sample: len(sample.text.split()))]):
        for format in _formats(guide.lines):
            key = format.layout, format.separator, format.most_cases, format.last_line, _list_shapes(format)
            if key not in found:
                found[key] = read(samples, format) or (
                    read(samples, replace(format, symbols=symbols)) if "grid" in format.words else None
                )
    return list(filter(None, found.values()))


def read(samples: Sequence[Sample], format: Format) -> Reading | None:
    """None unless the format reads each sample, and writes as many words to each line."""
    inputs = []
    with suppress(GridError):
        for sample in samples:
            inputs.append(cases := parse_input(sample.text, format, most_cells=MOST_SAMPLE_CELLS))
            written = [line.split() for line in format.write(cases).splitlines()]
            if not format.symbols and any(
                abs(cell) > LARGEST_NUMBER for one in cases for row in one.grid for cell in row
            ):
                return None
            if not cases or list(map(len, written)) != list(map(len, sample.lines)):
                return None
        return Reading(format, inputs)
    return None


def _list_shapes(format: Format) -> tuple[object, ...]:
    return tuple(
        (len(one.parts), one.separator) for one in format.parameters.values() if isinstance(one, ListOf)
    )


def _formats(lines: list[list[str]]) -> Iterator[Format]:
    """Those that fit the first case of these lines."""
    many = len(ANY_COUNT)
    for sketch, end in islice(_sketches(lines, 0, _Sketch()), MOST_SKETCHES):
        if end == len(lines):
            yield _format(sketch)
            continue
        if all(word in ("0", "-1") for word in lines[-1]) and len(lines[-1]) == len(lines[0]):
            yield _format(sketch, most_cases=many, last_line=" ".join(lines[-1]))
        if len(lines[end]) == len(lines[0]):
            yield _format(sketch, most_cases=many, last_line="")
    if len(lines[0]) == 1:
        for sketch, _end in islice(_sketches(lines, 1, _Sketch()), MOST_SKETCHES):
            yield _format(sketch, most_cases=many)


def _format(sketch: _Sketch, *, most_cases: int = 1, last_line: str | None = None) -> Format:
    words = [word for line in sketch.lines for word in line]
    return Format(
        highest=None,
        lowest=-LARGEST_NUMBER,
        separator=" " if sketch.separator is None else sketch.separator,
        layout=" / ".join(map(" ".join, sketch.lines)),
        parameters={
            word: sketch.lists.get(word, ANY_WORD) for word in words if word in sketch.lists | sketch.free
        },
        most_cases=most_cases,
        last_line=last_line,
    )


def _sketches(lines: list[list[str]], at: int, sketch: _Sketch) -> Iterator[tuple[_Sketch, int]]:
    """Each way to end a case that has begun like the sketch, with the index of the line after it."""
    if sketch.separator is not None:
        yield sketch, at
    if at < len(lines):
        for longer, count in [*_with_grid(lines, at, sketch), *_with_list(lines, at, sketch)]:
            yield from _sketches(lines, at + count, longer)
        names = [f"v{sketch.value_count + index}" for index in range(len(lines[at]))]
        value_lines = len(sketch.lines) - len(sketch.lists) - (sketch.separator is not None)
        has_room = sketch.value_count + len(names) <= MOST_VALUES and value_lines < MOST_LINES
        if has_room and not (sketch.lines[-1:] == (("grid",),) and _is_another_row(lines[at], lines[at - 1])):
            free = sketch.free | dict(zip(names, lines[at], strict=True))
            longer = replace(sketch, free=free, value_count=sketch.value_count + len(names))
            yield from _sketches(lines, at + 1, longer.then(*names))
    if sketch.separator is None and len(sketch.lines) > 1:  # An empty board, whose sizes come first.
        first = [name for name in sketch.lines[0][:2] if name in sketch.free]
        for roles in [("side",), *permutations(("rows", "columns"))]:
            if len(roles) <= len(first):
                yield sketch.with_roles(dict(zip(first, roles, strict=False))), at


def _is_another_row(line: list[str], row: list[str]) -> bool:
    """Values that look just like the row next to them are more likely a sign that the sizes are wrong.

    But a position and one more number may well stand next to a grid of three columns.
    """
    return len(line) == len(row) > 3 or (len(line) == len(row) == 1 and len(line[0]) == len(row[0]) > 2)


def _are_together(sketch: _Sketch, *names: str) -> bool:
    """Whether two sizes stand side by side, or each has one to itself."""
    lines = {line for line in sketch.lines if set(line) & set(names)}
    places = [line.index(name) for line in lines for name in names if name in line]
    return max(places) - min(places) <= 1 if len(lines) == 1 else all(len(line) == 1 for line in lines)


def _counts(sketch: _Sketch) -> list[tuple[str, int]]:
    return [
        (name, int(word)) for name, word in sketch.free.items() if NUMBER.fullmatch(word) and int(word) > 0
    ]


def _with_grid(lines: list[list[str]], at: int, sketch: _Sketch) -> Iterator[tuple[_Sketch, int]]:
    counts = _counts(sketch) if sketch.separator is None else []
    if at > 1 and _is_another_row(lines[at - 1], lines[at]):
        return
    if sketch.lines and len(sketch.lines[0]) > 2:  # So long a first line holds the sizes.
        counts = [pair for pair in counts if pair[0] in sketch.lines[0]]
    for rows_name, rows in counts:
        block = lines[at : at + rows]
        for separator in (" ", "") if len(block) == rows else ():
            widths = {len(line) if separator else len(line[0]) * (len(line) == 1) for line in block}
            for name, columns in counts:
                if widths == {columns} and _are_together(sketch, rows_name, name):
                    roles = {name: "side"} if name == rows_name else {rows_name: "rows", name: "columns"}
                    yield replace(sketch.with_roles(roles), separator=separator).then("grid"), rows


def _with_list(lines: list[list[str]], at: int, sketch: _Sketch) -> Iterator[tuple[_Sketch, int]]:
    name, first = f"l{len(sketch.lists)}", lines[at]
    for length_name, length in _counts(sketch) if len(sketch.lists) < MOST_LISTS else ():
        block, shapes = lines[at : at + length], []
        if len(block) == length and set(map(len, block)) == {len(first)} and len(first) <= MOST_PARTS:
            shapes.append((len(first), "\n", length))
        if length > 1 and len(first) == length:
            shapes.append((1, " ", 1))
        if length > 1 and list(map(len, first)) == [length]:
            shapes.append((1, "", 1))
        for parts, separator, count in shapes:
            lists = sketch.lists | {name: ListOf(*[ANY_WORD] * parts, count=ANY_COUNT, separator=separator)}
            yield replace(sketch.with_roles({length_name: f"len({name})"}), lists=lists).then(name), count


def not_understood(sample: Sample) -> SampleError:
    """Why a sample fits no layout, as far as the lines that look most like a grid can tell."""
    lines = sample.lines
    if not lines:
        return SampleError(_("{name} is empty").format(name=sample.name))
    if "[[" in sample.text or '["' in sample.text:
        message = _("{name} looks like the arguments of a call; a sample must be a program's standard input")
        return SampleError(message.format(name=sample.name))
    widths = [len(line) if len(line) > 1 else len(line[0]) for line in lines]
    runs = [list(run) for _width, run in groupby(range(len(lines)), lambda at: (widths[at], len(lines[at])))]
    run = max(runs, key=lambda run: len(run) * widths[run[0]])
    rows, columns = len(run), widths[run[0]]
    before = [word for line in lines[: run[0]] for word in line]
    if str(rows) in before and str(columns) in before and run[-1] + 1 < len(lines):
        message = _(
            "{name}: lines {first} to {last} look like a {rows}×{columns} grid, but what follows them is "
            "not a few values, a list whose length is given, or another case"
        )
    elif not before:
        message = _(
            "{name}: lines {first} to {last} look like a {rows}×{columns} grid, but no line before them "
            "gives its size"
        )
    else:
        message = _(
            "{name}: lines {first} to {last} look like a {rows}×{columns} grid, but they do not fit the "
            "numbers before them ({before:.60}), either as a grid or as a list of positions"
        )
    first, last = sample.line_number(run[0]), sample.line_number(run[-1])
    return SampleError(
        message.format(
            name=sample.name, first=first, last=last, rows=rows, columns=columns, before=" ".join(before)
        )
    )
