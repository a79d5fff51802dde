"""The tabs about what an AUC cannot see."""

from ..i18n import later
from . import calibration, combined, decision, gains, multiclass, precision_recall, reclassification
from .panel import Tab

TABS = (
    Tab("multiclass", later("All classes"), (multiclass.PANEL,)),
    Tab("precision_recall", later("Precision–recall"), (precision_recall.PANEL,)),
    Tab("calibration", later("Calibration"), (calibration.PANEL,)),
    Tab("decision", later("Decisions"), (decision.CURVES, decision.PANEL, reclassification.PANEL)),
    Tab("gains", later("Gains"), (gains.PANEL, gains.APPROVAL)),
    Tab("combined", later("Combine"), (combined.PANEL,)),
)
