"""A score column, or the fitted combination of them, as the options have it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..data import MISSING, Marker
from ..i18n import _, later
from ..problems import InputError, Remedy
from ..stats.arrays import Bools, Floats, Ints
from ..stats.curve import Curve, Direction
from ..stats.logistic import shift_log_odds
from ..stats.summary import Summary, Youden, summarize_curve, youden_and_ks
from .combination import combination
from .workspace import Workspace

COMBINED = "combined"


@dataclass(frozen=True)
class Cases:
    is_positive: Bools
    scores: Floats
    counts: Ints | None


class MarkerView:
    """Properties marked *rows* pass over every row on each request; the others are remembered."""

    def __init__(self, workspace: Workspace, column: Marker | None, direction: Direction, name_in_view: str) -> None:
        self._workspace, self._column = workspace, column
        dataset, options = workspace.dataset, workspace.options
        self.name = column.name if column else COMBINED
        self.direction = direction
        self.grades = column.grades if column else None
        self.fitted = column is None
        self.in_view = self.name == name_in_view
        self._percent = self.name in options.percent
        self._shift = options.logit_shift if self.in_view else 0
        self.positive = dataset.positive
        if dataset.multiclass and column:
            self.positive = [name.casefold() for name in dataset.labels.names].index(self.name.casefold())
        # For `Analysis.remember`: what decides this marker's curve.
        self.key: Hashable = (self.name, self.fitted, direction, self._percent, self._shift)

    @property
    def positive_name(self) -> str:
        return self._workspace.dataset.labels.names[self.positive]

    @property
    def negative_name(self) -> str:
        names = self._workspace.dataset.labels.names
        return names[1 - self.positive] if len(names) == 2 else _("the rest")

    @cached_property
    def _unshifted(self) -> Floats:
        if self._column is None:
            return combination(self._workspace).risks
        # Dividing would leave 57 / 100 right but 5.8 / 100 a hair under the 0.058 that a user types as a threshold.
        return hundredths(self._column.scores) if self._percent else self._column.scores

    @cached_property
    def scores(self) -> Floats:
        """*Rows.* One for each row of the Dataset; NaN is missing."""
        if not self._shift:
            return self._unshifted
        self.require_probabilities("logit_shift")
        return shift_log_odds(self._unshifted, self._shift)

    @cached_property
    def is_positive(self) -> Bools:
        """*Rows.*"""
        positives: Bools = self._workspace.dataset.labels.codes == self.positive
        return positives

    @cached_property
    def usable(self) -> Bools:
        """*Rows.* Those that have both a label and a score."""
        usable: Bools = (self._workspace.dataset.labels.codes != MISSING) & ~np.isnan(self._unshifted)
        return usable

    @cached_property
    def cases(self) -> Cases:
        """*Rows.* The usable ones."""
        counts = self._workspace.dataset.counts
        if self.usable.all():
            return Cases(self.is_positive, self.scores, counts)
        kept = np.flatnonzero(self.usable)
        return Cases(self.is_positive[kept], self.scores[kept], None if counts is None else counts[kept])

    def _build_curve(self) -> Curve:
        cases = self.cases
        present = cases.is_positive if cases.counts is None else cases.is_positive[cases.counts > 0]
        if not len(present):
            raise InputError("no_data", later("No row has both a label and a score in “%(name)s”.", name=self.name))
        if present.all() or not present.any():
            message = later(
                "The rows that have a score in “%(name)s” are all of one class. A curve needs both classes.",
                name=self.name,
            )
            raise InputError("one_class", message, "label_column" if self._workspace.dataset.columns else "labels")
        return Curve.of(cases.is_positive, cases.scores, cases.counts, self.direction)

    @property
    def curve(self) -> Curve:
        return self._workspace.remember(("curve", self.key), self._build_curve)

    @property
    def summary(self) -> Summary:
        confidence, method = self._workspace.options.confidence, self._workspace.options.ci_method
        key = ("summary", self.key, confidence, method)
        summary = self._workspace.remember(key, lambda: summarize_curve(self.curve, confidence, method))
        # The test assumes scores that have never seen the labels.
        return replace(summary, p_value=None) if self.fitted else summary

    @property
    def youden(self) -> Youden:
        return self._workspace.remember(("youden", self.key), lambda: youden_and_ks(self.curve)[0])

    def _within(self, high: float) -> bool:
        def check() -> bool:
            return not np.any(((self._unshifted < 0) | (self._unshifted > high)) & self.usable)

        return self.grades is None and self._workspace.remember(("within", high, self.name, self._percent), check)

    @property
    def in_unit_range(self) -> bool:
        return self.fitted or self._within(1)

    @property
    def is_probability(self) -> bool:
        return self.direction == "higher" and self.in_unit_range

    @property
    def could_be_percent(self) -> bool:
        return self.direction == "higher" and not self._percent and not self.in_unit_range and self._within(100)

    def require_probabilities(self, field: str | None = None) -> None:
        if self.is_probability:
            return
        remedies = [Remedy(later("Reset it"), {field: ""})] if field else []
        if self.could_be_percent:
            percent = [*self._workspace.options.percent, self.name]
            remedies.append(Remedy(later("Read the scores as percentages"), {"percent": percent, "threshold": ""}))
        message = later(
            "This needs probabilities: scores from 0 to 1, where higher is positive. “%(name)s” is not like that.",
            name=self.name,
        )
        raise InputError("not_probabilities", message, field, remedies=remedies)


def hundredths(percentages: Floats) -> Floats:
    """Each value ÷ 100, as the decimal that a person would write where the value has up to ten places."""
    with np.errstate(over="ignore"):
        scaled = np.rint(percentages * 1e10)
    return np.where(scaled / 1e10 == percentages, scaled / 1e12, percentages / 100)
