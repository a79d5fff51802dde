"""The usual layout: a row for each case."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..i18n import later
from ..problems import Notice
from .dataset import Categories, Dataset, Marker
from .errors import NoCasesError, TableError, shorten
from .labels import choose_positive, class_key, classes
from .layouts import check_layout, other_layouts
from .profile import Profile
from .request import Reading
from .roles import assumed, class_columns, label_candidates, may_be_labels, named, score_candidates, unused_counts
from .scores import check_total, read_counts, read_marker
from .table import Table
from .vocabulary import names_truth


def _without_zeros(dataset: Dataset, kept: NDArray[np.bool_]) -> Dataset:
    """A row with a count of 0 is no case, and must not make a cut-off."""
    labels, groups = dataset.labels, dataset.groups
    return replace(
        dataset,
        labels=replace(labels, codes=labels.codes[kept]),
        markers=tuple(replace(marker, scores=marker.scores[kept]) for marker in dataset.markers),
        lines=dataset.lines[kept],
        counts=None if dataset.counts is None else dataset.counts[kept],
        groups=groups and replace(groups, codes=groups.codes[kept]),
    )


class Cases:
    """`label` and `scores` hold the choices made so far, for a refusal to report."""

    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.label: Profile | None = None
        self.scores: list[Profile] = []
        self.notices: list[Notice] = []

    def _optional(self, name: str | None, option: str) -> list[Profile]:
        return [named(self.table, name, option)] if name else []

    def read(self) -> Dataset:
        table, reading, limits = self.table, self.reading, self.table.limits
        count = self._optional(reading.count_column, "count_column")
        group = self._optional(reading.group_column, "group_column")
        labels = self._choose_columns([*count, *group])
        assert self.label is not None
        label_cells, *_ = table.load([self.label, *self.scores, *count, *group])

        multiclass = sorted(class_key(column.name) for column in self.scores) == sorted(map(class_key, labels.names))
        multiclass = multiclass and len(self.scores) > 2
        if multiclass:
            spelling = {class_key(column.name): column.name for column in self.scores}
            labels = replace(labels, names=tuple(spelling[class_key(name)] for name in labels.names))
        markers = tuple(map(self._marker, self.scores))
        counts = None
        if count:
            counts = read_counts(table.load(count)[0], table.style)
            check_total(counts, limits.max_total_count, table.field)
        else:
            self.notices += unused_counts(table, [self.label, *self.scores, *group])
        asked = markers[0].name if multiclass else reading.positive
        could_be_grades = self.label.is_numeric or len(labels.names) == len(labels.codes)
        try:
            positive = choose_positive(labels, asked, table.field, counts)
        except TableError as error:
            if error.code == "too_many_classes" and not names_truth(self.label.name) and could_be_grades:
                error.remedies += tuple(other_layouts(table))
            raise
        dataset = Dataset(
            labels,
            positive,
            markers,
            label_cells.lines,
            counts,
            self._classes(group[0], "group_column") if group else None,
            multiclass,
            label_column=self.label.name,
            count_column=count[0].name if count else None,
            group_column=group[0].name if group else None,
            notices=(*table.notices(), *self.notices),
        )
        return dataset if counts is None or counts.all() else _without_zeros(dataset, counts > 0)

    def _marker(self, column: Profile) -> Marker:
        cells = self.table.load([column])[0]
        try:
            marker, notices = read_marker(column.name, cells, self.table.style, self.reading.grades)
        except TableError as error:
            if len(self.table.profiles) > 2:
                error.message = later(
                    "%(problem)s (Column: “%(name)s”.)", problem=error.message, name=shorten(column.name)
                )
            raise
        self.notices += notices
        return marker

    def _classes(self, column: Profile, option: str) -> Categories:
        return classes(replace(self.table.load([column])[0], field=option), self.table.limits.max_classes)

    def _choose_columns(self, others: list[Profile]) -> Categories:
        table, reading = self.table, self.reading
        self.label = next(iter(self._optional(reading.label_column, "label_column")), None)
        self._check_markers(len(reading.score_columns))
        self.scores = [named(table, name, "score_columns") for name in reading.score_columns]
        self._check_roles(others)
        taken = [*others, *self.scores]
        columns = [self.label] if self.label else may_be_labels(table, taken)
        if not self.label and not reading.verbatim:
            check_layout(table, columns)
        # The likely score column is read in the same pass.
        table.load([*columns, *taken, *([] if self.scores else score_candidates(table, [*taken, *columns])[:1])])

        rivals: list[Profile] = []
        if self.label:
            labels = self._classes(self.label, "label_column")
        elif found := label_candidates(table, columns):
            self.label, labels = next((x for x in found if class_columns(table, x[1], others)), found[0])
            rivals = [column for column, other in found if len(other.names) == 2 and column is not self.label]
        else:
            message = later("No column looks like labels, with a few values such as 1 and 0. Choose one, or a layout.")
            raise NoCasesError("too_many_classes", message, "label_column", remedies=other_layouts(table))

        spare: list[Profile] = []
        self.scores = self.scores or class_columns(table, labels, [*others, self.label])
        if not self.scores:
            candidates = score_candidates(table, [*others, self.label])
            if not candidates:
                message = later("No column holds scores. A table needs one column of labels and one of numbers.")
                raise NoCasesError("no_data", message, table.field)
            self.scores, spare = candidates[:1], candidates[1:]
        self._check_roles(others)
        if names_truth(self.label.name):
            rivals = [column for column in rivals if column not in self.scores]
        self.notices += assumed(self.label, self.scores[0], rivals, spare)
        return labels

    def _check_markers(self, markers: int) -> None:
        if markers > (limit := self.table.limits.max_markers):
            message = later("There are more than the limit of %(limit)s score columns.", limit=limit)
            raise TableError("too_large", message, "score_columns")

    def _check_roles(self, others: list[Profile]) -> None:
        self._check_markers(len(self.scores))
        # A group may also be a marker, but any other double use is a slip.
        used = [column.name for column in (self.label, *self.scores) if column]
        used += [column.name for column in others if column.name != self.reading.group_column or column is self.label]
        if twice := [name for name in used if used.count(name) > 1]:
            message = later("The column “%(name)s” is chosen twice.", name=shorten(twice[0]))
            raise TableError("invalid_option", message, "score_columns")
