"""A score column, or the fitted combination of them, under the chosen options."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..data import Marker
from ..formats import exact
from ..i18n import _, later
from ..options import GOAL_OPTIONS, Options
from ..problems import InputError, Remedy
from ..stats.arrays import Bools, Floats
from ..stats.curve import Curve
from ..stats.cutoffs import Cutoff, Goals, Rule, best_cutoff
from ..stats.logistic import shift_log_odds
from ..stats.rates import Rates, rates, supports_at
from ..stats.sample import Direction, Sample
from ..stats.summary import Summary, Youden, summarize_curve, youden_and_ks
from .combination import combination
from .horizon import unusable_horizon
from .scope import Scope
from .workspace import Workspace

COMBINED = "combined"
# Scores that all lie under this, and under the prevalence, are a measurement or a short scale rather than risks.
PLAUSIBLE_PERCENT = 10


def goals_of(options: Options) -> Goals:
    return Goals(**{name: getattr(options, name) for name in GOAL_OPTIONS})


class MarkerView:
    """One marker's scores, curve and summary, on the rows in `scope`.

    `fitted` says that it is the combined marker and was fitted on some of these rows, so its results are apparent.
    The properties whose docstring begins with *Rows* pass over every row on each request. The others are remembered.
    """

    def __init__(self, workspace: Workspace, column: Marker | None, direction: Direction, name_in_view: str) -> None:
        self._workspace, self._column, self._name_in_view = workspace, column, name_in_view
        dataset, options = workspace.dataset, workspace.options
        self.name = column.name if column else COMBINED
        self.direction = direction
        self.grades = column.grades if column else None
        self.scope = workspace.scope
        self.is_combined = column is None
        self.fitted = self.is_combined and not self.scope.is_unseen
        self.fitted_on_just_these = self.is_combined and self.scope == self.scope.fitting
        self.in_view = self.name == name_in_view
        self._percent = self.name in options.percent
        self._complement = self.name in options.complement
        self._shift = options.logit_shift if self.in_view else 0
        self.positive = dataset.positive
        if column and column.own_class is not None:
            self.positive = dataset.labels.names.index(column.own_class)
        # For `Analysis.remember`: what decides this marker's scores, and what decides its curve.
        self.scores_key = (self.name, self.is_combined, direction, self._percent, self._complement, self._shift)
        self.key: Hashable = (self.scores_key, options.horizon)

    def over(self, scope: Scope) -> "MarkerView":
        """The same marker on other rows."""
        if scope == self.scope:
            return self
        return MarkerView(self._workspace.over(scope), self._column, self.direction, self._name_in_view)

    @property
    def chooser(self) -> "MarkerView":
        """The same marker on the rows that its cut-offs are chosen on: the training group's, or else these."""
        return self.over(self.scope.fitting) if self.scope.training else self

    @property
    def positive_name(self) -> str:
        return self._workspace.dataset.labels.names[self.positive]

    @property
    def negative_name(self) -> str:
        names = self._workspace.dataset.labels.names
        return names[1 - self.positive] if len(names) == 2 else _("the rest")

    @property
    def class_titles(self) -> tuple[str, str]:
        """What a reader calls the positives and the negatives. At a horizon, a later event is a negative."""
        if (horizon := self._workspace.horizon) is None:
            return self.positive_name, self.negative_name
        return _("event by %(horizon)s", horizon=exact(horizon)), _("no event by %(horizon)s", horizon=exact(horizon))

    @cached_property
    def _unshifted(self) -> Floats:
        if self._column is None:
            return combination(self._workspace).risks
        # Dividing would leave 57 / 100 right but 5.8 / 100 a hair under the 0.058 that a user types as a threshold.
        scores = hundredths(self._column.scores) if self._percent else self._column.scores
        return complements(scores) if self._complement else scores

    @cached_property
    def scores(self) -> Floats:
        """*Rows.* A score for each row of the Dataset; NaN is missing."""
        if not self._shift:
            return self._unshifted
        self.require_probabilities("logit_shift")
        return shift_log_odds(self._unshifted, self._shift)

    @cached_property
    def all_rows(self) -> Sample:
        """*Rows.* Every row of the Dataset, even one that lacks a label or a score."""
        return self._workspace.sample(self.scores, self.positive, self.direction)

    @property
    def labelled_rows(self) -> Sample:
        """*Rows.* The rows in scope that have a label, which are the same for every marker."""
        return self.all_rows.where(self._workspace.labelled)

    @cached_property
    def usable(self) -> Bools:
        """*Rows.* Whether each row is in scope, and has both a label and a score."""
        labelled, scores = self._workspace.labelled, self._unshifted
        # The minimum is NaN if any score is, and is quicker to find than a mask.
        usable: Bools = labelled & ~np.isnan(scores) if np.isnan(scores.min(initial=0)) else labelled
        return usable

    @property
    def left_out(self) -> Bools:
        """*Rows.* Whether each row is in scope, but lacks a label or a score."""
        return self.scope.among(~self.usable, self._workspace.dataset)

    @cached_property
    def sample(self) -> Sample:
        """*Rows.* The rows that have both a label and a score."""
        return self.all_rows.where(self.usable)

    def _group_lacks_a_class(self) -> InputError:
        names = {"name": self.name, "group": self.scope.only or self.scope.training}
        if self.scope.holds_out:
            message = later("Outside the group “%(group)s”, “%(name)s” has no scores for one of the classes.", **names)
        else:
            message = later("In the group “%(group)s”, “%(name)s” has no scores for one of the classes.", **names)
        field = "train_group" if names["group"] == self.scope.training else "in_group"
        return InputError("one_class", message, field, remedies=[Remedy(later("Reset it"), {field: ""})])

    def _build_curve(self) -> Curve:
        if refusal := unusable_horizon(self.sample, "horizon"):
            raise refusal
        sizes = self.sample.class_sizes
        if not all(sizes) and (self.scope.only or self.scope.holds_out):
            raise self._group_lacks_a_class()
        if not any(sizes):
            raise InputError("no_data", later("No row has both a label and a score in “%(name)s”.", name=self.name))
        if not all(sizes):
            message = later(
                "The rows that have a score in “%(name)s” are all of one class. A curve needs both classes.",
                name=self.name,
            )
            raise InputError("one_class", message, "label_column" if self._workspace.dataset.columns else "labels")
        return Curve.of(self.sample)

    @property
    def curve(self) -> Curve:
        return self._workspace.remember(("curve", self.key), self._build_curve)

    @property
    def summary(self) -> Summary:
        confidence, method = self._workspace.options.confidence, self._workspace.options.ci_method
        key = ("summary", self.key, confidence, method)
        summary = self._workspace.remember(key, lambda: summarize_curve(self.curve, confidence, method))
        if self.scope.is_unseen:
            summary = replace(summary, youden=self.youden)
        # The test assumes scores that have never seen the labels.
        return replace(summary, p_value=None) if self.fitted else summary

    @property
    def youden(self) -> Youden:
        """Youden's cut-off, from the training group if there is one, and the J that it gives on these rows."""
        if not self.scope.is_unseen:
            return self._workspace.remember(("youden", self.key), lambda: youden_and_ks(self.curve)[0])
        frozen = self.chooser.youden
        matrix = self.curve.matrix(frozen.threshold)
        return replace(frozen, j=matrix.tpr - matrix.fpr)

    def at_own_precision(self, threshold: float) -> float:
        """A given threshold that a score of the same value meets. A float32 0.7 lies just under a float64 0.7."""
        if self._column is None or self._percent or self._complement or self._shift:
            return threshold
        # The one that calls more, since a second file's scores may not have been rounded.
        return (min if self.direction == "higher" else max)(threshold, self._column.rounded(threshold))

    def rates(self, threshold: float | None) -> Rates:
        """The confusion matrix at a threshold, and its rates. None calls no one positive."""
        curve, options = self.curve, self._workspace.options
        return rates(curve.matrix(threshold), options.confidence, options.prevalence, supports_at(curve, threshold))

    def cutoff(self, goal: Rule) -> Cutoff:
        """The best cut-off for a goal, from the training group if there is one, and its matrix on these rows."""
        if self.scope.is_unseen:
            frozen = self.chooser.cutoff(goal)
            return replace(frozen, matrix=self.curve.matrix(frozen.threshold))
        goals = goals_of(self._workspace.options)
        return self._workspace.remember(("cutoff", self.key, goal, goals), lambda: best_cutoff(self.curve, goal, goals))

    def _within(self, high: float) -> bool:
        def check() -> bool:
            return not np.any(((self._unshifted < 0) | (self._unshifted > high)) & self.usable)

        key = ("within", high, self.name, self._percent, self._complement)
        return self.grades is None and self._workspace.remember(key, check)

    @property
    def in_unit_range(self) -> bool:
        return self.is_combined or self._within(1)

    @property
    def is_probability(self) -> bool:
        return self.direction == "higher" and self.in_unit_range

    @property
    def could_be_percent(self) -> bool:
        if self._percent or self.in_unit_range or not self._within(100):
            return False
        # Out of view, the marker has no shift, which would itself need probabilities.
        prevalence = MarkerView(self._workspace, self._column, self.direction, "").curve.prevalence
        return bool(np.nanmax(self._unshifted) >= min(PLAUSIBLE_PERCENT, 100 * prevalence))

    def _ways_to_probabilities(self) -> Iterator[Remedy]:
        workspace, options = self._workspace, self._workspace.options
        columns = workspace.dataset.markers
        directions = options.direction * (len(columns) // len(options.direction))
        views = [MarkerView(workspace, *source, "") for source in zip(columns, directions, strict=True)]
        percent = [*options.percent, self.name] if self.could_be_percent else [*options.percent]
        if self.direction == "higher" and self.could_be_percent:
            yield Remedy(later("Read the scores as percentages"), {"percent": percent})
            others = [view for view in views if view.name not in percent]
            if others and all(view.could_be_percent for view in others):
                yield Remedy(later("Read every marker as percentages"), {"percent": [view.name for view in views]})
        elif self.direction == "lower" and (self.in_unit_range or self.could_be_percent):
            fields: dict[str, list[str]] = {
                "complement": sorted({*options.complement} ^ {self.name}),
                "direction": ["higher" if view.name == self.name else view.direction for view in views],
                "percent": percent,
            }
            yield Remedy(later("Use 1 − p as the risk of “%(name)s”", name=self.positive_name), fields)

    def require_probabilities(self, field: str | None = None) -> None:
        if not self.is_probability:
            raise self.not_probabilities(field)

    def not_probabilities(self, field: str | None = None) -> InputError:
        remedies = [Remedy(later("Reset it"), {field: ""})] if field else []
        remedies += self._ways_to_probabilities()
        message = later(
            "This needs probabilities: scores from 0 to 1, where higher is positive. “%(name)s” is not like that.",
            name=self.name,
        )
        return InputError("not_probabilities", message, field, remedies=remedies)


def hundredths(percentages: Floats) -> Floats:
    """Divides by 100, giving the same float as typing the decimal would for any value with up to ten places."""
    with np.errstate(over="ignore"):
        scaled = np.rint(percentages * 1e10)
    return np.where(scaled / 1e10 == percentages, scaled / 1e12, percentages / 100)


def complements(probabilities: Floats) -> Floats:
    """Subtracts from 1, giving the same float as typing the decimal would for any value with up to twelve places."""
    with np.errstate(over="ignore"):
        scaled = np.rint(probabilities * 1e12)
    return np.where(scaled / 1e12 == probabilities, (1e12 - scaled) / 1e12, 1 - probabilities)
