"""The data and the options together, which is what a panel is given."""

import math
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Literal, TypeVar

import numpy as np

from ..data import MISSING, Dataset
from ..i18n import later
from ..options import CURVE_OPTIONS, Options, invalid_option
from ..problems import InputError, Remedy
from ..stats.arrays import Codes
from ..stats.curve import Curve, Matrix
from ..stats.cutoffs import Rule
from ..stats.optimism import Optimism, auc_optimism
from ..stats.resampling import Resampling, unwatched
from ..stats.summary import Summary
from .combination import Combination, combination
from .markers import COMBINED, MarkerView
from .scope import Scope, asked_scope
from .workspace import Store, Workspace

CONVENTIONAL_THRESHOLD = 0.5

T = TypeVar("T")
Origin = Literal["prespecified", "conventional", "unstated", Rule]


def _unstored(key: Hashable, compute: Callable[[], T]) -> T:
    return compute()


class Analysis:
    """One request's view of one Dataset.

    `store` outlives the request, so that a moved threshold repeats no sort. Long work calls `progress` with the share
    done; it raises when nobody is waiting for the answer any more.
    """

    def __init__(self, dataset: Dataset, options: Options, store: Store = _unstored) -> None:
        self.dataset, self.options = dataset, options
        self.progress: Callable[[float], None] = unwatched
        self._store = store

    def with_options(self, options: Options) -> "Analysis":
        """Another view of the same data."""
        other = Analysis(self.dataset, options, self._store)
        other.progress = self.progress
        return other

    @cached_property
    def _workspace(self) -> Workspace:
        return Workspace(self.dataset, self.options, self._store, asked_scope(self.dataset, self.options))

    @property
    def scope(self) -> Scope:
        """The groups whose rows the results describe."""
        return self._workspace.scope

    @property
    def horizon(self) -> float | None:
        """The follow-up time at which events are counted, if the data have such times."""
        return self._workspace.horizon

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value kept under `key`, computed if need be. The key need not name the data or the scope."""
        return self._workspace.remember(key, compute)

    @property
    def label_codes(self) -> Codes:
        """Each row's class. It is missing for a row that is out of scope."""
        return np.where(self._workspace.labelled, self.dataset.labels.codes, MISSING)

    @cached_property
    def curves_key(self) -> Hashable:
        """The options that decide the markers and their curves, as a key for `remember`."""
        return tuple(getattr(self.options, name) for name in CURVE_OPTIONS)

    @cached_property
    def markers(self) -> tuple[MarkerView, ...]:
        """The score columns in order, then the combined marker if asked for. Nothing is sorted until it is used."""
        columns, options = self.dataset.markers, self.options
        names = [column.name for column in columns]
        if len(options.direction) not in (1, len(columns)):
            raise invalid_option("direction", later("Give one direction, or one for each score column."))
        if options.combine and COMBINED in names:
            raise invalid_option(
                "combine", later("A column is already named “combined”. Rename it to combine markers.")
            )
        positive = self.dataset.labels.names[self.dataset.positive]
        chosen = options.marker or next((column.name for column in columns if column.own_class == positive), names[0])
        rescaled = ((field, name) for field in ("percent", "complement") for name in getattr(options, field))
        for field, name in (("marker", chosen), *rescaled):
            if name not in names and not (options.combine and name == COMBINED and field == "marker"):
                message = later("“%(name)s” is not one of the score columns.", name=name[:60])
                raise InputError("unknown_column", message, field, remedies=[Remedy(later("Reset it"), {field: ""})])
        directions = options.direction * (len(columns) // len(options.direction))
        views = [MarkerView(self._workspace, *source, chosen) for source in zip(columns, directions, strict=True)]
        return (*views, MarkerView(self._workspace, None, "higher", chosen)) if options.combine else tuple(views)

    @property
    def columns(self) -> tuple[MarkerView, ...]:
        """The markers without the combined one."""
        return self.markers[: len(self.dataset.markers)]

    @cached_property
    def marker(self) -> MarkerView:
        """The marker in view, which `data` and the one-marker panels describe."""
        return next(marker for marker in self.markers if marker.in_view)

    @property
    def curve(self) -> Curve:
        return self.marker.curve

    @property
    def summary(self) -> Summary:
        return self.marker.summary

    @property
    def _stated_by_data(self) -> float | None:
        """The data's own threshold, such as that between a 2×2 table's two results."""
        return None if self.marker.is_combined else self.dataset.threshold

    @property
    def goal(self) -> Rule:
        """The goal that each marker's own cut-off is chosen for."""
        return self.options.cutoff_rule or "youden"

    @cached_property
    def followed_goal(self) -> Rule | None:
        """The cut-off goal that sets the threshold from the data; None where the threshold is a fixed number."""
        if self.options.threshold is not None:
            return None
        if self.options.cutoff_rule or self.scope.training:
            return self.goal
        if self._stated_by_data is not None:
            return None
        called = self.curve.matrix(CONVENTIONAL_THRESHOLD)
        splits_cases = 0 < called.tp + called.fp < self.curve.weight
        return None if splits_cases and self.marker.in_unit_range else "youden"

    @cached_property
    def threshold(self) -> float:
        if self.followed_goal:
            chosen = self.marker.cutoff(self.followed_goal).threshold
            return self.curve.sign * math.inf if chosen is None else chosen
        if self.options.threshold is not None:
            return self.marker.at_own_precision(self.options.threshold)
        return CONVENTIONAL_THRESHOLD if self._stated_by_data is None else self._stated_by_data

    @cached_property
    def threshold_origin(self) -> Origin:
        """Where the threshold came from. One found in these data is never "prespecified", whatever the user says."""
        if self.followed_goal:
            return self.followed_goal
        if self.options.prespecified:
            return "prespecified"
        if self.options.threshold is None:
            return "conventional"
        chooser = self.marker.chooser
        return self.goal if chooser.curve.matrix(self.threshold) == chooser.cutoff(self.goal).matrix else "unstated"

    @cached_property
    def matrix(self) -> Matrix:
        return self.curve.matrix(self.threshold)

    @property
    def prevalence(self) -> float:
        return self.options.prevalence or self.curve.prevalence

    @property
    def combination(self) -> Combination:
        return combination(self._workspace)

    @property
    def optimism(self) -> Optimism:
        """How much fitting flatters the combined marker's AUC, by bootstrap."""
        plan, sample = Resampling(self.options.replicates, self.options.seed), self.combination.sample
        fitting = self._workspace.over(self.scope.fitting)
        return fitting.remember(("optimism", plan), lambda: auc_optimism(sample, plan, self.progress))

    def corrected_auc(self, apparent: float) -> float:
        """The combined marker's AUC on the rows that it was fitted on, less its optimism."""
        return min(apparent - self.optimism.value, 1.0)
