"""Net benefit: its curves over every threshold, and its value at the current one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...analysis import Analysis
from ...analysis.design import EVERY_DESIGN
from ...charts import INK, MUTED, Axis, Chart, Series, Written, distinct_line
from ...formats import Format, count, number, small_number, small_percent
from ...i18n import _, later
from ...presentation.measures import Measure, measures
from ...presentation.rules import marker_name, settings, threshold_rule
from ...presentation.table import Column, Table
from ...presentation.words import Answer, Cite, Question, Work
from ...stats.arrays import Floats
from ...stats.decision import advantages, benefit, threshold_grid
from ...stats.intervals import Interval
from ..panel import Panel
from .risks import label, risk_markers

VICKERS_ELKIN = Work(
    "Vickers & Elkin 2006",
    "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. Med Decis Making"
    " 2006;26:565–574.",
    "10.1177/0272989X06295361",
)
MOST_HOVERED = 6
# Nobody acts on a threshold many times the prevalence, and the chart would give it most of its width.
TIMES_PREVALENCE = 10
MOST_OTHER_ADVANTAGES = 3


@dataclass(frozen=True)
class MarkerBenefit:
    """One marker's net benefit, and the interventions that it avoids, at each threshold."""

    name: str
    net_benefit: Floats
    avoided_per_100: Floats


@dataclass(frozen=True)
class DecisionCurves:
    """The net benefit of each marker and of treating all, over a grid of thresholds.

    `advantage` is the widest range of thresholds, on the grid or beyond it, where the marker in view beats treating all
    and treating none. `other_advantages` are the next widest, in rising order, without slivers.
    """

    prevalence: float
    thresholds: Floats
    treat_all: Floats
    markers: tuple[MarkerBenefit, ...]
    advantage: Interval | None
    other_advantages: tuple[Interval, ...]


@dataclass(frozen=True)
class Decision:
    """The net benefit at the threshold. It is None where the threshold is below 0, or is 1 or more."""

    threshold: float
    net_benefit: float | None
    treat_all: float | None
    avoided_per_100: float | None


def _is_available(analysis: Analysis) -> bool:
    return analysis.marker.is_probability


def compute_curves(analysis: Analysis) -> DecisionCurves:
    """All markers are taken at one prevalence, so that they share a treat-all line whichever rows they lack."""
    analysis.marker.require_probabilities()
    markers, prevalence = risk_markers(analysis), analysis.prevalence
    highest = max(marker.curve.score_range[1] for marker in markers)
    thresholds = threshold_grid(max(prevalence, min(highest, TIMES_PREVALENCE * prevalence)))
    found = {marker.name: benefit(marker.curve, thresholds, prevalence) for marker in markers}
    ranges = advantages(analysis.curve, prevalence)
    # Near either end of a range, single cases open and close slivers that mean nothing.
    sliver = min(prevalence, 1 - prevalence) / 4
    others = [each for each in ranges[1 : 1 + MOST_OTHER_ADVANTAGES] if each.high - each.low > sliver]
    return DecisionCurves(
        prevalence=prevalence,
        thresholds=thresholds,
        treat_all=found[analysis.marker.name].treat_all,
        markers=tuple(MarkerBenefit(name, each.net_benefit, each.avoided_per_100) for name, each in found.items()),
        advantage=ranges[0] if ranges else None,
        other_advantages=tuple(sorted(others, key=lambda each: each.low)),
    )


def _lines(
    analysis: Analysis, thresholds: Floats, title: str, heights: Sequence[Floats], style: Format
) -> list[Series]:
    markers, lines = risk_markers(analysis), []
    for index, (marker, values) in enumerate(zip(markers, heights, strict=True)):
        hover = {}
        if marker.in_view or len(markers) <= MOST_HOVERED:
            hover = {
                _("Threshold"): Written(small_percent, thresholds.tolist()),
                title: Written(style, values.tolist()),
            }
        size, clicks = 2.5 if marker.in_view else 1.5, settings(thresholds.tolist()) if hover else ()
        color, dash = distinct_line(index)
        lines.append(
            Series("line", thresholds, values, label(marker), color, dash, size, hover=hover, click_values=clicks)
        )
    return lines


def _chart_end(result: DecisionCurves) -> float:
    return float(result.thresholds[0] + result.thresholds[-1])


def charts(result: DecisionCurves, analysis: Analysis) -> list[Chart]:
    thresholds, prevalence = result.thresholds, result.prevalence
    across = Axis(_("Threshold probability"), 0, _chart_end(result), percent=True)
    gained, avoided = _("Net benefit"), _("Interventions avoided per 100")
    benefits = [
        Series(
            "line", np.append(0, thresholds), np.append(prevalence, result.treat_all), _("Treat all"), MUTED, size=1.5
        ),
        Series("line", [0, across.high], [0, 0], _("Treat none"), INK, "dot", size=1.5),
        *_lines(analysis, thresholds, gained, [each.net_benefit for each in result.markers], small_number),
    ]
    savings = _lines(analysis, thresholds, avoided, [each.avoided_per_100 for each in result.markers], _one_place)
    return [
        Chart(
            "decision_curve",
            _("Decision curve"),
            _("Net benefit at each threshold probability, beside treating all and treating none. Higher is better."),
            across,
            Axis(gained, -prevalence / 8, prevalence),
            benefits,
            threshold=analysis.threshold,
        ),
        Chart(
            "interventions_avoided",
            _("Compared with treating all"),
            _("Needless interventions avoided per 100 cases at each threshold probability, net of missed positives."),
            across,
            Axis(avoided, -12.5, 100),
            savings,
            threshold=analysis.threshold,
        ),
    ]


def curve_tables(result: DecisionCurves, analysis: Analysis) -> list[Table]:
    columns = [
        Column(_("Threshold probability"), result.thresholds, small_number),
        Column(_("Treat all"), result.treat_all, small_number),
    ]
    for marker, own in zip(risk_markers(analysis), result.markers, strict=True):
        columns.append(Column(_("Net benefit: %(name)s", name=label(marker)), own.net_benefit, small_number))
        columns.append(Column(_("Avoided per 100: %(name)s", name=label(marker)), own.avoided_per_100, _one_place))
    return [Table("decision_curve", _("Decision curve"), columns)]


def _ends(thresholds: Interval) -> dict[str, str]:
    return {"low": small_percent(thresholds.low), "high": small_percent(thresholds.high)}


def curve_verdict(result: DecisionCurves, analysis: Analysis) -> list[str]:
    name = marker_name(analysis.marker)
    if result.advantage is None:
        return [_("At no threshold does acting on “%(name)s” beat both treating all and treating none.", name=name)]
    ranges = sorted((result.advantage, *result.other_advantages), key=lambda each: each.low)
    sentences = [
        _(
            "Acting on “%(name)s” beats both treating all and treating none at thresholds from %(low)s to %(high)s.",
            name=name,
            **_ends(ranges[0]),
        ),
        *(_("It does so again from %(low)s to %(high)s.", **_ends(each)) for each in ranges[1:]),
    ]
    if ranges[-1].high > (end := _chart_end(result)):
        sentences.append(_("The chart stops at %(end)s.", end=small_percent(end)))
    return sentences


def curve_methods(result: DecisionCurves, analysis: Analysis, cite: Cite) -> Iterator[str]:
    yield _("Net benefit came from decision curve analysis (%(source)s).", source=cite(VICKERS_ELKIN))


def _one_place(value: float | None) -> str:
    return number(value, 1)


def compute(analysis: Analysis) -> Decision:
    analysis.marker.require_probabilities()
    found = benefit(analysis.curve, np.array([analysis.threshold]), analysis.options.prevalence)
    values = (found.net_benefit, found.treat_all, found.avoided_per_100)
    return Decision(analysis.threshold, *(None if np.isnan(value[0]) else float(value[0]) for value in values))


def tables(result: Decision, analysis: Analysis) -> list[Table]:
    rows = [
        Measure(_("Threshold probability"), result.threshold, small_percent, _("The risk at which you would act.")),
        Measure(
            _("Net benefit"),
            result.net_benefit,
            small_number,
            _("Positives found per case, less the cost of false alarms."),
        ),
        Measure(
            _("Treat all"),
            result.treat_all,
            small_number,
            _("The net benefit of acting on everyone. On no one, it is 0."),
        ),
        Measure(
            _("Avoided per 100"),
            result.avoided_per_100,
            _one_place,
            _("Interventions saved over treating all, net of missed positives."),
        ),
    ]
    return [measures("decision", _("Acting on “%(name)s”", name=label(analysis.marker)), rows)]


def errors_to_reduce(analysis: Analysis) -> list[Answer]:
    sentence = _(
        "The errors to reduce at %(rule)s are the missed positives (%(fn)s) and the false alarms (%(fp)s).",
        rule=threshold_rule(analysis),
        fn=count(analysis.matrix.fn),
        fp=count(analysis.matrix.fp),
    )
    return [(Question.DECISIONS, sentence)]


def answers(result: Decision, analysis: Analysis) -> list[Answer]:
    if result.net_benefit is None:
        return errors_to_reduce(analysis)
    sentence = _(
        "Acting at %(rule)s has a net benefit of %(benefit)s, against %(all)s for treating all and 0 for treating "
        "none.",
        rule=threshold_rule(analysis),
        benefit=small_number(result.net_benefit),
        all=small_number(result.treat_all),
    )
    return [(Question.DECISIONS, sentence)]


CURVES = Panel(
    "decision_curve",
    later("Is the model worth using?"),
    compute_curves,
    honours=EVERY_DESIGN,
    reads=("prevalence",),
    available=_is_available,
    charts=charts,
    tables=curve_tables,
    verdict=curve_verdict,
    methods=curve_methods,
)
PANEL = Panel(
    "decision",
    later("Net benefit at the threshold"),
    compute,
    honours=EVERY_DESIGN,
    reads=("threshold", "prevalence"),
    available=_is_available,
    tables=tables,
    answers=answers,
    answers_without_result=errors_to_reduce,
)
