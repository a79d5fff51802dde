"""The uncertainty of one AUC."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import Floats, dot
from .curve import Curve
from .intervals import Interval, around_log_odds, critical_z
from .sample import Sample
from .sampling import Sampling
from .student import critical_t
from .tally import Tally

Method = Literal["envelope", "logit", "delong", "hanley_mcneil", "newcombe"]


@dataclass(frozen=True)
class Intervals:
    """The AUC's confidence interval by each method. None where DeLong's variance or the sampling does not allow one."""

    delong: Interval | None
    logit: Interval | None
    hanley_mcneil: Interval | None
    newcombe: Interval | None

    def by_method(self) -> dict[Method, Interval | None]:
        return {
            "delong": self.delong,
            "logit": self.logit,
            "hanley_mcneil": self.hanley_mcneil,
            "newcombe": self.newcombe,
        }


@dataclass(frozen=True)
class ReportedInterval(Interval):
    """The interval to report for the AUC, and the method that gave it."""

    method: Method


def auc_moves(curve: Curve, sampling: Sampling) -> tuple[Floats, Floats]:
    """How far each positive row, and each negative one, moves the AUC."""

    def moves(members: Sample, others: Tally, mean_share: float, sign: int) -> Floats:
        below, tied = others.below_and_tied(members.scores)
        found: Floats = ((below + tied / 2) / others.total - mean_share) * members.weights
        found *= sign / members.weight
        return found

    return (
        moves(sampling.positives, curve.negatives, curve.auc, 1),
        moves(sampling.negatives, curve.positives, 1 - curve.auc, -1),
    )


def delong_variance(curve: Curve) -> float | None:
    """var(positives' placements)/P + var(negatives' placements)/N (DeLong et al. 1988).

    A placement is the share of the other class that a case outranks, ties as halves. Undefined for a class of one.
    """
    if curve.sampling:
        return curve.sampling.variance(*auc_moves(curve, curve.sampling))
    positives, corners = curve.positives, curve.corners
    p, n = positives.total, curve.negatives.total
    if min(p, n) < 2:
        return None
    concordant, tied_pairs = curve.concordant_and_tied
    wins = 2 * concordant + tied_pairs
    # Deviations are squared after centring: raw sums of squares would cancel when the AUC nears 1.
    deviation = corners.below - wins / (2 * p)
    if tied_pairs:
        deviation += corners.tied / 2
    positive_squares = dot(deviation * positives.counts if positives.needs_counts else deviation, deviation)
    del deviation  # the next array can take its memory, which is still in the processor's cache

    # The negatives between two corners share one placement, and so do those tied with a corner.
    between = np.empty(len(positives.below))
    between[:-1], between[-1] = corners.below, n
    between[1:] -= corners.below
    deviation = positives.below - (2 * curve.pairs - wins) / (2 * n)
    negative_squares = 0.0
    if tied_pairs:
        between[1:] -= corners.tied
        at_corner = deviation[:-1] + positives.counts / 2
        negative_squares = dot(corners.tied * at_corner, at_corner)
    between *= deviation
    negative_squares += dot(between, deviation)
    return float(positive_squares / (n * n * p * (p - 1)) + negative_squares / (p * p * n * (n - 1)))


def _plain(auc: float, margin: float) -> Interval:
    return Interval(max(0.0, auc - margin), min(1.0, auc + margin))


def hanley_mcneil(auc: float, p: float, n: float, z: float) -> Interval:
    """Hanley and McNeil 1982, with Q1 − A² and Q2 − A² factored so that they cannot round below zero."""
    variance = auc * (1 - auc) * (1 + (p - 1) * (1 - auc) / (2 - auc) + (n - 1) * auc / (1 + auc)) / (p * n)
    return _plain(auc, z * math.sqrt(variance))


def newcombe(auc: float, p: float, n: float, z: float) -> Interval:
    """The interval of every θ that lies within z of its own standard errors from the AUC (Newcombe 2006, method 5)."""
    others, scale = (p + n) / 2 - 1, z * z / (p * n)

    def limit(sign: float) -> float:
        """Solves (θ − A)² = kθ(1 − θ) again and again. k changes so little with θ that a few rounds settle it."""
        theta = auc
        for _ in range(60):
            k = scale * (1.0 + others * ((1.0 - theta) / (2.0 - theta) + theta / (1.0 + theta)))
            last, theta = theta, (auc + k / 2 + sign * math.sqrt(k * (auc * (1.0 - auc) + k / 4))) / (1.0 + k)
            if abs(theta - last) < 1e-15:
                break
        return theta

    return Interval(max(0.0, limit(-1.0)) if auc else 0.0, min(1.0, limit(1.0)) if auc < 1 else 1.0)


def auc_intervals(
    curve: Curve, se: float | None, confidence: float, method: Method
) -> tuple[ReportedInterval, Intervals]:
    """The interval to report, and that of each method.

    Newcombe's is reported where DeLong's variance is zero or undefined. Otherwise it and Hanley and McNeil's, which
    assume independent cases of equal weight, give way to the envelope for any others.
    """
    auc, z, t = curve.auc, critical_z(confidence), critical_t(confidence, curve.freedom)
    p, n = curve.sampling.effective_rows if curve.sampling else curve.class_sizes
    logit, score = None, newcombe(auc, p, n, z)
    if se and 0 < auc < 1:
        logit = around_log_odds(math.log(auc / (1 - auc)), t * se / (auc * (1 - auc)))
    delong = None if se is None else _plain(auc, t * se)
    intervals = Intervals(delong, logit, *((None, None) if curve.sampling else (hanley_mcneil(auc, p, n, z), score)))
    if logit is None:
        return ReportedInterval(score.low, score.high, "newcombe"), intervals
    if chosen := intervals.by_method().get(method):
        return ReportedInterval(chosen.low, chosen.high, method), intervals
    return ReportedInterval(min(logit.low, score.low), max(logit.high, score.high), "envelope"), intervals
