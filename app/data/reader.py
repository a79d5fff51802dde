"""From a request's data to a Dataset."""

import re
from dataclasses import replace

from ..i18n import later
from ..problems import InputError, Notice, Remedy
from .cases import Cases
from .dataset import Dataset
from .errors import NoCasesError, TableError, listing, no_data, shorten
from .grid import Grid, line_bounds, sample_of, text_grid
from .layouts import read_classes
from .lists import Given, read_lists
from .pasted import Pasted
from .printouts import unwrap_table
from .request import Limits, Reading, Source
from .roles import describe, has_pair
from .table import Table
from .tally import read_tally
from .text import declared_separator, decode, find_separator, tidy, unfenced, utf8, without_empty_end, without_rules
from .workbook import is_workbook, read_sheet

_SHEETS_TRIED = 5
_DEFAULT_READING, _DEFAULT_LIMITS = Reading(), Limits()


def read(source: Source, reading: Reading = _DEFAULT_READING, limits: Limits = _DEFAULT_LIMITS) -> Dataset:
    """The file if there is one, else the table, else the two lists. Raises InputError, and nothing else."""
    for field in ("file", "table", "labels", "scores"):
        given = getattr(source, field)
        if isinstance(given, str | bytes) and len(given) > limits.max_bytes:
            message = later("The data are larger than the limit of %(limit)s bytes.", limit=limits.max_bytes)
            raise InputError("too_large", message, field)
    if source.file:
        return (_read_workbook if is_workbook(source.file) else _read_file)(source.file, reading, limits)
    if source.table and not source.table.isspace():
        return _read_grid(_text_grid(utf8(source.table), "table", reading, limits), reading, limits)
    labels, scores = (
        Pasted(given, field, limits) if isinstance(given, str) else given or []
        for field, given in (("labels", source.labels), ("scores", source.scores))
    )
    for one, other in ((labels, scores), (scores, labels)):
        if isinstance(one, Pasted) and (dataset := _read_misplaced_table(one, other, reading, limits)):
            return dataset
    if _is_empty(labels) and _is_empty(scores):
        raise no_data("file" if source.file is not None else "table" if source.table is not None else "labels")
    if _is_empty(labels):
        raise InputError("no_data", later("Add the labels: the true class of each case."), "labels")
    if _is_empty(scores):
        raise InputError("no_data", later("Add the scores: one number for each case."), "scores")
    return read_lists(labels, scores, reading, limits)


def _is_empty(given: Given) -> bool:
    return not (given.separated.strip() if isinstance(given, Pasted) else given)


def _read_misplaced_table(one: Pasted, other: Given, reading: Reading, limits: Limits) -> Dataset | None:
    """A table that was pasted into the field of a list."""
    if one.lines == 1 or (one.is_column and not re.match(r"\s*[^\W\d][^\n,]*,[^\n]", one.text)):
        return None
    if _is_empty(other):
        return _read_grid(_text_grid(utf8(one.text), one.field, reading, limits), reading, limits)
    if isinstance(other, Pasted) and other.lines == one.lines and not other.is_column and other.text != one.text:
        return None  # two lists, wrapped alike
    try:
        table = Table(_text_grid(utf8(one.text), one.field, reading, limits), reading, limits)
    except InputError:
        return None
    if not _is_clear(table):
        return None
    dataset = _read_table(table, reading)
    if one.field == "labels":
        message = later("The labels field holds a whole table. It was used, and the scores field was not.")
    else:
        message = later("The scores field holds a whole table. It was used, and the labels field was not.")
    return replace(dataset, notices=(Notice("table_in_list", message), *dataset.notices))


def _is_clear(table: Table) -> bool:
    """Whether it has a column of labels and one of scores, which a list over several lines would not."""
    columns, headed = table.profiles, table.has_header
    has_scores = any(c.is_numeric and len(c.values) > 2 and not c.is_row_number for c in columns)
    has_labels = any(len(c.keys) == 2 and (has_pair(c) or not c.is_numeric) for c in columns)
    is_regular = len({len(row.cells) for row in table.grid.sample if any(row.cells)}) == 1
    is_regular = is_regular and len(columns[0].cells) > len(columns)
    return has_scores and len(columns) > 1 and ((has_labels and is_regular) or (headed and len(columns[0].cells) > 2))


def _text_grid(text: bytes, field: str, reading: Reading, limits: Limits) -> Grid:
    data = tidy(text)
    if reading.verbatim:
        return text_grid(data, line_bounds(data, field, limits), "\t", field, limits)
    data, separator = declared_separator(unfenced(data))
    data = without_empty_end(without_rules(unwrap_table(data, field, limits.max_rows)))
    bounds = line_bounds(data, field, limits)
    separator = separator or find_separator(
        [data[bounds[at] : bounds[at + 1]].decode() for at in sample_of(len(bounds) - 1)]
    )
    if len(separator.encode()) > 1:
        data, separator = data.replace(separator.encode(), b"\t"), "\t"
        bounds = line_bounds(data, field, limits)
    return text_grid(data, bounds, separator, field, limits)


def _read_grid(grid: Grid, reading: Reading, limits: Limits) -> Dataset:
    return _read_table(Table(grid, reading, limits), reading)


def _read_table(table: Table, reading: Reading) -> Dataset:
    cases = Cases(table, reading)
    try:
        if reading.layout == "cases":
            dataset = cases.read()
        else:
            dataset = (read_classes if reading.layout == "classes" else read_tally)(table, reading)
    except TableError as error:
        error.columns = describe(table)
        error.label_column = cases.label.name if cases.label else None
        error.score_columns = tuple(column.name for column in cases.scores)
        raise
    return replace(dataset, columns=describe(table))


def _read_file(data: bytes, reading: Reading, limits: Limits) -> Dataset:
    text, encoding = decode(data, reading.encoding)
    try:
        return replace(_read_grid(_text_grid(text, "file", reading, limits), reading, limits), encoding=encoding)
    except TableError as error:
        error.encoding = encoding
        raise


def _read_workbook(data: bytes, reading: Reading, limits: Limits) -> Dataset:
    """The chosen sheet, or else the first that holds cases."""
    sheets, grid = read_sheet(data, reading.sheet or None, limits)
    if reading.sheet and reading.sheet not in sheets:
        names = listing(map(shorten, sheets))
        message = later(
            "No sheet is named “%(name)s”. The sheets are: %(names)s.", name=shorten(reading.sheet), names=names
        )
        unknown = TableError("invalid_option", message, "sheet")
        unknown.sheets = sheets
        raise unknown
    refusals: list[TableError] = []
    for sheet in (reading.sheet,) if reading.sheet else sheets[:_SHEETS_TRIED]:
        try:
            dataset = _read_grid(read_sheet(data, sheet, limits)[1] if refusals else grid, reading, limits)
        except TableError as error:
            error.sheets, error.sheet = sheets, sheet
            if not isinstance(error, NoCasesError) and error.code != "unknown_column":
                raise
            refusals.append(error)
            continue
        notices = dataset.notices
        if len(sheets) > 1 and not reading.sheet:
            remedies = tuple(Remedy(shorten(name), {"sheet": name}) for name in sheets[:_SHEETS_TRIED] if name != sheet)
            message = later("The sheet “%(name)s” was read. The workbook has others.", name=shorten(sheet))
            notices += (Notice("sheet_assumed", message, remedies),)
        return replace(dataset, sheets=sheets, sheet=sheet, notices=notices)
    raise max(refusals, key=lambda error: len(error.columns))
