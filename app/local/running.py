"""From the fields that Python or the shell was given to an Analysis."""

import math
from collections.abc import Mapping
from typing import Any

from ..analysis import Analysis
from ..data.errors import listing
from ..engine import Engine, Inputs
from ..engine.fields import split
from ..engine.typed_thresholds import THRESHOLD_FIELDS, with_grade_scores
from ..i18n import later
from ..options import Options, validated
from ..problems import InputError


def _ranked(given: Any, grades: Mapping[int, str]) -> Any:
    """A threshold that is written just as a grade is means that grade. Results give ranks as floats, which stay."""
    if isinstance(given, list | tuple):
        return [_ranked(each, grades) for each in given]
    return with_grade_scores(str(given), grades) if grades and not isinstance(given, float | None) else given


def _check_ranks(options: Options, grades: Mapping[int, str]) -> None:
    """A number far from every rank, such as 650 among bands of credit scores, was not meant as one."""
    for name, values in (("threshold", [options.threshold or 0]), ("thresholds", options.thresholds)):
        if grades and any(math.isfinite(value) and not 0 <= value <= len(grades) + 1 for value in values):
            message = later(
                "The scores are grades, so a threshold is a grade’s name, or its rank from 1: %(names)s.",
                names=listing(grades.values()),
            )
            raise InputError("invalid_option", message, name)


def run(engine: Engine, fields: Mapping[str, Any], *, typed: bool = False) -> Analysis:
    """The thresholds are read after the data, since they may name grades."""
    thresholds = {name: fields[name] for name in THRESHOLD_FIELDS if name in fields}
    others = {name: value for name, value in fields.items() if name not in thresholds}
    analysis = engine.analysis(Inputs(*split(others, typed=typed)))
    if not thresholds:
        return analysis
    grades = dict(enumerate(analysis.marker.grades or (), 1))
    read = validated(Options, {name: _ranked(given, grades) for name, given in thresholds.items()})
    _check_ranks(read, grades)
    return analysis.with_options(analysis.options.model_copy(update={name: getattr(read, name) for name in thresholds}))
