"""From a file, a pasted table or a DataFrame to its rows, which the caller then gives a meaning."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ..i18n import later
from ..problems import InputError, Notice, Remedy
from .assembly.points import CurvePoints
from .dataset import Dataset
from .errors import NoCasesError, TableError, listing, reporting, shorten
from .formats.grid import Grid, text_grid
from .formats.labelled import labelled_kind, read_labelled
from .formats.text import decode, utf8
from .formats.typed import is_pandas
from .formats.workbook import is_workbook, read_sheet
from .request import Limits, Reading
from .shape.frame import frame_table
from .shape.table import SourceTable
from .source import Source

Data = TypeVar("Data", Dataset, CurvePoints)
_SHEETS_TRIED = 5


def needs_process(file: bytes) -> bool:
    """Whether the file is opened in a process of its own. Its size then says little about the work."""
    return is_workbook(file) or labelled_kind(file) is not None


def open_table(
    source: Source,
    reading: Reading,
    limits: Limits,
    from_grid: Callable[[Grid], Data],
    from_table: Callable[[SourceTable], Data],
) -> Data | None:
    """Read the file or the table, if there is one. `from_table` gets a source whose shape needs no guessing."""
    if source.file and is_workbook(source.file):
        return _open_workbook(source.file, reading, limits, from_grid)
    if source.file and (kind := labelled_kind(source.file)):
        return from_table(frame_table(read_labelled(source.file, kind, limits), "file", reading, limits))
    if source.file:
        text, encoding = decode(source.file, reading.encoding)
        with reporting(encoding=encoding):
            return replace(from_grid(text_grid(text, "file", reading.verbatim, limits)), encoding=encoding)
    if is_pandas(source.table, "DataFrame"):
        return from_table(frame_table(source.table, "table", reading, limits))
    if not isinstance(source.table, str | None):
        raise InputError("unreadable", later("Give the table as text or as a pandas DataFrame."), "table")
    if source.table and not source.table.isspace():
        return from_grid(text_grid(utf8(source.table), "table", reading.verbatim, limits))
    return None


def _open_workbook(file: bytes, reading: Reading, limits: Limits, from_grid: Callable[[Grid], Data]) -> Data:
    """Read the chosen sheet, or else the first that holds data."""
    sheets, grid = read_sheet(file, reading.sheet or None, limits)
    if reading.sheet and reading.sheet not in sheets:
        names = listing(map(shorten, sheets))
        message = later(
            "No sheet is named “%(name)s”. The sheets are: %(names)s.", name=shorten(reading.sheet), names=names
        )
        with reporting(sheets=sheets):
            raise TableError("invalid_option", message, "sheet")
    refusals: list[TableError] = []
    for sheet in (reading.sheet,) if reading.sheet else sheets[:_SHEETS_TRIED]:
        try:
            with reporting(sheets=sheets, sheet=sheet):
                data = from_grid(read_sheet(file, sheet, limits)[1] if refusals else grid)
        except TableError as error:
            if len(sheets) > 1:  # an answer is about this sheet, though an earlier one might take it too
                error.remedies = tuple(replace(r, fields={**r.fields, "sheet": sheet}) for r in error.remedies)
            refusals.append(error)
            if isinstance(error, NoCasesError) or error.code == "unknown_column":
                continue
            if error.code == "too_many_classes" and any(map(_has_other_layout, refusals)):
                break
            raise
        notices = data.notices
        if len(sheets) > 1 and not reading.sheet:
            remedies = tuple(Remedy(shorten(name), {"sheet": name}) for name in sheets[:_SHEETS_TRIED] if name != sheet)
            message = later("The sheet “%(name)s” was read. The workbook has others.", name=shorten(sheet))
            notices += (Notice("sheet_assumed", message, remedies),)
        return replace(data, sheets=sheets, sheet=sheet, notices=notices)
    raise next(filter(_has_other_layout, refusals), max(refusals, key=lambda error: len(error.columns)))


def _has_other_layout(refusal: TableError) -> bool:
    """Whether the sheet looks like data, though not like a row for each case."""
    layouts = {remedy.fields.get("layout") for remedy in refusal.remedies}
    return refusal.code == "curve_points" or bool(layouts & {"classes", "counts"})
