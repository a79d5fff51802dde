"""Tests of the difference between two AUCs (DeLong et al. 1988): on the same cases, or on different ones."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, dot
from .auc_intervals import auc_moves, delong_variance
from .curve import Curve
from .resampling import Progress, unwatched
from .sample import Sample
from .sampling import NO_VARIANCE, Sampling
from .student import both_tails, critical_t
from .weighting import weighted


@dataclass(frozen=True)
class Difference:
    """The AUC of `a` minus that of `b` on `n` cases, with its interval and test. None is undefined."""

    a: str
    b: str
    n: int
    difference: float | None
    low: float | None
    high: float | None
    z: float | None
    p: float | None
    p_holm: float | None


@dataclass(frozen=True)
class _Gap:
    """A difference between two AUCs on `n` cases, and its variance."""

    n: int
    difference: float | None
    variance: float | None
    freedom: int | None = None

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


def _tested(gaps: dict[tuple[str, str], _Gap], confidence: float) -> tuple[Difference, ...]:
    p_values = [None if gap.z is None else both_tails(gap.z, gap.freedom) for gap in gaps.values()]
    differences = []
    for ((a, b), gap), p, p_holm in zip(gaps.items(), p_values, holm(p_values), strict=True):
        low = high = None
        if gap.variance and gap.difference is not None:
            margin = critical_t(confidence, gap.freedom) * math.sqrt(gap.variance)
            low, high = gap.difference - margin, gap.difference + margin
        differences.append(Difference(a, b, gap.n, gap.difference, low, high, gap.z, p, p_holm))
    return tuple(differences)


def _correlations(curves: Mapping[str, Curve], samplings: Mapping[str, Sampling]) -> dict[tuple[str, str], float]:
    """The correlation between the AUCs of each pair of groups, from the clusters that have rows in both."""
    size, moves = max((each.cluster_codes for each in samplings.values()), default=0), {}
    for name, sampling in samplings.items():
        pairs = zip(sampling.classes, auc_moves(curves[name], sampling), strict=True)
        by_cluster = np.sum([sampling.by_cluster(members, own) for members, own in pairs], axis=0)
        if (squares := dot(by_cluster, by_cluster)) > NO_VARIANCE:
            clusters = np.flatnonzero(by_cluster)
            moves[name] = clusters, by_cluster[clusters] / math.sqrt(squares)
    found: dict[tuple[str, str], float] = {}
    names = list(moves)
    for index, a in enumerate(names):
        own = np.bincount(*moves[a], size)
        found |= {(a, b): dot(own[moves[b][0]], moves[b][1]) for b in names[index + 1 :]}
    return found


def unpaired_differences(
    curves: Mapping[str, Curve], confidence: float = 0.95, samplings: Mapping[str, Sampling] | None = None
) -> tuple[Difference, ...]:
    """Tests every pair of curves that come from separate cases. Their variances add.

    Where clusters may have cases in several groups, `samplings` has each group's, and they add a covariance.
    """
    variances = {name: delong_variance(curve) for name, curve in curves.items()}
    correlations, gaps = _correlations(curves, samplings or {}), {}
    for a, b in combinations(curves, 2):
        first, second, variance = variances[a], variances[b], None
        if first is not None and second is not None:
            variance = first + second - 2 * correlations.get((a, b), 0) * math.sqrt(first * second)
            variance = variance if variance > 1e-12 * (first + second) else 0.0
        freedom = min(filter(None, (curves[a].freedom, curves[b].freedom)), default=None)
        gaps[a, b] = _Gap(curves[a].cases + curves[b].cases, curves[a].auc - curves[b].auc, variance, freedom)
    return _tested(gaps, confidence)


class _Ranks:
    """One marker's scores, sorted once. Placements on any subset of its rows then take linear time."""

    def __init__(self, scores: Floats) -> None:
        missing = np.isnan(scores)
        self.present = ~missing if missing.any() else None
        if self.present is not None:
            scores[missing] = 0  # these rows will not be counted; NaN would put argsort on its slow path
        order = scores.argsort()
        ordered = scores.take(order)
        ranks = np.zeros(len(scores), dtype=np.int32)
        np.cumsum(ordered[1:] != ordered[:-1], out=ranks[1:])
        self.levels = int(ranks[-1]) + 1
        self.ranks: NDArray[np.int32] = np.empty_like(ranks)
        self.ranks[order] = ranks

    def placements(self, positives: Sample, negatives: Sample) -> Floats:
        """For each row, twice the number of the other class's cases below it. A tie counts half, so it stays whole."""
        placements = np.empty(len(self.ranks))
        first, rest = slice(len(positives)), slice(len(positives), None)
        for own, other, others in ((first, rest, negatives), (rest, first, positives)):
            at = others.weight_by_code(self.ranks[other], self.levels)
            twice_below = at.cumsum()
            twice_below *= 2
            twice_below -= at
            placements[own] = twice_below.take(self.ranks[own])
        return placements


def _paired_gap(shifts: Floats, positives: Sample, negatives: Sample) -> _Gap:
    """The gap from each row's change of placement. That gives var(a) + var(b) − 2 cov(a, b) with no cancellation."""
    p, n, cases = positives.weight, negatives.weight, positives.cases + negatives.cases
    if not (p and n):
        return _Gap(cases, None, None)
    first, second = shifts[: len(positives)], shifts[len(positives) :]
    mean = positives.total(first) / p
    first -= mean
    second -= negatives.total(second) / n
    if positives.has_design and not (sampling := Sampling(positives, negatives)).is_simple:
        moves = first * positives.weights / (2 * p * n), second * negatives.weights / (-2 * p * n)
        # Two good markers differ on few rows, which a small sample may lack. One such row could move the gap this far.
        least = (0.5 / min(sampling.effective_rows)) ** 2
        variance = sampling.variance(*moves)
        return _Gap(cases, mean / (2 * n), variance and max(variance, least), sampling.freedom)
    if min(p, n) < 2:
        return _Gap(cases, mean / (2 * n), None)
    variance = positives.total(first, first) / (4 * n * n * p * (p - 1))
    variance += negatives.total(second, second) / (4 * p * p * n * (n - 1))
    return _Gap(cases, mean / (2 * n), variance)


def _paired_gaps(markers: Mapping[str, Sample], progress: Progress) -> dict[tuple[str, str], _Gap]:
    cases = next(iter(markers.values()))
    classes = positives, negatives = cases.unscored_classes()
    # Every array below has the positives' rows first.
    rows = np.concatenate((np.flatnonzero(cases.is_positive), np.flatnonzero(~cases.is_positive)))
    pairs = list(combinations(markers, 2))
    ranks: dict[str, _Ranks] = {}
    for name, sample in markers.items():
        progress(len(ranks) / (len(markers) + len(pairs)))
        ranks[name] = _Ranks(sample.oriented_scores(rows))

    complete = {name: each.placements(*classes) for name, each in ranks.items() if each.present is None}
    gaps: dict[tuple[str, str], _Gap] = {}
    for a, b in pairs:
        progress((len(markers) + len(gaps)) / (len(markers) + len(pairs)))
        if a in complete and b in complete:
            gaps[a, b] = _paired_gap(complete[a] - complete[b], *classes)
        else:
            has_both = np.logical_and.reduce(
                [each.present for each in (ranks[a], ranks[b]) if each.present is not None]
            )
            edge = len(positives)
            shared = positives.counting_only(has_both[:edge]), negatives.counting_only(has_both[edge:])
            gaps[a, b] = _paired_gap(ranks[a].placements(*shared) - ranks[b].placements(*shared), *shared)
    return gaps


def _weighted_gaps(markers: Mapping[str, Sample], progress: Progress) -> dict[tuple[str, str], _Gap]:
    """The gaps between markers that lack no score, under the weights that their rows give."""
    if not all(sizes := next(iter(markers.values())).class_sizes):
        return dict.fromkeys(combinations(markers, 2), _Gap(sum(sizes), None, None))
    return _paired_gaps({name: weighted(sample)[0] for name, sample in markers.items()}, progress)


def paired_differences(
    markers: Mapping[str, Sample], confidence: float = 0.95, progress: Progress = unwatched
) -> tuple[Difference, ...]:
    """Tests every pair of markers on the rows that have both scores. The samples hold the same rows; NaN is missing."""
    if not next(iter(markers.values())).has_design:
        return _tested(_paired_gaps(markers, progress), confidence)
    # Censoring weights depend on which rows there are, so a pair with missing scores is weighed by itself.
    complete = {name: sample for name, sample in markers.items() if not np.isnan(sample.scores).any()}
    gaps, pairs = _weighted_gaps(complete, progress) if complete else {}, list(combinations(markers, 2))
    for pair in pairs:
        if pair not in gaps:
            progress(len(gaps) / len(pairs))
            has_both = ~(np.isnan(markers[pair[0]].scores) | np.isnan(markers[pair[1]].scores))
            gaps |= _weighted_gaps({name: markers[name].where(has_both) for name in pair}, unwatched)
    return _tested({pair: gaps[pair] for pair in pairs}, confidence)
