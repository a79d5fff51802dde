"""One curve for each group of cases."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .arrays import Bools, Floats, Ints
from .curve import Curve, Direction


@dataclass(frozen=True)
class Subgroup:
    positives: int
    negatives: int
    curve: Curve | None  # None where a class is absent


def subgroups(
    codes: NDArray[np.int32], groups: int, is_positive: Bools, scores: Floats, counts: Ints | None, direction: Direction
) -> list[Subgroup]:
    """A subgroup for each code from 0 to `groups` − 1. Rows with a negative code are in none."""
    codes = codes.astype(np.min_scalar_type(-groups - 1))  # narrow integers sort by radix, in linear time
    order = codes.argsort(kind="stable")
    found = []
    for start, end in pairwise(codes[order].searchsorted(np.arange(groups + 1))):
        rows = order[start:end]
        labels, weights = is_positive[rows], None if counts is None else counts[rows]
        positives, negatives = (int((own if weights is None else weights[own]).sum()) for own in (labels, ~labels))
        curve = Curve.of(labels, scores[rows], weights, direction) if positives and negatives else None
        found.append(Subgroup(positives, negatives, curve))
    return found
