"""What the report's page is filled with."""

from dataclasses import replace
from typing import Any

from ..analysis.description import notices
from ..charts import Chart
from .conclusions import questions, results
from .facts import facts
from .figure_file import figure_svg
from .figures import ROC_FIGURES, standalone
from .methods import methods
from .references import Citations
from .sections import Findings, Section

# A longer table lists a curve's points, which its figure shows better on paper.
MOST_ROWS = 35


def _figure(chart: Chart, section: Section) -> tuple[Chart, str]:
    """The caption gives a chart's title; the figure keeps only one that the user wrote."""
    labelled = standalone(chart, section)
    return chart, figure_svg(labelled if chart.name in ROC_FIGURES else replace(labelled, title=""))


def report_context(findings: Findings) -> dict[str, Any]:
    analysis, cite = findings.analysis, Citations()
    sections = [
        (
            [_figure(chart, section) for chart in section.charts],
            [table for table in section.tables if 0 < len(table) <= MOST_ROWS],
        )
        for section in findings.sections.values()
    ]
    return {
        "options": analysis.options,
        "facts": list(facts(analysis)),
        "notices": notices(analysis),
        "methods": methods(findings, cite),
        "results": list(results(findings)),
        "sections": sections,
        "long_tables": [table.title for table in findings.tables if len(table) > MOST_ROWS],
        "refusals": findings.refusals,
        "references": cite.references,
        "questions": questions(findings),
    }
