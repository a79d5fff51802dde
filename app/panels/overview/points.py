"""The ROC table: every point, a page at a time."""

import math
from dataclasses import dataclass

from ...analysis import Analysis
from ...analysis.design import EVERY_DESIGN
from ...formats import count, exact, fixed
from ...i18n import _, later
from ...presentation.rules import short_cutoffs, signed
from ...presentation.table import Column, Table
from ...stats.curve import Curve
from ..panel import Panel


@dataclass(frozen=True)
class Point:
    """One row of the ROC table. `threshold` is None at the origin, where no one is called positive."""

    threshold: float | None
    tp: float
    fp: float
    tpr: float
    fpr: float
    j: float
    current: bool
    best: bool


@dataclass(frozen=True)
class PointsPage:
    """One page of the ROC table, which has `total` points in all."""

    total: int
    page: int
    pages: int
    best_page: int
    rows: tuple[Point, ...]


def compute(analysis: Analysis) -> PointsPage:
    curve, options = analysis.curve, analysis.options
    points, size = curve.points, options.page_size
    positives, negatives = curve.positives.total, curve.negatives.total
    current, best = curve.point_at(analysis.threshold), curve.point_at(analysis.marker.youden.threshold)
    pages = math.ceil(len(points) / size)
    page = current // size + 1 if options.page == "current" else min(options.page, pages)

    def scaled_j(index: int) -> float:
        j: float = points.tp.item(index) * negatives - points.fp.item(index) * positives
        return j

    pairs, best_j = curve.pairs, scaled_j(best)
    slack = curve.slack * pairs

    def point(index: int) -> Point:
        tp, fp, j = points.tp.item(index), points.fp.item(index), scaled_j(index)
        threshold = float(points.thresholds[index]) if index else None
        is_best = index > 0 and abs(j - best_j) <= slack
        return Point(threshold, tp, fp, tp / positives, fp / negatives, j / pairs, index == current, is_best)

    rows = tuple(map(point, range((page - 1) * size, min(page * size, len(points)))))
    return PointsPage(len(points), page, pages, best // size + 1, rows)


def cells(row: Point, curve: Curve) -> list[str]:
    """A row's numbers as the page shows them. In the template, these calls would slow every move of the threshold."""
    counts = row.tp, row.fp, curve.positives.total - row.tp, curve.negatives.total - row.fp
    return [*map(fixed, (row.tpr, 1 - row.fpr, row.fpr, row.j)), *map(count, counts)]


def tables(result: PointsPage, analysis: Analysis) -> list[Table]:
    """The whole ROC table, and not just the page that is shown."""
    marker, curve = analysis.marker, analysis.curve
    points, positives, negatives = curve.points, curve.positives.total, curve.negatives.total
    counts = [
        Column(_("TP"), points.tp, count),
        Column(_("FP"), points.fp, count),
        Column(_("FN"), positives - points.tp, count),
        Column(_("TN"), negatives - points.fp, count),
    ]
    rates = [
        Column(_("Sensitivity"), points.tpr, fixed),
        Column(_("Specificity"), (negatives - points.fp) / negatives, fixed),
        Column(_("1 − specificity"), points.fpr, fixed),
    ]

    def page_layout() -> list[Column]:
        cutoffs = [signed(marker, cutoff) for cutoff in short_cutoffs(marker, points.thresholds)]
        return [Column(_("Cut-off"), cutoffs), *rates, Column(_("J"), points.tpr - points.fpr, fixed), *counts]

    cutoff = _("Positive if score ≥") if curve.direction == "higher" else _("Positive if score ≤")
    scores = [Column(cutoff, points.thresholds, exact)]
    if grades := marker.grades:
        scores.append(Column(_("Grade"), ["", *(grades[int(score) - 1] for score in points.thresholds[1:])]))
    return [Table("points", _("ROC table"), [*scores, *counts, *rates], page_layout=page_layout)]


PANEL = Panel(
    "points", later("ROC table"), compute, honours=EVERY_DESIGN, reads=("threshold", "page", "page_size"), tables=tables
)
