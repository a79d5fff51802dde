"""The AUC as a student works it: one step for each distinct score, each adding a trapezoid."""

from dataclasses import dataclass
from itertools import pairwise

from .curve import Curve


@dataclass(frozen=True)
class WalkStep:
    """The cases at one score, and the running totals once they are called positive."""

    threshold: float
    positives: int
    negatives: int
    tp: int
    fp: int
    tpr: float
    fpr: float
    width: float
    mean_height: float
    area: float
    area_so_far: float


def walk(curve: Curve, most: int) -> list[WalkStep]:
    """The first `most` steps, from the most positive score down."""
    points, p, n = curve.points, curve.positives.total, curve.negatives.total
    counts = zip(points.tp[: most + 1].tolist(), points.fp[: most + 1].tolist(), strict=True)
    steps, half_pairs = [], 0
    for threshold, ((tp_before, fp_before), (tp, fp)) in zip(points.thresholds[1:], pairwise(counts), strict=False):
        # In whole numbers, so that the last total is the AUC to the last digit.
        added = (fp - fp_before) * (tp_before + tp)
        half_pairs += added
        steps.append(
            WalkStep(
                threshold=float(threshold),
                positives=tp - tp_before,
                negatives=fp - fp_before,
                tp=tp,
                fp=fp,
                tpr=tp / p,
                fpr=fp / n,
                width=(fp - fp_before) / n,
                mean_height=(tp_before + tp) / (2 * p),
                area=added / (2 * curve.pairs),
                area_so_far=half_pairs / (2 * curve.pairs),
            )
        )
    return steps
