"""Adds the columns of a study's design to a Dataset: its weights, clusters and follow-up times."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...i18n import later, later_plural
from ...problems import InputError, Notice, Remedy
from ..cells import CellColumn
from ..dataset import MISSING, Dataset, RoleColumn
from ..errors import MOST_OFFERS, TableError, listing, shorten
from ..formats.typed import TypedList, not_a_list, typed_cells
from ..lines import FromOne
from ..request import Limits
from ..roles import TIMES, ColumnRole
from ..shape.lists import GivenList
from ..values.ids import distinct_ids
from ..values.labels import in_column
from ..values.scores import NumberStyle

NamedCells = tuple[str, CellColumn]


def _read(role: ColumnRole, cells: CellColumn, style: NumberStyle, limits: Limits) -> NDArray[np.float64]:
    values = np.asarray(role.read(cells, style, limits))
    if (is_gap := np.isnan(values)).any():
        row = int(is_gap.argmax())
        message = later(
            "%(place)s: the value is missing, and every case needs one. Fill it in, or delete the row. Rows that lack "
            "it: %(rows)s.",
            place=cells.place(row),
            rows=int(is_gap.sum()),
        )
        raise TableError("not_a_number", message, cells.field, int(cells.lines[row]))
    return values


def _column(
    role: ColumnRole, given: NamedCells, is_used: NDArray[np.bool_], style: NumberStyle, limits: Limits
) -> RoleColumn:
    """Only the rows that `is_used` marks are read, and the others get NaN."""
    name, cells = given
    cells = cells if is_used.all() else cells.take(is_used)
    try:
        read = _read(role, cells, style, limits)
    except TableError as error:
        if cells.field != role.list_field:
            error.message = in_column(error.message, name)
            error.remedies += (Remedy(later("Stop using “%(name)s”", name=shorten(name)), {role.field: ""}),)
        raise
    values = np.full(len(is_used), np.nan)
    values[is_used] = read
    return RoleColumn(name, values, partial(distinct_ids, cells, read) if role.holds_ids else None)


def _zero_weights(lines: NDArray[np.int32]) -> Notice:
    message = later_plural(
        "%(num)s row has a weight of 0, and was left out. Lines: %(lines)s.",
        "%(num)s rows have a weight of 0, and were left out. Lines: %(lines)s.",
        len(lines),
        lines=listing(map(str, lines[: MOST_OFFERS + 1].tolist())),
    )
    return Notice("zero_weights", message)


def _in_terms_of_events(notice: Notice) -> Notice:
    if notice.code != "classes_pooled":
        return notice
    return replace(notice, message=later("All these count as censored: %(names)s.", **notice.message.values))


def listed_design(
    lists: Mapping[ColumnRole, object], beside: Sequence[GivenList], rows: int, limits: Limits
) -> dict[ColumnRole, NamedCells]:
    """The cells of the arrays that are given `beside` the labels and the scores."""
    indexes = [each.index for each in beside if isinstance(each, TypedList) and each.index is not None]
    given = {}
    for role, values in lists.items():
        field = str(role.list_field)
        typed = TypedList.of(values, field, limits)
        if len(typed.columns) > 1:
            raise not_a_list(field)
        if typed.rows != rows:
            message = later(
                "“%(field)s” needs one value for each case. Values: %(values)s. Cases: %(cases)s.",
                field=field,
                values=typed.rows,
                cases=rows,
            )
            raise InputError("length_mismatch", message, field)
        if typed.index is not None and not all(map(typed.index.equals, indexes)):
            message = later(
                "“%(field)s” has another index than the labels or the scores, so their rows may not match. Align "
                "them, or pair them by position with .to_numpy().",
                field=field,
            )
            raise InputError("length_mismatch", message, field)
        (column,) = typed.columns
        is_mask = getattr(column, "dtype", None) == np.bool_  # scikit-learn takes one as weights
        given[role] = field, typed_cells(column.astype(np.float64) if is_mask else column, FromOne(rows), field)
    return given


def with_design(
    dataset: Dataset, given: Mapping[ColumnRole, NamedCells], style: NumberStyle, limits: Limits
) -> Dataset:
    """The dataset with these roles filled. A row with no label or no score is left out anyway, and needs no value."""
    if not given:
        return dataset
    is_used = dataset.labels.codes != MISSING
    is_used &= ~np.logical_and.reduce([np.isnan(marker.scores) for marker in dataset.markers])
    roles, is_dropped = dict(dataset.roles), np.zeros(len(is_used), bool)
    for role in sorted(given, key=lambda role: not role.zero_drops_row):
        roles[role.key] = _column(role, given[role], is_used & ~is_dropped, style, limits)
        if role.zero_drops_row:
            is_dropped |= np.asarray(roles[role.key].values) == 0
            if is_dropped.any() and not (is_used & ~is_dropped).any():
                raise TableError("no_data", later("Every weight is 0."), given[role][1].field)
    notices = tuple(map(_in_terms_of_events, dataset.notices)) if TIMES in given else dataset.notices
    dataset = replace(dataset, roles=roles, notices=notices)
    if not is_dropped.any():
        return dataset
    return replace(dataset.take(~is_dropped), notices=(*dataset.notices, _zero_weights(dataset.lines[is_dropped])))
