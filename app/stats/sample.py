"""The rows that a statistic is computed from."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from .arrays import Bools, Codes, Floats, Ints, dot, run_edges
from .tally import Tally
from .threads import side_by_side
from .ties import tied_tallies

Direction = Literal["higher", "lower"]
MANY_ROWS = 2**18  # with fewer, a thread or a hash table costs more than it saves
_COLUMNS = ("is_positive", "scores", "counts", "sampling_weights", "clusters", "times")


@dataclass(frozen=True)
class Sample:
    """Each row's class and score, and how it was sampled.

    `scores` has one value a row or, for fitting a model, a column for each marker. `direction` says which scores are
    positive. With no `counts`, each row is one case: the methods here then take a faster path, so kernels need not.

    Rows without `counts` may have a *design*: `sampling_weights` above zero, `clusters` that they share, or follow-up
    `times`. With times, `is_positive` says that the event came, and the classes are those at the `horizon`.
    """

    is_positive: Bools
    scores: Floats
    counts: Ints | None = None
    direction: Direction = "higher"
    sampling_weights: Floats | None = None
    clusters: Codes | None = None
    times: Floats | None = None
    horizon: float = math.inf

    def __len__(self) -> int:
        return len(self.is_positive)

    @property
    def has_design(self) -> bool:
        return not (self.sampling_weights is None and self.clusters is None and self.times is None)

    def take(self, rows: Ints) -> Self:
        """The rows at these indices."""
        columns: dict[str, Any] = {name: getattr(self, name) for name in _COLUMNS}
        return replace(self, **{name: each.take(rows, axis=0) for name, each in columns.items() if each is not None})

    def followed_by(self, other: "Sample") -> Self:
        """These rows, and then the other's."""
        names = [name for name in _COLUMNS if getattr(self, name) is not None]
        columns: dict[str, Any] = {name: np.concatenate((getattr(self, name), getattr(other, name))) for name in names}
        return replace(self, **columns)

    def where(self, kept: Bools) -> Self:
        """The rows that are `kept`. Nothing is copied when all are."""
        return self if kept.all() else self.take(np.flatnonzero(kept))

    def counting_only(self, kept: Bools) -> Self:
        """The same rows in the same places, with a count of zero for those that are not `kept`."""
        return replace(self, counts=kept.astype(np.int64) if self.counts is None else self.counts * kept)

    def without_empty_rows(self) -> Self:
        """The rows whose count is above zero."""
        return self if self.counts is None else self.where(self.counts > 0)

    def with_scores(self, scores: Floats) -> Self:
        """The same cases under other scores."""
        return replace(self, scores=scores)

    def by_class(self) -> tuple[Self, Self]:
        """The positives, and the negatives."""
        return self.take(np.flatnonzero(self.is_positive)), self.take(np.flatnonzero(~self.is_positive))

    def unscored_classes(self) -> tuple["Sample", "Sample"]:
        """The positives and the negatives with no column of scores, which spares copying them."""

        if self.has_design:
            return self.with_scores(np.empty((len(self), 0))).by_class()

        def unscored(members: Bools, is_positive: bool) -> Sample:
            size, counts = np.count_nonzero(members), None if self.counts is None else self.counts.compress(members)
            return Sample(np.full(size, is_positive), np.empty((size, 0)), counts)

        return unscored(self.is_positive, True), unscored(~self.is_positive, False)

    @property
    def frequencies(self) -> Ints:
        """The number of cases in each row."""
        return np.ones(len(self), dtype=np.int64) if self.counts is None else self.counts

    @cached_property
    def weights(self) -> Floats:
        """What each row weighs in a sum or a likelihood."""
        if self.sampling_weights is not None:
            return self.sampling_weights
        return np.ones(len(self)) if self.counts is None else self.counts.astype(np.float64)

    @property
    def _rows_weigh_one(self) -> bool:
        return self.counts is None and self.sampling_weights is None

    @property
    def weight(self) -> float:
        """What all the rows weigh."""
        return self.cases if self.sampling_weights is None else float(self.sampling_weights.sum())

    @property
    def cases(self) -> int:
        return len(self) if self.counts is None else int(self.counts.sum())

    @property
    def class_sizes(self) -> tuple[int, int]:
        """The number of positive cases, and of negative ones. Those lost before the horizon are in neither."""
        if self.times is not None:
            is_control = self.times > self.horizon
            return int(np.count_nonzero(self.is_positive & ~is_control)), int(np.count_nonzero(is_control))
        counts = self.counts
        positives = int(np.count_nonzero(self.is_positive) if counts is None else dot(counts, self.is_positive))
        return positives, self.cases - positives

    def total(self, *values: Floats) -> float:
        """The weighted sum of the product of these values. Each array has one for each row."""
        return float(dot(*values) if self._rows_weigh_one else dot(*values, self.weights))

    def cases_by_code(self, codes: Codes, size: int) -> Ints | Floats:
        """The number of cases that have each code from 0 to `size` − 1, given each row's code."""
        return np.bincount(codes, None if self.counts is None else self.weights, size)

    def weight_by_code(self, codes: Codes, size: int) -> Ints | Floats:
        """What the rows that have each code weigh."""
        return np.bincount(codes, None if self._rows_weigh_one else self.weights, size)

    def standard_deviation(self, values: Floats) -> float:
        """The standard deviation, over all cases, of a value given for each row."""
        return float(np.sqrt(np.cov(values, fweights=self.counts)))

    def oriented_scores(self, rows: Ints) -> Floats:
        """A copy of these rows' scores, negated if need be so that higher ones are positive."""
        scores = self.scores.take(rows)
        return scores if self.direction == "higher" else np.negative(scores, out=scores)

    def class_tallies(self) -> tuple[Tally, Tally]:
        """The tally of the positives, and that of the negatives."""

        def tally_of(members: Bools) -> Tally:
            return self.tally(members.nonzero()[0])

        has_many, sign = len(self) >= MANY_ROWS, 1.0 if self.direction == "higher" else -1.0
        if has_many and self.counts is None and (tied := tied_tallies(self.is_positive, self.scores, sign)):
            return tied
        # A table of counts gives each score a run of rows, one for each class. Merged, they leave far less to sort.
        if self.counts is not None and 3 * np.count_nonzero(self.scores[1:] != self.scores[:-1]) < len(self):
            starts = run_edges(self.scores)[:-1].astype(np.intp)
            scores, positives = self.oriented_scores(starts), np.add.reduceat(self.counts * self.is_positive, starts)
            negatives = np.add.reduceat(self.counts, starts) - positives
            return Tally.of_counted(scores, positives), Tally.of_counted(scores, negatives)
        classes = self.is_positive, ~self.is_positive
        return side_by_side(tally_of, *classes) if has_many else (tally_of(classes[0]), tally_of(classes[1]))

    def tally(self, rows: Ints) -> Tally:
        """These rows' oriented scores, sorted and counted."""
        scores, counts = self.oriented_scores(rows), None if self.counts is None else self.counts.take(rows)
        del rows  # the sort can take its memory
        if counts is None:
            return Tally.of(scores)
        if not counts.all():
            return Tally.of_counted(scores, counts)
        # With no rows to drop, each array can give way to its sorted copy.
        order = scores.argsort()
        scores = scores[order]
        counts = counts[order]
        del order
        return Tally.of_sorted(scores, counts)
