"""The 2×2 counts at each threshold that the user lists."""

from dataclasses import dataclass

from ...analysis import Analysis
from ...analysis.design import EVERY_DESIGN
from ...i18n import _, later
from ...presentation.rules import typable
from ...presentation.table import Table
from ..panel import Panel
from .cutoffs import Outcome, outcome, outcome_columns, use_button


@dataclass(frozen=True)
class ListedThresholds:
    """The matrix and rates at each threshold that the user listed."""

    rows: tuple[Outcome, ...]


def compute(analysis: Analysis) -> ListedThresholds:
    marker = analysis.marker
    values = map(marker.at_own_precision, analysis.options.thresholds)
    return ListedThresholds(tuple(outcome(marker, value) for value in values))


def typed(analysis: Analysis) -> str:
    """The listed thresholds, as their field shows them."""
    texts = [typable(analysis.marker, value) for value in analysis.options.thresholds]
    return ("; " if any(" " in text for text in texts) else " ").join(texts)


def current_row(analysis: Analysis) -> int | None:
    listed = analysis.options.thresholds
    return listed.index(analysis.threshold) if analysis.threshold in listed else None


def tables(result: ListedThresholds, analysis: Analysis) -> list[Table]:
    actions = [use_button(analysis.marker, row.threshold) for row in result.rows]
    return [Table("thresholds", _("Counts at each threshold"), outcome_columns(list(result.rows), analysis), actions)]


PANEL = Panel(
    "thresholds",
    later("Your own thresholds"),
    compute,
    honours=EVERY_DESIGN,
    reads=("thresholds", "threshold", "confidence", "prevalence"),
    tables=tables,
)
