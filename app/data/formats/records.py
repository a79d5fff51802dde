"""Where the records of delimited text start and end. A quoted cell may hold line breaks, so a line is not a record."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...i18n import later
from ..errors import TableError, check_rows, place
from ..lines import LineArray
from ..packed import held_row
from ..request import Limits
from ..values.number import is_number, is_word

Bounds = NDArray[np.signedinteger[Any]]

LONGEST_LINE = 2_000_000
MOST_CELLS = 100_000  # in a row, as of a table on its side. Each is an object in memory
_LINES_BLOCK = 1 << 16
_BLOCK = 1 << 19  # bytes that stay in the processor's cache
_OPENING_QUOTE = re.compile(rb'"(?<![^\n\t;,|: ]")')
_WORD_BITS = 64


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


def open_quote(line: int, field: str) -> TableError:
    message = later("%(place)s has a quotation mark that is not closed.", place=place(line))
    return TableError("unreadable", message, field, line)


def line_bounds(data: bytes, field: str, spare: int, limits: Limits) -> tuple[Bounds, LineArray]:
    """Where each line starts and the last ends; and the lines' numbers. A run of empty lines is taken as its first.

    The limit on rows allows for `spare` titles and notes.
    """
    letters, kind = np.frombuffer(data, np.uint8), np.int32 if len(data) < 2**31 else np.int64
    bounds: list[Bounds] = []
    numbers = [np.zeros(0, np.int32)]
    start, line = 0, 1
    for at in range(0, len(data), _LINES_BLOCK):
        ends = np.flatnonzero(letters[at : at + _LINES_BLOCK] == ord("\n")) + (at + 1)
        is_unended = at + _LINES_BLOCK >= len(data) and not data.endswith(b"\n")
        edges: Bounds = np.concatenate([[start], ends, *[[len(data)]] * is_unended], dtype=kind)
        starts, lengths = edges[:-1], edges[1:] - edges[:-1]
        lines = np.arange(line, line + len(starts), dtype=np.int32)
        start, line = int(edges[-1]), line + len(starts)
        check_rows(line - 1 - spare, limits.max_rows, field)
        if lengths.max(initial=0) > LONGEST_LINE:
            message = later("A line is longer than the limit of %(limit)s bytes.", limit=LONGEST_LINE)
            raise TableError("too_large", message, field)
        if lengths.min(initial=2) == 1:
            is_kept = (letters[starts] != ord("\n")) | (letters[np.maximum(starts - 2, 0)] != ord("\n")) | (starts == 0)
            starts, lines = starts[is_kept], lines[is_kept]
        bounds.append(starts)
        numbers.append(lines)
    return np.concatenate([*bounds, [len(data)]], dtype=kind), np.concatenate(numbers)


def _too_many_cells(line: int, field: str) -> TableError:
    message = later(
        "%(place)s has more than the limit of %(limit)s cells. Give each case a row of its own.",
        place=place(line),
        limit=MOST_CELLS,
    )
    return TableError("too_large", message, field, line)


def check_cells(data: bytes, bounds: Bounds, lines: LineArray, separator: str, field: str) -> None:
    """Refuse a line of too many cells, before it is split."""
    for at in np.flatnonzero(np.diff(bounds) >= MOST_CELLS) if len(data) >= MOST_CELLS else ():
        if data.count(separator.encode(), bounds[at], bounds[at + 1]) >= MOST_CELLS:
            raise _too_many_cells(int(lines[at]), field)


def may_span_lines(data: bytes) -> bool:
    """Whether a line ends after an odd number of quotes. If none does, each line is a record, and needs no parser."""
    if b'"' not in data or not _OPENING_QUOTE.search(data):  # the first test is far quicker
        return False
    letters, is_open = np.frombuffer(data, np.uint8), False
    for start in range(0, len(data), _BLOCK):
        quotes, ends = (_bits(letters[start : start + _BLOCK] == ord(letter)) for letter in '"\n')
        # A running exclusive or, within each word and then across them, sets the bits that lie inside quotes.
        for shift in (1, 2, 4, 8, 16, 32):
            quotes ^= quotes << np.uint64(shift)
        flips = np.concatenate([[is_open], quotes >> np.uint64(_WORD_BITS - 1) == 1])
        starts_open = np.logical_xor.accumulate(flips)
        if (np.where(starts_open[:-1], ~quotes, quotes) & ends).any():
            return True
        is_open = starts_open[-1]
    return False


def _bits(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    packed = np.packbits(flags, bitorder="little")
    return np.pad(packed, (0, -len(packed) % 8)).view("<u8")


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether the lines of one record are each a whole row, so that stray quotes joined them, and not a note."""
    for line in lines:
        if not 0 < width - 1 <= line.count(separator) and line.strip():
            return False
    rows = [line.replace('"', "").split(separator) for line in lines if line.strip()]
    if not any(is_number(cell) for row in rows for cell in row):
        return True
    return any(not any(map(is_word, column)) for column in zip(*rows, strict=False))


def _last_lines(data: bytes, end: int, lines: int) -> list[str]:
    start = end
    for _ in range(lines):
        start = data.rfind(b"\n", 0, start - 1) + 1
    return data[start:end].decode().split("\n")


def records(data: bytes, separator: str, field: str, first: int = 1, packed: bool = False) -> Iterator[Row]:
    """The records of a text whose first line has the number `first`. A run of empty lines is taken as its first.

    Rows that will be kept should be `packed`.
    """
    stream, added = BytesIO(data), ["\n", "\n"]  # an unclosed quote swallows the two added lines
    last = data.count(b"\n") + (data[-1:] not in (b"", b"\n"))
    reader = csv.reader(chain(map(bytes.decode, stream), added), delimiter=separator, skipinitialspace=True)
    start, was_filled = 0, True
    try:
        for cells in reader:
            end = reader.line_num
            if end > start + 1:
                if len(cells) > MOST_CELLS:
                    raise _too_many_cells(first + start, field)
                if end > last or _are_rows(_last_lines(data, stream.tell(), end - start), separator, len(cells)):
                    raise open_quote(first + start, field)
            is_kept, was_filled = start < last and (was_filled or cells != []), cells != []
            if separator == " " and cells[-1:] == [""]:
                cells.pop()
            row = Row(first + start, held_row(cells, len(cells)) if packed else cells)
            del cells  # or two wide rows would be held at once
            if is_kept:
                yield row
            start = end
    except csv.Error:
        message = later("%(place)s has a cell that is too long, or an unclosed quote.", place=place(first + start))
        raise TableError("unreadable", message, field, first + start) from None
