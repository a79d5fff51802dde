"""A chart is described once, then drawn by Plotly on the live page and as SVG everywhere else."""

from .model import ACCENT, INK, MUTED, NEGATIVE, POSITIVE, Axis, Chart, Series, Written, distinct_line

__all__ = ["ACCENT", "INK", "MUTED", "NEGATIVE", "POSITIVE", "Axis", "Chart", "Series", "Written", "distinct_line"]
