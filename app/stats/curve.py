"""The ROC curve, from which every statistic of one marker is computed. It settles ties and direction once."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from .arrays import Amounts, Floats, dot, run_edges
from .sample import Direction as Direction
from .sample import Sample
from .sampling import Sampling
from .tally import Tally


@dataclass(frozen=True)
class Corners:
    """For each distinct positive score, rising: the negatives that lie below it, and those that tie with it."""

    below: Amounts
    tied: Amounts


@dataclass(frozen=True)
class Points:
    """Every point of the curve: the origin, whose threshold is NaN, then one for each distinct score."""

    thresholds: Floats
    tp: Amounts
    fp: Amounts

    def __len__(self) -> int:
        return len(self.tp)

    @property
    def tpr(self) -> Floats:
        rates: Floats = self.tp / self.tp[-1]  # the last point calls everyone positive
        return rates

    @property
    def fpr(self) -> Floats:
        rates: Floats = self.fp / self.fp[-1]
        return rates


@dataclass(frozen=True)
class Matrix:
    """The confusion matrix: true and false positives, and false and true negatives. Weighted, they are not whole."""

    tp: float
    fp: float
    fn: float
    tn: float

    @property
    def tpr(self) -> float:
        return self.tp / (self.tp + self.fn)

    @property
    def fpr(self) -> float:
        return self.fp / (self.fp + self.tn)


def check_classes(*sorted_scores: Floats) -> None:
    for scores in sorted_scores:
        if not len(scores):
            raise ValueError("a curve needs cases of both classes")
        if math.isnan(scores[-1]):  # NaN sorts last
            raise ValueError("a score is NaN")


@dataclass(frozen=True)
class Curve:
    """The scores of both classes, *oriented*: if lower scores are positive, all are negated so that higher ones are.

    Thresholds that go into or come out of a method are in the user's units. `sampling` has the rows, unless they are
    independent cases of equal weight.
    """

    positives: Tally
    negatives: Tally
    direction: Direction = "higher"
    sampling: Sampling | None = None

    @classmethod
    def of(cls, sample: Sample) -> Self:
        if sample.has_design:
            sampling = Sampling.of(sample)
            positives, negatives = (Tally.of_sorted(each.scores, each.sampling_weights) for each in sampling.classes)
            return cls(positives, negatives, sample.direction, None if sampling.is_simple else sampling)
        positives, negatives = sample.class_tallies()
        check_classes(positives.scores, negatives.scores)
        return cls(positives, negatives, sample.direction)

    @property
    def sign(self) -> float:
        return 1.0 if self.direction == "higher" else -1.0

    @property
    def pairs(self) -> float:
        return self.positives.total * self.negatives.total

    @property
    def is_weighted(self) -> bool:
        return self.positives.is_weighted

    @property
    def slack(self) -> float:
        """The share by which two results may differ and still be equal. Whole counts need none."""
        return 1e-10 if self.is_weighted else 0

    @property
    def class_sizes(self) -> tuple[int, int]:
        """The number of positive cases, and of negative ones, whatever they weigh."""
        if self.sampling:
            return len(self.sampling.positives), len(self.sampling.negatives)
        return int(self.positives.total), int(self.negatives.total)

    @property
    def independent_units(self) -> tuple[int, int]:
        """The number of clusters that hold each class, or of its cases if they have none."""
        return self.sampling.clusters_by_class if self.sampling else self.class_sizes

    @property
    def effective_sizes(self) -> tuple[float, float]:
        """The number of independent, equal cases or clusters that each class is worth."""
        return self.sampling.effective_clusters if self.sampling else self.class_sizes

    @property
    def freedom(self) -> int | None:
        """The degrees of freedom of Student's t, where it takes the place of z."""
        return self.sampling.freedom if self.sampling else None

    @property
    def cases(self) -> int:
        return sum(self.class_sizes)

    @property
    def weight(self) -> float:
        """What all the cases weigh."""
        return self.positives.total + self.negatives.total

    @property
    def prevalence(self) -> float:
        return self.positives.total / self.weight

    @property
    def nbytes(self) -> int:
        """The most memory that it can hold, once everything derived on demand has been asked for."""
        rows = self.sampling.nbytes if self.sampling else 0
        return rows + 64 * len(self.positives.scores) + 48 * len(self.negatives.scores)

    def orient(self, scores: Floats) -> Floats:
        """Converts scores from the user's units to oriented ones, or back. Adding zero turns −0 into 0."""
        return self.sign * scores + 0.0

    @cached_property
    def score_range(self) -> tuple[float, float]:
        ends = self.orient(np.concatenate([tally.scores[[0, -1]] for tally in (self.positives, self.negatives)]))
        return float(ends.min()), float(ends.max())

    @cached_property
    def corners(self) -> Corners:
        return Corners(*self.negatives.below_and_tied(self.positives.scores))

    @cached_property
    def concordant_and_tied(self) -> tuple[float, float]:
        counts = [self.positives.counts] if self.positives.needs_counts else []
        return dot(*counts, self.corners.below), dot(*counts, self.corners.tied)

    @cached_property
    def discordant(self) -> float:
        if not self.is_weighted:
            return self.pairs - sum(self.concordant_and_tied)
        # Products of weights are rounded, so the subtraction would leave a perfect curve just off 1.
        return float(dot(self.positives.counts, self.negatives.total - self.corners.below - self.corners.tied))

    @property
    def auc(self) -> float:
        concordant, tied = self.concordant_and_tied
        return (2 * concordant + tied) / (2 * (concordant + tied + self.discordant))

    def called_positive(self, thresholds: Floats) -> tuple[Amounts, Amounts]:
        """TP and FP at each threshold."""
        oriented = self.orient(thresholds)
        return self.positives.at_least(oriented), self.negatives.at_least(oriented)

    def matrix(self, threshold: float | None) -> Matrix:
        """The confusion matrix at a threshold. None calls no one positive."""
        tp, fp = (0, 0) if threshold is None else (each.item() for each in self.called_positive(np.array([threshold])))
        return Matrix(tp, fp, self.positives.total - tp, self.negatives.total - fp)

    def nearest_uncalled(self, thresholds: Floats) -> Floats:
        """For each threshold, the nearest observed score that it calls negative; NaN where there is none."""
        oriented = self.orient(thresholds)
        nearest = np.full(len(oriented), np.nan)
        for tally in (self.positives, self.negatives):
            place = tally.scores.searchsorted(oriented)
            nearest = np.fmax(nearest, np.where(place > 0, tally.scores[place - 1], np.nan))
        return self.orient(nearest)

    @cached_property
    def points(self) -> Points:
        """Every point of the curve. This costs more than all the summary statistics, so it waits until it is needed."""
        positives, negatives = self.positives, self.negatives
        scores = np.concatenate((positives.scores, negatives.scores))
        order = scores.argsort(kind="stable")  # merges the two sorted runs in linear time
        # From here on, arrays are reused: fresh memory for a million points costs more than the arithmetic.
        scores, is_positive = scores.take(order), order < len(positives.scores)
        edges = run_edges(scores)[::-1].copy()
        thresholds = scores.take(edges, mode="clip")
        del scores
        thresholds[0] = np.nan
        passed = np.append(0, is_positive.cumsum(out=order)).take(edges)  # the positives' distinct scores
        del order
        tp, fp = positives.below_at(passed), negatives.below_at(np.subtract(edges, passed, out=edges))
        del edges, passed
        np.subtract(positives.total, tp, out=tp)
        np.subtract(negatives.total, fp, out=fp)
        return Points(self.orient(thresholds), tp, fp)

    def point_at(self, threshold: float) -> int:
        """The index in `points` of the point that calls the same cases positive as `threshold`."""
        thresholds = self.points.thresholds
        return bisect_right(thresholds, -self.sign * threshold, lo=1, key=lambda score: -self.sign * score) - 1

    def thinned(self, steps: int = 400) -> Points:
        """The points to draw: all of them when few, else enough to stay within 1/steps of the curve."""
        points = self.points
        if len(points) <= 2 * steps:
            return points
        travelled = points.tpr + points.fpr
        after = travelled.searchsorted(np.linspace(0, 2, steps + 1)[1:])
        # Both ends of a long step are kept, so that a run of ties stays one diagonal.
        long_step = travelled[after] - travelled[after - 1] > 1 / steps
        kept = np.unique(np.concatenate(([0, len(points) - 1], after, after[long_step] - 1)))
        return Points(points.thresholds[kept], points.tp[kept], points.fp[kept])
