"""What comparing markers and comparing subgroups share: a table of AUCs, one of tests, and the overlaid curves."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...charts import Series, Written, distinct_line
from ...formats import bare_p, count, fixed, number, percent, two_places
from ...i18n import _
from ...presentation.roc import auc_legend
from ...presentation.table import Column, Table
from ...stats.auc_intervals import Method
from ...stats.comparison import Difference
from ...stats.curve import Curve
from ...stats.intervals import Estimate
from ...stats.summary import Summary

MOST_PAIRS_SHOWN = 190  # every pair of twenty
MOST_LETTERS_SHOWN = 20_000  # in their names, so long names make a shorter table
DRAWN_STEPS = 600  # shared among the curves of one chart
LONGEST_HOVER_NAME = 40


@dataclass(frozen=True)
class NamedAuc:
    """The AUC of one marker or subgroup, with its interval and its numbers of cases."""

    name: str
    n: int
    positives: int
    negatives: int
    auc: float
    low: float
    high: float
    method: Method


def named_auc(name: str, curve: Curve, summary: Summary) -> NamedAuc:
    ci = summary.ci
    return NamedAuc(name, curve.cases, *curve.class_sizes, summary.auc, ci.low, ci.high, ci.method)


def _hover_name(name: str) -> str:
    """Cuts the middle out of a long name, since a hover label cannot wrap. The legend has all of it."""
    half = LONGEST_HOVER_NAME // 2
    return name if len(name) <= LONGEST_HOVER_NAME else f"{name[:half]}…{name[-half:]}"


def auc_columns(title: str, rows: Sequence[NamedAuc], confidence: float) -> list[Column]:
    aucs = [Estimate(row.auc, row.low, row.high) for row in rows]
    return [
        Column(title, [row.name for row in rows]),
        Column(_("AUC (%(level)s CI)", level=percent(confidence, 3)), aucs, fixed),
        Column(_("Positives"), [row.positives for row in rows], count),
        Column(_("Negatives"), [row.negatives for row in rows], count),
    ]


def pairs_table(name: str, title: str, pairs: Sequence[Difference], confidence: float) -> Table:
    differences = [Estimate(pair.difference, pair.low, pair.high) for pair in pairs]
    columns = [
        Column("A", [pair.a for pair in pairs]),
        Column("B", [pair.b for pair in pairs]),
        Column(_("AUC of A − AUC of B (%(level)s CI)", level=percent(confidence, 3)), differences, fixed),
        Column("p", [pair.p for pair in pairs], bare_p),
        Column(_("Holm’s p"), [pair.p_holm for pair in pairs], bare_p),
        Column("z", [pair.z for pair in pairs], two_places),
        Column(_("Cases"), [pair.n for pair in pairs], count),
    ]
    return Table(name, title, columns)


def pairs_for_page(table: Table, pairs: Sequence[Difference], confidence: float) -> Table:
    """The whole table, or the pairs with the smallest p where they are too many to read."""
    longest = max((len(pair.a) + len(pair.b) for pair in pairs), default=1)
    most = min(MOST_PAIRS_SHOWN, max(10, MOST_LETTERS_SHOWN // longest))
    if len(pairs) <= most:
        return table
    clearest = sorted(pairs, key=lambda pair: 2 if pair.p is None else pair.p)[:most]
    title = _(
        "The pairs with the smallest p (%(shown)s of %(all)s). The download has all.",
        shown=len(clearest),
        all=len(pairs),
    )
    return pairs_table(table.name, title, clearest, confidence)


def overlaid(rows: Sequence[NamedAuc], curves: Sequence[Curve], confidence: float) -> list[Series]:
    """A line for each row's curve."""
    series = []
    for index, (row, curve) in enumerate(zip(rows, curves, strict=True)):
        points = curve.thinned(max(25, DRAWN_STEPS // len(curves)))
        legend = _("%(name)s: AUC %(auc)s", name=row.name, auc=number(row.auc))
        saved = auc_legend(row.name, Estimate(row.auc, row.low, row.high), confidence)
        hover = {
            _("Sensitivity of %(name)s", name=_hover_name(row.name)): Written(percent, points.tpr.tolist()),
            _("Specificity"): Written(percent, (1 - points.fpr).tolist()),
        }
        color, dash = distinct_line(index)
        series.append(Series("line", points.fpr, points.tpr, legend, color, dash, hover=hover, saved_name=saved))
    return series
