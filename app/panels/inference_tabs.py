"""The tabs for choosing a cut-off, measuring uncertainty and comparing curves."""

from ..i18n import later
from . import bootstrap, compare, cutoffs, groups, partial, prevalence, thresholds
from .panel import Tab

TABS: tuple[Tab, ...] = (
    Tab("cutoffs", later("Cut-offs"), (cutoffs.PANEL, thresholds.PANEL, prevalence.PANEL)),
    Tab("bootstrap", later("Bootstrap, pAUC"), (bootstrap.PANEL, partial.PANEL)),
    Tab("compare", later("Compare"), (compare.PANEL, groups.PANEL)),
)
