"""What the samples show about the cells: their values, a constant border, and values that appear once."""

from collections import Counter
from dataclasses import replace
from typing import Any

from gridlib.grids.case import Case, Value
from gridlib.grids.format import Format
from gridlib.inference.layouts import Reading

MOST_KINDS = 8
"""With more values than this, cells are heights or letters, and how often one appears is chance."""
MOST_COPIES = 2
PLAIN = (".", "0", 0)
"""What nearly always stands for an empty cell."""
FEWEST_CASES = 3
"""How many cases an input may hold, if it may hold several."""


def with_cells(reading: Reading) -> Format:
    """The reading's format, narrowed to what all its cases have in common."""
    format, cases = reading.format, reading.cases
    if format.most_cases > 1:
        format = replace(format, most_cases=max(FEWEST_CASES, *map(len, reading.inputs)))
    if "grid" not in format.words:
        return replace(format, lowest=0, highest=1)
    border = _border(cases)
    tallies = [tally(case, rim=int(border is not None)) for case in cases]
    total = sum(tallies, Counter[Any]())
    values: set[Any] = {*total, *([] if border is None else [border])}
    counts = {
        value: tallies[0][value] for value in sorted(total) if _is_marker(value, tallies, values, border)
    }
    if sum(str(value).isdigit() for value in counts) > 2 and all(one == tallies[0] for one in tallies):
        counts = {}  # So many numbers in a single grid are more likely amounts or labels.
    if format.symbols:
        order = sorted(values, key=lambda value: (value in counts, value not in PLAIN, -total[value], value))
        symbols = "".join(sorted(values) if len(values) > MOST_KINDS else order)
        return replace(format, symbols=symbols, lowest=0, highest=1, border=border, counts=counts)
    lowest, highest = min(values), max(values)
    if lowest == highest:
        lowest, highest = min(lowest, 0), max(highest, 1)
    elif highest - lowest < 10 and (highest in counts or total.total() > 8 * (highest - lowest)):
        counts |= {value: 0 for value in range(lowest, highest) if value not in values}
    return replace(format, lowest=lowest, highest=highest, border=border, counts=counts)


def tally(case: Case, *, rim: int = 0) -> Counter[Any]:
    """How many cells hold each value, without the outermost if `rim` is 1."""
    rows, columns = case.shape
    return Counter(value for row in case.grid[rim : rows - rim] for value in row[rim : columns - rim])


def _border(cases: list[Case]) -> Value | None:
    if any(min(case.shape) < 3 for case in cases):
        return None
    outermost = {value for case in cases for value in case.outermost}
    return outermost.pop() if len(outermost) == 1 else None


def _is_marker(value: Value, tallies: list[Counter[Any]], values: set[Any], border: Value | None) -> bool:
    """Whether it marks something like a start: it appears equally often in each case, and stands out."""
    counts = {one[value] for one in tallies}
    plain = next((one for one in PLAIN if one in values), None)
    if len(counts) > 1 or max(counts) > MOST_COPIES or value in (border, plain) or len(values) < 3:
        return False
    cells = sum(one.total() for one in tallies)
    if isinstance(value, str):
        is_rare = len(tallies) > 1 or counts == {1} or cells > 8 * MOST_COPIES
        return is_rare and (len(values) <= MOST_KINDS or len(tallies) > 3)
    is_only_negative = value < 0 and sum(other < 0 for other in values) == 1
    is_code = 0 in values and len(values) <= MOST_KINDS and max(values) <= 9
    return (len(tallies) > 1 or counts == {1}) and cells > 2 * len(values) and (is_only_negative or is_code)
