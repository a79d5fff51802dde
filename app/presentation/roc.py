"""What every ROC chart is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..analysis import MarkerView
from ..charts import MUTED, Axis, Chart, Series, Written
from ..formats import interval, number, percent
from ..i18n import _
from ..stats.arrays import Floats
from ..stats.curve import Curve
from ..stats.intervals import Estimate
from .rules import settings, short_cutoffs, signed


@dataclass(frozen=True)
class DrawnCurve:
    """An ROC curve's points, thinned for drawing where they are many. The panel `points` has them all."""

    thresholds: Floats
    fpr: Floats
    tpr: Floats


def drawn_curve(curve: Curve, steps: int = 400) -> DrawnCurve:
    points = curve.thinned(steps)
    return DrawnCurve(points.thresholds, points.fpr, points.tpr)


def roc_line(marker: MarkerView, points: DrawnCurve, name: str = "") -> Series:
    """A marker's curve: hovering gives the cut-off and its rates, and a click makes it the threshold."""
    cutoffs = short_cutoffs(marker, points.thresholds)
    hover = {
        _("Cut-off"): Written(partial(signed, marker), cutoffs),
        _("Sensitivity"): Written(percent, points.tpr.tolist()),
        _("Specificity"): Written(percent, (1 - points.fpr).tolist()),
    }
    return Series("line", points.fpr, points.tpr, name, size=2.5, hover=hover, click_values=settings(cutoffs))


def roc_chart(
    name: str, title: str, description: str, series: Sequence[Series], *, titled_by_user: bool = False
) -> Chart:
    """The square frame, with the diagonal, that every ROC chart shares."""
    chance = Series("line", [0, 1], [0, 1], color=MUTED, dash="dash", size=1)
    axes = Axis(_("1 − specificity")), Axis(_("Sensitivity"))
    return Chart(name, title, description, *axes, [chance, *series], "square", titled_by_user=titled_by_user)


def auc_legend(name: str, auc: Estimate, confidence: float, *, apparent: bool = False) -> str:
    """A curve's entry in a saved figure's legend, which may break the line after the name."""
    values = {"auc": number(auc.value), "level": percent(confidence, 4), "interval": interval(auc)}
    if apparent:
        return name + "\n" + _("Apparent AUC %(auc)s (%(level)s CI %(interval)s)", **values)
    return name + "\n" + _("AUC %(auc)s (%(level)s CI %(interval)s)", **values)
