"""The layout of counts by grade: each cell becomes one row, weighted by its count."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..i18n import later
from ..problems import Notice, Remedy
from .cells import Cells
from .dataset import Categories, Dataset, Marker
from .errors import MOST_OFFERS, TableError, check_rows, listing, shorten
from .grid import Row
from .labels import choose_positive, class_key, class_name, find_class
from .layouts import class_names, class_pair, is_tally
from .number import is_missing
from .profile import Profile
from .request import Reading
from .roles import named
from .scores import check_total, read_counts, read_grades, read_numbers
from .table import Table
from .vocabulary import is_negative, names_everyone, on_known_scale, without_pivot_prefix

_MOST_NAMED_GRADES = 1000
# Among more grades, or smaller counts, a row could equal a sum of others by chance.
_MOST_CHECKED_GRADES, _LEAST_SUBTOTAL = 60, 30


@dataclass(frozen=True)
class _Counted:
    """A column of counts, and its heading without a pivot table's "Sum of"."""

    column: Profile
    name: str
    counts: NDArray[np.int64]

    def holds(self, other: "_Counted") -> bool:
        return other is not self and bool((self.counts >= other.counts).all())


def _ask_about_totals(columns: list[_Counted]) -> None:
    """Issuers beside Defaults could be a class, or could include the defaults: the AUCs differ, and both look right."""
    larger = [one for one in columns if any(map(one.holds, columns))]
    if not larger:
        return
    totals = [
        Remedy(later("“%(name)s” is the total", name=shorten(c.name)), {"count_column": c.column.name}) for c in larger
    ]
    classes = [
        Remedy(later("No total; “%(name)s” is positive", name=shorten(c.name)), {"positive": c.name}) for c in columns
    ]
    message = later(
        "Is “%(name)s” a total that includes another column’s cases, or a class of its own?",
        name=shorten(larger[0].name),
    )
    raise TableError("positive_needed", message, "positive", remedies=[*totals[:3], *classes[:MOST_OFFERS]])


def _part_of(total: _Counted, columns: list[_Counted], asked: str | None) -> _Counted:
    """The one class that is counted beside a total; an exposure or a second outcome may stand there too."""
    parts = [column for column in columns if total.holds(column)] or columns[:1]
    index = 0 if len(parts) == 1 else find_class([part.name for part in parts], asked or "")
    if index is None:
        message = later("Which column counts the positives among “%(name)s”?", name=shorten(total.name))
        remedies = [Remedy(shorten(part.name), {"positive": part.name}) for part in parts[:MOST_OFFERS]]
        raise TableError("positive_needed", message, "positive", remedies=remedies)
    return parts[index]


def _classes(columns: list[_Counted], total: _Counted | None, asked: str | None) -> tuple[list[_Counted], bool]:
    """The classes, and whether the last is what remains of a total."""
    if total is None or (len(columns) > 1 and np.array_equal(sum(c.counts for c in columns), total.counts)):
        return columns, False
    part = _part_of(total, columns, asked)
    return [part, replace(total, name=f"{total.name} − {part.name}", counts=total.counts - part.counts)], True


def _subtotals(counts: NDArray[np.int64]) -> set[int]:
    """The rows that equal, in every class, the sum of a run of two or more others."""
    if not 2 < counts.shape[1] <= _MOST_CHECKED_GRADES:
        return set()
    rows = [tuple(row) for row in counts.T.tolist()]
    running = np.insert(counts.T.cumsum(axis=0), 0, 0, axis=0)
    sums = {
        tuple((running[stop] - running[start]).tolist())
        for start, stop in combinations(range(len(running)), 2)
        if sum(map(any, rows[start:stop])) > 1
    }
    return {at for at, row in enumerate(rows) if row in sums and sum(row) >= _LEAST_SUBTOTAL}


def _grade_names(cells: Cells) -> list[str]:
    texts = [text for row in range(len(cells)) if not is_missing(text := cells.text(row)) or text.strip() == "-"]
    return list({class_key(text): class_name(text) for text in texts}.values())


def _ask_about_grades(names: list[str], subtotals: list[str]) -> None:
    own = [name for name in names if name not in subtotals]
    scale = on_known_scale(own)
    is_sorted_by_name = scale not in (None, own, own[::-1]) and own == sorted(own, key=class_key)
    order = scale if scale and is_sorted_by_name else own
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


def _numbers(cells: Cells, table: Table) -> NDArray[np.float64] | None:
    """Anything but numbers, such as AA or 10-19, is a named grade."""
    try:
        scores, limits = read_numbers(cells, table.style)
    except TableError as error:
        if error.code != "not_a_number":
            raise
        return None
    return None if limits else scores


def _is_counted(cells: Cells, counts: NDArray[np.int64], is_named: bool, reading: Reading) -> NDArray[np.bool_]:
    """False for a row of totals with no name, and for subtotals that `grades` leaves out."""
    kept: NDArray[np.bool_] = ~(cells.blank & (counts.sum(axis=1) == 2 * counts.T).all(axis=1))
    if not is_named or reading.verbatim:
        return kept
    subtotals = {at: class_name(cells.text(at)) for at in sorted(_subtotals(counts)) if not cells.blank[at]}
    if not reading.grades:
        _ask_about_grades(_grade_names(cells), list(subtotals.values()))
    kept[[at for at, name in subtotals.items() if find_class(reading.grades, name) is None]] = False
    return kept


def _columns(table: Table, reading: Reading) -> tuple[Profile, list[Profile], list[Profile], bool]:
    """The grades, the columns that may be classes, the total if there is one, and whether the classes are certain."""
    indexes = [c for c in table.profiles[:1] if c.at in table.unnamed and c.is_row_number and len(table.profiles) > 3]
    profiles = table.profiles[len(indexes) :]
    grade = named(table, reading.score_columns[0], "score_columns") if reading.score_columns else profiles[0]
    tallies = [column for column in profiles if column is not grade and is_tally(column)]
    totals = [column for column in tallies if names_everyone(without_pivot_prefix(column.name))]
    if reading.count_column:
        totals.insert(0, named(table, reading.count_column, "count_column"))
    columns = [column for column in tallies if column not in totals]
    pair = class_pair(columns)
    return grade, pair or columns, [] if pair else totals[:1], bool(pair)


def read_tally(table: Table, reading: Reading) -> Dataset:
    """Named grades rise down the table, unless `grades` orders them. `count_column` names a column of totals."""
    grade, profiles, totals, is_certain = _columns(table, reading)
    headings = class_names(table, profiles + totals)
    grades, *cells = table.load([grade, *profiles, *totals])
    check_rows(len(grades) * len(cells), table.limits.max_rows, table.field)
    columns = [
        _Counted(
            column,
            name if reading.verbatim else without_pivot_prefix(name),
            read_counts(part, table.style, blank_is_zero=True),
        )
        for column, name, part in zip(profiles + totals, headings, cells, strict=True)
    ]
    total, asked = columns.pop() if totals else None, reading.positive
    if not (total or is_certain or asked):
        _ask_about_totals(columns)
    classes, has_remainder = _classes(columns, total, asked)
    counts, names = np.array([own.counts for own in classes]), tuple(own.name for own in classes)
    if (counts < 0).any():
        row = int((counts[-1] < 0).argmax())
        message = later("%(place)s: a count is larger than its total.", place=grades.place(row))
        raise TableError("not_a_number", message, table.field, int(grades.lines[row]))
    if has_remainder and not is_negative(names[0]):
        asked = asked or names[0]

    scores = _numbers(grades, table)
    if scores is None:
        check_rows(len(grades), _MOST_NAMED_GRADES, table.field)
    kept = _is_counted(grades, counts, scores is None, reading)
    skipped = [
        Row(int(grades.lines[at]), [grades.text(at), *map(str, counts[:, at])])
        for at in np.flatnonzero(~kept)[:5].tolist()
    ]
    notices = list(table.notices(skipped))
    if has_remainder and len(columns) > 1:
        message = later(
            "“%(part)s” was counted out of “%(total)s”. The other columns were not used.",
            part=shorten(names[0]),
            total=shorten(headings[-1]),
        )
        notices.append(Notice("columns_assumed", message))
    grades, counts = grades.take(kept), counts[:, kept]
    check_total(counts, table.limits.max_total_count, table.field)

    if scores is None:
        marker = read_grades(grade.name, grades, list(reading.grades or _grade_names(grades)))
    else:
        marker = Marker(grade.name, scores[kept])
    rows, codes = np.nonzero(counts.T)
    labels = Categories(names, codes.astype(np.int32))
    return Dataset(
        labels,
        choose_positive(labels, asked, table.field, counts[codes, rows]),
        (replace(marker, scores=marker.scores[rows]),),
        grades.lines[rows],
        counts[codes, rows],
        layout="counts",
        notices=tuple(notices),
    )
