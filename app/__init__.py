"""ROC Lab: a web ROC curve and AUC calculator."""

__version__ = "1.0.0"
