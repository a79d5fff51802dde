"""The Dataset of counts by grade: each cell of the table becomes one row, weighted by its count."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...i18n import later
from ...problems import Remedy
from ..cells import CellColumn, code_type
from ..dataset import Categories, Dataset, Marker, RoleColumn
from ..errors import TableError, check_rows, listing, shorten
from ..formats.records import Row
from ..plan.counts import CountsPlan
from ..request import Reading
from ..roles import COUNTS
from ..shape.table import SourceTable
from ..values.labels import choose_positive, class_key, class_name, find_class
from ..values.number import is_missing
from ..values.scales import in_likely_order
from ..values.scores import NumberStyle, check_total, read_grades, read_numbers, reorders_numbers
from ..values.sides import positive_side
from ..values.vocabulary import names_total

_MOST_NAMED_GRADES = 1000
# Among more grades, or smaller counts, a row could equal a sum of others by chance.
_MOST_CHECKED_GRADES, _LEAST_SUBTOTAL = 60, 30


def assemble_counts(plan: CountsPlan, table: SourceTable, reading: Reading) -> Dataset:
    """Named grades rise down the table, unless `grades` or the source orders them."""
    profile, grades = table.profile, table.load([plan.grade])[0]
    counts = np.array([profile.counts[column] for column in plan.counted])
    if plan.total:
        counts = np.array([counts[0], profile.counts[plan.total] - counts[0]])
    if (counts < 0).any():
        row = int((counts[-1] < 0).argmax())
        message = later("%(place)s: a count is larger than its total.", place=grades.place(row))
        raise TableError("not_a_number", message, profile.field, int(grades.lines[row]))

    order = reading.grades or grades.grades
    scores = None if grades.grades or reorders_numbers(order) else _numbers(grades, table.style)
    # A row of totals may have no name.
    kept = ~(grades.blank & (counts.sum(axis=1) == 2 * counts.T).all(axis=1))
    if scores is None:
        check_rows(len(grades), _MOST_NAMED_GRADES, profile.field)
        kept[[] if reading.verbatim else _subtotals_to_skip(grades, counts, order)] = False
    skipped = [
        Row(int(grades.lines[at]), [grades.text(at), *map(str, counts[:, at])])
        for at in np.flatnonzero(~kept)[:5].tolist()
    ]
    rows = slice(None) if kept.all() else kept  # a slice copies nothing
    grades, counts = grades.take(rows), counts[:, rows]
    check_total(counts, profile.limits.max_total_count, profile.field)

    if scores is None:
        marker = read_grades(plan.grade.name, grades, list(order or _rising(_grade_names(grades))))
    else:
        marker = Marker(plan.grade.name, scores[rows])
    has_cases = counts.T > 0

    def by_cell(values: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.broadcast_to(values, has_cases.shape)[has_cases])

    codes = np.arange(len(counts), dtype=code_type(len(counts)))
    labels, counts = Categories(plan.classes, by_cell(codes)), by_cell(counts.T)
    return Dataset(
        labels,
        choose_positive(labels, plan.positive, profile.field, counts),
        (replace(marker, scores=by_cell(marker.scores[:, None])),),
        by_cell(grades.lines[:, None]),
        {COUNTS.key: RoleColumn(None, counts)},
        layout="counts",
        notices=(*table.notices(skipped), *plan.assumptions),
    )


def _sums_of_rows(counts: NDArray[np.int64]) -> list[int]:
    """The rows that equal, in every class, the sum of a run of two or more others."""
    if not 2 < counts.shape[1] <= _MOST_CHECKED_GRADES:
        return []
    rows = [tuple(row) for row in counts.T.tolist()]
    running = np.insert(counts.T.cumsum(axis=0), 0, 0, axis=0)
    sums = {
        tuple((running[stop] - running[start]).tolist())
        for start, stop in combinations(range(len(running)), 2)
        if sum(map(any, rows[start:stop])) > 1
    }
    return [at for at, row in enumerate(rows) if row in sums]


def _grade_names(cells: CellColumn) -> list[str]:
    texts = [text for row in range(len(cells)) if not is_missing(text := cells.text(row)) or text.strip() == "-"]
    return list({class_key(text): class_name(text) for text in texts}.values())


def _rising(names: list[str]) -> list[str]:
    """The grades as they are listed, except that a positive result stands above a negative one."""
    return names[::-1] if positive_side(names) == 0 else names


def _ask_about_grades(names: list[str], subtotals: list[str]) -> None:
    own = [name for name in names if name not in subtotals]
    likely = in_likely_order(own)
    is_sorted_by_name = likely not in (own, own[::-1]) and own == sorted(own, key=class_key)
    order = likely if is_sorted_by_name else own
    as_listed = Remedy(later("Keep the rows as they are"), {"grades": names})
    if subtotals:
        message = later("These rows are sums of other rows: %(names)s.", names=listing(map(shorten, subtotals)))
        offer = Remedy(later("Leave them out"), {"grades": order})
    elif is_sorted_by_name:
        message = later("The grades are in alphabetical order, which is not their usual one. Which order is right?")
        offer = Remedy(shorten(" < ".join(order), 80), {"grades": order})
    else:
        return
    raise TableError("ambiguous_grades", message, "grades", remedies=[offer, as_listed])


def _numbers(cells: CellColumn, style: NumberStyle) -> NDArray[np.float64] | None:
    """The grades as numbers; None if any is a name, such as AA or 10-19."""
    try:
        scores, limits = read_numbers(cells, style)
    except TableError as error:
        if error.code != "not_a_number":
            raise
        return None
    return None if limits else scores


def _subtotals_to_skip(grades: CellColumn, counts: NDArray[np.int64], order: tuple[str, ...]) -> list[int]:
    """The rows of subtotals that `order` leaves out. With no order, the user is asked about any that is in doubt."""
    names = {at: class_name(grades.text(at)) for at in _sums_of_rows(counts) if not grades.blank[at]}
    subtotals = {at: name for at, name in names.items() if counts[:, at].sum() >= _LEAST_SUBTOTAL or names_total(name)}
    if not order:
        _ask_about_grades(_grade_names(grades), list(subtotals.values()))
    return [at for at, name in subtotals.items() if find_class(order, name) is None]
