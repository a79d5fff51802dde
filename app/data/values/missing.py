"""Values that stand for missing: those that the user names, and codes such as 999 that must be asked about."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...i18n import later
from ...problems import Notice, Remedy
from ..cells import CellColumn, cell_text
from ..dataset import Dataset, Marker
from ..errors import listing, shorten
from ..packed import held
from ..request import Reading
from .labels import class_key
from .number import is_number, parse_number

NO_CODES = "none"
_USUAL_CODES = frozenset({-9.0, *(sign * (10.0**digits - 1) for digits in range(2, 10) for sign in (1, -1))})
_FAR = 10


def _named(reading: Reading) -> list[str]:
    return [text for text in reading.missing if text != NO_CODES]


def kept_classes(classes: Sequence[str], reading: Reading) -> tuple[str, ...]:
    """The classes that the user has neither left out nor named as missing."""
    dropped = set(map(class_key, (*_named(reading), *reading.excluded_classes)))
    return tuple(name for name in classes if not dropped or class_key(name) not in dropped)


def without_missing_words(cells: CellColumn, reading: Reading) -> CellColumn:
    """The cells with NA for each word that is named as missing, so that the others can be read as numbers."""
    words = {class_key(text) for text in _named(reading) if not is_number(text)}
    return replace(cells, texts=held("NA" if class_key(x) in words else x for x in cells.texts)) if words else cells


def without_missing_scores(marker: Marker, reading: Reading) -> Marker:
    """The marker with NaN for each number or grade that is named as missing."""
    codes: list[float] = []
    for text in _named(reading):
        if marker.grades:
            codes += [rank for rank, grade in enumerate(marker.grades, 1) if class_key(grade) == class_key(text)]
        else:
            with suppress(ValueError):
                codes += [code := parse_number(text, reading.decimal), marker.rounded(code)]
    return replace(marker, scores=np.where(np.isin(marker.scores, codes), np.nan, marker.scores)) if codes else marker


def far_codes(marker: Marker) -> list[float]:
    """The usual codes that lie at least ten times as far from zero as every other score."""
    if marker.grades:
        return []
    scores = marker.scores
    codes: list[float] = []
    far: list[float] = []
    while len(scores):
        furthest = float(max(np.fmin.reduce(scores), np.fmax.reduce(scores), key=abs))
        if codes and abs(codes[-1]) >= _FAR * abs(furthest):
            far = codes.copy()
        if furthest in _USUAL_CODES:
            codes.append(furthest)
        elif not np.isinf(furthest):
            break
        scores = scores[scores != furthest]
    return far


def doubtful_codes(dataset: Dataset, reading: Reading) -> tuple[Notice, int] | None:
    """The question about the first marker that has far codes, and the line of one. None if there is none to ask."""
    for marker in () if NO_CODES in reading.missing else dataset.markers:
        if codes := far_codes(marker):
            texts = list(map(cell_text, codes))
            values = listing(texts)
            message = later(
                "“%(name)s” has %(values)s, far from all its other values. Is that a code for missing?",
                name=shorten(marker.name),
                values=values,
            )
            remedies = (
                Remedy(later("Leave out %(name)s", name=values), {"missing": [*reading.missing, *texts]}),
                Remedy(later("Keep it as a value"), {"missing": [*reading.missing, NO_CODES]}),
            )
            return Notice("missing_code", message, remedies), int(dataset.lines[np.isin(marker.scores, codes).argmax()])
    return None
