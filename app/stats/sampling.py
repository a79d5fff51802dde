"""How much weights and clusters add to the uncertainty. docs/methods.md has the formulas."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from .arrays import Floats, dot
from .sample import Sample
from .weighting import weighted

# A variance this small is what rounding leaves of zero.
NO_VARIANCE = 1e-24


def kish(weights: Floats) -> float:
    """The number of equal weights that would give a mean as precise as these do (Kish 1965)."""
    return float(weights.sum() ** 2 / dot(weights, weights))


def freedom_of(effective_clusters: float) -> int:
    return max(1, math.floor(effective_clusters + 1e-9) - 1)


def unbiasing(units: int) -> float:
    return units / max(units - 1, 1)


class Support(NamedTuple):
    """The number of independent cases that a rate is worth. `freedom` is for Student's t, or None for z."""

    cases: float
    freedom: int | None = None


@dataclass(frozen=True)
class Part:
    """Some rows: their number, the sums of their weights and squared weights, and their weight in each cluster."""

    rows: int
    weight: float
    squares: float
    by_cluster: Floats | None

    def __add__(self, other: "Part") -> "Part":
        both = None if self.by_cluster is None or other.by_cluster is None else self.by_cluster + other.by_cluster
        return Part(self.rows + other.rows, self.weight + other.weight, self.squares + other.squares, both)


def residuals(hits: Part, misses: Part) -> Floats | None:
    """How far each cluster moves the rate hits/(hits + misses)."""
    if hits.by_cluster is None or misses.by_cluster is None:
        return None
    return (hits.by_cluster * misses.weight - misses.by_cluster * hits.weight) / (hits.weight + misses.weight) ** 2


def correlation(first: Floats, second: Floats) -> float:
    """The correlation of two estimates, given how far each cluster moves them. It is 0 if one cannot vary."""
    spread = dot(first, first) * dot(second, second)
    return float(dot(first, second) / math.sqrt(spread)) if spread > NO_VARIANCE**2 else 0.0


def support(hits: Part, misses: Part) -> Support:
    """What the rate hits/(hits + misses) is worth. Clusters never make that more than its rows would be alone."""
    whole = hits + misses
    if not whole.rows:
        return Support(0)
    rate, effective_rows = hits.weight / whole.weight, whole.weight**2 / whole.squares
    if whole.by_cluster is None or (moves := residuals(hits, misses)) is None:
        clusters, effective_clusters = whole.rows, effective_rows
        squares = (hits.squares * (1 - rate) ** 2 + misses.squares * rate**2) / whole.weight**2
    else:
        clusters, effective_clusters = int(np.count_nonzero(whole.by_cluster)), kish(whole.by_cluster)
        squares = dot(moves, moves)
    if not (hits.rows and misses.rows) or clusters == 1:
        return Support(effective_clusters, freedom_of(effective_clusters))
    variance = max(unbiasing(clusters) * squares, NO_VARIANCE)
    cases = min(effective_rows, unbiasing(whole.rows) * rate * (1 - rate) / variance)
    return Support(cases, freedom_of(effective_clusters))


def class_rate_support(hits: Part, misses: Part, beside_hits: Part, beside_misses: Part) -> Support:
    """What a sensitivity or a specificity is worth. The other class's rows lie `beside` each of its two cells.

    A cell may be empty only because rows on its side of the threshold were sampled less often. The other class shows
    how much more they weigh there.
    """
    found = support(hits, misses)
    if (hits.rows and misses.rows) or not (beside_hits.rows and beside_misses.rows):
        return found
    empty, full = (beside_misses, beside_hits) if hits.rows else (beside_hits, beside_misses)
    return found._replace(cases=found.cases * min(1, full.weight * empty.rows / (empty.weight * full.rows)))


@dataclass(frozen=True)
class Sampling:
    """Each class's rows with their weights and clusters. With no clusters, each row is its own.

    `uncensored` is the chance of being followed up to the horizon, if there is one.
    """

    positives: Sample
    negatives: Sample
    uncensored: float = 1.0

    @classmethod
    def of(cls, sample: Sample) -> Self:
        """Weighs the rows, orients their scores, and sorts each class by them."""
        known, uncensored = weighted(sample)

        def in_order(members: Sample) -> Sample:
            scores = members.scores if members.direction == "higher" else -members.scores
            return replace(members, scores=scores, direction="higher").take(scores.argsort())

        positives, negatives = map(in_order, known.by_class())
        return cls(positives, negatives, uncensored)

    @property
    def classes(self) -> tuple[Sample, Sample]:
        return self.positives, self.negatives

    @cached_property
    def cluster_codes(self) -> int:
        """One more than the highest code of a cluster; 0 if there are no clusters."""
        return max((int(each.clusters.max()) + 1 for each in self.classes if each.clusters is not None), default=0)

    @property
    def nbytes(self) -> int:
        return 25 * (len(self.positives) + len(self.negatives))

    def by_cluster(self, members: Sample, values: Floats) -> Floats:
        """The sum in each cluster of a value given for each of these rows."""
        if members.clusters is None:
            return values
        return np.bincount(members.clusters, values, self.cluster_codes).astype(np.float64, copy=False)

    @cached_property
    def _counted(self) -> tuple[int, int, int, float, float]:
        first, second = (self.by_cluster(each, each.weights) for each in self.classes)
        either = np.count_nonzero(first + second) if self.cluster_codes else len(first) + len(second)
        return int(np.count_nonzero(first)), int(np.count_nonzero(second)), int(either), kish(first), kish(second)

    @property
    def clusters_by_class(self) -> tuple[int, int]:
        """The number of clusters that hold a positive, and of those that hold a negative."""
        return self._counted[:2]

    @property
    def clusters(self) -> int:
        return self._counted[2]

    @property
    def effective_clusters(self) -> tuple[float, float]:
        """For each class, the number of clusters of equal weight that it is worth."""
        return self._counted[3:]

    @property
    def effective_rows(self) -> tuple[float, float]:
        """For each class, the number of rows of equal weight that it is worth."""
        return kish(self.positives.weights), kish(self.negatives.weights)

    @property
    def freedom(self) -> int:
        return freedom_of(min(self.effective_clusters))

    @property
    def is_simple(self) -> bool:
        """Whether these are independent cases of equal weight after all."""
        return self.positives.sampling_weights is None and self.clusters == len(self.positives) + len(self.negatives)

    def variance(self, positives: Floats, negatives: Floats) -> float | None:
        """The variance of a statistic, given how far each row moves it. It needs two clusters in each class.

        This is DeLong's with no weights or clusters, Obuchowski's (1997) with clusters, and the linearisation of
        survey statistics with weights.
        """
        first, second = self.clusters_by_class
        if min(first, second) < 2:
            return None
        a, b = self.by_cluster(self.positives, positives), self.by_cluster(self.negatives, negatives)
        variance = unbiasing(first) * dot(a, a) + unbiasing(second) * dot(b, b)
        if self.cluster_codes:
            variance += 2 * unbiasing(self.clusters) * dot(a, b)
        return float(variance) if variance > NO_VARIANCE else 0.0

    def part(self, members: Sample, start: int, stop: int) -> Part:
        """A range of one class's rows."""
        weights = members.weights[start:stop]
        by_cluster = None
        if members.clusters is not None:
            by_cluster = np.bincount(members.clusters[start:stop], weights, self.cluster_codes).astype(np.float64)
        return Part(len(weights), float(weights.sum()), dot(weights, weights), by_cluster)

    def event_rate_support(self, hits: Part, misses: Part) -> Support:
        """What the share of one class among some rows is worth.

        Where all are of that class, the other class may be among the lost, whom the weights cannot show.
        """
        found = support(hits, misses)
        if self.uncensored == 1 or (hits.rows and misses.rows):
            return found
        return found._replace(cases=min(found.cases, self.uncensored * (hits.weight + misses.weight)))
