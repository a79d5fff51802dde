"""Tables with a column for each class: of scores, or of counts by grade."""

from itertools import combinations

import numpy as np

from ..i18n import later
from ..problems import Remedy
from .cells import Cells
from .dataset import Categories, Dataset, Marker
from .errors import NoCasesError, TableError, check_rows, shorten
from .grid import Row
from .labels import choose_positive, class_key, class_name, recognised_positive, too_many_classes
from .number import is_missing, read_number
from .profile import Profile
from .request import Reading
from .roles import has_pair, is_id, named
from .scores import check_total, read_counts, read_grades, read_marker, read_numbers
from .table import Table
from .vocabulary import is_negative, names_curve, names_everyone, names_share, names_truth

_MOST_NAMED_GRADES = 1000


def _is_tally(column: Profile) -> bool:
    readings = (read_number(text, "point") or read_number(text, "comma") for text in column.values)
    return column.is_numeric and not any(number and number.unit for number in readings) and not names_share(column.name)


def _is_index(table: Table, column: Profile) -> bool:
    """Here a name such as "case" or "patient" is a class, unless the column counts the rows."""
    is_class = recognised_positive([column.name, "control"]) is not None and not column.is_row_number
    return column.at in table.unnamed or (is_id(table, column) and not is_class)


def _class_pair(columns: list[Profile]) -> list[Profile]:
    """The first two that are named as a pair such as good and bad; else none."""
    pairs = ([a, b] for a, b in combinations(columns[:10], 2) if recognised_positive([a.name, b.name]) is not None)
    return next(pairs, [])


def other_layouts(table: Table) -> list[Remedy]:
    """Those that the table could have, the likelier first."""
    first, *rest = table.profiles
    numeric = [column for column in table.profiles if column.is_numeric and not _is_index(table, column)]
    cleared = dict.fromkeys(("label_column", "score_columns", "count_column", "group_column", "positive"), "")
    offers = []
    if len(first.keys) == first.keys.total() and sum(column.is_numeric and _is_tally(column) for column in rest) > 1:
        offers.append(Remedy(later("Read as counts by grade"), {**cleared, "layout": "counts"}))
    if len(numeric) > 1:
        offers.append(Remedy(later("Read as a column for each class"), {**cleared, "layout": "classes"}))
    return offers if table.has_header else []


def check_layout(table: Table, may_be_labels: list[Profile]) -> None:
    """Refuse a table that is plainly not a row for each case."""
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
    if pair := _class_pair(numeric):
        message = later(
            "The columns “%(first)s” and “%(second)s” look like classes, so the rows may not be cases. Choose how "
            "to read the table.",
            first=shorten(pair[0].name),
            second=shorten(pair[1].name),
        )
        raise TableError("too_many_classes", message, "layout", remedies=other_layouts(table))


def _class_names(table: Table, columns: list[Profile]) -> tuple[str, ...]:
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
    names = _class_names(table, columns)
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


def _grade_marker(name: str, cells: Cells, table: Table, reading: Reading) -> Marker:
    """Numbers are scores. Anything else, such as AA or 10-19, is a named grade, and grades rise down the table."""
    try:
        scores, limits = read_numbers(cells, table.style)
        if not limits:
            return Marker(name, scores)
    except TableError as error:
        if error.code != "not_a_number":
            raise
    check_rows(len(cells), _MOST_NAMED_GRADES, table.field)
    texts = [text for row in range(len(cells)) if not is_missing(text := cells.text(row)) or text.strip() == "-"]
    return read_grades(name, cells, list(reading.grades or {class_key(x): class_name(x) for x in texts}.values()))


def read_tally(table: Table, reading: Reading) -> Dataset:
    """Counts by grade: each cell becomes one row, weighted by its count."""
    indexes = [c for c in table.profiles[:1] if c.at in table.unnamed and c.is_row_number and len(table.profiles) > 3]
    profiles = table.profiles[len(indexes) :]
    grade = named(table, reading.score_columns[0], "score_columns") if reading.score_columns else profiles[0]
    tallies = [column for column in profiles if column is not grade and _is_tally(column)]
    columns = [column for column in tallies if not names_everyone(column.name)]
    columns = _class_pair(columns) or columns
    totals = [column for column in tallies if names_everyone(column.name)][:1] if len(columns) == 1 else []
    names = _class_names(table, columns + totals)
    grades, *cells = table.load([grade, *columns, *totals])
    check_rows(len(grades) * len(cells), table.limits.max_rows, table.field)
    counts = np.array([read_counts(part, table.style, blank_is_zero=True) for part in cells])

    kept = ~(grades.blank & (counts.sum(axis=1) == 2 * counts.T).all(axis=1))  # a row of totals may have no name
    notices = table.notices(
        [Row(line, list(map(str, counts[:, grades.lines == line].flat))) for line in grades.lines[~kept][:5].tolist()]
    )
    grades, counts, asked = grades.take(kept), counts[:, kept], reading.positive
    if totals:
        counts[1] -= counts[0]
        if (counts[1] < 0).any():
            row = int((counts[1] < 0).argmax())
            message = later("%(place)s: a count is larger than its total.", place=grades.place(row))
            raise TableError("not_a_number", message, table.field, int(grades.lines[row]))
        names, asked = (names[0], f"{names[1]} − {names[0]}"), asked or (None if is_negative(names[0]) else names[0])
    check_total(counts, table.limits.max_total_count, table.field)

    marker = _grade_marker(grade.name, grades, table, reading)
    rows, codes = np.nonzero(counts.T)
    labels = Categories(names, codes.astype(np.int32))
    return Dataset(
        labels,
        choose_positive(labels, asked, table.field, counts[codes, rows]),
        (Marker(marker.name, marker.scores[rows], marker.grades),),
        grades.lines[rows],
        counts[codes, rows],
        layout="counts",
        notices=tuple(notices),
    )
