"""The result panels, in the order that the page shows them."""

from typing import Any

from ..i18n import later
from . import beyond_tabs, curve, distribution, inference_tabs, points, summary, teaching_tabs, threshold
from .panel import Panel, Tab

OVERVIEW: tuple[Panel[Any], ...] = (summary.PANEL, curve.PANEL, distribution.PANEL, threshold.PANEL)
TABS = (
    Tab("points", later("ROC table"), (points.PANEL,)),
    *inference_tabs.TABS,
    *beyond_tabs.TABS,
    *teaching_tabs.TABS,
)
PANELS = {panel.name: panel for panel in (*OVERVIEW, *(panel for tab in TABS for panel in tab.panels))}

__all__ = ["OVERVIEW", "PANELS", "TABS", "Panel", "Tab"]
