"""Reads a second file as the first was read, and adds its rows as another cohort."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..analysis.description import COHORT, COHORT_NAMES, SECOND_FILE
from ..data import MISSING, ROLES, Categories, Dataset, Limits, Marker, Reading, RoleColumn, Source, read
from ..data.cells import CellColumn
from ..data.dataset import RoleValues
from ..data.errors import check_rows, listing, shorten
from ..data.lines import FromOne
from ..data.roles import GROUPS
from ..data.values.ids import number_ids
from ..data.values.labels import find_class
from ..data.values.scores import check_total
from ..i18n import Message, later
from ..problems import InputError, Notice, Remedy

FIELD = "cohort_file"
# A question about the second file can be answered only by a field that may hold for both.
_SHARED_ANSWERS = {"missing", "excluded_classes", "decimal"}


def _of_second(message: Message) -> Message:
    return later("In the second file: %(message)s", message=message)


def _shared(remedies: Sequence[Remedy]) -> tuple[Remedy, ...]:
    return tuple(remedy for remedy in remedies if remedy.fields.keys() <= _SHARED_ANSWERS)


def _as_first_was_read(first: Dataset, reading: Reading) -> Reading:
    """Every choice that was recognised in the first file is stated, so that the second cannot be read another way."""
    stated: dict[str, object] = {"sheet": None, "encoding": None, "positive": first.labels.names[first.positive]}
    if len(orders := {marker.grades for marker in first.markers if marker.grades}) == 1:
        stated["grades"] = orders.pop()
    if first.layout == "cases":
        stated |= {"label_column": first.label_column, "score_columns": tuple(each.name for each in first.markers)}
        stated |= {role.field: first.role_name(role.key) for role in ROLES}
    if first.multiclass:
        stated["score_classes"] = tuple(each.own_class for each in first.markers)
    return reading.model_copy(update=stated)


def _joined_words(first: Categories, second: Categories) -> Categories:
    names = (*first.names, *(name for name in second.names if find_class(first.names, name) is None))
    recode = np.array([*(find_class(names, name) for name in second.names), MISSING], np.int32)
    return Categories(names, np.concatenate((first.codes, recode.take(second.codes))))


def _joined_values(first: RoleValues, second: RoleValues) -> RoleValues:
    if isinstance(first, Categories) and isinstance(second, Categories):
        return _joined_words(first, second)
    return np.concatenate((np.asarray(first), np.asarray(second)))


def _joined_role(first: RoleColumn, second: RoleColumn) -> RoleColumn:
    """Each file numbers its own ids, so the second's take the first's numbers where the ids are equal."""
    if first.ids is None or second.ids is None:
        return replace(first, values=_joined_values(first.values, second.values))
    known, added = first.ids(), second.ids()
    numbers = number_ids(CellColumn.of(known + added, FromOne(len(known) + len(added)), FIELD))[len(known) :]
    renumbered = np.array([np.nan, *numbers]).take(np.nan_to_num(np.asarray(second.values)).astype(np.intp))
    return RoleColumn(first.name, _joined_values(first.values, renumbered))


def _joined_marker(first: Marker, second: Marker) -> Marker:
    ranks = [find_class(first.grades or (), grade) for grade in second.grades or ()]
    if None in ranks or bool(first.grades) != bool(second.grades):
        message = later("“%(name)s” is not on the same scale as in the first file.", name=shorten(first.name))
        raise InputError("unreadable", message)
    scores = second.scores
    if ranks:
        scores = np.array([np.nan, *ranks], np.float64).take(np.nan_to_num(scores).astype(np.intp)) + 1
    return replace(first, scores=np.concatenate((first.scores, scores)), bits=min(first.bits, second.bits))


def _joined(first: Dataset, second: Dataset) -> Dataset:
    labels = _joined_words(first.labels, second.labels)
    if unknown := labels.names[len(first.labels.names) :]:
        message = later("These labels are not in the first file: %(names)s.", names=listing(map(shorten, unknown)))
        raise InputError("too_many_classes", message)
    if first.roles.keys() != second.roles.keys() or len(first.markers) != len(second.markers):
        raise InputError("unreadable", later("The table is not laid out like the first."))
    roles = {key: _joined_role(column, second.roles[key]) for key, column in first.roles.items()}
    if GROUPS.key not in roles:
        name, taken = COHORT, {column.name.casefold() for column in first.columns}
        while name in taken:
            name += "_"
        codes = np.repeat(np.arange(2, dtype=np.int8), [len(first.lines), len(second.lines)])
        roles[GROUPS.key] = RoleColumn(name, Categories(COHORT_NAMES, codes))
    markers = tuple(map(_joined_marker, first.markers, second.markers))
    return replace(
        first, labels=labels, markers=markers, lines=np.concatenate((first.lines, second.lines)), roles=roles
    )


def _notices(first: Dataset, second: Dataset) -> list[Notice]:
    message = later(
        "Rows in the first file: %(first)s; in the second: %(second)s.",
        first=len(first.lines),
        second=len(second.lines),
    )
    said = {str(notice.message) for notice in first.notices}
    own = [notice for notice in second.notices if str(notice.message) not in said]
    return [Notice(SECOND_FILE, message), *(Notice(n.code, _of_second(n.message), _shared(n.remedies)) for n in own)]


def read_cohorts(source: Source, reading: Reading, limits: Limits) -> Dataset:
    """Read the data, with the rows of `cohort_file` under them. With no group column, the files are groups 1 and 2."""
    first, given = read(source, reading, limits), source.cohort_file
    if given is None:
        # Only a second file needs the ids themselves, so they are not kept with the data.
        return replace(first, roles={key: replace(column, ids=None) for key, column in first.roles.items()})
    if not first.columns:
        raise InputError("invalid_option", later("A second file can be added only to a table."), FIELD)
    try:
        second_source = Source(file=given) if isinstance(given, bytes) else Source(table=given)
        second = read(second_source, _as_first_was_read(first, reading), limits)
        both = _joined(first, second)
    except InputError as error:
        raise InputError(error.code, _of_second(error.message), FIELD, error.line, _shared(error.remedies)) from None
    check_rows(len(both.lines), limits.max_rows, FIELD)
    if both.counts is not None:
        check_total(both.counts, limits.max_total_count, FIELD)
    return replace(both, notices=(*first.notices, *_notices(first, second)))
