"""A pandas DataFrame as a table. Its header and rows are known, so nothing about its shape is guessed."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..cells import CellColumn
from ..errors import check_columns, check_rows, no_data
from ..formats.grid import SAMPLE, Grid, RowGrid, sample_of
from ..formats.typed import name_of, typed_cells
from ..lines import FromOne
from ..profile import Profile, TableProfile
from ..request import Limits, Reading
from ..roles import ROLES
from ..values.scores import NumberStyle
from .table import ROWS_SEARCHED, SourceTable, column_names


def _is_crosstab(frame: Any, reading: Reading) -> bool:
    """`pd.crosstab` names both of its axes, and fills them with whole numbers."""
    is_named = frame.columns.name is not None and frame.index.name is not None
    return reading.layout == "counts" or (is_named and all(dtype.kind in "iu" for dtype in frame.dtypes))


def small_crosstab(frame: Any, field: str, reading: Reading) -> Grid | None:
    """The rows of a crosstab that may be a 2×2 table, with or without totals, as pandas prints them."""
    if not (2 <= min(frame.shape) <= max(frame.shape) <= 3 and _is_crosstab(frame, reading)):
        return None
    if not _index_columns(frame, reading):
        return None
    rows: list[list[str]] = [[name_of(name) for name in (frame.columns.name, *frame.columns)]]
    rows += [[name_of(frame.index.name)]] if frame.index.name is not None else []
    rows += [list(map(name_of, row)) for row in frame.itertuples()]
    return RowGrid(rows, range(len(frame) + 1 - len(rows), len(frame) + 1), field)


def _index_columns(frame: Any, reading: Reading) -> list[Any]:
    """The index is data only where it is asked for by name, or where it holds grades, as a crosstab's does."""
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    if reading.layout != "classes" and _is_crosstab(frame, reading):
        return [level for level in levels if level.name is not None or level.dtype.kind not in "iu"]
    asked = {reading.label_column, *reading.score_columns, *(getattr(reading, role.field) for role in ROLES)}
    asked -= {"", *map(name_of, frame.columns)}
    return [level for level in levels if name_of(level.name) in asked]


def frame_table(frame: Any, field: str, reading: Reading, limits: Limits) -> SourceTable:
    rows = len(frame)
    check_rows(rows, limits.max_rows, field)
    check_columns(frame.shape[1], limits.max_columns, field)
    if frame.empty:
        raise no_data(field)
    columns = [*_index_columns(frame, reading), *(column for _, column in frame.items())]
    names = column_names([name_of(column.name) for column in columns], len(columns))
    lines, sampled = FromOne(rows), sample_of(rows)

    def profile(at: int) -> Profile:
        cells = typed_cells(columns[at].take(sampled), np.array(sampled, np.int32) + 1, field)
        texts = map(str.strip, cells.each_text())
        # Ordered grades are as likely to be the scores as numbers are, so they are judged by their ranks.
        ranks = {grade.strip(): str(rank) for rank, grade in enumerate(cells.grades, 1) if len(cells.grades) > 2}
        return Profile(at, names[at], tuple(ranks.get(text, text) for text in texts))

    def read(wanted: Sequence[Profile]) -> dict[int, CellColumn]:
        return {column.at: typed_cells(columns[column.at], lines, field) for column in wanted}

    def read_start(column: Profile) -> CellColumn:
        start = lines[:ROWS_SEARCHED]
        return typed_cells(columns[column.at].take(start - 1), start, field)

    table = TableProfile(list(map(profile, range(len(columns)))), field, limits, True, rows <= SAMPLE)
    return SourceTable(table, NumberStyle(reading.decimal), read, read_start)
