"""Changed scores and made-up samples, for seeing what does and does not move an AUC."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from .arrays import Bools, Floats
from .curve import Curve, Tally

SIMULATED_PLACES = 3


def rescored(curve: Curve, change: Callable[[Floats], Floats]) -> Curve:
    """The same cases, with `change` applied to their scores in the user's units."""

    def tally(old: Tally) -> Tally:
        with np.errstate(over="ignore", divide="ignore"):
            return Tally.of(curve.orient(change(curve.orient(old.scores))), old.counts)

    return Curve(tally(curve.positives), tally(curve.negatives), curve.direction)


def rounded(scores: Floats, step: float) -> Floats:
    """To the nearest multiple of `step`, halves up as at school: 0.7 is 3.4999… steps of 0.2, yet goes to 0.8."""
    multiples: Floats = np.floor(scores / step + 0.5 + 1e-9)
    return multiples * step if step >= 1 else multiples / round(1 / step)


def binormal_auc(separation: float, spread: float) -> float:
    """The true AUC of N(separation, spread²) against N(0, 1)."""
    return NormalDist().cdf(separation / math.hypot(1, spread))


def binormal_sample(separation: float, spread: float, size: int, draw: int) -> tuple[Bools, Floats]:
    """`size` positives, then as many negatives. One `draw` always has the same luck, so sliders move it smoothly."""
    luck = np.random.default_rng(draw).standard_normal((size, 2))
    scores = np.concatenate((separation + spread * luck[:, 0], luck[:, 1]))
    return np.arange(2 * size) < size, scores.round(SIMULATED_PLACES)
