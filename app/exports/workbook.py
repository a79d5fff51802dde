"""One XLSX with a sheet for each table."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from ..formats import plain
from ..i18n import Message, _
from ..presentation.table import Column, Table
from .cells import flat_columns, xml_safe
from .facts import facts
from .sections import Findings

SHEET_ROWS, LONGEST_NAME = 1_048_576, 31
MEASURED_ROWS, NARROWEST, WIDEST = 100, 13, 70
BLOCK_CELLS, CHUNK_BYTES = 20_000, 2**18
LARGEST_NUMBER = 1.797693134862315e308  # beyond it, rounding to a sheet's 16 digits would overflow


def _sheet_names(titles: Sequence[str]) -> list[str]:
    """Names that Excel accepts: short, distinct in any case, and free of some signs and of emoji, which count twice."""
    names: dict[str, str] = {}
    for title in titles:
        clean = " ".join(re.sub(r"[\[\]:*?/\\'\U00010000-\U0010ffff]", " ", xml_safe(title)).split())
        name, copy = clean if len(clean) <= LONGEST_NAME else f"{clean[: LONGEST_NAME - 1]}…", 1
        while name.casefold() in names:
            copy += 1
            name = f"{clean[: LONGEST_NAME - 4]} {copy}"
        names[name.casefold()] = name
    return list(names.values())


def _fitting(table: Table) -> Table:
    if len(table) < SHEET_ROWS:
        return table
    note = _(
        "This table is too long for a sheet (rows: %(rows)s; limit: %(most)s). Download it as CSV.",
        rows=len(table),
        most=SHEET_ROWS - 1,
    )
    return Table(table.name, table.title, [Column(table.title, [note])])


def _about(findings: Findings) -> Table:
    rows = [*facts(findings.analysis), *((str(title), str(reason)) for title, reason in findings.refusals)]
    names, values = zip(*rows, strict=True)
    return Table("about", _("About"), [Column(_("Item"), names), Column(_("Value"), values)])


def _width(column: Column) -> int:
    texts = [value for value in column.values[:MEASURED_ROWS] if isinstance(value, str)]
    return min(WIDEST, 2 + max(NARROWEST, min(len(column.title), 24), *map(len, texts)))


def _write_any(sheet: Worksheet, row: int, column: int, value: Any) -> None:
    """Writes text as text, never as a formula or a link. An undefined number leaves its cell empty."""
    if isinstance(value, str | Message):
        sheet.write_string(row, column, xml_safe(str(value)))
    elif value is None or math.isnan(value):
        return
    elif abs(value) <= LARGEST_NUMBER:
        sheet.write_number(row, column, value)
    else:
        sheet.write_string(row, column, plain(value).replace("inf", "∞").replace("-", "−"))


def _write_rows(sheet: Worksheet, columns: Sequence[Column]) -> Iterator[int]:
    """Writes the rows under the heading a block at a time, and yields the number of cells in each block."""
    size, write_number = max(1, BLOCK_CELLS // len(columns)), sheet.write_number
    for start in range(0, len(columns[0].values), size):
        block = [np.asarray(column.values[start : start + size], dtype=object).tolist() for column in columns]
        for row, values in enumerate(zip(*block, strict=True), start + 1):
            for index, value in enumerate(values):
                if type(value) in (float, int) and abs(value) <= LARGEST_NUMBER:  # nearly every cell of a long table
                    write_number(row, index, value)
                else:
                    _write_any(sheet, row, index, value)
        yield len(block) * len(block[0])


class _Watched:
    """A file that reports each write, so that the zipping, which takes seconds, can be stopped too."""

    def __init__(self, file: IO[bytes], report: Callable[[], None]) -> None:
        self._file, self._report, self._is_stopped = file, report, False

    def write(self, data: bytes) -> int:
        if data and not self._is_stopped:  # a ZipFile that was stopped still writes its ending, whenever it is freed
            self._is_stopped = True
            self._report()
            self._file.write(data)
            self._is_stopped = False
        return len(data)

    def flush(self) -> None:
        pass


def _write(file: IO[bytes], tables: Sequence[Table], progress: Callable[[float], None]) -> None:
    sheets = [flat_columns(table) for table in tables]
    done, cells = 0, sum(len(column.values) for columns in sheets for column in columns)
    # With `constant_memory`, rows wait on disk. XlsxWriter tidies up only after a success, so it gets its own folder.
    with TemporaryDirectory() as folder, ExitStack() as waiting_rows:
        book = Workbook(_Watched(file, lambda: progress(1)), {"constant_memory": True, "tmpdir": folder})
        heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
        for name, columns in zip(_sheet_names([table.title for table in tables]), sheets, strict=True):
            sheet = book.add_worksheet(name)
            waiting_rows.enter_context(sheet.row_data_fh)
            sheet.freeze_panes(1, 0)
            for index, column in enumerate(columns):
                sheet.set_column(index, index, _width(column))
                sheet.write_string(0, index, xml_safe(column.title), heading)
            for written in _write_rows(sheet, columns):
                done += written
                progress(done / cells)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, as for a row that cannot be written


def workbook_chunks(findings: Findings) -> Iterator[bytes]:
    """Writes the whole workbook before it returns, so that a failure is known before a download starts."""

    def chunks() -> Iterator[bytes]:
        with TemporaryFile() as file:
            _write(file, [_about(findings), *map(_fitting, findings.tables)], findings.analysis.progress)
            yield b""
            file.seek(0)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    # Once started, a generator closes its file however it ends: read through, closed or dropped.
    started = chunks()
    next(started)
    return started
