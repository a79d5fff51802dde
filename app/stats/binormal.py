"""The binormal ROC curve, fitted by maximum likelihood to ordered categories (Dorfman and Alf 1969).

A case falls at or below category k with probability Φ(c_k) if it is negative, and Φ(b·c_k − a) if it is positive.
The parameters travel as one vector: a, b, and then the boundaries c.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats
from .curve import Curve
from .intervals import critical_z

MOST_CATEGORIES = 100
# A smaller gap between the curve and the diagonal is hidden by the width of the lines.
VISIBLE_GAP = 0.005
_MOST_STEPS, _MOST_HALVINGS = 200, 50
_LEAST_CHANCE = 1e-250  # dividing a count by less could overflow


@dataclass(frozen=True)
class SmoothCurve:
    """Points along a fitted ROC curve, from (0, 0) to (1, 1)."""

    fpr: Floats
    tpr: Floats


@dataclass(frozen=True)
class Binormal:
    """The curve TPR = Φ(a + b·Φ⁻¹(FPR)), and the area under it with its standard error and interval.

    `categories` is how many it was fitted to. `crossing` is the FPR at which it visibly crosses the diagonal, if any.
    """

    a: float
    b: float
    area: float
    se: float
    low: float
    high: float
    categories: int
    crossing: float | None
    curve: SmoothCurve


def _cdf(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2  # precise far into the lower tail


def _cdfs(z: Floats) -> Floats:
    return np.fromiter(map(_cdf, z.tolist()), np.float64, len(z))


def _interleave(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Whether each of two sorted arrays has a value strictly inside the other's range."""
    return all(
        inner.searchsorted(outer[0], side="right") < inner.searchsorted(outer[-1])
        for inner, outer in ((first, second), (second, first))
    )


def is_degenerate(curve: Curve) -> bool:
    """Whether the likelihood has no single maximum, because one class has no case strictly inside the other's range."""
    return not _interleave(curve.positives.scores, curve.negatives.scores)


def _joined(table: Floats, keys: Floats) -> Floats:
    """Adds up neighbouring categories that have the same key. A key of NaN equals no other."""
    return np.add.reduceat(table, np.flatnonzero(np.append(True, keys[1:] != keys[:-1])), axis=1)


def _runs(table: Floats) -> Floats:
    """Joins neighbouring categories that hold only the same class, which changes neither a nor b."""
    return _joined(table, np.where(table[0] == 0, 1.0, np.where(table[1] == 0, 0.0, np.nan)))


def categories(curve: Curve) -> Floats:
    """The negatives (first row) and the positives in each category, from the least positive score to the most."""
    corners, positives, negatives = curve.corners, curve.positives.total, curve.negatives.total
    # Each distinct positive score is a category, and so is each stretch of negatives around those.
    table = np.zeros((2, 2 * len(corners.below) + 1))
    table[0, ::2] = np.append(corners.below, negatives) - np.append(0, corners.below + corners.tied)
    table[0, 1::2], table[1, 1::2] = corners.tied, curve.positives.counts
    table = _runs(table.compress(table.any(axis=0), axis=1))
    if table.shape[1] <= MOST_CATEGORIES:
        return table
    # The two classes weigh the same here, so that a rare one keeps its detail.
    mass = table[0] * positives + table[1] * negatives
    return _runs(_joined(table, np.floor(MOST_CATEGORIES * (2 * mass.cumsum() - mass) / (4.0 * curve.pairs))))


def _boundaries(parameters: Floats) -> tuple[Floats, Floats]:
    """The boundaries between categories, in standard units of the negatives and of the positives."""
    a, b, cuts = parameters[0], parameters[1], parameters[2:]
    return cuts, b * cuts - a


def _chances(boundaries: Floats) -> Floats:
    """The probability of each category. Each is measured from the nearer tail, where subtraction loses no digits."""
    edges: Floats = np.concatenate(([-np.inf], boundaries, [np.inf]))
    tails = _cdfs(-np.abs(edges))
    start, end = tails[:-1], tails[1:]
    return np.where(edges[:-1] > 0, start - end, np.where(edges[1:] > 0, 1 - end, end) - start)


def _log_likelihood(table: Floats, parameters: Floats) -> float:
    if parameters[1] <= 0 or np.any(np.diff(parameters[2:]) <= 0):
        return -math.inf
    chances = np.array([_chances(each) for each in _boundaries(parameters)])[table > 0]
    return float(table[table > 0] @ np.log(chances)) if chances.min() > _LEAST_CHANCE else -math.inf


def _derivatives(table: Floats, parameters: Floats) -> tuple[Floats, Floats, Floats]:
    """The log-likelihood's gradient, the observed information, and the expected information."""
    b, cuts, size = parameters[1], parameters[2:], len(parameters)
    # How each class's boundaries move with each parameter.
    of_negatives = np.eye(len(cuts), size, 2)
    of_positives = b * of_negatives
    of_positives[:, 0], of_positives[:, 1] = -1, cuts
    gradient, observed, expected = np.zeros(size), np.zeros((size, size)), np.zeros((size, size))
    for counts, z, moves in zip(table, _boundaries(parameters), (of_negatives, of_positives), strict=True):
        density = np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
        chances = np.maximum(_chances(z), _LEAST_CHANCE)  # that of an empty category can round to zero
        slopes = np.diff(density[:, None] * moves, axis=0, prepend=0, append=0) / chances[:, None]
        pulls = -density * np.diff(counts / chances)
        gradient += counts @ slopes
        observed += (slopes.T * counts) @ slopes + (moves.T * (z * pulls)) @ moves
        expected += (slopes.T * (counts.sum() * chances)) @ slopes
    # The positives' boundaries, which came last, are products of b and c.
    observed[1, 2:] -= pulls
    observed[2:, 1] -= pulls
    return gradient, observed, expected


def _is_positive_definite(matrix: Floats) -> bool:
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return False
    return True


def _first_guess(table: Floats, auc: float) -> Floats:
    """Equal spreads that give this AUC, with the boundaries at the quantiles of an even mix of the classes."""
    quantile = NormalDist().inv_cdf
    a = math.sqrt(2) * quantile(min(max(auc, 0.001), 0.999))
    shares = (table.cumsum(axis=1) / table.sum(axis=1, keepdims=True)).mean(axis=0)[:-1]
    return np.array([a, 1, *(a / 2 + math.hypot(1, a / 2) * quantile(share) for share in shares.tolist())])


def _maximum(table: Floats, parameters: Floats) -> tuple[Floats, Floats] | None:
    """The likeliest parameters and the observed information there, by Newton's method. None if it does not settle."""
    height = _log_likelihood(table, parameters)
    for _ in range(_MOST_STEPS):
        gradient, observed, expected = _derivatives(table, parameters)
        is_concave = _is_positive_definite(observed)
        if not (is_concave or _is_positive_definite(expected)):
            return None
        step = np.linalg.solve(observed if is_concave else expected, gradient)
        if is_concave and step @ gradient < 1e-14:  # the step's squared length, in standard errors
            return parameters + step, observed
        for _ in range(_MOST_HALVINGS):
            # Near the top, a real gain is smaller than the sum's rounding error.
            if (reached := _log_likelihood(table, parameters + step)) >= height - 1e-12 * table.sum():
                break
            step /= 2
        else:
            return None
        parameters, height = parameters + step, reached
    return None


def _smooth_curve(a: float, b: float) -> SmoothCurve:
    """Points at even steps through each class's distribution, so that neither axis has a long straight piece."""
    steps = np.linspace(-3.5, 3.5, 57)
    z = np.concatenate(([-np.inf], np.union1d(steps, (steps - a) / b), [np.inf]))
    return SmoothCurve(_cdfs(z), _cdfs(a + b * z))


def fit_binormal(curve: Curve, confidence: float = 0.95) -> Binormal | None:
    """The fitted curve. None for degenerate data, and for data so far from binormal that the fit cannot settle."""
    table = categories(curve)
    # Grouping many categories can leave degenerate ones where the scores themselves were not.
    found = _maximum(table, _first_guess(table, curve.auc)) if _interleave(*map(np.flatnonzero, table)) else None
    if found is None:
        return None
    parameters, information = found
    a, b = parameters[:2].tolist()
    # The area is Φ(d). Its interval is made for d, by the delta method, so that it stays within 0..1.
    d, slopes = a / math.hypot(1, b), np.zeros(len(parameters))
    slopes[:2] = np.array([1, -a * b / (1 + b * b)]) / math.hypot(1, b)
    se_of_d = math.sqrt(slopes @ np.linalg.solve(information, slopes))
    margin, smooth = critical_z(confidence) * se_of_d, _smooth_curve(a, b)
    gaps = smooth.tpr - smooth.fpr
    return Binormal(
        a=a,
        b=b,
        area=_cdf(d),
        se=NormalDist().pdf(d) * se_of_d,
        low=_cdf(d - margin),
        high=_cdf(d + margin),
        categories=table.shape[1],
        crossing=_cdf(a / (1 - b)) if min(gaps.max(), -gaps.min()) >= VISIBLE_GAP else None,
        curve=smooth,
    )
