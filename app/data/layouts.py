"""Which layout a table has, and the one with a column of scores for each class."""

from itertools import combinations

import numpy as np

from ..i18n import later
from ..problems import Remedy
from .cells import Cells
from .dataset import Categories, Dataset
from .errors import NoCasesError, TableError, check_rows, shorten
from .labels import choose_positive, class_name, recognised_positive, too_many_classes
from .number import read_number
from .profile import Profile
from .request import Reading
from .roles import has_pair, is_id, named
from .scores import read_marker
from .table import Table
from .vocabulary import (
    names_count,
    names_curve,
    names_everyone,
    names_grade,
    names_share,
    names_truth,
    without_pivot_prefix,
)

_MOST_RATINGS = 30


def is_tally(column: Profile) -> bool:
    readings = (read_number(text, "point") or read_number(text, "comma") for text in column.values)
    return column.is_numeric and not any(number and number.unit for number in readings) and not names_share(column.name)


def _is_index(table: Table, column: Profile) -> bool:
    """Here a name such as "case" or "patient" is a class, unless the column counts the rows."""
    is_class = recognised_positive([column.name, "control"]) is not None and not column.is_row_number
    return column.at in table.unnamed or (is_id(table, column) and not is_class)


def class_pair(columns: list[Profile]) -> list[Profile]:
    """The first two that are named as a pair such as good and bad; else none."""

    def is_pair(*two: Profile) -> bool:
        return recognised_positive([without_pivot_prefix(column.name) for column in two]) is not None

    pairs = ([a, b] for a, b in combinations(columns[:10], 2) if is_pair(a, b))
    return next(pairs, [])


def other_layouts(table: Table) -> list[Remedy]:
    """Those that the table could have, the likelier first."""
    first, *rest = table.profiles
    numeric = [column for column in table.profiles if column.is_numeric and not _is_index(table, column)]
    cleared = dict.fromkeys(("label_column", "score_columns", "count_column", "group_column", "positive"), "")
    offers = []
    if len(first.keys) == first.keys.total() and sum(column.is_numeric and is_tally(column) for column in rest) > 1:
        offers.append(Remedy(later("Read as counts by grade"), {**cleared, "layout": "counts"}))
    if len(numeric) > 1:
        offers.append(Remedy(later("Read as a column for each class"), {**cleared, "layout": "classes"}))
    return offers if table.has_header else []


def _is_by_grade(table: Table) -> bool:
    """Grade, Obligors, Defaults: with at most one default a grade, the last would pass for labels."""
    first, *rest = table.profiles
    is_scale = names_grade(first.name) and len(first.keys) == first.keys.total() <= _MOST_RATINGS
    return (
        is_scale
        and len(rest) > 1
        and any(names_everyone(without_pivot_prefix(c.name)) and not names_count(c.name) for c in rest)
    )


def check_layout(table: Table, may_be_labels: list[Profile]) -> None:
    """Refuse a table that is plainly not a row for each case."""
    if _is_by_grade(table) and (offers := other_layouts(table)):
        message = later("Each row seems to be a grade with its counts, not one case. Choose how to read the table.")
        as_cases = [Remedy(later("Read as a row for each case"), {"label_column": c.name}) for c in may_be_labels[:1]]
        raise TableError("too_many_classes", message, "layout", remedies=[offers[0], *as_cases])
    numeric = [column for column in table.profiles if column.is_numeric]
    if any(names_truth(c.name) or (has_pair(c) and c.values.total() > 10) for c in may_be_labels):
        return
    if names_curve([column.name for column in numeric]):
        message = later(
            "This table holds the points of a finished ROC curve (false and true positive rates). ROC Lab needs the "
            "cases themselves: a true class and a score for each."
        )
        raise NoCasesError("curve_points", message, table.field)
    if any(1 < len(c.values) < c.values.total() and (has_pair(c) or not c.is_numeric) for c in may_be_labels):
        return
    if pair := class_pair(numeric):
        message = later(
            "The columns “%(first)s” and “%(second)s” look like classes, so the rows may not be cases. Choose how "
            "to read the table.",
            first=shorten(pair[0].name),
            second=shorten(pair[1].name),
        )
        raise TableError("too_many_classes", message, "layout", remedies=other_layouts(table))


def class_names(table: Table, columns: list[Profile]) -> tuple[str, ...]:
    if len(columns) < 2:
        message = later("This layout needs a column of numbers for each of two classes, headed by its name.")
        remedy = Remedy(later("Read as a row for each case"), {"layout": "cases"})
        raise NoCasesError("one_class", message, "layout", remedies=[remedy])
    if len(columns) > table.limits.max_classes:
        raise too_many_classes(table.limits.max_classes, table.field)
    return tuple(class_name(column.name) for column in columns)


def _joined(parts: list[Cells]) -> Cells:
    """One under another, so that the decimal mark and the grades are settled for them all."""
    starts = np.cumsum([0, *(len(part.texts) for part in parts)]).tolist()
    codes = [np.where(part.codes < 0, part.codes, part.codes + at) for part, at in zip(parts, starts, strict=False)]
    bare = [np.full(len(part), np.nan) if part.bare is None else part.bare for part in parts]
    return Cells(
        [text for part in parts for text in part.texts],
        np.concatenate(codes),
        np.concatenate([part.lines for part in parts]),
        parts[0].field,
        np.concatenate(bare),
        unit=max(part.unit for part in parts),
        by_item=parts[0].by_item,
    )


def read_classes(table: Table, reading: Reading) -> Dataset:
    chosen = [named(table, name, "score_columns") for name in dict.fromkeys(reading.score_columns) if name != "score"]
    filled = [column for column in table.profiles if column.values or not table.grid.is_whole]
    free = [column for column in filled if not _is_index(table, column)]
    columns = chosen or [column for column in free if column.is_numeric or not column.values] or free
    names = class_names(table, columns)
    parts = [cells.take(~cells.blank) for cells in table.load(columns)]
    check_rows(sum(map(len, parts)), table.limits.max_rows, table.field)
    marker, notices = read_marker("score", _joined(parts), table.style, reading.grades)
    labels = Categories(names, np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, parts))))
    return Dataset(
        labels,
        choose_positive(labels, reading.positive, table.field),
        (marker,),
        np.concatenate([part.lines for part in parts]),
        layout="classes",
        notices=(*table.notices(), *notices),
    )
