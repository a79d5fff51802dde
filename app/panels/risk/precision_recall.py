"""The precision–recall curve, in the sample or at the user's prevalence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...analysis import Analysis
from ...analysis.design import EVERY_DESIGN
from ...charts import MUTED, Axis, Chart, Series, Written
from ...formats import exact, number, percent
from ...i18n import _, later
from ...presentation.linked import current_point
from ...presentation.measures import Measure, measures
from ...presentation.rules import settings, short_cutoffs, signed
from ...presentation.table import Column, Table
from ...presentation.words import Cite
from ...stats.intervals import Estimate, Interval
from ...stats.precision_recall import PrecisionRecall, average_precision_interval, precision_recall
from ...stats.summary import average_precision
from ..panel import Panel


@dataclass(frozen=True)
class Reweighted(PrecisionRecall):
    """The precision–recall curve at the user's prevalence, if any, beside the sample's own average precision.

    `interval` is that of the sample's, for weighted, clustered or censored data.
    """

    sample_average_precision: float
    sample_prevalence: float
    interval: Interval | None


def compute(analysis: Analysis) -> Reweighted:
    curve = analysis.curve
    found = precision_recall(curve, analysis.options.prevalence)
    confidence, sampling = analysis.options.confidence, curve.sampling
    return Reweighted(
        **vars(found),
        sample_average_precision=average_precision(curve),
        sample_prevalence=curve.prevalence,
        interval=average_precision_interval(curve, sampling, confidence) if sampling else None,
    )


def charts(result: Reweighted, analysis: Analysis) -> list[Chart]:
    marker = analysis.marker
    # The first point twice, so that its step reaches back to a recall of zero.
    thresholds, recall, precision = (np.append(v[0], v) for v in (result.thresholds, result.recall, result.precision))
    cutoffs = short_cutoffs(marker, thresholds)
    hover = {
        _("Cut-off"): Written(partial(signed, marker), cutoffs),
        _("Recall"): Written(percent, recall.tolist()),
        _("Precision"): Written(percent, precision.tolist()),
    }
    across = np.append(0, result.recall)
    series = [
        Series("step", across, precision, size=2.5, shaded=True, hover=hover, click_values=settings(cutoffs)),
        Series("line", [0, 1], [result.baseline] * 2, _("Guessing"), MUTED, "dash", size=1.5),
        current_point(analysis, "tpr", "precision"),
    ]
    description = _(
        "Precision against recall at every cut-off. Average precision is %(value)s; guessing gives %(baseline)s.",
        value=number(result.average_precision),
        baseline=number(result.baseline),
    )
    axes = Axis(_("Recall (sensitivity)")), Axis(_("Precision (PPV)"))
    return [Chart("precision_recall", _("Precision–recall curve"), description, *axes, series, "square")]


def tables(result: Reweighted, analysis: Analysis) -> list[Table]:
    """The table of points has every one, and not just those that are drawn."""
    whole = precision_recall(analysis.curve, analysis.options.prevalence, steps=None)
    points = [
        Column(_("Cut-off"), whole.thresholds, exact),
        Column(_("Recall"), whole.recall),
        Column(_("Precision"), whole.precision),
    ]
    value = Estimate(result.average_precision)
    if result.interval and not analysis.options.prevalence:
        value = Estimate(value.value, result.interval.low, result.interval.high)
    rows = [
        Measure(_("Average precision"), value, number, _("The area under the steps; 1 is perfect.")),
        Measure(_("Baseline"), result.baseline, number, _("What guessing would give: the prevalence.")),
        Measure(_("AUC"), analysis.curve.auc, number, _("The same at any prevalence.")),
    ]
    return [
        Table("precision_recall", _("Precision–recall curve"), points),
        measures("average_precision", _("Precision over all cut-offs"), rows),
    ]


def verdict(result: Reweighted, analysis: Analysis) -> list[str]:
    if not analysis.options.prevalence:
        return []
    sentence = _(
        "At %(prevalence)s prevalence, average precision is %(value)s. In the sample, at %(own)s, it is %(sample)s.",
        prevalence=percent(result.baseline, 2),
        value=number(result.average_precision),
        own=percent(result.sample_prevalence),
        sample=number(result.sample_average_precision),
    )
    return [sentence]


def methods(result: Reweighted, analysis: Analysis, cite: Cite) -> Iterator[str]:
    yield _("Average precision was the area under the precision–recall step curve.")
    if prevalence := analysis.options.prevalence:
        yield _(
            "Precision, costs and any net benefit were reweighted to a prevalence of %(prevalence)s.",
            prevalence=percent(prevalence, 3),
        )


PANEL = Panel(
    "precision_recall",
    later("Precision–recall"),
    compute,
    honours=EVERY_DESIGN,
    reads=("prevalence", "confidence"),
    charts=charts,
    tables=tables,
    verdict=verdict,
    methods=methods,
)
