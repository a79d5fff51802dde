"""KS, gains, lift and deciles; and who is approved at the threshold."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...analysis import Analysis
from ...charts import INK, MUTED, NEGATIVE, POSITIVE, Axis, Chart, Series, Written
from ...formats import count, number, percent, significant, two_places
from ...i18n import _, later
from ...presentation.linked import current_point
from ...presentation.measures import Measure, measures
from ...presentation.rules import rule, score_text, settings, short_cutoffs, signed, use
from ...presentation.table import Column, Table
from ...presentation.words import Cite
from ...stats.gains import Approval, Band, GainsCurve, LargestGap, approval, bands, gains_curve, largest_gap
from ...stats.intervals import critical_z
from ..panel import Panel


@dataclass(frozen=True)
class Gains:
    """Where KS occurs, the decile table, and the gains and lift curves."""

    ks: LargestGap
    event_rate: float
    deciles: tuple[Band, ...]
    curve: GainsCurve


def compute(analysis: Analysis) -> Gains:
    curve = analysis.curve
    return Gains(largest_gap(curve), curve.prevalence, bands(curve), gains_curve(curve))


def charts(result: Gains, analysis: Analysis) -> list[Chart]:
    marker, drawn, ks = analysis.marker, result.curve, result.ks
    cutoffs = short_cutoffs(marker, np.append(np.nan, drawn.thresholds))
    share, capture, alarms = (np.append(0, rates) for rates in (drawn.share, drawn.capture, drawn.false_positive_rate))
    lift, clicks = np.append(np.nan, drawn.lift), settings(cutoffs)
    hover = {
        _("Cut-off"): Written(partial(signed, marker), cutoffs),
        _("Share of cases"): Written(percent, share.tolist()),
        _("Captured"): Written(percent, capture.tolist()),
        _("Lift"): Written(significant, lift.tolist()),
    }
    positives, negatives = (
        _("Positive: “%(name)s”", name=marker.positive_name),
        _("Negative: “%(name)s”", name=marker.negative_name),
    )
    gains = [
        Series("line", [0, 1], [0, 1], _("Guessing"), MUTED, "dash", size=1),
        Series("line", [0, result.event_rate, 1], [0, 1, 1], _("Perfect"), MUTED, "dot", size=1),
        Series("line", share, capture, positives, POSITIVE, size=2.5, hover=hover, click_values=clicks),
        Series("line", share, alarms, negatives, NEGATIVE, "longdash"),
        Series("line", [ks.share] * 2, [ks.fpr, ks.tpr], _("KS"), INK, size=1.5),
        current_point(analysis, "called", "tpr"),
    ]
    lifts = [
        Series("line", [0, 1], [1, 1], _("Guessing"), MUTED, "dash", size=1),
        # Within the first run of tied scores, any share has that run's lift.
        Series("line", share, np.append(lift[1], drawn.lift), size=2.5, hover=hover, click_values=clicks),
        current_point(analysis, "called", "lift"),
    ]
    ranked = Axis(_("Share of cases, riskiest first"), percent=True)
    first = result.deciles[0]
    values = {
        "share": percent(first.cumulative_share),
        "capture": percent(first.capture),
        "lift": significant(first.lift),
    }
    return [
        Chart(
            "gains",
            _("Cumulative gains"),
            _("The riskiest %(share)s of cases hold %(capture)s of the positives. The table lists the rest.", **values),
            ranked,
            Axis(_("Share of the class captured"), percent=True),
            gains,
            "square",
        ),
        Chart(
            "lift",
            _("Cumulative lift"),
            _("The riskiest %(share)s of cases have a lift of %(lift)s. The table lists the rest.", **values),
            ranked,
            Axis(_("Times the overall event rate"), 0, 1.05 * float(drawn.lift.max())),
            lifts,
            "square",
        ),
    ]


def _decile_table(result: Gains, analysis: Analysis) -> Table:
    marker, rows = analysis.marker, result.deciles
    ends = [row.last for row in rows]
    cutoffs = [signed(marker, cutoff) for cutoff in short_cutoffs(marker, ends)]
    columns = [
        Column(_("Band"), range(1, len(rows) + 1), count),
        Column(_("Cut-off"), ends, texts=cutoffs),
        Column(_("Cases"), [row.cases for row in rows], count),
        Column(_("Events"), [row.positives for row in rows], count),
        Column(_("Event rate"), [row.event_rate for row in rows], percent),
        Column(_("Lift"), [row.lift for row in rows], two_places),
        Column(_("Cumulative share"), [row.cumulative_share for row in rows], percent),
        Column(_("Captured"), [row.capture for row in rows], percent),
        Column(_("Cumulative lift"), [row.cumulative_lift for row in rows], two_places),
    ]
    if marker.grades:
        spans = [" – ".join(score_text(marker, end) for end in dict.fromkeys((row.first, row.last))) for row in rows]
        columns[1] = Column(_("Grade"), spans)
    title = _("Deciles, riskiest first") if len(rows) == 10 and not marker.grades else _("Bands, riskiest first")
    return Table("gains", title, columns, [use(marker, end) for end in ends])


def tables(result: Gains, analysis: Analysis) -> list[Table]:
    ks, marker = result.ks, analysis.marker
    rows = [
        Measure(_("KS"), ks.value, number, _("The widest gap between the two classes’ captured shares.")),
        Measure(
            _("KS occurs at"),
            ks.threshold,
            lambda threshold: rule(marker, threshold),
            _("That cut-off takes the riskiest %(share)s of cases.", share=percent(ks.share)),
        ),
        Measure(
            _("Accuracy ratio"),
            2 * analysis.curve.auc - 1,
            number,
            _("The Gini: gains over guessing, as a share of perfect."),
        ),
        Measure(_("Event rate"), result.event_rate, percent, _("The share of all cases that are positive, or “bad”.")),
    ]
    return [_decile_table(result, analysis), measures("ks", _("Separation"), rows)]


def compute_approval(analysis: Analysis) -> Approval:
    return approval(analysis.matrix, critical_z(analysis.options.confidence))


def approval_tables(result: Approval, analysis: Analysis) -> list[Table]:
    bad_rate = _("Among the approved. Among all cases it is %(rate)s.", rate=percent(analysis.curve.prevalence))
    rows = [
        Measure(_("Approved"), result.approved_share, percent, _("The share of cases called negative.")),
        Measure(_("Bad rate"), result.bad_rate, percent, bad_rate),
        Measure(_("Captured"), result.capture, percent, _("The share of all bad cases that are declined.")),
        Measure(_("Lift"), result.lift, two_places, _("The declined cases’ bad rate over that of all cases.")),
    ]
    return [measures("approval", _("Declining when %(rule)s", rule=rule(analysis.marker, analysis.threshold)), rows)]


def methods(result: Gains, analysis: Analysis, cite: Cite) -> Iterator[str]:
    yield _("Gains and lift were calculated in bands of scores that kept ties together.")


PANEL = Panel("gains", later("Gains and lift"), compute, charts=charts, tables=tables, methods=methods)
APPROVAL = Panel(
    "approval",
    later("Approval at the threshold"),
    compute_approval,
    reads=("threshold", "confidence", "prevalence"),  # only to say that it does not apply
    tables=approval_tables,
    # Its words are a lender's, which would be out of place in a clinical report.
    reported=lambda analysis: analysis.options.credit_terms or bool(analysis.marker.grades),
)
