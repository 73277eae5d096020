"""Work out how a grid's text is laid out: its titles, its size line and its rows."""

import re
from collections.abc import Callable

import numpy as np

from gridlib.grids.grid import Array, CellError, GridError, check_size
from gridlib.grids.headings import check_has_word, check_numbering, check_title, index_columns
from gridlib.grids.literals import is_literal, literal_rows
from gridlib.grids.rows import DELIMITERS, Row
from gridlib.grids.text import normalised
from gridlib.language import _, ngettext

Size = tuple[int, int]
Check = Callable[[Array], Array]

_WORDS = re.compile(r"[^\W\deE]|\ufffd|[eE](?![-+][0-9])")
_SIZE = re.compile(r'("?)([0-9]{1,30})\1(?: *[,;\t] *| +)("?)([0-9]{1,30})\3(?: *[,;\t] *| +|$)')


def parse_array(text: str, *, header: bool | None = None, check: Check | None = None) -> Array:
    """The grid in a text as an array, passed through `check`. See `parse_grid`."""
    text = normalised(text)
    if is_literal(text) and not header:
        rows, are_strings = literal_rows(text)
        array = _stack(rows, packed=are_strings)
    else:
        array, rows = _parse_lines(*_split(text), header)
    try:
        return check(array) if check else array
    except CellError as error:
        raise rows[min(error.row, len(rows) - 1)].error(str(error)) from None


def check_stated_size(opening: str) -> None:
    """Refuse a text by its opening alone, if its size line is past the limit."""
    titles, rows = _split(opening)
    if len(rows) > 1 and (not titles or rows[0].delimiter == " "):
        _take_size(rows, None)


def _split(text: str) -> tuple[list[Row], list[Row]]:
    """The opening lines that hold words, and the rows below. A spreadsheet's empty row has no text."""
    titles, rows, blank = list[Row](), list[Row](), DELIMITERS
    for number, line in enumerate(text.splitlines(), start=1):
        if not rows and _WORDS.search(line, 0, 500):
            titles.append(_row(line, number))
            continue
        for part in line.split("/"):
            if part.strip(blank):
                rows.append(_row(part, number))
                blank = " " if "\t" in part.lstrip() else " \t"  # In a table of tabs, they alone are a row.
    while rows and not rows[-1].text:
        rows.pop()
    return titles, rows


def _row(text: str, line: int) -> Row:
    cells = text.lstrip(DELIMITERS)
    margin, cells = text[: len(text) - len(cells)], cells.rstrip(DELIMITERS)
    # A spreadsheet quotes a whole row that was pasted into one cell.
    if cells[:1] == '"' and re.fullmatch(r'"(?![0-9]+(,[0-9]{3})+")[^"]+"', cells):
        cells = cells[1:-1].strip()
    row = Row(cells.replace(",\t", ", ") if "\t" in cells else cells, line)
    if not margin:
        return row
    indentation = " " if row.delimiter in "\t" else " \t"
    return row._replace(indent=sum(character not in indentation for character in margin))


def _parse_lines(titles: list[Row], rows: list[Row], header: bool | None) -> tuple[Array, list[Row]]:
    """The grid, and the rows that it was read from."""
    if not rows and titles:
        check_has_word(titles[-1])
        cause = _("found no grid: expected rows of numbers with no words or names in them, got {text!r}")
        raise titles[-1].error(cause.format(text=titles[-1].text[:40]))
    if not rows:
        raise GridError(_("found no grid: expected rows of digits, such as 110/100/001"))
    above, index = titles[-1] if titles else None, None
    # A header such as pandas' `,0,1,2` has no word in it, so it is among the rows.
    if not header and len(rows) > 1 and rows[0].text[:1] in '"#01' and rows[0].delimiter not in " ":
        index = index_columns(rows[0], rows[1:])
    if index is not None:
        rows = rows[1:]
    elif not header and above and (index := index_columns(above, rows)) is not None:
        titles = titles[:-1]
    elif header is not False and (stated := _take_size(rows, header)):
        return _fill(stated[0], rows[0], stated[1]), stated[1]
    if len(rows) == 1 and re.fullmatch(r"(?=.*\b0[0-9])[0-9]{2,}( +[0-9]{2,})+", rows[0].text):
        raise rows[0].error(
            _("these may be cells or whole rows; put / between rows, or drop the leading zeros")
        )
    array = _stack(rows)
    for title in reversed(titles):
        check_title(title, rows[0], array.shape[1])
    if header is None and not index:
        check_numbering(array, rows, above)
    return array[:, index:], rows


def _take_size(rows: list[Row], header: bool | None) -> tuple[Size, list[Row]] | None:
    """The stated size and the rows of cells, if the text opens with a size."""
    first = rows[0]
    if (match := _SIZE.match(first.text)) and first.indent <= rows[-1].indent:
        size = int(match[2]), int(match[4])
        rest = Row(first.text[match.end() :], first.line)
        if not rest.text or (len(rows) == 1 and (header or _opens_with_size(size, rest))):
            try:
                check_size(*size)
            except GridError as error:
                raise first.error(str(error)) from None
            return size, [rest] if rest.text else [row for row in rows[1:] if row.text]
    if header:
        raise first.error(
            _("expected the size line, `rows columns`, got {text!r}").format(text=first.text[:40])
        )
    return None


def _opens_with_size(size: Size, rest: Row) -> bool:
    """Whether a text of one line is a size and then every cell, or just a grid of one row."""
    if size == (1, 1) and rest.text in ("0", "1"):
        raise rest.error(_("this may be one row, or a size and one cell; put the size on a line of its own"))
    # A count that is nearly right is a slip in a grid, and must be reported as one.
    return _is_packed(size, rest) or abs(len(rest.numbers()) - size[0] * size[1]) < min(size)


def _is_packed(size: Size, row: Row) -> bool:
    """Whether a line holds all the rows of a grid, each as one word of digits."""
    height, width = size
    words = row.text.split() if width > 1 and row.text[:width].isdigit() else []
    return len(words) == height and set(map(len, words)) == {width}


def _fill(size: Size, size_line: Row, rows: list[Row]) -> Array:
    """The rows as an array of the stated size."""
    height, width = size
    if len(rows) == 1 and _is_packed(size, rows[0]):
        rows = [Row(word, rows[0].line) for word in rows[0].text.split()]
    if len(rows) == 1 and (height > 1 or rows[0].line == size_line.line):
        cells = rows[0].numbers() if rows[0].delimiter or size == (1, 1) else rows[0].digits()
        if (count := len(cells)) == height * width:
            return cells.reshape(size)
        cause = ngettext(
            "the size is {rows} by {columns}, but it is followed by {count} cell",
            "the size is {rows} by {columns}, but it is followed by {count} cells",
            count,
        )
    elif (count := len(rows)) == height and height and width:
        return _stack(rows, width, packed=width > 1)
    else:
        cause = ngettext(
            "the size is {rows} by {columns}, but it is followed by {count} row",
            "the size is {rows} by {columns}, but it is followed by {count} rows",
            count,
        )
    if 0 in size or (rows and all(row.delimiter and len(row.fields()) == 2 for row in rows)):
        cause = _(
            "as a size, {rows} by {columns} does not fit the rest; "
            "if these are cells, put a size line above them or pass header=False"
        )
    raise size_line.error(cause.format(rows=height, columns=width, count=count))


def _stack(rows: list[Row], width: int | None = None, *, packed: bool = True) -> Array:
    """The rows as an array, each as wide as stated or else as the first. `packed` allows rows like 0110."""
    packed = packed and not rows[0].delimiter
    # Only several rows can show that a first column is wholly empty, but tabs may indent any text.
    indent = min(row.indent for row in rows) if len(rows) > 1 or rows[0].delimiter in "\t" else 0
    parsed = []
    for index, row in enumerate(rows):
        if not row.text or row.indent > indent:
            raise row.error(_("a cell is empty; write 0 in it"))
        cells = row.digits() if packed and not row.delimiter else row.numbers()
        if width is None:
            width = len(cells)
            check_size(len(rows), width)
        if len(cells) != width:
            cause = ngettext(
                "row {row} has {count} cell, but the grid is {width} wide",
                "row {row} has {count} cells, but the grid is {width} wide",
                len(cells),
            )
            raise row.error(cause.format(row=index, count=len(cells), width=width))
        parsed.append(cells)
    return np.concatenate(parsed).reshape(len(rows), -1)
