"""The Dataset of a table that lists its cases: a row for each, or a column for each class."""

from dataclasses import replace
from itertools import chain

import numpy as np

from ...i18n import later
from ...problems import Notice, Remedy
from ..cells import CellColumn, code_type
from ..dataset import MISSING, Categories, Dataset, Marker, RoleColumn
from ..errors import TableError, check_rows, reporting, shorten
from ..plan.cases import CasesPlan
from ..plan.layouts import ClassesPlan, other_layouts
from ..plan.scores import pairing_in_order
from ..profile import Profile
from ..request import Reading
from ..shape.table import SourceTable
from ..values.labels import find_class, in_column, read_classes
from ..values.missing import kept_classes
from ..values.scores import read_marker
from .classes import with_classes
from .design import with_design


def assemble_cases(plan: CasesPlan, table: SourceTable, reading: Reading) -> Dataset:
    limits = table.profile.limits
    with reporting(label_column=plan.label.name, score_columns=tuple(column.name for column in plan.scores)):
        lines = table.load([plan.label, *plan.scores, *plan.roles.values()])[0].lines
        found = table.classes[plan.label]
        labels = Categories(plan.classes, found.only(kept_classes(found.names, reading)).codes)
        read = [_marker(column, plan, table, reading) for column in plan.scores]
        roles = {
            role.key: RoleColumn(column.name, role.read(table.load([column])[0], table.style, limits))
            for role, column in plan.roles.items()
            if not role.is_design
        }
        dataset = Dataset(
            labels,
            0,
            tuple(marker for marker, _ in read),
            lines,
            roles,
            plan.multiclass,
            label_column=plan.label.name,
            class_columns={name: column.name for name, column in plan.class_columns.items()},
            notices=(*table.notices(), *plan.assumptions, *chain(*(notices for _, notices in read)), *plan.offers),
        )
        dataset = _with_classes(dataset, plan, table, reading)
        if plan.predicted:
            dataset = _as_positive_probabilities(dataset, plan.predicted, table)
        design = {role: (c.name, table.load([c])[0]) for role, c in plan.roles.items() if role.is_design}
        dataset = with_design(dataset, design, table.style, limits)
    # A row that is no case must not make a cut-off.
    if dataset.counts is not None and not dataset.counts.all():
        dataset = dataset.take(dataset.counts != 0)
    return dataset


def _marker(column: Profile, plan: CasesPlan, table: SourceTable, reading: Reading) -> tuple[Marker, list[Notice]]:
    try:
        marker, notices = read_marker(column.name, table.load([column])[0], table.style, reading)
    except TableError as error:
        if len(table.profile.columns) > 2:
            error.message = in_column(error.message, column.name)
        raise
    if plan.multiclass:
        marker = replace(marker, own_class=next(name for name, own in plan.class_columns.items() if own is column))
    return marker, notices


def _with_classes(dataset: Dataset, plan: CasesPlan, table: SourceTable, reading: Reading) -> Dataset:
    try:
        return with_classes(dataset, plan.positive, reading, table.profile.field)
    except TableError as error:
        if plan.pairable and error.code == "too_many_classes":
            error.message = later(
                "The labels have %(count)s classes, and as many columns look like their scores, but the headings do "
                "not say which is whose. Pair them, or choose one class to set against the rest.",
                count=len(plan.classes),
            )
            error.pairable = tuple(column.name for column in plan.pairable)
            error.remedies = (pairing_in_order(plan.pairable, plan.classes), *error.remedies)
        error.message = in_column(error.message, plan.label.name)
        # Many classes that are numbers, or that occur once each, may be the grades of another layout.
        could_be_grades = plan.label.is_numeric or len(plan.classes) == len(dataset.lines)
        if error.code == "too_many_classes" and not plan.label.is_named_as_truth and could_be_grades:
            error.remedies += tuple(other_layouts(table.profile))
        raise


def _as_positive_probabilities(dataset: Dataset, column: Profile, table: SourceTable) -> Dataset:
    """Scores that were the probability of each row's predicted class, as that of the positive class."""
    predicted = read_classes(table.load([column])[0], table.profile.limits.max_classes)
    owners = [find_class(dataset.labels.names, name) for name in predicted.names]
    marker, *others = dataset.markers
    if others or len(dataset.labels.names) != 2 or None in owners or ((marker.scores < 0) | (marker.scores > 1)).any():
        message = later(
            "To use “%(name)s” as the predicted class, there must be two classes, it must hold only those, and there "
            "must be one score column, from 0 to 1.",
            name=shorten(column.name),
        )
        reset = Remedy(later("Reset it"), {"predicted_column": ""})
        raise TableError("invalid_option", message, "predicted_column", remedies=[reset])
    codes = np.array([*owners, MISSING]).take(predicted.codes)
    cases = [codes == MISSING, codes == dataset.positive]
    # Rounding makes 1 - 0.9 the same number as a typed 0.1.
    scores = np.select(cases, [np.nan, marker.scores], (1 - marker.scores).round(15))
    return replace(dataset, markers=(replace(marker, scores=scores),))


def assemble_classes(plan: ClassesPlan, table: SourceTable, reading: Reading) -> Dataset:
    field = table.profile.field
    parts = [cells.take(~cells.blank) for cells in table.load(plan.columns)]
    sizes = list(map(len, parts))
    check_rows(sum(sizes), table.profile.limits.max_rows, field)
    scores = CellColumn.joined(parts)
    del parts
    marker, notices = read_marker("score", scores, table.style, reading)
    labels = Categories(plan.classes, np.repeat(np.arange(len(sizes), dtype=code_type(len(sizes))), sizes))
    dataset = Dataset(labels, 0, (marker,), scores.lines, layout="classes", notices=(*table.notices(), *notices))
    return with_classes(dataset, reading.positive, reading, field)
