"""Problem sheets as the text of their own inputs: a list for each class, a 2×2 table, and the points of a curve."""

import numpy as np
from numpy.typing import NDArray

from ..data import Categories, Dataset, Marker
from ..data.cells import cell_text
from ..data.lines import FromOne
from .packing import FormFields

_UNNAMED = ("positive", "negative")


def as_class_lists(data: Dataset, scores: list[str]) -> FormFields:
    """`scores` are the marker's as text. A heading names the class or, where both lists have it, the marker."""
    marker, fields = data.markers[0].name, FormFields()
    for code, (field, name) in enumerate(zip(("positives", "negatives"), data.labels.names, strict=False)):
        heading = marker if marker != "score" else "" if name == _UNNAMED[code] else name
        own = [score for score, owner in zip(scores, data.labels.codes.tolist(), strict=True) if owner == code]
        fields[field] = "\n".join([f"{heading}:", *own] if heading else own)
    return fields


def as_cells(data: Dataset) -> FormFields:
    counts = np.ones(len(data.lines), np.int64) if data.counts is None else data.counts
    is_called, is_positive = data.markers[0].scores == 1, data.labels.codes == 0
    cells = {"tp": (True, True), "fp": (True, False), "fn": (False, True), "tn": (False, False)}
    return {
        name: str(counts[(is_called == called) & (is_positive == positive)].sum())
        for name, (called, positive) in cells.items()
    }


def points_dataset(fpr: NDArray[np.float64], tpr: NDArray[np.float64]) -> Dataset:
    """Curve points in the shape that a link packs: two columns, and labels that say nothing."""
    labels = Categories(("point",), np.zeros(len(fpr), np.int32))
    return Dataset(labels, 0, (Marker("FPR", fpr), Marker("TPR", tpr)), FromOne(len(fpr)))


def as_points(data: Dataset) -> FormFields:
    rows = zip(*(map(cell_text, marker.scores.tolist()) for marker in data.markers), strict=True)
    return {"table": "\n".join(map("\t".join, [("FPR", "TPR"), *rows])), "decimal": "point"}
