"""Rows of cells, from text or a sheet. Structure is judged on a sample; only the columns in use are read in full."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Protocol, cast

import numpy as np

from ...i18n import later
from ..cells import CellColumn, cell_text
from ..errors import TableError, check_columns, place
from ..lines import LineArray
from ..packed import MANY_TEXTS, held, held_row
from ..request import Cell, Limits
from .bulk import READS_IN_BULK, BulkReader, ColumnHint, LongRowError
from .printouts import unwrap_table
from .records import Bounds, Row, check_cells, line_bounds, may_span_lines, open_quote, records
from .text import (
    declared_separator,
    find_separator,
    lines_without_notes,
    replaced,
    tidy,
    unfenced,
    without_empty_end,
    without_rules,
)

HEAD, SPREAD, TAIL = 80, 140, 30
SAMPLE = HEAD + SPREAD + TAIL
MOST_TURNED_ROWS = 6  # of a table on its side
_NEARBY = 5
# Short rows are padded with empty cells. So many come free, and after that each byte of text pays for a few.
_FREE_CELLS, _CELLS_A_BYTE = 1_000_000, 10


@dataclass(frozen=True)
class DataLines:
    """The lines that hold data, and how many cells each may fill."""

    first: int
    last: int
    width: int


class Grid(Protocol):
    """Rows of cells, of which a sample is at hand as text."""

    field: str
    separator: str
    sample: list[Row]  # the first rows, the last, and some between
    is_whole: bool  # the sample is every row

    @property
    def lines(self) -> Sequence[int] | LineArray:
        """The line on which each row starts."""

    def row(self, at: int) -> Row:
        """The row at this position, as text."""

    def columns(self, extent: DataLines, wanted: Mapping[int, ColumnHint]) -> dict[int, CellColumn]:
        """Every row of the wanted columns, by position, leaving out the rows that are wholly empty."""


def sample_of(rows: int) -> list[int]:
    """Which rows to sample: the first, the last, and some between."""
    if rows <= SAMPLE:
        return list(range(rows))
    # Uneven steps, so that rows that alternate between classes are all seen.
    between = np.unique(HEAD + (np.arange(SPREAD) * 0.6180339887 % 1 * (rows - HEAD - TAIL)).astype(int))
    return [*range(HEAD), *between.tolist(), *range(rows - TAIL, rows)]


def rows_around(grid: Grid, line: int) -> list[Row]:
    """The few rows before and after this line."""
    at = bisect_left(grid.lines, line)
    return list(map(grid.row, range(max(at - _NEARBY, 0), min(at + _NEARBY, len(grid.lines)))))


def uneven_row(line: int, field: str) -> TableError:
    message = later(
        "%(place)s does not have as many cells as the table has columns. A value may be left out, or may hold the "
        "separator, as 0,35 does in a file with commas between cells.",
        place=place(line),
    )
    return TableError("length_mismatch", message, field, line)


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Sequence[Cell]]: ...

    def __getitem__(self, at: int, /) -> Sequence[Cell]: ...


class RowGrid:
    """Rows that are all at hand: a short text, or a sheet."""

    def __init__(
        self,
        rows: Rows,
        lines: Sequence[int],
        field: str,
        separator: str = "",
        turned: bool = False,
        is_text: bool = False,
    ) -> None:
        self.is_text = is_text  # a sheet's cells may be numbers too
        self.rows, self.lines, self.field, self.separator, self.turned = rows, lines, field, separator, turned
        self.sample = list(map(self.row, sample_of(len(rows))))
        self.is_whole = len(rows) <= SAMPLE

    def row(self, at: int) -> Row:
        cells = self.rows[at]
        texts = ((cell if type(cell) is str else cell_text(cell)).strip() for cell in cells)
        row = held_row(texts, len(cells))
        return Row(self.lines[at], cast(Sequence[str], cells) if row == cells else row)  # a wide row is held once

    def columns(self, extent: DataLines, wanted: Mapping[int, ColumnHint]) -> dict[int, CellColumn]:
        is_data, lines = bytearray(), array("i")
        for line, row in zip(self.lines, self.rows, strict=True):
            is_data.append(extent.first <= line <= extent.last and any(map(_is_filled, row)))
            if is_data[-1]:
                if any(map(_is_filled, row[extent.width :])) or (self.separator == " " and len(row) < extent.width):
                    raise uneven_row(line, self.field)
                lines.append(line)
        numbers = np.array(lines, np.int32)

        def column(at: int) -> CellColumn:
            values: Iterator[Any] = (row[at] if at < len(row) else "" for row in compress(self.rows, is_data))
            cells = CellColumn.of(held(values) if self.is_text else list(values), numbers, self.field, self.turned)
            return cells.compact() if len(cells) > MANY_TEXTS else cells

        return {at: column(at) for at in wanted}


def _is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def text_grid(text: bytes, field: str, verbatim: bool, limits: Limits) -> Grid:
    """The rows of UTF-8 text. Unless it is `verbatim`, its separator is found and any printout is unwrapped."""
    data = tidy(text)
    separator: str | None = "\t"
    if not verbatim:
        data, separator = declared_separator(unfenced(data))
        data = without_empty_end(without_rules(unwrap_table(data, field, limits.max_rows)))
    (bounds, lines), has_notes = line_bounds(data, field, SAMPLE, limits), may_span_lines(data)
    if not separator:
        sampled = (data[bounds[at] : bounds[at + 1]].decode() for at in sample_of(len(lines)))
        separator = find_separator(lines_without_notes(data)[:SAMPLE] if has_notes else list(sampled))
    if len(separator.encode()) > 1:
        data, separator = data.replace(separator.encode(), b"\t"), "\t"
        bounds, lines = line_bounds(data, field, SAMPLE, limits)
    check_cells(data, bounds, lines, separator, field)
    if READS_IN_BULK and len(lines) > SAMPLE:
        if has_notes:
            starts = np.fromiter((row.line for row in records(data, separator, field)), np.int32)
            bounds, lines = np.append(bounds[lines.searchsorted(starts)], bounds[-1]), starts
        if len(lines) > SAMPLE:
            return TextGrid(data, bounds, lines, separator, field, limits)
    rows, wide = [], 0
    for row in records(data, separator, field, packed=True):
        rows.append(row)
        wide += len(row.cells) > limits.max_columns + 1
        if wide > MOST_TURNED_ROWS:
            check_columns(len(row.cells) - 1, limits.max_columns, field)
    return RowGrid([row.cells for row in rows], [row.line for row in rows], field, separator, is_text=True)


class TextGrid:
    """A text that is too long to split in Python. Its columns are read in bulk.

    The record at each position starts at that byte of `bounds`, and on that line of `lines`.
    """

    is_whole = False

    def __init__(
        self, data: bytes, bounds: Bounds, lines: LineArray, separator: str, field: str, limits: Limits
    ) -> None:
        self.data, self.bounds, self.lines = data, bounds, lines
        self.separator, self.field, self.limits = separator, field, limits
        self.sample = list(map(self.row, sample_of(len(lines))))

    def _rows(self, start: int, stop: int) -> Iterator[Row]:
        text = self.data[self.bounds[start] : self.bounds[stop]]
        return records(text, self.separator, self.field, int(self.lines[start]))

    def row(self, at: int) -> Row:
        line, cells = next(self._rows(at, at + 1))
        check_columns(len(cells) - 1, self.limits.max_columns, self.field)
        return Row(line, held_row(map(str.strip, cells), len(cells)))

    def _body(self, first: int, stop: int) -> tuple[memoryview, int]:
        """A text with a record for each of these rows; and where a sampled one starts near its middle, or 0."""
        start, end = int(self.bounds[first]), int(self.bounds[stop])
        may_have_runs = self.lines[-1] != len(self.lines) or self.data.endswith(b"\n\n")
        if may_have_runs:
            return memoryview(replaced(rb"\n\n\n+", b"\n\n", b"\n" + self.data[start:end], rb"[^\n]"))[1:], 0
        middle = min(sample_of(len(self.lines)), key=lambda at: abs(first + stop - 2 * at))
        return memoryview(self.data)[start:end], int(self.bounds[middle]) - start if first < middle < stop else 0

    def _check_size(self, rows: int, width: int, wanted: int) -> None:
        most = min(self.limits.max_bytes, _FREE_CELLS + _CELLS_A_BYTE * len(self.data))
        for cells, limit in ((rows * width, most), (rows * wanted, _FREE_CELLS + len(self.data))):
            if cells > limit:
                message = later("The table has more than the limit of %(limit)s cells.", limit=limit)
                raise TableError("too_large", message, self.field)

    def columns(self, extent: DataLines, wanted: Mapping[int, ColumnHint]) -> dict[int, CellColumn]:
        first, stop = bisect_left(self.lines, extent.first), bisect_left(self.lines, extent.last + 1)
        lines = self.lines[first:stop]
        width = max(extent.width, *(len(row.cells) for row in self.sample if row.line >= extent.first))
        self._check_size(len(lines), width, len(wanted))
        body, middle = self._body(first, stop)
        try:
            # The spare column shows a row that is too long.
            columns, reach = BulkReader(body, self.separator, width + 1, self.field, middle).read(wanted, lines)
        except LongRowError:
            line = next((row.line for row in self._rows(first, stop) if len(row.cells) > width), extent.first)
            raise uneven_row(line, self.field) from None
        if len(reach) != len(lines):  # stray quotes joined some lines, and the parser can say where
            joined = next((row for row in self._rows(first, stop) if "\n" in "".join(row.cells)), None)
            raise open_quote(joined.line if joined else extent.first, self.field)

        is_row, is_uneven = reach > 0, reach > extent.width
        if self.separator == " " and (is_row & (reach < extent.width)).any():
            is_uneven |= np.fromiter((0 < len(row.cells) < extent.width for row in self._rows(first, stop)), bool)
        if is_uneven.any():
            raise uneven_row(int(lines[is_uneven.argmax()]), self.field)
        return {at: cells.take(is_row) for at, cells in columns.items()}
