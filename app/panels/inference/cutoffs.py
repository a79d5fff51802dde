"""Five ways to choose a cut-off, side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

import numpy as np

from ...analysis import Analysis, MarkerView
from ...analysis.design import EVERY_DESIGN
from ...analysis.markers import goals_of
from ...charts import ACCENT, NEGATIVE, POSITIVE, Axis, Chart, Series, Written
from ...formats import count, exact, percent, significant
from ...i18n import _, later
from ...options import GOAL_OPTIONS, Options
from ...presentation.linked import score_axis
from ...presentation.rules import beyond_all, rule, settings, short_cutoffs, signed, use
from ...presentation.table import Column, Table
from ...presentation.words import YOUDEN, Cite
from ...problems import Remedy
from ...stats.curve import Matrix
from ...stats.cutoffs import Rule, mean_cost
from ...stats.intervals import Estimate
from ..panel import Panel

DRAWN_STEPS = 150


@dataclass(frozen=True)
class Outcome(Matrix):
    """The matrix and rates at one threshold. None calls no one positive."""

    threshold: float | None
    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate
    npv: Estimate


@dataclass(frozen=True)
class Choice(Outcome):
    """The cut-off that best meets one goal. `equally_good` counts the other cut-offs that do as well."""

    mean_cost: float
    equally_good: int

    @property
    def calls_everyone(self) -> bool:
        return not (self.fn or self.tn)


@dataclass(frozen=True)
class Cutoffs:
    """The best cut-off for each of the five goals."""

    youden: Choice
    topleft: Choice
    min_sensitivity: Choice
    min_specificity: Choice
    cost: Choice


def goal_names(options: Options) -> dict[Rule, str]:
    return {
        "youden": _("Best balance (Youden)"),
        "topleft": _("Closest to the corner"),
        "min_sensitivity": _("Sensitivity at least %(share)s", share=percent(options.min_sensitivity, 3)),
        "min_specificity": _("Specificity at least %(share)s", share=percent(options.min_specificity, 3)),
        "cost": _("Least cost"),
    }


def outcome(marker: MarkerView, threshold: float | None) -> Outcome:
    found = marker.rates(threshold)
    estimates = found.sensitivity, found.specificity, found.ppv, found.npv
    return Outcome(found.tp, found.fp, found.fn, found.tn, threshold, *estimates)


def choice(analysis: Analysis, goal: Rule) -> Choice:
    curve, goals = analysis.curve, goals_of(analysis.options)
    best = analysis.marker.cutoff(goal)
    cost = mean_cost(curve, goals, np.array([best.matrix.tp]), np.array([best.matrix.fp]))
    found = outcome(analysis.marker, best.threshold)
    return Choice(**vars(found), mean_cost=float(cost[0]), equally_good=best.equally_good)


def compute(analysis: Analysis) -> Cutoffs:
    return Cutoffs(**{goal: choice(analysis, goal) for goal in get_args(Rule)})


def use_button(marker: MarkerView, threshold: float | None) -> Remedy | None:
    if threshold is not None:
        return use(marker, threshold)
    return Remedy(later("Use"), {"threshold": beyond}) if (beyond := beyond_all(marker)) else None


def follow_button(goal: Rule) -> Remedy:
    """The button that makes the threshold follow a goal, in place of any number."""
    return Remedy(later("Use"), {"cutoff_rule": goal, "threshold": ""})


def predictive_titles(options: Options) -> tuple[str, str]:
    """The headings of the PPV and the NPV, which name the prevalence where it is not the sample's."""
    if not options.prevalence:
        return _("PPV"), _("NPV")
    share = percent(options.prevalence, 3)
    return _("PPV at %(prevalence)s prevalence", prevalence=share), _(
        "NPV at %(prevalence)s prevalence", prevalence=share
    )


def outcome_columns(outcomes: list[Outcome], analysis: Analysis) -> list[Column]:
    def column(name: str) -> list[object]:
        return [getattr(each, name) for each in outcomes]

    ppv, npv = predictive_titles(analysis.options)
    counts = {"tp": _("TP"), "fn": _("FN"), "fp": _("FP"), "tn": _("TN")}
    shares = {"sensitivity": _("Sensitivity"), "specificity": _("Specificity"), "ppv": ppv, "npv": npv}
    return [
        Column(_("Cut-off"), column("threshold"), texts=[rule(analysis.marker, each.threshold) for each in outcomes]),
        *(Column(title, column(name), count) for name, title in counts.items()),
        *(Column(title, column(name), percent) for name, title in shares.items()),
    ]


def tables(result: Cutoffs, analysis: Analysis) -> list[Table]:
    names = goal_names(analysis.options)
    choices = [getattr(result, goal) for goal in names]
    columns = [
        Column(_("Goal"), list(names.values())),
        *outcome_columns(choices, analysis),
        Column(_("Mean cost of a case"), [each.mean_cost for each in choices], significant),
    ]
    can_call_no_one = bool(beyond_all(analysis.marker))
    actions = [
        follow_button(goal) if each.threshold is not None or can_call_no_one else None
        for goal, each in zip(names, choices, strict=True)
    ]
    return [Table("cutoffs", _("Cut-offs"), columns, actions)]


def charts(result: Cutoffs, analysis: Analysis) -> list[Chart]:
    marker, curve, axis = analysis.marker, analysis.curve, score_axis(analysis.marker)
    points = curve.thinned(DRAWN_STEPS)
    # From calling everyone positive to calling no one: each value holds up to its own threshold.
    order = np.append(len(points) - 1, np.arange(len(points))[::-1])
    thresholds, tp, fp = points.thresholds[order], points.tp[order], points.fp[order]
    x = thresholds.clip(axis.low, axis.high)
    x[[0, -1]] = axis.drawn_range[:: int(curve.sign)]
    cutoffs = short_cutoffs(marker, thresholds)
    texts, clicks = [signed(marker, cutoff) for cutoff in cutoffs], settings(cutoffs)

    found, cleared = points.tpr[order], 1 - points.fpr[order]
    hover: dict[str, Iterable[str]] = {
        _("Cut-off"): texts,
        _("Sensitivity"): Written(percent, found.tolist()),
        _("Specificity"): Written(percent, cleared.tolist()),
    }
    rate_lines = [
        Series("step", x, found, _("Sensitivity"), POSITIVE, hover=hover, click_values=clicks),
        Series("step", x, cleared, _("Specificity"), NEGATIVE, "dash", hover=hover, click_values=clicks),
    ]
    costs, cheapest = mean_cost(curve, goals_of(analysis.options), tp, fp), result.cost
    hover = {_("Cut-off"): texts, _("Mean cost of a case"): Written(significant, costs.tolist())}
    place = x[-1] if cheapest.threshold is None else np.clip(cheapest.threshold, axis.low, axis.high)
    cost_lines = [
        Series("step", x, costs, _("Cost"), ACCENT, hover=hover, click_values=clicks),
        Series("dots", [place], [cheapest.mean_cost], _("Least cost"), POSITIVE, size=12, symbol="diamond-open"),
    ]
    return [
        Chart(
            "rates-by-threshold",
            _("Sensitivity and specificity by threshold"),
            _("As the threshold moves, one rises and the other falls. The ROC table lists the values."),
            axis,
            Axis(_("Share of the class"), percent=True),
            rate_lines,
            threshold=analysis.threshold,
        ),
        Chart(
            "cost-by-threshold",
            _("Cost by threshold"),
            _(
                "The cost of errors at each threshold. The cheapest rule is: %(rule)s.",
                rule=rule(marker, cheapest.threshold),
            ),
            axis,
            Axis(_("Mean cost of a case"), 0, float(costs.max())),
            cost_lines,
            threshold=analysis.threshold,
        ),
    ]


def methods(result: Cutoffs, analysis: Analysis, cite: Cite) -> Iterator[str]:
    if analysis.scope.is_unseen:
        yield _(
            "Cut-offs for five goals, among them Youden’s J (%(source)s), were chosen in the training group. For the "
            "least cost, a missed positive cost %(missed)s and a false alarm %(alarm)s.",
            source=cite(YOUDEN),
            missed=exact(analysis.options.cost_fn),
            alarm=exact(analysis.options.cost_fp),
        )
        return
    yield _(
        "Cut-offs for five goals, among them Youden’s J (%(source)s), were chosen among the observed scores; their "
        "intervals ignore that choice. For the least cost, a missed positive cost %(missed)s and a false alarm "
        "%(alarm)s.",
        source=cite(YOUDEN),
        missed=exact(analysis.options.cost_fn),
        alarm=exact(analysis.options.cost_fp),
    )


PANEL = Panel(
    "cutoffs",
    later("Choose a cut-off"),
    compute,
    honours=EVERY_DESIGN,
    reads=(*GOAL_OPTIONS, "confidence"),
    charts=charts,
    tables=tables,
    methods=methods,
)
