"""From the rows of a text or a sheet to a table: which way up it is, where its data are, and how wide they are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise, repeat

from ...i18n import later
from ..cells import CellColumn
from ..errors import TableError, check_columns, no_data
from ..formats.bulk import ColumnHint
from ..formats.grid import DataLines, Grid, rows_around, uneven_row
from ..formats.records import Row
from ..profile import Profile, TableProfile, samples_of
from ..request import Limits, Reading
from ..values.ids import is_exact_as_number
from ..values.number import first_shown_mark, is_number
from ..values.scores import NumberStyle
from ..values.vocabulary import fold, names_subtotal
from .header import RowSorter
from .table import ROWS_SEARCHED, SourceTable, column_names
from .turning import rearranged


def grid_table(grid: Grid, reading: Reading, limits: Limits) -> SourceTable:
    grid = rearranged(grid, reading)
    widest = max((len(row.cells) - (row.cells[-1] == "") for row in grid.sample if row.cells), default=0)
    check_columns(widest, limits.max_columns, grid.field)
    sorter = RowSorter(grid, reading)
    rows, start, end = sorter.rows, sorter.start, sorter.end
    if not (body := rows[start:end]):
        raise no_data(grid.field)
    if not reading.verbatim:
        sorter.refuse_second_table(grid.sample)

    header = [] if sorter.header is None else _aligned(list(rows[sorter.header].cells), body, grid)
    widths = Counter(len(row.cells) for row in body)
    # Between commas or spaces, a longer row may be a number that was cut in two.
    width = len(header) or (widths.most_common(1)[0][0] if grid.separator in (",", " ") else max(widths))
    first = next(row.line for row in grid.sample if row.line > (rows[start - 1].line if start else 0))
    extent = DataLines(first, rows[end].line - 1 if rows[end:] else grid.sample[-1].line, width)

    columns = _profiles(header, body, width)
    if not columns:
        raise no_data(grid.field)
    if grid.separator == "," and not header:
        _check_not_cut(columns, grid.field, body[0].line)
    marks = {first_shown_mark(list(islice(column.values, 20))) for column in columns if column.is_numeric} - {None}
    # A sheet's own numbers say nothing of those that were typed as text.
    nearby = marks.pop() if len(marks) == 1 and grid.separator else None
    style = NumberStyle(reading.decimal, grid.separator == ";", nearby)

    def read(wanted: Sequence[Profile]) -> dict[int, CellColumn]:
        clusters = reading.cluster_column and fold(reading.cluster_column)
        return grid.columns(extent, {c.at: _hint(c, style, holds_ids=fold(c.name) == clusters) for c in wanted})

    def read_start(column: Profile) -> CellColumn:
        start = replace(extent, last=min(extent.last, extent.first + ROWS_SEARCHED))
        return grid.columns(start, {column.at: _hint(column, style, holds_ids=True)})[column.at]

    return SourceTable(
        TableProfile(columns, grid.field, limits, sorter.header is not None, grid.is_whole),
        style,
        read,
        read_start,
        skipped=[row for at, row in enumerate(rows[:start]) if at != sorter.header] + rows[end:],
        row_names=columns[0] if not reading.verbatim and _marks_subtotals(columns[0]) else None,
        is_ragged=len({len(row.cells) for row in rows}) > 1,
        explain_line=lambda line: None if reading.verbatim else sorter.refuse_second_table(rows_around(grid, line)),
    )


def _hint(column: Profile, style: NumberStyle, *, holds_ids: bool) -> ColumnHint:
    hint = ColumnHint.of(set(column.sample), style)
    return hint._replace(mark=None) if holds_ids and not all(map(is_exact_as_number, column.values)) else hint


def is_clearly_a_table(table: SourceTable) -> bool:
    """Whether it has a column of labels and one of scores, which a list that runs over several lines would not."""
    columns, rows = table.profile.columns, len(table.profile.columns[0].sample)
    has_scores = any(c.is_numeric and len(c.values) > 2 and not c.is_row_number for c in columns)
    has_labels = any(len(c.keys) == 2 and (c.has_pair or not c.is_numeric) for c in columns)
    is_regular = not table.is_ragged and rows > len(columns)
    return has_scores and len(columns) > 1 and ((has_labels and is_regular) or (table.profile.has_header and rows > 2))


def _aligned(header: list[str], body: list[Row], grid: Grid) -> list[str]:
    """The header with a cell over each column. R and pandas write none over their row names."""
    if grid.separator == " " and header[0] == "#":
        header = header[1:]
    if not all(len(row.cells) == len(header) + 1 for row in body) or not any(row.cells[-1] for row in body):
        return header
    if len({row.cells[0] for row in body}) < len(body):
        raise uneven_row(body[0].line, grid.field)
    return ["", *header]


def _profiles(header: list[str], body: list[Row], width: int) -> list[Profile]:
    """A profile for each column that has a name or a value."""
    samples = chain(samples_of([row.cells for row in body]), repeat(("",) * len(body)))
    return [
        Profile(at, name, sample, is_unnamed=header[at : at + 1] == [""])
        for at, (name, sample) in enumerate(zip(column_names(header, width), samples, strict=False))
        if any(sample) or any(header[at : at + 1])
    ]


def _check_not_cut(columns: list[Profile], field: str, line: int) -> None:
    """Refuse a column of zeros followed by one of digits: these were numbers with decimal commas."""
    for whole, decimals in pairwise(columns):
        if set(whole.sample) == {"0"} and len(decimals.values) > 2 and all(map(str.isdigit, decimals.values)):
            message = later(
                "Commas seem both to separate the cells and to mark decimals, as in 1,0,35. Put semicolons "
                "between the cells, or add a header row."
            )
            raise TableError("ambiguous_number", message, field, line)


def _marks_subtotals(first: Profile) -> bool:
    """Whether the first column names subtotals among the rows. In a column of classes, "total" may be a class."""
    totals = [text for text in first.values if not is_number(text) and names_subtotal(text)]
    is_id = 2 * len(first.values) > first.filled > 4
    return bool(totals) and (is_id or any(text.lower().startswith(("sub", "小")) for text in totals))
