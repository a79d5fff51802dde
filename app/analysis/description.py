"""What was analysed, what was left out, and what the reader should know about it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..data import MISSING, Categories, Dataset
from ..i18n import Message, _, later, later_plural
from ..problems import Notice, Remedy
from ..stats.curve import Curve
from ..stats.sample import Direction
from .analysis import Analysis

FEW_CASES = 30
LISTED_LINES = 20
MOST_SCORES_IN_SCRIPTS = 2000
# Where a second file is added: the column that says which file a row is from, its values, and the notice's code.
COHORT, COHORT_NAMES, SECOND_FILE = "cohort", ("1", "2"), "second_file"


@dataclass(frozen=True)
class Exclusion:
    """The rows of one class that lack a score or, where `label` is None, those that lack a label."""

    label: str | None
    rows: int
    cases: int
    share_of_class: float | None
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Description:
    """The cases that were analysed for the marker in view, and the rows that were left out.

    With a `horizon`, the positives had the event by then, the negatives were followed beyond it, and the `lost` were
    censored before it. `clusters` is the number that hold a positive or a negative.
    """

    n: int
    positives: int
    negatives: int
    excluded: int
    exclusions: tuple[Exclusion, ...]
    positive: str
    label_column: str | None
    score_columns: tuple[str, ...]
    marker: str
    direction: Direction
    horizon: float | None
    lost: int | None
    clusters: int | None


def class_sizes(analysis: Analysis) -> list[int]:
    """The cases of each class that have a score in the marker in view."""
    dataset, marker = analysis.dataset, analysis.marker

    def tally() -> list[int]:
        sizes = marker.sample.cases_by_code(dataset.labels.codes[marker.usable], len(dataset.labels.names))
        return [int(size) for size in sizes]

    return analysis.remember(("class sizes", marker.name), tally)


def _exclusions(analysis: Analysis) -> tuple[Exclusion, ...]:
    dataset = analysis.dataset
    left_out = np.flatnonzero(analysis.marker.left_out)
    codes = dataset.labels.codes[left_out]
    found = []
    for code in np.unique(codes).tolist():
        rows = left_out[codes == code]
        cases = analysis.marker.all_rows.take(rows).cases
        lines = tuple(dataset.lines[rows[:LISTED_LINES]].tolist())
        if code == MISSING:
            found.append(Exclusion(None, len(rows), cases, None, lines))
        else:
            share = cases / ((cases + class_sizes(analysis)[code]) or 1)
            found.append(Exclusion(dataset.labels.names[code], len(rows), cases, share, lines))
    return tuple(found)


def describe(analysis: Analysis) -> Description:
    dataset, marker, curve = analysis.dataset, analysis.marker, analysis.curve
    exclusions = analysis.remember(("exclusions", marker.name), lambda: _exclusions(analysis))
    return Description(
        n=curve.cases,
        positives=curve.class_sizes[0],
        negatives=curve.class_sizes[1],
        excluded=sum(exclusion.rows for exclusion in exclusions),
        exclusions=exclusions,
        positive=marker.positive_name,
        label_column=dataset.label_column,
        score_columns=tuple(column.name for column in dataset.markers),
        marker=marker.name,
        direction=marker.direction,
        horizon=analysis.horizon,
        lost=None if analysis.horizon is None else sum(class_sizes(analysis)) - curve.cases,
        clusters=None if dataset.clusters is None else curve.sampling.clusters if curve.sampling else curve.cases,
    )


def fits_in_scripts(analysis: Analysis) -> bool:
    """Whether the data are few enough to be written into a script, which otherwise reads them from a file."""
    return sum(len(column.scores) for column in analysis.dataset.markers) <= MOST_SCORES_IN_SCRIPTS


def few_cases_caution(curve: Curve) -> Message | None:
    if min(curve.effective_sizes) >= FEW_CASES:
        return None
    if min(curve.class_sizes) >= FEW_CASES:
        return later(
            "With these weights or clusters, a class is worth fewer than %(few)s independent cases, so go by the "
            "interval more than the AUC.",
            few=FEW_CASES,
        )
    return later("A class has fewer than %(few)s cases, so go by the interval more than the AUC.", few=FEW_CASES)


def with_direction(analysis: Analysis, name: str, direction: Direction) -> dict[str, str | list[str]]:
    """The request fields that give one marker a direction and leave the others theirs."""
    return {"direction": [direction if marker.name == name else marker.direction for marker in analysis.columns]}


def group_title(dataset: Dataset, name: str) -> str:
    """A group's name for a reader. A bare number follows its column's name: "fold 2"."""
    if not name.lstrip("-").isdecimal():
        return name
    column = _("cohort") if dataset.group_column == COHORT else dataset.group_column
    return f"{column} {name}"


def _ungrouped_rows(analysis: Analysis, groups: Categories) -> int:
    marker = analysis.marker

    def count() -> int:
        return int(np.count_nonzero(marker.usable & (groups.codes == MISSING)))

    return analysis.remember(("ungrouped rows", marker.name), count)


def _scope_notices(analysis: Analysis) -> Iterator[Notice]:
    scope, dataset = analysis.scope, analysis.dataset
    if scope.only:
        message = later("These results are for “%(group)s” alone.", group=group_title(dataset, scope.only))
        yield Notice("one_group", message, (Remedy(later("Undo"), {"in_group": ""}),))
    if scope.training and scope.is_unseen:
        message = later(
            "Cut-offs, and any combined marker, come from “%(group)s”. None of its cases is in these results.",
            group=group_title(dataset, scope.training),
        )
        yield Notice("held_out", message)
    if dataset.groups and (rows := _ungrouped_rows(analysis, dataset.groups)):
        message = later_plural(
            "%(num)s row has no group (an empty cell, NA or the like). It counts here, but in no group’s results.",
            "%(num)s rows have no group (an empty cell, NA or the like). They count here, but in no group’s results.",
            rows,
        )
        yield Notice("rows_ungrouped", message)
    if not (scope.only or scope.training) and any(notice.code == SECOND_FILE for notice in dataset.notices):
        train = Remedy(later("Train on the first, and validate on the second"), {"train_group": "1"})
        remedies = (train,) if dataset.groups and dataset.groups.names == COHORT_NAMES else ()
        yield Notice("cohorts_pooled", later("These results pool the two files."), remedies)


def _design_notices(analysis: Analysis) -> Iterator[Notice]:
    dataset = analysis.dataset
    if dataset.clusters is not None and min(analysis.curve.independent_units) < 2:
        message = later(
            "A class lies in a single cluster, so nothing shows how clusters differ. The intervals may be far too "
            "narrow, and there is no test."
        )
        yield Notice("one_cluster", message)
    if dataset.times is not None and dataset.multiclass:
        message = later("Every class but “%(name)s” counts as censored.", name=analysis.marker.positive_name)
        yield Notice("classes_censored", message)


def notices(analysis: Analysis) -> list[Notice]:
    marker, curve = analysis.marker, analysis.curve
    found = [*analysis.dataset.notices, *_scope_notices(analysis), *_design_notices(analysis)]
    if excluded := describe(analysis).excluded:
        message = later_plural(
            "%(num)s row was left out: it lacks a label or a score.",
            "%(num)s rows were left out: they lack a label or a score.",
            excluded,
        )
        found.append(Notice("rows_excluded", message))
    if curve.auc < 0.5:
        flipped = with_direction(analysis, marker.name, "lower" if marker.direction == "higher" else "higher")
        remedies = () if marker.is_combined else (Remedy(later("Flip the direction"), flipped),)
        message = later(
            "The AUC is under 0.5, so the scores look inverted. Check the direction and the positive class."
        )
        found.append(Notice("auc_below_half", message, remedies))
    tallies = (curve.positives.scores, curve.negatives.scores)
    if analysis.dataset.layout != "counts" and max(map(len, tallies)) <= 2 and len(np.union1d(*tallies)) == 2:
        message = later(
            "The scores take only two values, so the curve has a single corner. "
            "If they are predicted classes, use the probabilities behind them."
        )
        found.append(Notice("two_valued_scores", message))
    if marker.fitted:
        message = later(
            "This marker was fitted on these same data, so its results look better than they will on new cases."
        )
        found.append(Notice("fitted_on_these_data", message))
    if caution := few_cases_caution(curve):
        found.append(Notice("few_cases", caution))
    return found
