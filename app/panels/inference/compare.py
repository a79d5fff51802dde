"""Several markers on the same cases: their curves, and the paired test of each pair."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...analysis import Analysis, MarkerView
from ...analysis.description import with_direction
from ...analysis.design import EVERY_DESIGN
from ...charts import Chart
from ...formats import estimate, fixed, p_value
from ...i18n import _, later
from ...presentation.roc import roc_chart
from ...presentation.table import Column, Table
from ...presentation.words import DELONG, HOLM, Cite
from ...problems import InputError, Remedy
from ...stats.comparison import Difference, paired_differences
from ...stats.intervals import Estimate
from ...stats.sample import Direction
from ..panel import Panel
from .differences import NamedAuc, auc_columns, named_auc, overlaid, pairs_table

MOST_PAIRS_IN_WORDS = 3


@dataclass(frozen=True)
class Comparison:
    """Each marker's AUC, and the paired test of each pair of markers."""

    markers: tuple[NamedAuc, ...]
    pairs: tuple[Difference, ...]

    @property
    def has_gaps(self) -> bool:
        """Whether some test uses fewer cases than some marker has."""
        return min(pair.n for pair in self.pairs) < max(marker.n for marker in self.markers)


def _columns(analysis: Analysis) -> list[MarkerView]:
    """The markers without one that was fitted on these rows: the test is not valid between it and its parts."""
    return [marker for marker in analysis.markers if not marker.fitted]


def available(analysis: Analysis) -> bool:
    return len(analysis.dataset.markers) > 1 and not analysis.dataset.multiclass


def compute(analysis: Analysis) -> Comparison:
    if not available(analysis):
        message = later("To compare markers, choose two or more score columns that predict the same class.")
        raise InputError("invalid_option", message, "score_columns")
    markers = _columns(analysis)
    aucs = []
    for marker in markers:
        analysis.progress(0)
        aucs.append(named_auc(marker.name, marker.curve, marker.summary))
    samples = {marker.name: marker.labelled_rows for marker in markers}
    return Comparison(tuple(aucs), paired_differences(samples, analysis.options.confidence, analysis.progress))


def _flip(analysis: Analysis, marker: MarkerView) -> Remedy:
    other: Direction = "lower" if marker.direction == "higher" else "higher"
    return Remedy(later("Flip the direction"), with_direction(analysis, marker.name, other))


def tables(result: Comparison, analysis: Analysis) -> list[Table]:
    markers, confidence = _columns(analysis), analysis.options.confidence
    directions = [_("higher") if marker.direction == "higher" else _("lower") for marker in markers]
    columns = [*auc_columns(_("Marker"), result.markers, confidence), Column(_("Positive when"), directions)]
    flips = [
        _flip(analysis, marker) if row.auc < 0.5 and not marker.is_combined else None
        for marker, row in zip(markers, result.markers, strict=True)
    ]
    return [
        pairs_table("compare", _("Paired DeLong tests"), result.pairs, confidence),
        Table("marker-aucs", _("AUC of each marker"), columns, flips if any(flips) else ()),
    ]


def charts(result: Comparison, analysis: Analysis) -> list[Chart]:
    markers = _columns(analysis)
    series = overlaid(result.markers, [marker.curve for marker in markers], analysis.options.confidence)
    description = _("One ROC curve for each marker. The table of AUCs gives the area under each.")
    return [roc_chart("roc-markers", _("ROC curves of the markers"), description, series, titled_by_user=True)]


def methods(result: Comparison, analysis: Analysis, cite: Cite) -> Iterator[str]:
    yield _(
        "Markers were compared by DeLong’s paired test on the cases that had both, with Holm’s adjustment "
        "(%(source)s).",
        source=cite(DELONG, HOLM),
    )
    if analysis.curve.sampling:
        yield _(
            "The standard error of a difference was taken as at least 1/(2n), where n is the effective number of "
            "rows in the smaller class."
        )


def results(result: Comparison, analysis: Analysis) -> Iterator[str]:
    pairs = [pair for pair in result.pairs if pair.p is not None]
    if len(pairs) > MOST_PAIRS_IN_WORDS:
        differing = sum(pair.p_holm is not None and pair.p_holm < 0.05 for pair in pairs)
        yield _("Pairs of markers tested: %(all)s; with Holm’s p under 0.05: %(few)s.", all=len(pairs), few=differing)
        return
    for pair in pairs:
        yield _(
            "The AUC of “%(a)s” minus that of “%(b)s” was %(difference)s, p %(p)s (Holm’s p %(holm)s).",
            a=pair.a,
            b=pair.b,
            difference=estimate(Estimate(pair.difference, pair.low, pair.high), fixed),
            p=p_value(pair.p),
            holm=p_value(pair.p_holm),
        )


PANEL = Panel(
    "compare",
    later("Compare markers"),
    compute,
    honours=EVERY_DESIGN,
    reads=("confidence", "ci_method"),
    available=available,
    charts=charts,
    tables=tables,
    slow=True,
    methods=methods,
    results=results,
)
