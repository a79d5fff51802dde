"""Tests of the difference between two AUCs (DeLong et al. 1988): on the same cases, or on different ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .arrays import Bools, Floats, Ints, dot
from .auc_intervals import delong_variance
from .curve import Curve, Direction
from .intervals import critical_z, two_sided_p
from .resampling import Progress, unwatched


@dataclass(frozen=True)
class Difference:
    """AUC a − AUC b, where `a` and `b` index what was compared, on `n` cases. None is undefined."""

    a: int
    b: int
    n: int
    difference: float | None
    low: float | None
    high: float | None
    z: float | None
    p: float | None
    p_holm: float | None


@dataclass(frozen=True)
class _Gap:
    n: int
    difference: float | None
    variance: float | None

    @property
    def z(self) -> float | None:
        if self.difference is None or self.variance is None:
            return None
        if self.variance:
            return self.difference / math.sqrt(self.variance)
        # With no variance, a difference cannot be tested: p = 0 would claim certainty from a handful of cases.
        return None if self.difference else 0.0


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's (1979) adjustment, over the tests that could be made."""
    tests = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    largest = 0.0
    for passed, (p, index) in enumerate(tests):
        adjusted[index] = largest = max(largest, min(1.0, p * (len(tests) - passed)))
    return adjusted


def _tested(gaps: dict[tuple[int, int], _Gap], confidence: float) -> tuple[Difference, ...]:
    p_values, critical = (
        [None if gap.z is None else two_sided_p(gap.z) for gap in gaps.values()],
        critical_z(confidence),
    )
    differences = []
    for ((a, b), gap), p, p_holm in zip(gaps.items(), p_values, holm(p_values), strict=True):
        low = high = None
        if gap.variance and gap.difference is not None:
            margin = critical * math.sqrt(gap.variance)
            low, high = gap.difference - margin, gap.difference + margin
        differences.append(Difference(a, b, gap.n, gap.difference, low, high, gap.z, p, p_holm))
    return tuple(differences)


def unpaired_differences(curves: Sequence[Curve], confidence: float = 0.95) -> tuple[Difference, ...]:
    """Every pair of curves from separate cases: the variances add, and z is taken as normal."""
    variances = [delong_variance(curve) for curve in curves]
    gaps = {}
    for a, b in combinations(range(len(curves)), 2):
        first, second = variances[a], variances[b]
        variance = None if first is None or second is None else first + second
        gaps[a, b] = _Gap(curves[a].cases + curves[b].cases, curves[a].auc - curves[b].auc, variance)
    return _tested(gaps, confidence)


class _Ranking:
    """One marker's rows, positives first, sorted once. Placements on any subset of them then take linear time."""

    def __init__(self, scores: Floats, positives: int) -> None:
        missing = np.isnan(scores)
        self.present = ~missing if missing.any() else None
        self.positives = positives
        if self.present is not None:
            scores[missing] = 0  # these rows get no weight; NaN would put argsort on its slow path
        order = scores.argsort()
        ordered = scores.take(order)
        ranks = np.zeros(len(scores), dtype=np.int32)
        np.cumsum(ordered[1:] != ordered[:-1], out=ranks[1:])
        self.levels = int(ranks[-1]) + 1
        self.ranks: NDArray[np.int32] = np.empty_like(ranks)
        self.ranks[order] = ranks

    def placements(self, weights: Floats | None) -> Floats:
        """For each row, twice the number of cases of the other class below it, a tie being half: whole numbers."""
        placements = np.empty(len(self.ranks))
        classes = slice(self.positives), slice(self.positives, None)
        for own, other in (classes, classes[::-1]):
            at = np.bincount(self.ranks[other], None if weights is None else weights[other], self.levels)
            twice_below = at.cumsum()
            twice_below *= 2
            twice_below -= at
            placements[own] = twice_below.take(self.ranks[own])
        return placements


def _paired_gap(shifts: Floats, weights: Floats | None, positives: int) -> _Gap:
    """From each row's change of placement. Its variance is var(a) + var(b) − 2 cov(a, b), with no cancellation."""
    classes = slice(positives), slice(positives, None)
    p, n = (len(shifts[own]) if weights is None else int(weights[own].sum()) for own in classes)
    if not (p and n):
        return _Gap(p + n, None, None)
    means, variance = [], 0.0
    for own, size, others in zip(classes, (p, n), (n, p), strict=True):
        weighted = [shifts[own]] if weights is None else [shifts[own], weights[own]]
        means.append(dot(*weighted) / size)
        shifts[own] -= means[-1]
        variance += dot(shifts[own], *weighted) / (4 * others * others * size * max(size - 1, 1))
    return _Gap(p + n, means[0] / (2 * n), variance if min(p, n) > 1 else None)


def paired_differences(
    is_positive: Bools,
    markers: Sequence[Floats],
    directions: Sequence[Direction],
    counts: Ints | None = None,
    confidence: float = 0.95,
    progress: Progress = unwatched,
) -> tuple[Difference, ...]:
    """Every pair of markers, each on the rows that have both scores. NaN is a missing score."""
    rows = np.concatenate((np.flatnonzero(is_positive), np.flatnonzero(~is_positive)))
    positives = int(np.count_nonzero(is_positive))
    all_weights = None if counts is None else counts.take(rows).astype(np.float64)
    pairs = list(combinations(range(len(markers)), 2))
    rankings: list[_Ranking] = []
    for scores, direction in zip(markers, directions, strict=True):
        progress(len(rankings) / (len(markers) + len(pairs)))
        rankings.append(_Ranking(scores.take(rows) if direction == "higher" else -scores.take(rows), positives))

    complete = {index: each.placements(all_weights) for index, each in enumerate(rankings) if each.present is None}
    gaps: dict[tuple[int, int], _Gap] = {}
    for a, b in pairs:
        progress((len(markers) + len(gaps)) / (len(markers) + len(pairs)))
        weights = all_weights
        if a in complete and b in complete:
            shifts = complete[a] - complete[b]
        else:
            masks = [each.present for each in (rankings[a], rankings[b]) if each.present is not None]
            weights = np.logical_and.reduce(masks) * (1.0 if all_weights is None else all_weights)
            shifts = rankings[a].placements(weights) - rankings[b].placements(weights)
        gaps[a, b] = _paired_gap(shifts, weights, positives)
    return _tested(gaps, confidence)
